"""Other people's programs, run as they are given. Each answer is checked against onearm's."""

import json
import re
import shutil
import subprocess
import sys
from functools import cached_property
from itertools import count
from math import isclose
from pathlib import Path
from statistics import median
from typing import NamedTuple

from benchmarks.timing import Process, run


def require_same(peer: str, game: Path, theirs: float, ours: float, within: float = 1e-7) -> None:
    if not isclose(theirs, ours, abs_tol=within):
        sys.exit(f"{peer} gives {game.name} a return of {theirs:.6%}, and onearm {ours:.6%}.")


def slotopol_name(game: Path) -> str | None:
    """A reference game's first line credits its source."""
    found = re.search(r"slotopol/server \((.+?)\)", game.read_text(encoding="utf-8"))
    return found[1] if found else None


class Scanned(NamedTuple):
    seconds: float  # of the whole process
    scanning: float  # less its start-up, in which it reads the reels of all its games


class Slotopol:
    """The `scan` command of slotopol/server, on one thread."""

    def __init__(self, program: Path) -> None:
        self._program, self._scans = program, {}

    def scan(self, game: Path, rtp: float) -> Scanned | None:
        """It has several sets of reels for a game, named by return, and takes the nearest."""
        if not (name := slotopol_name(game)):
            return None
        if game not in self._scans:
            named = re.search(r"reel set ([\d.]*\d)", game.read_text(encoding="utf-8"))
            reels = named[1] if named else rtp * 100
            self._scans[game] = run(self._program, "scan", "-g", name, "-r", reels, "--mt", 1)
        printed, seconds, _ = self._scans[game]
        theirs = re.findall(r"^RTP = (?:.* = )?([\d.]+)%", printed.replace("\r", "\n"), re.M)[-1]
        require_same("slotopol", game, float(theirs) / 100, rtp)
        return Scanned(seconds, seconds - self._start_up)

    @cached_property
    def _start_up(self) -> float:
        tiny = "scan", "-g", "ctinteractive/hellscherries", "--mt", 1
        return median(run(self._program, *tiny).seconds for _ in range(3))


class Sample(NamedTuple):
    rate: float  # rounds a CPU-second, start-up aside
    rtp: float
    margin: float  # to the end of its 95% interval


class ByHand:
    """A folder of C programs, each written for the modern reference game whose name it has."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def sample(self, game: Path, seconds: float, seed: int) -> Sample | None:
        if not (program := shutil.which(game.stem, path=self._folder)):
            return None
        tables = game.parent / "by-hand" / f"{game.stem}.txt"
        found = json.loads(run(program, tables, "s", seconds, seed).printed)
        return Sample(found["c_rounds_per_s"], found["rtp"], 1.96 * found["rtp_error"])


class Problab:
    """The `run` command of zintix-labs/problab, on one worker. Its games are built into it."""

    def __init__(self, program: Path) -> None:
        self._program = program
        self.games: dict[str, int] = {}  # by name
        for number in count():
            try:
                printed = self._play(number, 1).printed
            except subprocess.CalledProcessError:
                break
            self.games[re.findall(r"\[GAME:(.+?)\]", printed)[0]] = number

    def sample(self, name: str, rounds: int, seed: int) -> Sample:
        number = self.games[name]
        start_up, played = self._play(number, 1), self._play(number, rounds, seed)
        low, high = map(float, re.findall(r"CI +\| \[([\d.]+)%,([\d.]+)%", played.printed)[0])
        rate = rounds / (played.seconds - start_up.seconds)
        return Sample(rate, (low + high) / 200, (high - low) / 200)

    def seconds(self, name: str, rounds: int) -> float | None:
        """Of the whole process, if it has this game."""
        return self._play(self.games[name], rounds).seconds if name in self.games else None

    def _play(self, number: int, rounds: int, seed: int = 1) -> Process:
        return run(self._program, "-game", number, "-spins", rounds, "-seed", seed, "-worker", 1)
