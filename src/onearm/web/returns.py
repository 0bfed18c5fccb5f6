"""A game's true return, as the glass words it, and the slow work of finding one.

Run as a module, it reads a pickled game and bet, and writes each pickled `Solution` as it comes.
"""

import os
import pickle
import sys
from collections.abc import Iterator
from contextlib import suppress

from onearm.errors import OnearmError
from onearm.figures import Figure, Interval
from onearm.game import Bet, Game
from onearm.reports.words import percent
from onearm.sheet import par, quick_par
from onearm.sheet.figures import Method
from onearm.sheet.solving import counted_return
from onearm.text import counted
from onearm.web.messages import Return

FIRST_SAMPLE_SEED, FIRST_SAMPLE_SECONDS = 1, 2
WORKING = Return(status="working", text="…", note="Being worked out: it can take a minute.")

Solution = tuple[Return, str | None]  # and the sheet, as a page


def ready(rtp: Figure, method: Method, interval: Interval | None = None) -> Return:
    text = f"≈{percent(rtp, 1)}" if method == "simulated" else percent(rtp, 2)
    note = _with_interval(method.capitalize(), interval)
    return Return(status="ready", rtp=float(rtp), method=method, text=text, note=note)


def so_far(rtp: float, interval: Interval) -> Return:
    text, note = f"≈{percent(rtp, 0)}", _with_interval("A first sample", interval)
    return Return(status="working", rtp=rtp, method="simulated", text=text, note=note)


def failed(reason: str) -> Return:
    return Return(status="failed", text="Not known", note=reason)


def at_bet(figure: Return, game: Game, bet: Bet) -> Return:
    """Ends a figure's note with the bet, where there is a choice of one."""
    if figure.rtp is None:
        return figure
    choices = [counted(bet.lines, "line")] * (len(game.line_choices) > 1)
    choices += [counted(bet.coins, "coin")] * (game.coins > 1)
    ending = f", for {' and '.join(choices)}." if choices else "."
    return figure.model_copy(update={"note": figure.note + ending})


def _with_interval(how: str, interval: Interval | None) -> str:
    if interval is None:
        return how
    return f"{how} (95% interval {percent(interval[0], 2)} to {percent(interval[1], 2)})"


def solutions(game: Game, bet: Bet) -> Iterator[Solution]:
    """The last is the answer. Before a long wait for it comes a short sample."""
    # The server itself needs neither of these.
    from onearm.reports.par.page import sheet_html
    from onearm.simulation import simulate

    try:
        sheet = quick_par(game, bet.lines, bet.coins)
        if sheet is None and not counted_return(game, bet):
            with suppress(OnearmError):  # `par` may have a way where the simulator has none.
                rtp = simulate(
                    game,
                    seed=FIRST_SAMPLE_SEED,
                    lines=bet.lines,
                    coins=bet.coins,
                    seconds=FIRST_SAMPLE_SECONDS,
                ).rtp
                yield so_far(float(rtp), rtp.interval), None
        sheet = sheet or par(game, bet.lines, bet.coins)
    except OnearmError as error:
        yield failed(str(error)), None
        return
    if sheet.rtp_fraction:
        yield ready(sheet.rtp, "exact"), sheet_html(sheet)
    else:
        yield ready(sheet.rtp, sheet.method, sheet.intervals.get("rtp")), sheet_html(sheet)


if __name__ == "__main__":
    if sys.platform != "win32":  # There, it is started at a low priority.
        os.nice(10)
    for solution in solutions(*pickle.load(sys.stdin.buffer)):
        pickle.dump(solution, sys.stdout.buffer)
        sys.stdout.buffer.flush()
