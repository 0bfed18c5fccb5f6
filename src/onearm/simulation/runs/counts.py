"""Counts and meters: the twin of `rules.counts`, and of the meters in `rules.steps`."""

from collections.abc import Callable
from typing import NamedTuple

from onearm.game import Awards, Count, CountTable, Meter, Mode, Number, Spins
from onearm.game.model import awards_at
from onearm.jit import inlined
from onearm.simulation.runs.amounts import Amounts, scaled, worth
from onearm.simulation.runs.shelves import NONE, Shelf, Wide, each
from onearm.simulation.runs.tiles import (
    VALUE_SHIFT,
    Reels,
    TileTables,
    Window,
    showing_any,
    tile_at,
)
from onearm.simulation.runs.tiling import Tiling
from onearm.tables import Ints
from onearm.tables.window.amounts import OVERFLOW, plus, times
from onearm.tables.window.board import BAND, Geometry, band_of, count, first_of, rows_of

BY = "cells", "reels", "run", "values"
CELLS, REELS, RUN, VALUES = range(len(BY))
WHEN = "always", "win", "end"
ALWAYS, ON_WIN, AT_END = range(len(WHEN))
ITSELF = -1  # in place of a reading, the count's own number


class CountRow(NamedTuple):
    """Other counts go by their place in the mode, and meters by theirs in the feature."""

    of: range  # of numbers: symbols
    on: range  # of numbers: reels
    within: int  # the first of a bitboard of those reels for each band
    by: int
    new: bool
    full: bool
    when: int
    needs: range  # of numbers, in pairs: a count, and its least reading
    brackets: range
    worth: Wide  # the units that a pay of 1 comes to
    times: int
    by_meter: int
    ends: Wide


class Bracket(NamedTuple):
    """All that a count does from one reading up to the next at which any of its tables changes."""

    least: Wide
    pays: Wide
    multiplies: Wide
    awards: range
    adds: range  # of numbers, in pairs: a meter, and a reading


class MeterRow(NamedTuple):
    start: Wide
    most: Wide
    per_win: Wide
    per_spin: Wide
    multiplies: bool
    levels: range  # of numbers: readings
    marks: range


class Mark(NamedTuple):
    """A reading that awards something, or lays a level."""

    reading: Wide
    awards: range
    slot: int  # for the runs that reach it


class CountTables(NamedTuple):
    scale: int
    counts: Ints
    brackets: Ints
    meters: Ints
    marks: Ints


class Counting:
    """Writes the tables of counts and meters. `awards` shelves some, and says where."""

    def __init__(
        self, layout: Geometry, tiling: Tiling, amounts: Amounts, awards: Callable[[Awards], range]
    ) -> None:
        self._layout, self._amounts, self._awards = layout, amounts, awards
        self._listed, self._numbers = tiling.listed, tiling.numbers.add
        self._counts, self._brackets = Shelf(CountRow), Shelf(Bracket)
        self._meters, self._marks = Shelf(MeterRow), Shelf(Mark)

    def tables(self) -> CountTables:
        shelves = self._counts, self._brackets, self._meters, self._marks
        return CountTables(self._amounts.scale, *(shelf.array() for shelf in shelves))

    def counts(self, feature: Spins, mode: Mode) -> range:
        meters = [meter.name for meter in feature.meters]
        return self._counts.add(self._count(each, mode, meters) for each in mode.counts)

    def meters(self, feature: Spins, slot: Callable[[str, Number], int]) -> range:
        return self._meters.add(self._meter(each, slot) for each in feature.meters)

    def _count(self, own: Count, mode: Mode, meters: list[str]) -> CountRow:
        gauge, reading, names = own.gauge, self._amounts.reading, [c.name for c in mode.counts]
        layout = self._layout
        within = sum((1 << layout.rows) - 1 << (reel << layout.shift) for reel in gauge.on)
        tables = [own.pays, own.multiplies, *(table for _, table in own.awards + own.adds)]
        leasts = sorted({0, *(least for table in tables if table for least in table.counts)})
        return CountRow(
            self._listed(gauge.of),
            self._numbers(gauge.on),
            self._numbers((within >> band * BAND) % 2**BAND for band in range(layout.bands)).start,
            BY.index(gauge.by),
            gauge.new and bool(mode.hold),
            gauge.full,
            WHEN.index(own.when),
            self._numbers(
                n for name, least in own.needs for n in (names.index(name), reading(least))
            ),
            self._brackets.add(self._bracket(own, least, meters) for least in leasts),
            self._amounts.units(worth(own, mode, self._amounts.bet)),
            names.index(own.times) if own.times else NONE,
            meters.index(own.multiplies_by_meter) if own.multiplies_by_meter else NONE,
            OVERFLOW if own.ends is None else reading(own.ends),
        )

    def _bracket(self, own: Count, least: int, meters: list[str]) -> Bracket:
        def read(table: CountTable[Number] | None, below: int = 0) -> int:
            return ITSELF if table is None else self._amounts.reading(table.at(least, below))

        return Bracket(
            self._amounts.reading(least),
            read(own.pays),
            read(own.multiplies, 1),
            self._awards(awards_at(own.awards, least)),
            self._numbers(n for name, table in own.adds for n in (meters.index(name), read(table))),
        )

    def _meter(self, meter: Meter, slot: Callable[[str, Number], int]) -> MeterRow:
        reading, marks = self._amounts.reading, []
        for at in meter.milestones:
            awards = tuple((name, spins) for mark, name, spins in meter.marks if mark == at)
            marks.append(Mark(reading(at), self._awards(awards), slot(meter.name, at)))
        return MeterRow(
            reading(meter.start),
            OVERFLOW if meter.most is None else reading(meter.most),
            reading(meter.per_win),
            reading(meter.per_spin),
            meter.multiplies,
            self._numbers(map(reading, meter.levels)),
            self._marks.add(marks),
        )


