"""The symbols that a spin has looked for, and where. It lets an enumeration play one for many.

Past the last reel on which anything was sought, all stops give the same spin. On that reel, a stop
is quiet if it shows nothing that was sought. If the stop played is quiet, every quiet stop gives
the same spin as it did.

A set of symbols is one word. Symbols may share a bit, which errs toward seeking too much.
"""

from collections.abc import Iterable

import numpy as np

from onearm.jit import inlined
from onearm.tables.network import Ints
from onearm.tables.window.board import Board, Geometry

SYMBOL_BITS = 63


def symbol_set(symbols: Iterable[int]) -> int:
    return sum({symbol_bit(symbol) for symbol in symbols})


@inlined
def symbol_bit(symbol: int) -> int:
    return 1 << int(symbol) % SYMBOL_BITS


@inlined
def forget(layout: Geometry, board: Board) -> None:
    """Spins only add to what is sought, so call this before each."""
    for reel in range(layout.reels):
        board.sought_on[reel] = layout.always_sought
    for cell in range(len(board.sought_at)):
        board.sought_at[cell] = 0


@inlined
def last_sought(layout: Geometry, board: Board) -> int:
    """The last reel that the spin depended on, or -1."""
    for reel in range(layout.reels - 1, -1, -1):
        symbols = board.sought_on[reel]
        for row in range(layout.rows):
            symbols |= board.sought_at[(reel << layout.shift) + row]
        if symbols:
            return reel
    return -1


def symbol_bits(layout: Geometry) -> Ints:
    """[reel, row, stop] -> the bit of the symbol that shows there."""
    symbols = layout.columns.view(np.uint8)[..., : layout.rows].astype(np.int64)
    return np.ascontiguousarray((1 << symbols % SYMBOL_BITS).transpose(0, 2, 1))


@inlined
def sought(layout: Geometry, board: Board, reel: int, row: int) -> int:
    symbols: int = board.sought_on[reel] | board.sought_at[(reel << layout.shift) + row]
    for index in range(len(layout.expanding)):  # It could turn up in any cell.
        symbols |= symbol_bit(layout.expanding[index])
    return symbols


@inlined
def is_quiet(layout: Geometry, board: Board, bits: Ints, reel: int, stop: int) -> bool:
    found = 0
    for row in range(layout.rows):
        found |= bits[reel, row, stop] & sought(layout, board, reel, row)
    return not found
