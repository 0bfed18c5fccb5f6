"""A game's character: the changes that would break it, and the price of those that would not.

`rules` names what is kept. `counts` holds a game to the rules on amounts, and `layout` to those on
where symbols stand.
"""

from collections.abc import Sequence

import numpy as np

from onearm.game import Reel
from onearm.tables import Ints
from onearm.tuning.constraints.counts import CountLimits, Sparse
from onearm.tuning.constraints.layout import StripShape
from onearm.tuning.constraints.rules import Leeway, Rule, Terms
from onearm.tuning.knobs import Knobs
from onearm.tuning.moves import Move, Settings, apply
from onearm.tuning.tables import Table
from onearm.tuning.targets import Floats

# A changed stop costs 1. A count costs the square of its logarithmic drift, times the greater of
# these two, so that change is spread over the symbols and no one of them bears it all.
DRIFT_PRICE, DRIFT_PRICE_A_STOP = 5, 1 / 6
FEATURE_PRICE = 3  # times as much, for a wild or a scatter
CROWDING_PRICE = 0.4  # for putting a symbol where it can share a window with its like


class Constraints:
    def __init__(self, knobs: Knobs, terms: Terms, leeway: Leeway) -> None:
        self.knobs, self.leeway, self.original = knobs, leeway, knobs.original
        self.limits = CountLimits(knobs, terms, leeway)
        self._rows = knobs.game.base.rows
        self._locked = [(each.layer, each.reel) in terms.locked_strips for each in knobs.strips]
        self._layouts = [
            StripShape(knobs, knobs.strips[n], knobs.strips[each.start : each.stop], terms, leeway)
            for each in knobs.sets
            for n in each
        ]
        self._prices = np.array(
            [
                max(DRIFT_PRICE, DRIFT_PRICE_A_STOP * len(self.original[knob]))
                * (FEATURE_PRICE if knob < len(knobs.strips) and symbol in knobs.special else 1)
                for knob, symbol in self.limits.amounts.places
            ]
        )

    def broken_layout(self, settings: Settings, move: Move) -> Rule | None:
        """The rule that this move breaks, counts aside."""
        reel, stops = move.on(settings[move.knob]), [edit.stop for edit in move.edits]
        if isinstance(table := self.knobs.all[move.knob], Table):
            fits = all(reel.weights[at] > 0 and table.allows(at, reel.weights[at]) for at in stops)
            return None if fits else Rule.PRESENCE
        if self._locked[move.knob]:
            return Rule.LOCKS
        if any(reel.weights[stop] < 1 for stop in stops):
            return Rule.PRESENCE
        return self._layouts[move.knob].broken(reel, stops)

    def after(self, settings: Settings, moves: Sequence[Move]) -> Settings | None:
        """The settings that these moves make, unless they break a rule or replace a stop twice."""
        stops = [(knob, edit.stop) for knob, edits in moves for edit in edits if not edit.gain]
        if len(set(stops)) < len(stops):
            return None
        for move in moves:
            if self.broken_layout(settings, move):
                return None
            settings = apply(settings, [move])
        return settings if self.limits.hold(settings) else None

    def costs(self, settings: Settings, moves: Sequence[Move], shifts: Sparse) -> Floats:
        """What each move adds to the cost. One that undoes a change takes something off."""
        changed = np.zeros(len(moves))
        for row, (knob, edits) in enumerate(moves):
            reel, original = settings[knob], self.original[knob]
            for stop, symbol, gain in edits:
                was = original.symbols[stop], original.weights[stop]
                changed[row] += (symbol, reel.weights[stop] + gain) != was
                changed[row] -= (reel.symbols[stop], reel.weights[stop]) != was
                if symbol != was[0] and _is_near_its_like(reel, stop, symbol, self._rows):
                    changed[row] += CROWDING_PRICE
        cells = shifts.tocoo()
        now = self.limits.amounts.count(settings)[cells.col]
        drifts = self._drift(now + cells.data, cells.col) - self._drift(now, cells.col)
        return changed + np.bincount(cells.row, drifts, len(moves))

    def _drift(self, counts: Floats, places: Ints) -> Floats:
        ratios = np.maximum(counts, 0.5) / self.limits.amounts.original[places]
        drift: Floats = self._prices[places] * np.log(ratios) ** 2
        return drift


def _is_near_its_like(reel: Reel, stop: int, symbol: str, rows: int) -> bool:
    return symbol in reel.section(stop - rows + 1, 2 * rows - 1)
