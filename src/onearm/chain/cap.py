"""A round under `max_win`.

Stopping at the cap changes nothing below it, so a round wins the lesser of the cap and what it
would have won uncapped. Only the distribution below the cap is needed.
"""

from bisect import bisect_left
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from math import ceil, exp, inf

import numpy as np

from onearm.chain.generating import largest
from onearm.chain.odds import RoundOdds
from onearm.chain.spectrum import Grid, chances_on
from onearm.chain.wins import Wins
from onearm.errors import BeyondReach
from onearm.exact.algebra import Algebra, Counting, Counts, Part
from onearm.exact.budget import Budget
from onearm.figures import Bounded, Cap, Figure
from onearm.game import Number

MOST_PRODUCTS = 5_000_000  # in the exact convolution: about two seconds
MOST_POINTS = 2**21
WANTED_ERROR = 1e-9  # in the return
SECONDS = 40


@dataclass(frozen=True)
class Capped:
    """In the stakes of a round. The error bound is on `mean` and `chance`; None means exact."""

    mean: Figure
    square: Figure
    chance: Figure
    error_bound: float | None = None


def apply_cap(wins: Wins, cap: Number) -> Capped:
    """`cap` is in credits."""
    if largest(wins.whole)[0] < cap:
        return _uncapped(wins, Fraction(0), 0)
    with suppress(BeyondReach):
        return exactly_capped(wins, cap)
    return _if_negligible(wins, cap) or _numerically(wins, cap)


def cap_figures(odds: RoundOdds, cap: Number, capped: Capped, pots: Number) -> Cap[Figure]:
    def with_bound(figure: Figure) -> Figure:
        error = capped.error_bound
        return figure if error is None else Bounded(max(float(figure), 0.0), error)

    paid, stake = odds.paid_wins, odds.bet.cost
    base = Fraction(paid.moments[0], stake)
    if paid.top.most > cap:
        limit = ceil(cap / paid.unit)
        counts, total = Counting(paid.unit, limit).of(paid)
        below = Fraction(sum(win * count for win, count in counts.items()), total) * paid.unit
        base = (below + cap * (1 - Fraction(sum(counts.values()), total))) / stake
    removed, features = odds.mean / stake - capped.mean, capped.mean + pots - base
    return Cap(with_bound(capped.chance), with_bound(removed), base, with_bound(features))


def _uncapped(wins: Wins, chance: Figure, error: float) -> Capped:
    odds, stake = wins.odds, wins.odds.bet.cost
    mean, square = odds.mean / stake, odds.square / stake**2
    if odds.is_exact and not error:
        return Capped(mean, square, chance)
    error += (odds.error or 0) / stake + 1e-15 * float(mean)
    return Capped(float(mean), float(square), chance, error)


def exactly_capped(wins: Wins, cap: Number) -> Capped:
    """Add up wins a spin at a time, dropping totals that reach the cap. Raises `BeyondReach`."""
    limit = ceil(cap / wins.unit)
    counting = Counting(wins.unit, limit, MOST_PRODUCTS)
    edges = [edge for edge in wins.edges if counting.of(edge.payoff.wins).counts]
    below = [Fraction(0)] * 3  # the chance of staying below the cap, then the first two moments
    for edge, after in zip(edges, wins.below(edges).exactly(counting), strict=True):
        first = counting.of(edge.payoff.wins)
        share = edge.payoff.chance / (first.total * after.total)
        sums = _power_sums(first, after, limit)
        below = [so_far + share * more for so_far, more in zip(below, sums, strict=True)]
    return Capped(*_with_the_rest(below, wins, cap))


def _with_the_rest(
    below: Sequence[Fraction], wins: Wins, cap: Number
) -> tuple[Fraction, Fraction, Fraction]:
    """The mean, square and chance of a capped win, if all that is not below is at the cap."""
    chance, unit, top = (
        1 - below[0],
        wins.unit / wins.odds.bet.cost,
        Fraction(cap, wins.odds.bet.cost),
    )
    return below[1] * unit + chance * top, below[2] * unit**2 + chance * top**2, chance