@inlined
def measure(
    own: CountRow, scale: int, table: TileTables, reels: Reels, window: Window, region: Ints
) -> int:
    """A count's number, as a reading."""
    layout, numbers, cells = table.layout, table.numbers, 0
    for band in range(layout.bands):
        bits = showing_any(table, own.of, window.shown, band) & numbers[own.within + band]
        region[band] = bits = bits & ~(reels.held_bits[band] * own.new)
        cells += count(bits)
    if (own.by == CELLS and not own.full) or not cells:
        return cells * scale

    number = 0
    for at in each(own.on):
        reel = numbers[at]
        rows = rows_of(layout, region[band_of(layout, reel)], reel)
        if own.full and count(rows) < reels.heights[reel]:
            rows = 0
        if own.by == VALUES:
            while rows:
                number += (
                    tile_at(table, window, (reel << layout.shift) + first_of(rows)) >> VALUE_SHIFT
                )
                rows &= rows - 1
        elif own.by == RUN and not rows:
            break
        else:
            number += scale * (count(rows) if own.by == CELLS else int(rows != 0))
    return number


@inlined
def holds(own: CountRow, numbers: Ints, readings: Ints, paid: bool) -> bool:
    """Whether its conditions hold. `readings` has each count's number."""
    for at in range(own.needs.start, own.needs.stop, 2):
        if readings[numbers[at]] < numbers[at + 1]:
            return False
    return paid or own.when != ON_WIN


@inlined
def bracket_of(table: CountTables, own: CountRow, number: int) -> Bracket:
    at = own.brackets.start
    while at + 1 < own.brackets.stop and table.brackets[at + 1].least <= number:
        at += 1
    bracket: Bracket = table.brackets[at]
    return bracket


@inlined
def read(reading: int, number: int) -> int:
    return number if reading == ITSELF else reading


@inlined
def pay_of(own: CountRow, bracket: Bracket, scale: int, number: int, readings: Ints) -> int:
    units = scaled(own.worth, read(bracket.pays, number), scale)
    return units if own.times == NONE else scaled(units, readings[own.times], scale)


@inlined
def rise(table: CountTables, own: range, meters: Ints, meter: int, by: int) -> None:
    """`own` are the feature's meters, and `meters` their readings."""
    meters[meter] = min(plus(meters[meter], by), table.meters[own.start + meter].most)


@inlined
def multiplied(table: CountTables, own: range, meters: Ints) -> int:
    """The product of the readings of the meters that multiply."""
    factor = 1
    for at in each(own):
        if table.meters[at].multiplies:
            factor = times(factor, meters[at - own.start])
    return factor
