"""The exact odds of one spin. Counts are out of the mode's cycle."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction

from onearm.game import Number
from onearm.rules import Award


@dataclass(frozen=True)
class AwardOdds:
    """How often one row of the pay table is earned in a cycle, and what that pays."""

    award: Award
    from_right: bool
    line: int | None
    hits: int
    credits: Number  # every multiplier included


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

    def times(self, multiplier: Number) -> "Outcomes":
        return replace(self, unit=self.unit * multiplier)

    def in_units_of(self, unit: Fraction) -> "Outcomes":
        """The same outcomes in a unit that divides this one."""
        factor = self.unit // unit
        counts = {(win * factor, spins): count for (win, spins), count in self.counts.items()}
        return Outcomes(self.cycle, unit, counts)
