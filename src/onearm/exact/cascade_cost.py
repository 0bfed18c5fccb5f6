"""How long a cycle takes to play through, judged from a few spins played without Numba."""

import os
import random
from functools import lru_cache
from math import inf, sqrt
from statistics import fmean
from typing import NamedTuple

import numpy as np

from onearm.errors import BeyondReach
from onearm.game import Bet, Mode
from onearm.tables.spin import SpinTables, compile_spin, play_spin
from onearm.tables.window.heed import forget, is_quiet, last_heeded

MOST_SAMPLES = 100  # for each reel
SAMPLING_SECONDS = 0.2  # reckoned, not timed, so that every run takes the same sample
QUIET_SECONDS = 8e-9  # to pass over one stop
LOADING_SECONDS = 0.8  # Numba, and a kernel that it has compiled before
PLAIN_SLOWNESS = 1_000
PLAIN_SECONDS = 1.5  # Work that takes less than this uncompiled is not worth compiling for.


class Cost(NamedTuple):
    spins: float  # those that must be played
    cpu_seconds: float  # compiled

    @property
    def heavy(self) -> bool:
        return self.cpu_seconds * PLAIN_SLOWNESS > PLAIN_SECONDS


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def estimate_seconds(mode: Mode, bet: Bet) -> float:
    """The wall time of `enumerate_spins`, to a factor of about 3; infinite if it would refuse.

    It leaves out the first compilation on a computer.
    """
    try:
        cost = cost_of(mode, bet)
    except BeyondReach:
        return inf
    if cost.heavy:
        return LOADING_SECONDS + cost.cpu_seconds / cores()
    return cost.cpu_seconds * PLAIN_SLOWNESS


@lru_cache(maxsize=4)
def cost_of(mode: Mode, bet: Bet) -> Cost:
    """Go down the reels, following a sample of the stops so far that leave the spin undecided."""
    spin, draw = compile_spin(mode, bet), random.Random(0)
    layout, scratch = spin.tables.layout, spin.scratch()
    lengths, window_seconds = [len(reel) for reel in mode.reels], _window_seconds(spin.tables)
    allowance = SAMPLING_SECONDS / PLAIN_SLOWNESS / len(lengths)
    undecided, examples = 1.0, [list[int]()]
    spins = seconds = 0.0
    for reel, length in enumerate(lengths):
        deeper, alone, quiet, spent, samples = [], [], [], 0.0, 0
        while samples < min(MOST_SAMPLES, 2 * undecided * length) and spent < allowance:
            stops = [*draw.choice(examples), *map(draw.randrange, lengths[reel:])]
            forget(layout, scratch.board)
            result = play_spin(spin.tables, scratch, np.array(stops))
            cost = window_seconds * (1 + 2 * result.windows)
            spent, samples = spent + cost, samples + 1
            if last_heeded(layout, scratch.board) > reel:
                deeper.append(stops[: reel + 1])
            elif is_quiet(layout, scratch.board, reel, stops[reel]):
                quiet.append(cost + length * QUIET_SECONDS)
            else:
                alone.append(cost)
        each = undecided * length / samples  # what one sample stands for
        groups = min(undecided, each * len(quiet))  # The quiet stops of a reel are played as one.
        spins += each * len(alone) + groups
        seconds += each * sum(alone) + groups * fmean(quiet or [0])
        undecided, examples = each * len(deeper), deeper
        if not deeper:
            break
    return Cost(spins, seconds)


def _window_seconds(tables: SpinTables) -> float:
    layout = tables.layout
    cells, entries = len(layout.cell), len(tables.entries.entries) * layout.bands
    return 1e-9 * (20 + 2 * cells + 10 * entries + sqrt(len(tables.lines.branches)) * 3)
