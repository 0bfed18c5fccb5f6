"""Measuring a candidate, by the quickest route that gives the figures aimed at."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from onearm import sheet
from onearm.errors import BeyondReach, GameError
from onearm.sheet import ParSheet
from onearm.sheet.ending import check_ends
from onearm.sheet.returns import has_closed_form
from onearm.tuning.moves import Strips, with_strips
from onearm.tuning.targets import Floats, Name, figure


class Gauge:
    def __init__(self, before: ParSheet, names: Sequence[Name], tick: Callable[[], None]) -> None:
        """`tick` is called now and then during a long measurement."""
        self._game, self._names, self._tick = before.game, names, tick
        self._bet = before.bet.lines, before.bet.coins
        # Whether the return follows from counts, and so is both quick and exactly foreseen.
        self.is_quick = not before.game.max_win and all(map(has_closed_form, before.game.modes))

    def read(self, solved: ParSheet) -> Floats:
        return np.array([figure(solved, name) for name in self._names], float)

    def measure(self, strips: Strips) -> Floats | None:
        """None if these strips make no game: if its free spins never end, say."""
        game = with_strips(self._game, strips)
        try:
            check_ends(game)
            if not self.is_quick or {"sd", "free_share"} & set(self._names):
                figures = self.read(sheet.par(game, *self._bet, progress=lambda _: self._tick()))
            else:
                figures = np.zeros(1)
                if len(self._names) > 1:  # The other figures are the paid spin's alone.
                    figures = self.read(sheet.par(replace(game, free=None), *self._bet))
                figures[0] = sheet.rtp(game, *self._bet)
        except (GameError, BeyondReach):
            return None
        return figures if np.isfinite(figures).all() else None
