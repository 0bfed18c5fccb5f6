"""The chance of each small win, numerically, with a bound on the error.

Generating functions are solved at points on a circle, and an inverse FFT turns the values back into
chances. The circle is a little inside the unit one, which damps the long tail that would otherwise
wrap round.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import lcm, log, log2
from typing import Any

import numpy as np

from onearm.chain.generating import Below, Floats
from onearm.errors import BeyondReach
from onearm.exact.algebra import Algebra, Part
from onearm.exact.amounts import Amount, Table
from onearm.exact.budget import Budget
from onearm.game import Number

MOST_BYTES = 500_000_000  # of the edges' transforms
FFT_SECONDS = 2e-9  # for each byte
PAIR_SECONDS, FEW_PAIRS = 1e-8, 4  # for each pair of wins; and the most, for each point


@dataclass(frozen=True)
class Grid:
    """Wins of 0 to `top` units. Any that lie between are rounded down, or else `upward`."""

    unit: Fraction
    top: int
    upward: bool = False
    damping: float = 1e-11  # At most this much of the tail wraps round.
    padding: int = 4  # More is slower, and magnifies rounding less.
    real: Any = np.float64


@dataclass(frozen=True)
class Chances:
    """Of each win on a grid."""

    chances: Floats
    undamping: Floats
    noise: float  # the 2-norm of the rounding error, before undamping
    stray: float  # all other error, as a total of misplaced chance

    def mean(self, values: Floats) -> tuple[Any, float]:
        """The sum of each amount's chance times its value, and a bound on that sum's error."""
        used = slice(len(values))
        rounding = self.noise * np.linalg.norm(values * self.undamping[used])
        bound = rounding + self.stray * np.abs(values).max(initial=0)
        return (self.chances[used] * values).sum(), float(bound)


@dataclass(frozen=True)
class Reach:
    """How far the rounds or runs below some edges go, which scales the error of their chances."""

    steps: float  # on average, with those that begin at no edge counted as none
    credits: float  # likewise
    unexplored: float  # the visits to nodes that are taken to win nothing


def chances_on(grid: Grid, below: Below, reach: Reach, seconds: float) -> Chances:
    """Raises `BeyondReach` if that would take more than about so long."""
    circle = _Circle(grid, budget := Budget(seconds))
    if len({payoff.wins for payoff in below.payoffs}) > circle.room:
        raise BeyondReach("its spins can win in too many ways to follow every win through")
    whole, missed = below.at_points(circle.real, circle.transform, budget)
    chances = np.fft.irfft(whole, circle.size)[: grid.top + 1] / circle.decay

    # An error in one spin's transform is felt once for each spin that a round plays.
    epsilon = float(np.finfo(grid.real).eps)
    terms = max(payoff.wins.terms for payoff in below.payoffs)
    noise = reach.steps * (8 * log2(circle.size) * epsilon * terms + 4 * missed)
    weight = float(sum(edge.payoff.chance for edge in below.edges))
    tail = min(
        weight, (reach.credits / grid.unit + reach.steps * terms * grid.upward) / circle.size
    )
    stray = grid.damping * tail + reach.steps * float(np.finfo(float).eps) + reach.unexplored
    return Chances(chances, 1 / circle.decay, noise, stray)


class _Circle(Algebra[Floats]):
    """It writes an amount as the damped chance of each win on the grid."""

    def __init__(self, grid: Grid, budget: Budget) -> None:
        self._grid, self._budget = grid, budget
        self.size = _fast_length(grid.padding * (grid.top + 1))
        rate = grid.real(log(grid.damping)) / self.size
        self.decay = np.exp(np.arange(grid.top + 1, dtype=grid.real) * rate)
        self.room = MOST_BYTES // (self.size * self.decay.itemsize)
        super().__init__(self.room)

    def real(self, chance: Number) -> Any:
        """To more places than a plain float has, if the grid has them."""
        near = float(chance)
        if self._grid.real is np.float64:
            return near
        return self._grid.real(near) + self._grid.real(float(chance - Fraction(near)))

    def transform(self, amount: Amount) -> Floats:
        return self._transformed(self.of(amount))

    def _transformed(self, chances: Floats) -> Floats:
        self._budget.spend(self.size * FFT_SECONDS * self.decay.itemsize)
        return np.fft.rfft(chances, self.size)

    def tables(self, parts: Sequence[Part]) -> Floats:
        """Wins past the top cannot matter below it."""
        grid, chances = self._grid, np.zeros_like(self.decay)
        for chance, table, scale, shift in parts:
            step, first = table.step * scale / grid.unit, shift / grid.unit
            under = lcm(step.denominator, first.denominator)
            over, start = int(step * under), int(first * under) + (under - 1) * grid.upward
            wins, shares = _arrays(table)
            if int(wins[-1]) * over + start + under >= 2**63:
                wins = wins.astype(object)
            places = (wins * over + start) // under
            within = np.flatnonzero(places <= grid.top)
            np.add.at(chances, places[within].astype(int), shares[within] * self.real(chance))
        return np.asarray(chances * self.decay)

    def mixed(self, parts: Sequence[tuple[Number, Floats]]) -> Floats:
        return np.asarray(sum(self.real(chance) * each for chance, each in parts))

    def added(self, one: Floats, other: Floats) -> Floats:
        """Win by win where there are few, as there mostly are."""
        wins, others = np.flatnonzero(one), np.flatnonzero(other)
        if len(wins) * len(others) > FEW_PAIRS * self.size:
            both = self._transformed(one) * self._transformed(other)
            return np.fft.irfft(both, self.size)[: len(one)].copy()
        self._budget.spend(len(wins) * len(others) * PAIR_SECONDS)
        chances = np.zeros(2 * len(one), one.dtype)
        np.add.at(
            chances, (wins[:, None] + others).ravel(), np.outer(one[wins], other[others]).ravel()
        )
        return chances[: len(one)].copy()


@lru_cache(maxsize=1024)
def _arrays(table: Table) -> tuple[Floats, Floats]:
    """Its wins, rising, and their chances."""
    wins = sorted(table.counts)
    kind = np.int64 if wins[-1] < 2**63 else object
    return np.array(wins, kind), np.array([table.counts[win] / table.total for win in wins])


def _fast_length(least: int) -> int:
    """An even length with small factors, as the FFT likes."""
    return min(odd << max((-(-least // odd) - 1).bit_length(), 1) for odd in (1, 3, 5, 9, 15))
