"""How long a cycle takes to play through, judged from a few spins played without Numba."""

import os
import random
from functools import lru_cache
from math import inf, prod
from typing import NamedTuple

import numpy as np

from onearm.errors import BeyondReach
from onearm.game import Bet, Mode
from onearm.tables.spin import SpinTables, compile_spin, play_spin

MOST_SAMPLES = 200
SAMPLING_SECONDS = 0.2  # reckoned, not timed, so that every run takes the same sample
LOADING_SECONDS = 0.8  # Numba, and a kernel that it has compiled before
PLAIN_SLOWNESS = 2_500
PLAIN_SECONDS = 2.0  # Work that takes less than this uncompiled is not worth compiling for.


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
    """A spin that reads `n` reels is played once for all the stops of the others.

    So a random spin stands for as many played spins as its first `n` reels have combinations.
    """
    spin, draw = compile_spin(mode, bet), random.Random(0)
    scratch, lengths = spin.scratch(), [len(reel) for reel in mode.reels]
    window_seconds = _window_seconds(spin.tables)
    samples, spins, seconds, spent = 0, 0, 0.0, 0.0
    while samples < min(MOST_SAMPLES, prod(lengths)) and spent * PLAIN_SLOWNESS < SAMPLING_SECONDS:
        result = play_spin(spin.tables, scratch, np.array([*map(draw.randrange, lengths)]))
        this = window_seconds * (1 + 2 * result.windows)
        played = prod(lengths[: result.reach])
        samples, spins = samples + 1, spins + played
        seconds, spent = seconds + played * this, spent + this
    return Cost(spins / samples, seconds / samples)


def _window_seconds(tables: SpinTables) -> float:
    layout = tables.layout
    cells, entries = len(layout.cell), len(tables.entries.entries) * layout.bands
    return 1e-9 * (20 + 2 * cells + 10 * entries + len(tables.lines.branches) ** 0.7)
