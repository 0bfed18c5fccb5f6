"""Every move on offer from some strips: what it would do, what it costs and what forbids it."""

from dataclasses import dataclass
from random import Random

import numpy as np

from onearm.tables import Ints
from onearm.tuning.character import Character
from onearm.tuning.character.counts import Sparse
from onearm.tuning.character.rules import Rule
from onearm.tuning.forecast import Forecast
from onearm.tuning.moves import Move, Strips, moves_on
from onearm.tuning.targets import Floats

STRAYING_PRICE = 20  # in changed stops, for doubling a figure that is not aimed at


@dataclass(frozen=True)
class Options:
    """Arrays run over `moves`."""

    strips: Strips
    figures: Floats
    moves: list[Move]
    effects: Floats
    costs: Floats
    shifts: Sparse  # of the counts
    broken: list[Rule | None]  # by the move on its own
    open: Ints  # the moves that keep the layout; the counts may still forbid one on its own

    @property
    def allowed(self) -> Ints:
        return np.flatnonzero([rule is None for rule in self.broken])

    def foreseen(self, plan: list[int]) -> Floats:
        """The figures after these moves, if their effects add up."""
        figures: Floats = self.figures + self.effects[plan].sum(axis=0)
        return figures


def options_from(
    strips: Strips, figures: Floats, character: Character, forecast: Forecast, random: Random
) -> Options:
    moves = [
        move
        for strip, (reel, original) in enumerate(zip(strips, character.original, strict=True))
        for move in moves_on(strip, reel, original, random)
    ]
    effects, straying = forecast.effects(strips, figures, moves)
    ends = np.isfinite(effects.sum(axis=1) + straying)
    moves, effects = [moves[each] for each in np.flatnonzero(ends)], effects[ends]

    limits = character.limits
    shifts = limits.shifts(strips, moves)
    broken = [character.broken_layout(strips, move) for move in moves]
    keep_layout = np.flatnonzero([rule is None for rule in broken])
    sums = (shifts @ limits.sums.T).tocoo()
    over = sums.data > limits.slack(limits.count(strips))[sums.col]
    for limit, move in sorted(zip(sums.col[over].tolist(), sums.row[over].tolist(), strict=True)):
        broken[move] = broken[move] or limits.rules[limit]
    costs = character.costs(strips, moves, shifts) + STRAYING_PRICE * straying[ends]
    # Chance settles ties, so that changes are spread along a strip.
    costs += np.array([random.random() for _ in moves]) / 100
    return Options(strips, figures, moves, effects, costs, shifts, broken, keep_layout)
