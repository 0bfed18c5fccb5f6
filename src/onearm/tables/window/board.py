"""The window: its symbols, the same as bitboards, and how they fall.

Cells are numbered down each reel in turn. A bitboard has a bit for each cell, and a spare bit below
each reel so that a shift never carries a cell onto the next. A window too large for one word is cut
into bands of whole reels, with a word for each; 7×7 takes one band, and 12×12 three.
"""

from typing import NamedTuple, Self

import numpy as np

from onearm.game import Mode
from onearm.tables.network import Ints
from onearm.tables.window.units import inlined

WORD_BITS = 63
PLACE = np.dtype([("band", np.uint64), ("bits", np.int64)])


class Layout(NamedTuple):
    reels: int
    rows: int
    bands: int
    last_shift: int  # from a band's first reel to its last
    cell: Ints  # [cell] -> PLACE
    reel: Ints  # [reel] -> PLACE
    lengths: Ints  # [reel]
    strips: Ints  # [reel, stop + row] -> symbol
    expanding: bool
    expands: Ints  # [symbol]

    @classmethod
    def of(cls, mode: Mode, numbers: dict[str, int]) -> Self:
        reels, rows = len(mode.reels), mode.rows
        across = WORD_BITS // (rows + 1)
        tops = [(reel // across, 1 << reel % across * (rows + 1)) for reel in range(reels)]
        lengths = [len(reel) for reel in mode.reels]
        strips = [reel.section(mode.top(0), max(lengths) + rows) for reel in mode.reels]
        expanding = {wild.symbol for wild in mode.wilds if wild.expands}
        return cls(
            reels=reels,
            rows=rows,
            bands=tops[-1][0] + 1,
            last_shift=(across - 1) * (rows + 1),
            cell=np.array([(band, top << row) for band, top in tops for row in range(rows)], PLACE),
            reel=np.array([(band, (top << rows) - top) for band, top in tops], PLACE),
            lengths=np.array(lengths, np.int64),
            strips=np.array([[numbers[symbol] for symbol in each] for each in strips], np.uint8),
            expanding=bool(expanding),
            expands=np.array([symbol in expanding for symbol in numbers]),
        )


class Board(NamedTuple):
    tops: Ints  # [reel] -> how far its strip has come down, as a stop
    shown: Ints  # [cell] -> symbol
    judged: Ints  # with wilds expanded; the very same array if none can expand
    showing: Ints  # [band, symbol] -> bitboard of `judged`
    region: Ints  # [band] -> bitboard of the win in hand
    unclaimed: Ints  # [band] -> bitboard of cells that are in no cluster yet
    gone: Ints  # [band] -> bitboard of the cells that have won

    @classmethod
    def empty(cls, layout: Layout) -> Self:
        shown = np.zeros(len(layout.cell), np.uint8)
        return cls(
            np.zeros(layout.reels, np.int64),
            shown,
            shown.copy() if layout.expanding else shown,
            np.zeros((layout.bands, len(layout.expands)), np.int64),
            *np.zeros((3, layout.bands), np.int64),
        )


@inlined
def count(bits: int) -> int:
    """The compiler knows this loop, and makes it one instruction."""
    cells = 0
    while bits:
        bits &= bits - 1
        cells += 1
    return cells


@inlined
def show(layout: Layout, board: Board, stops: Ints) -> None:
    for reel in range(layout.reels):
        board.tops[reel] = stop = int(stops[reel])
        for row in range(layout.rows):
            board.shown[reel * layout.rows + row] = layout.strips[reel, stop + row]


@inlined
def expand(layout: Layout, board: Board) -> None:
    for reel in range(layout.reels):
        first, wild = reel * layout.rows, -1
        for cell in range(first, first + layout.rows):
            if wild < 0 and layout.expands[board.shown[cell]]:
                wild = int(board.shown[cell])
        for cell in range(first, first + layout.rows):
            board.judged[cell] = board.shown[cell] if wild < 0 else wild


@inlined
def draw_bitboards(layout: Layout, board: Board) -> None:
    for band in range(layout.bands):
        for symbol in range(len(layout.expands)):
            board.showing[band, symbol] = 0
    for cell in range(len(layout.cell)):
        place = layout.cell[cell]
        board.showing[place["band"], board.judged[cell]] |= place["bits"]


@inlined
def take(layout: Layout, board: Board, cell: int, takes_part: bool) -> None:
    place = layout.cell[cell]
    board.gone[place["band"]] |= place["bits"] * takes_part


@inlined
def fall(layout: Layout, board: Board) -> None:
    """The cells that are gone vanish, the rest fall, and the strip comes down after them."""
    for reel in range(layout.reels):
        gone = board.gone[layout.reel[reel]["band"]] & layout.reel[reel]["bits"]
        if gone:
            first, gaps = reel * layout.rows, 0
            for cell in range(first + layout.rows - 1, first - 1, -1):
                board.shown[cell + gaps] = board.shown[cell]
                gaps += gone & layout.cell[cell]["bits"] != 0
            top = board.tops[reel] - gaps
            while top < 0:
                top += layout.lengths[reel]
            board.tops[reel] = top
            for row in range(gaps):
                board.shown[first + row] = layout.strips[reel, top + row]
