"""How long a cycle takes to play through, judged from a few spins played without Numba."""

import random
from functools import lru_cache
from math import inf
from statistics import fmean
from typing import NamedTuple

import numpy as np

from onearm.errors import BeyondReach
from onearm.game import Bet, Mode
from onearm.jit import cores
from onearm.tables.spin import compile_spin, play_spin
from onearm.tables.window.sought import forget, is_quiet, last_sought, symbol_bits

MOST_SAMPLES = 120  # at each reel
FEW_SAMPLES, SHORT_SECONDS = 40, 20  # where even judging every window would take no longer
SAMPLING_SECONDS = 0.1  # at each reel; reckoned, not timed, so that every run samples alike
LOADING_SECONDS = 0.8  # Numba, and a kernel that it has compiled before
PLAIN_SECONDS = 1.5  # Work that takes less than this uncompiled is not worth compiling for.
PLAIN_SLOWNESS = 1_000

# What the kernel spends, roughly, on each of these.
WINDOW_SECONDS = 20e-9
CELL_SECONDS = 2e-9
ENTRY_SECONDS = 8e-9  # in each band
BRANCH_SECONDS = 2e-9  # in the trunk of the tree of lines
HIT_SECONDS = 35e-9
QUIET_SECONDS = 2e-9  # to pass over a stop


class Cost(NamedTuple):
    spins: float  # those that must be played
    cpu_seconds: float  # compiled

    @property
    def heavy(self) -> bool:
        return self.cpu_seconds * PLAIN_SLOWNESS > PLAIN_SECONDS


def estimate_seconds(mode: Mode, bet: Bet) -> float:
    """The wall time of `enumerate_spins`, to a factor of about 3.

    It leaves out a computer's first compilation, and is infinite if the mode cannot be tabulated.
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
    """Go down the reels with a sample of the spins that are still undecided, topping it up."""
    sampler = _Sampler(mode, bet)
    undecided, spins, seconds = 1.0, 0.0, 0.0
    samples: list[_Sample] = []
    for reel, length in enumerate(sampler.lengths):
        samples = sampler.topped_up(samples, reel)
        each = undecided * length / len(samples)  # the stops so far that one sample stands for
        alone = [one.seconds for one in samples if one.last <= reel and not one.quiet]
        quiet = [one.seconds for one in samples if one.last <= reel and one.quiet]
        groups = min(undecided, each * len(quiet))  # The quiet stops of a reel are played as one.
        spins += each * len(alone) + groups
        seconds += each * sum(alone) + groups * (fmean(quiet or [0]) + length * QUIET_SECONDS)
        samples = [one for one in samples if one.last > reel]
        undecided = each * len(samples)
        if not samples:
            break
    return Cost(spins, seconds)


class _Sample(NamedTuple):
    stops: list[int]
    last: int  # the last reel that it looked at
    quiet: bool  # on that reel
    seconds: float


class _Sampler:
    def __init__(self, mode: Mode, bet: Bet) -> None:
        spin = compile_spin(mode, bet)
        self.tables, self.scratch, self.draw = spin.tables, spin.scratch(), random.Random(0)
        self.bits = symbol_bits(spin.tables.layout)
        self.lengths = [len(reel) for reel in mode.reels]
        layout = self.tables.layout
        self.window_seconds = (
            WINDOW_SECONDS
            + CELL_SECONDS * layout.reels * layout.rows
            + ENTRY_SECONDS * len(self.tables.entries.entries) * layout.bands
            + BRANCH_SECONDS * (self.tables.lines.trunk - 1)
        )
        is_short = mode.stop_sets * self.window_seconds < SHORT_SECONDS
        self.size = min(2 + mode.stop_sets // 16, FEW_SAMPLES if is_short else MOST_SAMPLES)

    def topped_up(self, samples: list[_Sample], reel: int) -> list[_Sample]:
        """These, and more that share their stops before this reel."""
        starts = [each.stops[:reel] for each in samples] or [[]]
        samples, seconds = samples.copy(), sum(each.seconds for each in samples)
        while len(samples) < self.size and seconds * PLAIN_SLOWNESS < SAMPLING_SECONDS:
            rest = map(self.draw.randrange, self.lengths[reel:])
            samples.append(self._play([*self.draw.choice(starts), *rest]))
            seconds += samples[-1].seconds
        return samples

    def _play(self, stops: list[int]) -> _Sample:
        layout, board = self.tables.layout, self.scratch.board
        forget(layout, board)
        windows = 1 + play_spin(self.tables, self.scratch, np.array(stops)).windows
        hits = int(self.scratch.card.hits.sum())
        last = max(last_sought(layout, board), 0)
        quiet = is_quiet(layout, board, self.bits, last, stops[last])
        return _Sample(stops, last, quiet, windows * self.window_seconds + hits * HIT_SECONDS)
