"""A round as a branching process: the paid spin, and free spins that may award free spins."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Self

from onearm.exact import Outcomes
from onearm.game import Bet
from onearm.tables import common_unit
from onearm.tables.figures import FreeSpins


@dataclass(frozen=True)
class RoundOdds:
    """Wins are in one unit throughout. Nothing here knows of a cap."""

    base: Outcomes
    free: Outcomes
    stake: Fraction  # the total bet, in units

    @classmethod
    def join(cls, bet: Bet, base: Outcomes, free: Outcomes | None = None) -> Self:
        if free is None or not any(spins for _, spins in base.counts):
            free = Outcomes(1, base.unit, {(0, 0): 1})
        unit = common_unit([base.unit, free.unit])
        return cls(base.in_units_of(unit), free.in_units_of(unit), bet.total / unit)

    @cached_property
    def hit_rate(self) -> Fraction:
        return self.base.mean(lambda win, _: win > 0)

    @cached_property
    def trigger_rate(self) -> Fraction:
        return self.base.mean(lambda _, spins: spins > 0)

    @cached_property
    def growth(self) -> Fraction:
        """The spins that one free spin comes to in the end, itself included."""
        return 1 / (1 - self.free.mean(lambda _, spins: spins))

    @cached_property
    def mean_free_spins(self) -> Fraction:
        return self.base.mean(lambda _, spins: spins) * self.growth

    @cached_property
    def _branch_mean(self) -> Fraction:
        """What one free spin wins, with all the spins that descend from it."""
        return self.free.mean(lambda win, _: win) * self.growth

    @cached_property
    def moments(self) -> tuple[Fraction, Fraction]:
        """The mean of a round's win and of its square, in total bets.

        A spin that wins W and awards N spins comes to W + T1 + ... + TN, where each T is a free
        spin with its descendants. W and N come from one window, so their cross term stays.
        """
        branch = self._branch_mean

        def square_less_branches(spin: Outcomes) -> Fraction:
            return (
                spin.mean(lambda win, _: win * win)
                + 2 * branch * spin.mean(lambda win, spins: win * spins)
                + branch**2 * spin.mean(lambda _, spins: spins * (spins - 1))
            )

        spins = self.mean_free_spins
        mean = self.base.mean(lambda win, _: win) + spins * self.free.mean(lambda win, _: win)
        square = square_less_branches(self.base) + spins * square_less_branches(self.free)
        return mean / self.stake, square / self.stake**2

    @property
    def free_spins(self) -> FreeSpins[Fraction] | None:
        if not self.trigger_rate:
            return None
        length = self.mean_free_spins / self.trigger_rate
        awarded = length / self.growth
        retrigger_rate = self.free.mean(lambda _, spins: spins > 0)
        return FreeSpins(awarded, length, awarded * self._branch_mean / self.stake, retrigger_rate)
