"""The chance that a win falls in each bin of a histogram: exact, or numerical with a bound."""

from contextlib import suppress
from fractions import Fraction
from itertools import pairwise
from math import ceil, floor

import numpy as np

from onearm.chain.generating import Below
from onearm.chain.spectrum import Grid, chances_on
from onearm.chain.wins import Wins
from onearm.errors import BeyondReach
from onearm.exact.algebra import Counting, Counts
from onearm.figures import Bounded, Figure
from onearm.game import Number
from onearm.histogram import LABELS, TOPS, bin_of

MOST_POINTS = 2**17  # Past this, wins are rounded both ways and the gap joins the error bound.
MOST_WORK = 2**25  # points, times the edges that they are taken through
MOST_PRODUCTS = 100_000  # for an exact histogram of runs
SPARED = 1e-13  # the chance of the rarest states, which are not followed
SECONDS = 10  # for one grid

Bins = tuple[tuple[Figure, ...], float | None]  # the chances, and unless exact their error bound


def histogram(wins: Wins, stake: Number, cap: Number | None = None) -> Bins:
    """`stake` and `cap` are in credits. Raises `BeyondReach`."""
    units = stake / wins.unit
    tops = [0, ceil(units) - 1, *(floor(top * units) for top in TOPS)]
    tops = tops[: bin_of(Fraction(cap, stake))] if cap else tops  # The cap's bin takes the rest.
    counts, rest = wins.parted
    if rest and wins.feature and wins.odds.is_exact:
        with suppress(BeyondReach):
            counting = Counting(wins.unit, tops[-1] + 1, MOST_PRODUCTS)
            chances = (edge.payoff.chance for edge in rest.edges)
            counts, rest = (
                counting.mixed([*zip(chances, rest.exactly(counting), strict=True)]),
                None,
            )
    exact = [_at_most(counts, top) for top in tops]
    padding = [Fraction(0)] * (len(LABELS) - len(tops) - 1)
    if rest is None:
        return (
            *(high - low for low, high in pairwise([Fraction(0), *exact, Fraction(1)])),
            *padding,
        ), None
    found = _numerically(wins, rest, tops)
    steps = [
        0.0,
        *(float(each) + found[top][0] for top, each in zip(tops, exact, strict=True)),
        1.0,
    ]
    bound = 2 * max(error for _, error in found.values()) + 2e-15
    bins = [Bounded(max(high - low, 0.0), bound) for low, high in pairwise(steps)]
    return (*bins, *map(float, padding)), bound


def _at_most(counts: Counts, top: int) -> Fraction:
    return Fraction(sum(count for win, count in counts.counts.items() if win <= top), counts.total)


def _numerically(wins: Wins, below: Below, tops: list[int]) -> dict[int, tuple[float, float]]:
    """For each top, the chance of winning no more, and the bound on its error."""
    work = MOST_WORK // (4 if wins.feature else 1)  # A game may have many features.
    below, reach = wins.likely(below, SPARED)
    points = min(MOST_POINTS, max(work // below.size, 256))

    def at_most(step: int, tops: list[int], upward: bool = False) -> list[tuple[float, float]]:
        grid = Grid(wins.unit * step, max(tops) // step, upward)
        chances = chances_on(grid, below, reach, SECONDS)
        found = (chances.mean(np.ones(top // step + 1)) for top in tops)
        return [(float(chance), error) for chance, error in found]

    fine = [top for top in tops if top < points]
    found = dict(zip(fine, at_most(1, fine), strict=True))
    coarse = [top for top in tops if top >= points]
    while coarse:  # Tops that are near enough share a grid.
        near = [top for top in coarse if 5 * top >= coarse[-1]]
        step, coarse = near[-1] // points + 1, coarse[: -len(near)]
        for top, (low, low_error), (high, high_error) in zip(
            near, at_most(step, near, upward=True), at_most(step, near), strict=True
        ):
            found[top] = (low + high) / 2, abs(high - low) / 2 + max(low_error, high_error)
    return found
