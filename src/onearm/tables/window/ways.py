"""Ways, counted reel by reel: those with a natural cell, and those of wilds alone so far."""

from onearm.jit import inlined
from onearm.tables.window.amounts import plus, times
from onearm.tables.window.board import (
    BAND,
    Board,
    Geometry,
    band_of,
    count,
    first_of,
    mark,
    rows_of,
)
from onearm.tables.window.entries import PRODUCT, SUM, Entries, boosted, cells_of, multiplies
from onearm.tables.window.scorecard import Scorecard, enter


@inlined
def judge_ways(table: Entries, layout: Geometry, board: Board, card: Scorecard, rung: int) -> int:
    won = 0
    for index in range(table.first_ways, table.first_anywhere):
        entry = table.entries[index]
        run = _run(layout, board, entry["first"], entry["end"])
        for reel in range(min(run + 1, len(board.sought_on))):
            board.sought_on[reel] |= entry["symbols"]
        if table.prizes[index, run]["units"]:
            won = plus(won, _pay(table, layout, board, card, index, run, rung))
    return won


@inlined
def _run(layout: Geometry, board: Board, first: int, end: int) -> int:
    """The reels, unbroken from the first, that show any of a range of members."""
    for band in range(layout.bands):
        # To add a full reel carries into the cell below it, unless there was nothing to add to.
        carried = int(cells_of(board, band, first, end)) + layout.tops * ((1 << layout.rows) - 1)
        gaps = ~(carried >> layout.rows) & layout.tops
        if gaps:
            return band * BAND + first_of(gaps) >> layout.shift
    return layout.reels


@inlined
def _on(layout: Geometry, board: Board, reel: int, first: int, end: int) -> int:
    """How many cells of one reel show a range of members."""
    return count(rows_of(layout, cells_of(board, band_of(layout, reel), first, end), reel))


@inlined
def _pay(
    table: Entries, layout: Geometry, board: Board, card: Scorecard, index: int, run: int, rung: int
) -> int:
    entry, prize = table.entries[index], table.prizes[index, run]
    naturals = 0  # a bit for each reel that has one
    ways = wild_ways = 1
    for reel in range(run):
        cells = _on(layout, board, reel, entry["first"], entry["wilds"])
        wilds = _on(layout, board, reel, entry["wilds"], entry["end"])
        naturals |= (cells != 0) << reel
        ways, wild_ways = ways * (cells + wilds), wild_ways * wilds
    if not naturals:
        return 0
    for reel in range(run):
        # A wild is in a winning way only if another reel can supply the natural cell.
        band, end = band_of(layout, reel), entry["wilds"] if naturals == 1 << reel else entry["end"]
        rows = rows_of(layout, cells_of(board, band, entry["first"], end), reel)
        mark(board.gone, reel << layout.shift, rows)

    each = times(prize["units"], rung)
    if not multiplies(table, entry["end"] - 1):
        units = times(each, ways - wild_ways)
    elif table.combined == PRODUCT:
        units = _compounded(table, layout, board, index, run, each)
    elif table.combined == SUM:
        units = _summed(table, layout, board, index, run, each)
    else:
        units = _at_highest(table, layout, board, index, run, each)
    enter(card, prize["award"], 1, units)
    return units


@inlined
def _compounded(
    table: Entries, layout: Geometry, board: Board, index: int, run: int, each: int
) -> int:
    entry = table.entries[index]
    natural, wild = 0, each  # what the two kinds of way are worth
    for reel in range(run):
        cells = _on(layout, board, reel, entry["first"], entry["wilds"])
        next_natural, next_wild = times(plus(natural, wild), cells), 0
        for member in range(entry["wilds"], entry["end"]):
            cells = _on(layout, board, reel, member, member + 1)
            next_natural = plus(next_natural, times(boosted(table, member, natural), cells))
            next_wild = plus(next_wild, times(boosted(table, member, wild), cells))
        natural, wild = next_natural, next_wild
    return natural


@inlined
def _summed(table: Entries, layout: Geometry, board: Board, index: int, run: int, each: int) -> int:
    """Each multiplying wild pays once for each way through it. The ways with none pay plainly."""
    entry = table.entries[index]
    ways = wild_ways = plain_ways = plain_wild_ways = 1
    natural = wild = 0  # what the wilds so far pay, in the two kinds of way
    for reel in range(run):
        cells = _on(layout, board, reel, entry["first"], entry["wilds"])
        wilds = plain = worth = 0
        for member in range(entry["wilds"], entry["end"]):
            here = _on(layout, board, reel, member, member + 1)
            wilds += here
            if multiplies(table, member):
                worth = plus(worth, times(boosted(table, member, each), here))
            else:
                plain += here
        natural = plus(times(natural, cells + wilds), times(wild, cells))
        natural = plus(natural, times(worth, ways - wild_ways))
        wild = plus(times(wild, wilds), times(worth, wild_ways))
        ways, wild_ways = ways * (cells + wilds), wild_ways * wilds
        plain_ways, plain_wild_ways = plain_ways * (cells + plain), plain_wild_ways * plain
    return plus(natural, times(each, plain_ways - plain_wild_ways))


@inlined
def _at_highest(
    table: Entries, layout: Geometry, board: Board, index: int, run: int, each: int
) -> int:
    """Let the wilds in one by one, weakest first. The ways that each adds are its to multiply."""
    entry = table.entries[index]
    units = counted = 0
    for member in range(entry["wilds"] - 1, entry["end"]):  # The last natural goes first.
        ways = wild = 1
        for reel in range(run):
            ways *= _on(layout, board, reel, entry["first"], member + 1)
            wild *= _on(layout, board, reel, entry["wilds"], member + 1)
        units = plus(units, times(boosted(table, member, each), ways - wild - counted))
        counted = ways - wild
    return units
