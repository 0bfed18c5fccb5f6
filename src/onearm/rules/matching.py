"""When a cell counts toward a win, and what its wilds multiply the win by."""

from collections.abc import Iterable
from operator import mul
from typing import NamedTuple

from onearm.game import Column, Mode, Number


class Tally(NamedTuple):
    """Some matching cells. They can win only if one of them is natural."""

    cells: int = 0
    natural: bool = False
    multiplier: Number = 1


NOTHING = Tally()
NATURAL = Tally(1, True)
Matches = dict[str, Tally]  # each symbol that matches something, as a tally of one cell


class Matcher:
    def __init__(self, mode: Mode) -> None:
        self._wilds = mode.wilds
        self._expanding = {wild.symbol for wild in mode.wilds if wild.expands}
        self.multiplies_out = mode.wild_multipliers == "product"
        self._combine = mul if self.multiplies_out else max

    def matches(self, symbols: frozenset[str]) -> Matches:
        """What matches a symbol or group: its members, and the wilds for any of them."""
        standing_in = {
            wild.symbol: Tally(1, False, wild.multiplier)
            for wild in self._wilds
            if wild.stands_for & symbols
        }
        return standing_in | dict.fromkeys(symbols, NATURAL)

    def join(self, one: Tally, other: Tally) -> Tally:
        multiplier = self._combine(one.multiplier, other.multiplier)
        return Tally(one.cells + other.cells, one.natural or other.natural, multiplier)

    def tally(self, matches: Matches, symbols: Iterable[str]) -> Tally:
        total = NOTHING
        for symbol in symbols:
            if symbol in matches:
                total = self.join(total, matches[symbol])
        return total

    def expand(self, column: Column) -> Column:
        """The column as it is judged. Of two expanding wilds, the upper rules."""
        for symbol in column:
            if symbol in self._expanding:
                return (symbol,) * len(column)
        return column
