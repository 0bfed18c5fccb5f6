"""The entries of `[ways]`, `[clusters]` and `[anywhere]`, and what a region of cells pays."""

from typing import NamedTuple, Self

import numpy as np

from onearm.jit import inlined
from onearm.rules import Judge
from onearm.rules.matching import Match
from onearm.tables.network import Ints
from onearm.tables.window.amounts import plus, times, times_ratio
from onearm.tables.window.board import Board, Geometry, count, showing
from onearm.tables.window.scorecard import AwardIndex, Scorecard, enter
from onearm.tables.window.sought import symbol_set

COMBINATIONS = "highest", "product", "sum"
HIGHEST, PRODUCT, SUM = range(len(COMBINATIONS))

# `least` is the smallest count that pays. Natural members run from `first` to `wilds`, and the
# wilds from there to `end`, the weakest first.
ENTRY = np.dtype([(field, np.int64) for field in ("least", "first", "wilds", "end", "symbols")])
MEMBER = np.dtype([(field, np.int64) for field in ("symbol", "numerator", "denominator")])


class Entries(NamedTuple):
    """Those of clusters come first, then ways, then anywhere."""

    first_ways: int
    first_anywhere: int
    entries: Ints
    members: Ints
    prizes: Ints  # [entry, count]
    combined: int  # how the multipliers of wilds are

    @classmethod
    def of(cls, judge: Judge, numbers: dict[str, int], prizes: AwardIndex) -> Self:
        rules = [*judge.clusters, *judge.ways, *judge.anywhere]
        cells = len(judge.mode.reels) * judge.mode.rows
        wins = [[rule.wins(Match(size, True)) for size in range(cells + 1)] for rule in rules]
        entries = []
        members: list[tuple[int, ...]] = []
        for rule, by_count in zip(rules, wins, strict=True):
            here = sorted(
                (not cell.natural, cell.multiplier, numbers[symbol])
                for symbol, cell in rule.matches.items()
                if symbol in numbers
            )
            least = next((size for size, each in enumerate(by_count) if each), cells + 1)
            first, naturals = len(members), sum(not wild for wild, _, _ in here)
            symbols = symbol_set(symbol for _, _, symbol in here)
            entries.append((least, first, first + naturals, first + len(here), symbols))
            members += [(symbol, *ratio.as_integer_ratio()) for _, ratio, symbol in here]
        return cls(
            len(judge.clusters),
            len(judge.ways) + len(judge.clusters),
            np.array(entries, ENTRY),
            np.array(members, MEMBER),
            prizes.by_count(wins, cells),
            COMBINATIONS.index(judge.mode.wild_multipliers),
        )


@inlined
def draw_members(table: Entries, layout: Geometry, board: Board, judged: Ints) -> None:
    """As a running XOR, in which no two members of an entry cancel, for they share no cell."""
    for band in range(layout.bands):
        bits, members = 0, board.members[band]
        for at in range(len(table.members)):
            members[at + 1] = bits = bits ^ showing(judged, band, table.members[at]["symbol"])


@inlined
def cells_of(board: Board, band: int, first: int, end: int) -> int:
    """The bitboard of a range of one entry's members."""
    bits: int = board.members[band, first] ^ board.members[band, end]
    return bits


@inlined
def multiplies(table: Entries, member: int) -> bool:
    return bool(table.members[member]["numerator"] > 1)


@inlined
def boosted(table: Entries, member: int, units: int) -> int:
    wild = table.members[member]
    return times_ratio(units, wild["numerator"], wild["denominator"])


@inlined
def pay_region(
    table: Entries,
    layout: Geometry,
    board: Board,
    card: Scorecard,
    index: int,
    size: int,
    rung: int,
) -> int:
    """The units that an entry wins with the `size` cells of `board.region`."""
    entry, prize = table.entries[index], table.prizes[index, size]
    natural = 0
    for band in range(layout.bands):
        natural |= board.region[band] & cells_of(board, band, entry["first"], entry["wilds"])
    if not natural or not prize["units"]:
        return 0

    units = plain = times(prize["units"], rung)
    summed = 0
    for member in range(entry["wilds"], entry["end"]):
        if multiplies(table, member):
            for band in range(layout.bands):
                wilds = board.region[band] & cells_of(board, band, member, member + 1)
                for _ in range(count(wilds)):
                    units = boosted(table, member, units if table.combined == PRODUCT else plain)
                    if table.combined == SUM:
                        units = summed = plus(summed, units)
    for band in range(layout.bands):
        board.gone[band] |= board.region[band]
    enter(card, prize["award"], 1, units)
    return units


@inlined
def judge_anywhere(
    table: Entries, layout: Geometry, board: Board, card: Scorecard, rung: int
) -> int:
    won = 0
    for index in range(table.first_anywhere, len(table.entries)):
        entry = table.entries[index]
        size = count(cells_of(board, 0, entry["first"], entry["end"]))
        for band in range(1, layout.bands):
            size += count(cells_of(board, band, entry["first"], entry["end"]))
        if size >= entry["least"]:
            for band in range(layout.bands):
                board.region[band] = cells_of(board, band, entry["first"], entry["end"])
            won = plus(won, pay_region(table, layout, board, card, index, size, rung))
    return won
