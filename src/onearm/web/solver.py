"""Returns and PAR sheets, worked out in another process so that they never hold up play or exit.

That process is this module, run with a pickled game and bet on its standard input.
"""

import logging
import os
import pickle
import subprocess
import sys
from collections import OrderedDict
from threading import Lock, Thread
from time import monotonic
from typing import NamedTuple

from onearm.errors import OnearmError
from onearm.game import Bet, Game
from onearm.reports.words import percent
from onearm.sheet import par
from onearm.sheet.figures import Method
from onearm.sheet.solving import counted_return
from onearm.tables.figures import Figure, Interval
from onearm.text import counted
from onearm.web.messages import Return

WANTED_SECONDS = 3.0  # Work that nobody has asked after for this long gives way to other work.
MOST_KEPT = 64
WORKING = Return(status="working", text="…", note="Being worked out while you play.")

Problem = tuple[Game, Bet]
Solution = tuple[Return, str | None]  # and the sheet, as a page


class _Job(NamedTuple):
    problem: Problem
    process: subprocess.Popen[bytes]


class Solver:
    """One problem at a time. Callers ask again until theirs is solved."""

    def __init__(self) -> None:
        self._solved: OrderedDict[Problem, Solution] = OrderedDict()
        self._job: _Job | None = None
        self._wanted_until = 0.0
        self._lock = Lock()

    def true_return(self, game: Game, bet: Bet) -> Return:
        if counted := counted_return(game, bet):  # in milliseconds
            return _figure(game, bet, counted.rtp, counted.method)
        return self.solution(game, bet)[0]

    def solution(self, game: Game, bet: Bet) -> Solution:
        problem = game, bet
        with self._lock:
            if problem in self._solved:
                return self._solved[problem]
            if self._job and self._job.problem != problem:
                if monotonic() < self._wanted_until:
                    return WORKING, None
                self._abandon()
            self._job = self._job or self._start(problem)
            self._wanted_until = monotonic() + WANTED_SECONDS
            return WORKING, None

    def _start(self, problem: Problem) -> _Job:
        pipe = subprocess.PIPE
        command = [sys.executable, "-P", "-m", __name__]
        job = _Job(problem, subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe))
        Thread(target=self._await, args=[job], daemon=True).start()
        return job

    def _await(self, job: _Job) -> None:
        answer, complaint = job.process.communicate(pickle.dumps(job.problem))
        with self._lock:
            if job is not self._job:
                return
            self._job = None
            if job.process.returncode == 0:
                self._solved[job.problem] = pickle.loads(answer)
            else:
                logging.getLogger(__name__).debug(complaint.decode(errors="replace"))
                self._solved[job.problem] = _failure('It was cut short. Try "onearm par".')
            if len(self._solved) > MOST_KEPT:
                self._solved.popitem(last=False)

    def _abandon(self) -> None:
        if self._job:
            self._job.process.kill()
            self._job = None

    def close(self) -> None:
        with self._lock:
            self._abandon()


def _figure(
    game: Game, bet: Bet, figure: Figure, method: Method, interval: Interval | None = None
) -> Return:
    choices = [counted(bet.lines, "line")] * (len(game.line_choices) > 1)
    choices += [counted(bet.coins, "coin")] * (game.coins > 1)
    how = method.capitalize()
    if interval:
        how += f" (95% interval {percent(interval[0], 2)} to {percent(interval[1], 2)})"
    return Return(
        status="ready",
        rtp=float(figure),
        method=method,
        text=f"≈{percent(figure, 1)}" if method == "simulated" else percent(figure, 2),
        note=f"{how}, for {' and '.join(choices)}." if choices else f"{how}.",
    )


def _failure(reason: str) -> Solution:
    return Return(status="failed", text="Not known", note=reason), None


def solve(game: Game, bet: Bet) -> Solution:
    from onearm.reports.par.page import sheet_html  # which the server itself never needs

    try:
        sheet = par(game, bet.lines, bet.coins)
    except OnearmError as error:
        return _failure(str(error))
    if sheet.rtp_fraction:
        return _figure(game, bet, sheet.rtp, "exact"), sheet_html(sheet)
    figure = _figure(game, bet, sheet.rtp, sheet.method, sheet.intervals.get("rtp"))
    return figure, sheet_html(sheet)


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(10)
    pickle.dump(solve(*pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
