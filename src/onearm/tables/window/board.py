"""The window, as a byte for each cell's symbol and as bitboards.

Each reel takes one word of 8 cells, or two if it is taller than 7, so a reel lands and falls by
the word. The cells below its last row are empty: symbol 0. A bitboard has a bit for each of the 64
cells of a band, and a shift never carries a symbol onto the next reel. 8×7 is one band, and 12×12
three.
"""

from typing import NamedTuple, Self

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from onearm.game import Mode, limits
from onearm.jit import inlined, where, words_of
from onearm.tables.network import Ints

EVERY_SYMBOL = -1
WORD, BAND = 8, 64  # cells
MOST_BANDS = -(-limits.REELS * 2 * WORD // BAND)


class Geometry(NamedTuple):
    reels: int
    rows: int
    shift: int  # from a reel to its first cell
    bands: int
    tops: int  # the bitboard of the top row
    lengths: Ints  # [reel]
    columns: Ints  # [reel, stop, word]
    expanding: Ints  # the wilds that expand
    always_sought: int  # Clusters and pay-anywhere look at everything.

    @classmethod
    def of(cls, mode: Mode, numbers: dict[str, int]) -> Self:
        height, lengths = height_of(mode), [len(reel) for reel in mode.reels]
        sections = [reel.section(mode.top(0), max(lengths) + height - 1) for reel in mode.reels]
        strips = np.array([[numbers[symbol] for symbol in each] for each in sections], np.uint8)
        columns = sliding_window_view(strips, height, 1) * (np.arange(height) < mode.rows)
        expanding = [numbers[w.symbol] for w in mode.wilds if w.expands and w.symbol in numbers]
        return cls(
            reels=len(lengths),
            rows=mode.rows,
            shift=height.bit_length() - 1,
            bands=-(-len(lengths) * height // BAND),
            tops=sum(1 << cell for cell in range(0, BAND, height)),
            lengths=np.array(lengths, np.int64),
            columns=np.ascontiguousarray(columns).view(np.int64),
            expanding=np.array(expanding, np.uint8),
            always_sought=EVERY_SYMBOL if mode.clusters or mode.anywhere else 0,
        )


def height_of(mode: Mode) -> int:
    """The cells that a reel takes, with one at least left empty."""
    return WORD if mode.rows < WORD else 2 * WORD


class Board(NamedTuple):
    """Room to judge a window in."""

    members: Ints  # [band, member] -> a bitboard of those before it; see `entries`
    region: Ints  # [band] -> bitboard of the win in hand
    unclaimed: Ints  # [band] -> bitboard of the cells that are in no cluster yet
    gone: Ints  # [band] -> bitboard of the cells that have won
    line_states: Ints  # [branch]
    live: Ints  # the branches that are yet to be followed
    sought_at: Ints  # [cell] -> a set of symbols; see `sought`. Empty, if none is kept.
    sought_on: Ints  # [reel] -> the same, for any row

    @classmethod
    def empty(cls, layout: Geometry, members: int, branches: int, *, seeks: bool) -> Self:
        shapes = (layout.bands, members + 1), *[MOST_BANDS] * 3, *[branches + 1] * 2
        sought = (layout.bands * BAND, layout.reels) if seeks else (0, 0)
        return cls(*(np.zeros(shape, np.int64) for shape in (*shapes, *sought)))


@inlined
def count(bits: int) -> int:
    """The compiler knows this loop, and makes it one instruction."""
    cells = 0
    while bits:
        bits &= bits - 1
        cells += 1
    return cells


@inlined
def first_of(bits: int) -> int:
    """The lowest cell of a bitboard that has any."""
    return count(bits - 1 & ~bits)


@inlined
def showing(cells: Ints, band: int, symbol: int) -> int:
    return where(cells, band * BAND, symbol)


@inlined
def mark(bitboards: Ints, cell: int, rows: int) -> None:
    """Add some cells of one reel: a bit for each, from this one down."""
    bitboards[cell >> 6] |= rows << (cell & BAND - 1)


@inlined
def rows_of(layout: Geometry, bits: int, reel: int) -> int:
    """A bit for each row of one reel, from its band's bitboard."""
    return bits >> (reel << layout.shift & BAND - 1) & (1 << layout.rows) - 1


@inlined
def band_of(layout: Geometry, reel: int) -> int:
    return reel << layout.shift >> 6


@inlined
def top_of(layout: Geometry, cell: int) -> int:
    """The top cell of its reel."""
    return cell >> layout.shift << layout.shift


@inlined
def past_reel(layout: Geometry, bits: int, cell: int) -> int:
    """A bitboard, less the reel of this cell and those before it."""
    return bits & -1 << (top_of(layout, cell) & BAND - 1) + layout.rows - 1 << 1


@inlined
def clear_bands(bitboards: Ints) -> None:
    for band in range(MOST_BANDS):
        bitboards[band] = 0


@inlined
def copy_window(layout: Geometry, cells: Ints, copy: Ints) -> None:
    for word in range(layout.reels << layout.shift >> 3):
        words_of(copy)[word] = words_of(cells)[word]


@inlined
def upper(word: int, cells: int) -> int:
    """So many of its cells, from 0 to 8."""
    return word & ~(np.int64(-1) << 4 * cells << 4 * cells)  # type: ignore[return-value]


@inlined
def drop(layout: Geometry, cells: Ints, cell: int, symbol: int) -> None:
    """A cell vanishes, those above it fall, and this symbol comes down on top."""
    words, at = words_of(cells), cell >> 3
    if cell & (1 << layout.shift) - WORD:  # It is in its reel's second word.
        words[at - 1], symbol = words[at - 1] << 8 | symbol, words[at - 1] >> 56 & 0xFF
    words[at] ^= upper(words[at] ^ (words[at] << 8 | symbol), (cell & WORD - 1) + 1)
