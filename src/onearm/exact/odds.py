"""The exact odds of one spin. Counts are out of the mode's cycle."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from operator import mul
from typing import NamedTuple

from onearm.game import Number
from onearm.rules import Award

MOST_OUTCOMES = 2_000_000  # of one spin


class AwardOdds(NamedTuple):
    """How often one row of the pay table is earned in a cycle, and what that pays."""

    award: Award
    from_right: bool
    lines: tuple[int, ...]  # with an equal share each; none where lines are not told apart
    hits: int
    credits: Number  # every multiplier included


class Means(NamedTuple):
    """Of one spin. Wins are in credits, and spins are the free spins that it awards."""

    hit: Fraction
    trigger: Fraction
    win: Fraction
    win_squared: Fraction
    spins: Fraction
    spins_squared: Fraction
    win_times_spins: Fraction


@dataclass(frozen=True)
class Outcomes:
    """The joint distribution of a spin's win and the free spins that it awards."""

    cycle: int
    unit: Fraction  # credits
    counts: Mapping[tuple[int, int], int]  # (win in units, free spins) -> combinations

    def mean(self, of: Callable[[int, int], Number]) -> Fraction:
        """The mean of a function of the win, in units, and the free spins."""
        total = sum(of(win, spins) * count for (win, spins), count in self.counts.items())
        return Fraction(total, self.cycle)

    @cached_property
    def means(self) -> Means:
        """In one pass, for there may be millions of outcomes."""
        by_spins: defaultdict[int, list[int]] = defaultdict(lambda: [0, 0, 0])
        for (win, spins), count in self.counts.items():
            sums = by_spins[spins]
            sums[0] += count
            sums[1] += count * win
            sums[2] += count * win * win
        blanks = sum(self.counts.get((0, spins), 0) for spins in by_spins)
        rows = [
            (count * (spins > 0), win, square, count * spins, count * spins**2, win * spins)
            for spins, (count, win, square) in by_spins.items()
        ]
        totals = self.cycle - blanks, *map(sum, zip(*rows, strict=True))
        worths = 1, 1, self.unit, self.unit**2, 1, 1, self.unit
        return Means(*map(mul, worths, (Fraction(total, self.cycle) for total in totals)))

    def times(self, multiplier: Number) -> "Outcomes":
        return replace(self, unit=self.unit * multiplier)

    def in_units_of(self, unit: Fraction) -> "Outcomes":
        """The same outcomes in a unit that divides this one."""
        if (factor := self.unit // unit) == 1:
            return self
        counts = {(win * factor, spins): count for (win, spins), count in self.counts.items()}
        return Outcomes(self.cycle, unit, counts)


class StepOdds(NamedTuple):
    """One window of the chain, over a whole cycle."""

    hits: int  # the combinations in which it wins, if only free spins
    credits: Number  # every multiplier included


@dataclass(frozen=True)
class Enumeration:
    """An award has a hit for each line, cluster and window that earns it, and no `lines`."""

    outcomes: Outcomes
    awards: list[AwardOdds]
    steps: list[StepOdds]  # from the first window to the deepest that ever wins
