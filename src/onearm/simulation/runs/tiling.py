"""Writes the tables that say how each mode's tiles land."""

from collections.abc import Container

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from onearm.game import Mode, Number, Reel
from onearm.rules.matching import form_of
from onearm.simulation.runs.amounts import Amounts
from onearm.simulation.runs.shelves import NONE, Shelf
from onearm.simulation.runs.stream import Urn, Urns
from onearm.simulation.runs.tiles import (
    FORM_SHIFT,
    UNSETTLED,
    VALUE_SHIFT,
    Landing,
    TileTables,
    Traits,
)
from onearm.simulation.runs.windows import Windows
from onearm.tables.window.board import WORD


class Tiling:
    def __init__(self, windows: Windows, amounts: Amounts) -> None:
        self.symbols, self._layout, self._amounts = windows.symbols, windows.layout, amounts
        self._valued = windows.valued
        self.numbers, self._traits = Shelf(int), Shelf(Traits)
        self.urns = Urns(self.numbers)
        self._strips: dict[object, Urn] = {}

    def tables(self) -> TileTables:
        numbers, urns, traits = (
            each.array() for each in (self.numbers, self.urns.shelf, self._traits)
        )
        valued = np.array([each in self._valued for each in self.symbols])
        return TileTables(self._layout, numbers, urns, traits, valued)

    def listed(self, symbols: Container[str]) -> range:
        return self.numbers.add(number for name, number in self.symbols.items() if name in symbols)

    def landing(self, mode: Mode) -> Landing:
        urns, number = self.urns, self.symbols.__getitem__
        heights = (
            urns.urn(each, each.options) for each in map(mode.height, range(len(mode.reels)))
        )
        unsettled = frozenset(
            symbol
            for symbol in mode.symbols
            if mode.independent or symbol in self._valued or symbol in dict(mode.mystery)
        )
        mysteries = [
            (number(symbol), urns.add(table, map(number, table.options)))
            for symbol, table in mode.mystery
        ]
        return Landing(
            urns.shelf.add(self._strip(reel, unsettled) for reel in mode.reels).start,
            NONE
            if mode.shape == (self._layout.rows,) * len(mode.reels)
            else urns.shelf.add(heights).start,
            self.numbers.add(number for pair in mysteries for number in pair),
            mode.independent,
            bool(unsettled),
            self._traits.add(self._traits_of(mode)).start,
            self.listed([w.symbol for w in mode.wilds if w.values or w.expands or w.covers]),
        )

    def _strip(self, reel: Reel, unsettled: frozenset[str]) -> Urn:
        if (reel, unsettled) not in self._strips:
            symbols = reel.section(0, len(reel) + 2 * WORD)
            numbers = [self.symbols[each] for each in symbols]
            lands = np.where([each in unsettled for each in symbols], UNSETTLED, numbers)
            words = sliding_window_view(lands.astype(np.uint8), WORD)[:-1].copy().view(np.int64)
            self._strips[reel, unsettled] = self.urns.urn(reel, words.ravel().tolist() + numbers)
        return self._strips[reel, unsettled]

    def _traits_of(self, mode: Mode) -> list[Traits]:
        traits = {each: Traits(is_mystery=each in dict(mode.mystery)) for each in self.symbols}
        for wild in mode.wilds:
            if wild.symbol in traits:
                traits[wild.symbol] = traits[wild.symbol]._replace(
                    is_wild=True,
                    multiplies_by_value=bool(wild.values),
                    expands=wild.expands,
                    covers=self.numbers.add(number for offset in wild.covers for number in offset),
                    spares=self.numbers.add(each in wild.spares for each in self.symbols).start,
                )
        for symbol, table in mode.values:
            if symbol in traits:
                tiles = (self._tile(symbol, value) for value in table.options)
                traits[symbol] = traits[symbol]._replace(values=self.urns.add(table, tiles))
        return list(traits.values())

    def _tile(self, symbol: str, value: Number) -> int:
        form = self.symbols.get(form_of(symbol, value), 0)
        return (
            self.symbols[symbol] | form << FORM_SHIFT | self._amounts.reading(value) << VALUE_SHIFT
        )
