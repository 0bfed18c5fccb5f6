"""Clusters, found by flooding bitboards from the few cells that could be in one that pays."""

from onearm.jit import inlined
from onearm.tables.window.amounts import plus
from onearm.tables.window.board import BAND, Board, Geometry, clear_bands, count
from onearm.tables.window.entries import Entries, cells_of, pay_region
from onearm.tables.window.scorecard import Scorecard


@inlined
def judge_clusters(
    table: Entries, layout: Geometry, board: Board, card: Scorecard, rung: int
) -> int:
    won, height = 0, 1 << layout.shift
    for index in range(table.first_ways):
        entry = table.entries[index]
        for band in range(layout.bands):
            board.unclaimed[band] = cells_of(board, band, entry["first"], entry["end"])
        for band in range(layout.bands):
            seeds = _seeds(board.unclaimed[band], height, entry["least"])
            if band + 1 < layout.bands:  # A cluster that looks small may go on in the next band.
                seeds |= board.unclaimed[band] & board.unclaimed[band + 1] << BAND - height
            while seeds:
                size = _claim(layout, board, band, seeds & -seeds)
                won = plus(won, pay_region(table, layout, board, card, index, size, rung))
                seeds &= board.unclaimed[band]
    return won


@inlined
def _seeds(cells: int, height: int, least: int) -> int:
    """Some of `cells`, with one at least from each cluster of `least` or more."""
    inner, forks = _crowded(cells, height)
    # Five cells either fork, or make a chain whose middle has an inner cell on each side.
    middles, _ = _crowded(inner, height)
    return forks | middles if least >= 5 else inner if least >= 3 else cells


@inlined
def _crowded(cells: int, height: int) -> tuple[int, int]:
    """Those with two or more neighbours, and those with three or more."""
    above, below, left, right = cells << 1, cells >> 1, cells << height, cells >> height
    upright, level = above & below, left & right
    two = upright | level | (above | below) & (left | right)
    three = upright & (left | right) | level & (above | below)
    return cells & two, cells & three


@inlined
def _claim(layout: Geometry, board: Board, home: int, seed: int) -> int:
    """Move the seed's cluster from `board.unclaimed` to `board.region`. Returns its size."""
    size, band = 0, home
    clear_bands(board.region)
    while seed:
        cells = _flood(seed, board.unclaimed[band], 1 << layout.shift)
        board.unclaimed[band] ^= cells
        board.region[band] |= cells
        size += count(cells)
        band, seed = _spill(layout, board)
    return size


@inlined
def _flood(cells: int, within: int, height: int) -> int:
    while True:
        wider = within & (cells | cells << 1 | cells >> 1 | cells << height | cells >> height)
        if wider == cells:
            return cells
        cells = wider


@inlined
def _spill(layout: Geometry, board: Board) -> tuple[int, int]:
    """A band, and its unclaimed cells that touch the region across its edge."""
    across = BAND - (1 << layout.shift)  # from a band's first reel to its last
    for band in range(1, layout.bands):
        onward = board.unclaimed[band] & board.region[band - 1] >> across
        back = board.unclaimed[band - 1] & board.region[band] << across
        if onward | back:
            return (band, onward) if onward else (band - 1, back)
    return 0, 0