def _power_sums(first: Counts, after: Counts, limit: int) -> list[int]:
    """The sums of 1, x and x² over every x = one of each that is under the limit."""
    amounts = sorted(after.counts)
    running = [[0, *accumulate(after.counts[x] * x**power for x in amounts)] for power in range(3)]
    sums = [0, 0, 0]
    for win, count in first.counts.items():
        place = bisect_left(amounts, limit - win)
        ways, total, squares = running[0][place], running[1][place], running[2][place]
        sums[0] += count * ways
        sums[1] += count * (win * ways + total)
        sums[2] += count * (win * win * ways + 2 * win * total + squares)
    return sums


class _Tilted(Algebra[float]):
    """The mean of exp(rate × win)."""

    def __init__(self, rate: float) -> None:
        super().__init__()
        self._rate = rate

    def tables(self, parts: Sequence[Part]) -> float:
        total = 0.0
        for chance, table, scale, shift in parts:
            rate, first = self._rate * float(table.step * scale), self._rate * float(shift)
            if first + rate * max(table.counts) > 700:
                return inf
            mean = sum(n / table.total * exp(win * rate) for win, n in table.counts.items())
            total += float(chance) * mean * exp(first)
        return total

    def mixed(self, parts: Sequence[tuple[Number, float]]) -> float:
        return sum(float(chance) * each for chance, each in parts)

    def added(self, one: float, other: float) -> float:
        return one * other


def _if_negligible(wins: Wins, cap: Number) -> Capped | None:
    """Chernoff's bound, for a cap so far out that it removes next to nothing.

    With M the mean of exp(t × win), the cap is reached with chance at most M exp(-t × cap), and
    removes at most that over t. Each step is made a little larger than it is, so that even a fixed
    point that is not quite reached bounds the true one.
    """
    exponent, odds = 60.0, wins.odds
    tilted = _Tilted(exponent / float(cap))
    try:
        with np.errstate(all="ignore"):
            mean, missed = wins.whole.at_points(
                lambda chance: float(chance) * (1 + 1e-9),
                lambda amount: np.array([tilted.of(amount)]),
                Budget(SECONDS / 20),
            )
    except BeyondReach:
        return None
    chance = float(mean[0]) * exp(-exponent) + odds.unexplored
    error = chance * max(float(cap / odds.bet.cost) / exponent, 1) + 1e-300
    return _uncapped(wins, 0.0, error) if missed < 1e-11 and error < WANTED_ERROR / 100 else None


def _numerically(wins: Wins, cap: Number) -> Capped:
    odds, limit = wins.odds, ceil(cap / wins.unit)
    counts, rest = wins.parted
    if limit > MOST_POINTS or rest is None:
        raise BeyondReach("there are too many possible wins below max_win to count them all")
    sums = [Fraction(each, counts.total) for each in _power_sums(counts, Counts({0: 1}, 1), limit)]
    if_all_capped = _with_the_rest(sums, wins, cap)

    # A small shortfall is taken from a large cap, so this wants the widest floats there are.
    wide, unit, most = np.longdouble, wins.unit / odds.bet.cost, Fraction(cap, odds.bet.cost)
    amounts = np.arange(limit, dtype=wide) * unit.numerator / unit.denominator
    top = wide(most.numerator) / most.denominator
    shortfalls = [top - amounts, top**2 - amounts**2, np.ones_like(amounts)]

    damping = WANTED_ERROR / 10 / max(float(odds.mean / odds.bet.cost), 1)
    rest, reach = wins.likely(rest, WANTED_ERROR / 100 / max(float(most), 1))
    for real, padding in [(np.float64, 4)] * (rest.size > 100) + [(wide, 4), (wide, 8)]:
        grid = Grid(wins.unit, limit - 1, damping=damping, padding=padding, real=real)
        chances = chances_on(grid, rest, reach, SECONDS)
        means = [chances.mean(each) for each in shortfalls]
        error = max(means[0][1], means[2][1]) + 4e-16 * float(if_all_capped[0] + 1)
        if error < WANTED_ERROR or (real is wide and 2 * limit > MOST_POINTS):
            break
    mean, square, chance = (
        max(float(full) - float(short), 0.0)
        for full, (short, _) in zip(if_all_capped, means, strict=True)
    )
    return Capped(mean, square, chance, error)
