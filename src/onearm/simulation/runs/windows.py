"""What a window pays, by the judges of `tables.window`, with the tables of many modes together."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, starmap
from typing import Any, NamedTuple

import numpy as np

from onearm.errors import BeyondReach
from onearm.game import Bet, Mode, Reel
from onearm.jit import inlined
from onearm.rules import Award
from onearm.rules.lines import BLANK
from onearm.rules.matching import Matcher
from onearm.simulation.runs.shelves import Shelf, Wide
from onearm.tables import Ints, Trackers, common_unit
from onearm.tables.window.amounts import unit_of
from onearm.tables.window.board import Geometry
from onearm.tables.window.entries import Entries
from onearm.tables.window.lines import LineTree
from onearm.tables.window.scatters import Scatters
from onearm.tables.window.scorecard import AwardIndex


class PayTable(NamedTuple):
    """Where one mode's rows lie among all."""

    first_fork: Wide
    trunk: Wide
    first_ways: Wide
    first_anywhere: Wide
    combined: int
    branches: range
    states: range
    verdicts: range
    first_prizes: range
    line_prizes: range
    entries: range
    members: range
    scatters: range


class PayTables(NamedTuple):
    each: Ints  # of `PayTable`
    lines: LineTree
    entries: Entries
    scatters: Scatters


class Windows:
    """Numbers the symbols of these modes, and tabulates their pays. May raise `BeyondReach`."""

    def __init__(self, modes: Sequence[Mode], bet: Bet) -> None:
        rows = max(mode.rows for mode in modes)
        plain = {id(mode): _plain(mode, rows) for mode in modes}
        distinct = {each: place for place, each in enumerate(dict.fromkeys(plain.values()))}
        self._places = {key: distinct[each] for key, each in plain.items()}

        # Number 0 is no symbol: an empty cell, below a short reel.
        named = [[BLANK], *(mode.symbols for mode in modes), *map(_named, distinct)]
        self.symbols = {name: number for number, name in enumerate(dict.fromkeys(chain(*named)))}
        require_few(self.symbols)
        self.unit = common_unit(unit_of(each, bet) for each in distinct)
        self.layout = Geometry.of(next(iter(distinct)), self.symbols)
        self.valued = {symbol for mode in modes for symbol, _ in mode.values}
        prizes = AwardIndex(self.unit)
        self.tables = _joined([self._tables(Trackers(each, bet), prizes) for each in distinct])
        self.awards: list[Award] = [award for award, _ in prizes.awards]

    def place_of(self, mode: Mode) -> int:
        """Of its `PayTable`."""
        return self._places[id(mode)]

    def _tables(self, trackers: Trackers, prizes: AwardIndex) -> tuple[LineTree, Entries, Scatters]:
        return (
            LineTree.of(trackers, self.symbols, prizes),
            Entries.of(trackers.judge, self.symbols, prizes),
            Scatters.of(trackers, self.symbols, prizes),
        )


def require_few(symbols: dict[str, int]) -> None:
    if len(symbols) > 255:
        raise BeyondReach("its symbols, and the values of its wilds, come to over 254")


def _plain(mode: Mode, rows: int) -> Mode:
    """A mode that pays alike for a window as it is judged. Each reel lists what it can show."""
    revealed = {symbol: table.options for symbol, table in mode.mystery}
    anywhere = [*mode.hold, *(wild.symbol for wild in mode.wilds if wild.covers)]
    matcher, reels = Matcher(mode), []
    for reel in mode.reels:
        landing = (each for symbol in set(reel.symbols) for each in revealed.get(symbol, [symbol]))
        forms = tuple(matcher.with_values(sorted({*landing, *anywhere})))
        reels.append(Reel(forms, (1,) * len(forms)))
    wilds = tuple(replace(w, expands=False, covers=(), spares=frozenset()) for w in mode.wilds)
    tables = mode.scatters, mode.lines, mode.ways, mode.clusters, mode.anywhere
    return Mode(tuple(reels), rows, wilds, *tables, (), 1, (), mode.wild_multipliers)


def _named(mode: Mode) -> list[str]:
    """Even a symbol that cannot show has a number, so that no entry is left without one."""
    entries = (*mode.ways, *mode.clusters, *mode.anywhere)
    return [*mode.symbols, *sorted(symbol for entry in entries for symbol in entry.symbols)]


def _joined(tables: Sequence[tuple[LineTree, Entries, Scatters]]) -> PayTables:
    ends = [0] * 8

    def placed(lines: LineTree, entries: Entries, scatters: Scatters) -> PayTable:
        arrays = lines.branches, lines.moves, lines.takes, lines.first_prize, lines.prizes
        spans: list[Any] = []
        for at, array in enumerate([*arrays, entries.entries, entries.members, scatters.symbols]):
            spans.append(range(ends[at], ends[at] + len(array)))
            ends[at] += len(array)
        return PayTable(*lines[:2], *entries[:2], entries.combined, *spans)

    def end_to_end(kind: Sequence[Any]) -> Any:
        fields = zip(*kind, strict=True)
        return kind[0]._make(np.concatenate(each) if np.ndim(each[0]) else 0 for each in fields)

    shelf = Shelf(PayTable)
    shelf.add(starmap(placed, tables))
    return PayTables(shelf.array(), *map(end_to_end, zip(*tables, strict=True)))


@inlined
def lines_of(every: LineTree, own: PayTable) -> LineTree:
    return LineTree(
        own.first_fork,
        own.trunk,
        every.branches[own.branches.start : own.branches.stop],
        every.moves[own.states.start : own.states.stop],
        every.seeks[own.states.start : own.states.stop],
        every.first_prize[own.first_prizes.start : own.first_prizes.stop],
        every.prizes[own.line_prizes.start : own.line_prizes.stop],
        every.takes[own.verdicts.start : own.verdicts.stop],
    )


@inlined
def entries_of(every: Entries, own: PayTable) -> Entries:
    return Entries(
        own.first_ways,
        own.first_anywhere,
        every.entries[own.entries.start : own.entries.stop],
        every.members[own.members.start : own.members.stop],
        every.prizes[own.entries.start : own.entries.stop],
        own.combined,
    )


@inlined
def scatters_of(every: Scatters, own: PayTable) -> Scatters:
    span = own.scatters
    return Scatters(
        every.symbols[span.start : span.stop],
        every.needs[span.start : span.stop],
        every.prizes[span.start : span.stop],
    )
