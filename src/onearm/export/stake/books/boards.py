"""The windows of one mode as Stake's boards, which have a hidden symbol above and below."""

from fractions import Fraction
from functools import cache
from typing import NamedTuple

import numpy as np

from onearm.export.deck.player import Player
from onearm.export.stake.books.arrays import Numbering, Objects, filled, joined, mapped
from onearm.export.stake.books.events import encoded, positions
from onearm.game import Number, Spins
from onearm.rules import Tile
from onearm.simulation.runs.tiles import SYMBOL, VALUE_SHIFT
from onearm.tables import Ints


class Face(NamedTuple):
    """What a cell shows."""

    tile: Tile
    held: bool = False


# The first two numbers of faces: below the end of a short reel, and a symbol that does not matter.
NO_CELL, BLANK = range(2)


class Boards:
    """A board is an array by reel and row, with the hidden rows, of the numbers of `faces`."""

    def __init__(self, player: Player, feature: Spins, stack: int) -> None:
        self._player, self._mode = player, feature.modes[stack]
        self.faces = Numbering(Face(Tile(""), held=True), Face(Tile("")))
        self._text, self._setting = cache(self._text_of), _setting(feature, stack)
        # Independent cells have no strip to show, so each reel's commonest symbol stands by.
        strips = [
            [reel.symbols[reel.weights.index(max(reel.weights))]]
            if self._mode.independent
            else reel.symbols
            for reel in self._mode.reels
        ]
        self._strips = [np.array([self.faces[Face(Tile(it))] for it in each]) for each in strips]
        masks = [] if self._mode.independent else [symbol for symbol, _ in self._mode.mystery]
        self._mysteries = Numbering("", *masks)

    def read(self, columns: Ints) -> tuple[Ints, Ints]:
        """From the diary's record of some windows, their boards and each reel's top stop."""
        rows = columns.shape[2] // 2
        tops = columns[:, :, 0] * (not self._mode.independent)
        codes, held = columns[:, :, 1 : 1 + rows], columns[:, :, 1 + rows :] != 0
        stops = tops[:, :, None] + np.arange(-1, rows + 1)
        if self._mode.heights or rows > self._mode.rows:  # A reel may end above the last row.
            stops[:, :, -1] = tops + np.count_nonzero(codes, axis=2)
        on_strips = [each.take(stops[:, at], mode="wrap") for at, each in enumerate(self._strips)]
        boards = np.stack(on_strips, 1)

        # Cells that are alike get the same small key, and a face is found once for each key.
        plain, valued = len(self._player.compiled.names), codes >= 1 << VALUE_SHIFT
        values, places = np.unique(codes[valued], return_inverse=True)
        keys = codes & SYMBOL
        keys[valued] = plain + places
        keys = (keys * 2 + held) * len(self._mysteries)
        if len(self._mysteries) > 1:
            masks = self.faces.table(lambda it: self._mysteries.get(it.tile.symbol, 0), int)
            keys += masks[boards[:, :, 1:-1]] * ~held
        faces, code_at = np.bincount(keys.ravel()), [*range(plain), *values.tolist()]
        for key in np.flatnonzero(faces).tolist():
            rest, mystery = divmod(key, len(self._mysteries))
            faces[key] = self._face(code_at[rest // 2], bool(rest % 2), mystery)
        boards[:, :, 1:-1] = faces[keys]
        return boards, tops

    def reveals(self, boards: Ints, tops: Ints) -> Objects:
        """The `reveal` of each."""
        low, size = int(tops.min()), len(boards)
        numbers = np.arange(low, tops.max() + 1)
        stops = mapped(b",%d".__mod__, numbers)[tops - low]
        stops[:, 0] = mapped(b']],"paddingPositions":[%d'.__mod__, numbers)[tops[:, 0] - low]
        ending = filled(size, b"]," + self._setting)
        return joined(self._columns(b'"type":"reveal","board":', boards), stops, ending)

    def tumbles(self, boards: Ints, tumbling: Ints, wins: Objects) -> Objects:
        """The `tumbleBoard` that follows each of these windows, which had these wins.

        What hides above a reel must be the next to fall into it, so that is mended in `boards`.
        """
        gone = mapped(lambda its: sorted({cell for win in its for cell in win.cells}), wins)
        gaps, is_mended = np.zeros((len(gone), boards.shape[1]), int), np.ones(len(boards), bool)
        windows = np.arange(len(gone)).repeat(list(map(len, gone)))
        np.add.at(gaps, (windows, [reel for cells in gone for reel, _ in cells]), 1)
        is_mended[tumbling] = False
        while len(ready := np.flatnonzero(~is_mended[tumbling] & is_mended[tumbling + 1])):
            at = tumbling[ready]
            boards[at, :, :1] = np.take_along_axis(boards[at + 1], gaps[ready, :, None], 2)
            is_mended[at] = True
        falling = np.where(np.arange(boards.shape[2]) < gaps[:, :, None], boards[tumbling + 1], 0)
        return joined(
            self._columns(b'"type":"tumbleBoard","newSymbols":', falling),
            mapped(lambda cells: b']],"explodingSymbols":%b' % positions(cells), gone),
        )

    def _columns(self, opening: bytes, boards: Ints) -> Objects:
        """The pieces of a list for each reel, less the last two brackets."""
        texts = self.faces.table(self._text)
        pieces: Objects = mapped(lambda it: it and b"," + it, texts)[boards]
        pieces[:, 0, 0] = mapped((opening + b"[[").__add__, texts)[boards[:, 0, 0]]
        pieces[:, 1:, 0] = mapped(b"],[".__add__, texts)[boards[:, 1:, 0]]
        return pieces

    def _face(self, code: int, held: bool, mystery: int) -> int:
        if not code:
            return NO_CELL
        name = self._player.compiled.names[code & SYMBOL]
        value = number_of(self._player, code >> VALUE_SHIFT)
        return self.faces[Face(Tile(name, value, self._mysteries.things[mystery]), held)]

    def _text_of(self, face: Face) -> bytes:
        mode, (name, value, mystery) = self._mode, face.tile
        wild = next((each for each in mode.wilds if each.symbol == name), None)
        boost = wild and (value if wild.values else wild.multiplier)
        flags = {
            "name": name,
            "wild": bool(wild),
            "scatter": any(each.symbol == name for each in mode.scatters)
            or any(name in each.gauge.of for each in mode.counts if each.awards),
            "multiplier": boost != 1 and boost,
            "value": value,
            "mystery": mystery,
            "held": face.held,
        }
        return encoded({key: flag for key, flag in flags.items() if flag}) if name else b""


def number_of(player: Player, scaled: int) -> Number:
    """A cell's value or a count's number, from the whole number that the kernel keeps."""
    scale = player.compiled.scale
    return Fraction(scaled, scale) if scaled % scale else scaled // scale


def _setting(feature: Spins, stack: int) -> bytes:
    """The last fields of a `reveal`."""
    choices = list(feature.stacks)[stack]
    sets = [*feature.start_variants, *[None] * len(feature.meters), *feature.variants]
    fields = {
        "gameType": "freegame" if feature.name else "basegame",
        "anticipation": [0] * len(feature.modes[stack].reels),
        "feature": feature.name,
        "variants": {
            it.name: it.options.options[at] for it, at in zip(sets, choices, strict=True) if it
        },
    }
    return encoded({key: value for key, value in fields.items() if value})[1:-1]
