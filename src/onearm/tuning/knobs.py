"""All that a tuning may change, found by walking the game's file.

A knob is a strip, or a table of numbers. Either is set by a `Reel`: labelled amounts in a row.
So one kind of move, and one kind of limit on amounts, serves for both.
"""

import json
from collections.abc import Collection, Iterator
from copy import deepcopy
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from math import ceil
from random import Random
from statistics import median
from typing import Any

from onearm.errors import GameError
from onearm.game import Bet, CountTable, Game, Reel
from onearm.game.build import build
from onearm.game.layers import layers
from onearm.game.places import Fault, Key
from onearm.game.reading import checked, parse
from onearm.game.strip_text import strip_text
from onearm.game.strips import read_strip
from onearm.game.writing import at, rewritten
from onearm.tables import has_closed_form
from onearm.text import fold
from onearm.tuning.moves import Move, Settings, moves_on
from onearm.tuning.tables import Table, tables_in

LONG_ENOUGH = 100  # stops, for one more or fewer of a scatter to be a small step


@dataclass(frozen=True)
class Strip:
    layer: Key
    reel: int
    written: Reel
    repeats: int = 1  # They leave the odds as they were, and make each move a smaller one.

    @cached_property
    def original(self) -> Reel:
        return Reel(self.written.symbols * self.repeats, self.written.weights * self.repeats)

    def moves(self, knob: int, now: Reel, random: Random) -> Iterator[Move]:
        return moves_on(knob, now, self.original, random)


class Knobs:
    """They are numbered in one row: each set of strips, from the base game's, then the tables."""

    def __init__(
        self,
        game: Game,
        bet: Bet,
        change: Collection[str] = ("reels",),
        pay_grid: Fraction | None = None,
        within: Key = (),
    ) -> None:
        """Those that act at this bet, and are written `within` this part of the file."""
        self.game = game
        self._data = json.loads(json.dumps(game.to_dict()), parse_float=Decimal)
        live = [each for each in _live_layers(game, bet, self._data) if _is_in(each[0], within)]
        self.strips: list[Strip] = []
        for layer, written in live if {"reels", "length"} & set(change) else ():
            reels = reels_in(game, written)
            usual = median([reel.weight for reel in reels] or [1])
            repeats = ceil(LONG_ENOUGH / usual) if "length" in change else 1
            self.strips += [Strip(layer, *each, repeats) for each in enumerate(reels)]
        self.tables = [each for each in tables_in(game, live, pay_grid) if each.kind in change]
        self.all: list[Strip | Table] = [*self.strips, *self.tables]
        self.original: Settings = tuple(each.original for each in self.all)

    @property
    def sets(self) -> list[range]:
        reels = len(self.game.base.reels)
        return [range(first, first + reels) for first in range(0, len(self.strips), reels)]

    @cached_property
    def is_counted(self) -> bool:
        """Whether the game's awards follow from per-reel counts, and so are quick to solve."""
        return all(map(has_closed_form, self.game.modes))

    @cached_property
    def wilds(self) -> frozenset[str]:
        return frozenset(wild.symbol for mode in self.game.modes for wild in mode.wilds)

    @cached_property
    def scatters(self) -> frozenset[str]:
        """With whatever else is counted, or lines up, to award a feature."""
        found: set[str] = set()
        for mode in self.game.modes:
            found.update(each.symbol for each in mode.scatters)
            found.update(*(each.gauge.of for each in mode.counts if each.awards))
            entries = *mode.lines.runs, *mode.lines.anywhere
            found.update(*(each.symbols for each in entries if each.awards))
        return frozenset(found)

    @cached_property
    def special(self) -> frozenset[str]:
        """The symbols that do more than pay."""
        found = set(self.wilds | self.scatters)
        for mode in self.game.modes:
            found.update(mode.hold, dict(mode.values), dict(mode.mystery))
            found.update(*(each.gauge.of for each in mode.counts if each.pays == CountTable()))
        return frozenset(found)

    def moves(self, settings: Settings, random: Random) -> Iterator[Move]:
        for index, (knob, now) in enumerate(zip(self.all, settings, strict=True)):
            yield from (
                knob.moves(index, now, random)
                if isinstance(knob, Strip)
                else knob.moves(index, now)
            )

    def game_at(self, settings: Settings) -> Game:
        """Quickly: it is not proved to end, and its text is still the original's."""
        try:
            return build(checked(self._data_at(settings)), self.game.source)
        except Fault as fault:
            raise GameError(fault.cause, fault.fix) from None

    def text_at(self, settings: Settings) -> str:
        """Strips that came from a spreadsheet are written into it, so that it stands alone."""
        return rewritten(self.game.source, self._data_at(settings), spelt_out=bool(self.strips))

    def _data_at(self, settings: Settings) -> dict[str, Any]:
        data: dict[str, Any] = deepcopy(self._data)
        for knob, now in zip(self.all, settings, strict=True):
            if now == knob.original:
                continue
            if isinstance(knob, Strip):
                at(data, knob.layer)["reels"][knob.reel] = strip_text(now)
                continue
            for cells, was, units in zip(knob.cells, knob.values, now.weights, strict=True):
                for key in cells if units * knob.unit != was else ():
                    _put(data, key, units * knob.unit)
        return data


def reels_in(game: Game, layer: dict[str, Any]) -> list[Reel]:
    """With their symbols spelt as the game spells them."""
    spelling = {fold(symbol): symbol for symbol in game.symbols}
    return [
        Reel(tuple(spelling.get(fold(each), each) for each in reel.symbols), reel.weights)
        for reel in map(read_strip, layer.get("reels", ()))
    ]


def written_layers(game: Game, data: dict[str, Any]) -> Iterator[tuple[Key, dict[str, Any]]]:
    for key, _ in layers(parse(game.source)):
        if not key or key[0] in data:  # `free` need not be written.
            yield key, at(data, key)


def _live_layers(
    game: Game, bet: Bet, data: dict[str, Any]
) -> Iterator[tuple[Key, dict[str, Any]]]:
    """The layers of this bet, of the features that it leads to, and of those that they are like."""
    places = [feature.place for feature in game.features_at(bet)]
    written = dict(written_layers(game, data))
    models = {fold(written.get(place, {}).get("like", "")) for place in places}
    places += [key for key in parse(game.source).described if fold(str(key[-1])) in models]
    places += [("bets", bet.mode)] if bet.mode else []
    places += [("variants",)] if game.bet_mode(bet).spin else []
    for key, layer in written.items():
        if not key or any(_is_in(key, place) for place in places):
            yield key, layer


def _is_in(key: Key, place: Key) -> bool:
    return key[: len(place)] == place


def _put(data: dict[str, Any], key: Key, value: Fraction) -> None:
    number = int(value) if value.denominator == 1 else Decimal(value.numerator) / value.denominator
    if isinstance(parent := at(data, key[:-1]), dict):
        parent[key[-1]] = number
    else:  # A prize that is written as a bare pay.
        prize = number if key[-1] == "pays" else {"pays": parent, key[-1]: number}
        at(data, key[:-2])[key[-2]] = prize
