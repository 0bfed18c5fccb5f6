"""Every step of a wheel or a pick. Prizes that differ only in their pay are one kind.

Which of a kind are picked has no say in what happens next. So a pick remembers only how many of
each kind are left, and is paid for all that it took when it ends.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import starmap
from typing import Any

from onearm.chain.moves import Memory, Move, sure
from onearm.chain.spins import SpinLibrary
from onearm.exact.amounts import Amount, Table
from onearm.exact.budget import Budget
from onearm.exact.spins import Depth
from onearm.game import Bet, Number, Prize, Prizes
from onearm.rules import Held, Start, steps
from onearm.tables import common_unit, in_units

PRODUCT_SECONDS = 2e-7


class _Kind:
    def __init__(self, prize: Prize, weight: int, pays: list[Number], budget: Budget) -> None:
        self.prize, self.weight, self.size, self._budget = prize, weight, len(pays), budget
        self._unit = common_unit(pays)
        self._pays = Counter(in_units(pay, self._unit) for pay in pays)
        self._sums = [Table(self._unit, {0: 1})]

    def pay_of(self, taken: int) -> Amount | Number:
        """Of so many different prizes, taken at random."""
        if len(self._pays) == 1 or not taken:
            return taken * next(iter(self._pays)) * self._unit
        while len(self._sums) <= taken:
            self._sums.append(self._one_more())
        return self._sums[taken]

    def _one_more(self) -> Table:
        """The sets of each total pay, from those of fewer prizes, by Newton's identities."""
        products = len(self._pays) * sum(len(each.counts) for each in self._sums)
        self._budget.spend(products * PRODUCT_SECONDS)
        sets: Counter[int] = Counter()
        for times, fewer in enumerate(reversed(self._sums), 1):
            for pay, copies in self._pays.items():
                more, signed = pay * times, copies if times % 2 else -copies
                for total, count in fewer.counts.items():
                    sets[total + more] += signed * count
        return Table(self._unit, {total: n // len(self._sums) for total, n in sets.items() if n})


class PrizeMoves:
    counts_spins = False

    def __init__(self, feature: Prizes, library: SpinLibrary, bet: Bet, wins: Depth) -> None:
        self.feature, self._game, self._bet = feature, library.game, bet
        self._renews = not feature.once and not any(each.ends for each in feature.prizes.options)
        alike: defaultdict[tuple[Prize, int], list[Number]] = defaultdict(list)
        for prize, weight in feature.prizes.items():
            alike[replace(prize, pays=0), weight].append(prize.pays)
        if wins != "all":  # Each can then pay the mean of its kind.
            alike.update({key: [Fraction(sum(it), len(it))] * len(it) for key, it in alike.items()})
        self._kinds = [_Kind(*key, pays, library.budget) for key, pays in alike.items()]

    def renews(self, at: Memory) -> bool:
        return self._renews

    def openings(self, held: Held) -> Iterator[tuple[Memory, Fraction]]:
        yield Memory(tuple(kind.size for kind in self._kinds)), Fraction(1)

    def moves(self, at: Memory) -> list[Move]:
        weights = [kind.weight * left for kind, left in zip(self._kinds, at.chosen, strict=True)]
        moves, once = [], self.feature.once
        for index, (kind, weight) in enumerate(zip(self._kinds, weights, strict=True)):
            if not weight:
                continue
            left = [*at.chosen]
            left[index] -= once
            taken = zip(self._kinds, left, strict=True)
            pays: Any = sum(it.pay_of(it.size - n) for it, n in taken) if once else kind.pay_of(1)
            step = steps.prize_step(
                self.feature, replace(kind.prize, pays=pays), self._bet, sum(left)
            )
            runs = steps.runs_started(self._game, step.awards, self.feature.name)
            last, starts = (
                sure(step.credits, Fraction(weight, sum(weights))),
                (*starmap(Start, runs),),
            )
            payoff = sure(0, last.chance) if once else last
            moves.append(Move(step, Memory((*left,)), payoff, starts, last, starts))
        return moves
