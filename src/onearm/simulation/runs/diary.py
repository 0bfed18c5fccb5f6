"""For a caller that wants the rounds themselves: a stream for each, and all that happened in it.

A simulation's diary is empty, and the kernel then writes nothing.
"""

from typing import NamedTuple, Self

import numpy as np

from onearm.jit import inlined
from onearm.simulation.runs.stack import Run
from onearm.simulation.runs.tiles import Reels, TileTables, Window, tile_at
from onearm.tables import Ints
from onearm.tables.window.board import band_of, rows_of

# An entry's value is its start variants, a bit for each award, its prize, or nothing.
OPENED, WINDOW, PICKED, SPUN, ENDED, CLOSED = range(6)
FIELDS = KIND, VALUE, FEATURE, MODE, LEFT = range(5)
BITS = 63  # Features and awards past this many share a bit.


class Diary(NamedTuple):
    streams: Ints  # [round] -> its own stream
    features: Ints  # [round] -> a bit for each that it played
    size: Ints  # one number, which passes the end of a diary that is full
    entries: Ints  # [entry, field]
    columns: Ints  # [entry, reel] -> of a window: the top stop, the tiles, and those that were held
    readings: Ints  # [entry, count] -> of a spin

    @classmethod
    def of(cls, streams: Ints, entries: int, reels: int, rows: int, counts: int) -> Self:
        shapes = (entries, len(FIELDS)), (entries, reels, 1 + 2 * rows), (entries, max(counts, 1))
        return cls(streams, *(np.zeros(each, np.int64) for each in (len(streams), 1, *shapes)))


@inlined
def write(diary: Diary, kind: int, value: int, run: Run) -> int:
    """Gives the entry's place. The diary must have room for one."""
    at: int = min(diary.size[0], len(diary.entries) - 1)
    entry = diary.entries[at]
    entry[KIND], entry[VALUE], entry[FEATURE] = kind, value, run.feature
    entry[MODE], entry[LEFT] = run.mode, run.left
    diary.size[0] += 1
    return at


@inlined
def write_step(diary: Diary, kind: int, value: int, run: Run, readings: Ints) -> None:
    if len(diary.entries):
        at = write(diary, kind, value, run)
        for count in range(len(readings)):
            diary.readings[at, count] = readings[count]


@inlined
def write_window(
    diary: Diary,
    run: Run,
    earned: Ints,
    table: TileTables,
    reels: Reels,
    window: Window,
    holds: bool,
) -> None:
    layout, awards = table.layout, 0
    for at in range(len(earned)):
        awards |= 1 << earned[at] % BITS
    at = write(diary, WINDOW, awards, run)
    for reel in range(layout.reels):
        column = diary.columns[at, reel]
        column[0] = reels.tops[reel]
        held = rows_of(layout, reels.held_bits[band_of(layout, reel)], reel) * holds
        for row in range(layout.rows):
            column[1 + row] = tile = tile_at(table, window, (reel << layout.shift) + row)
            column[1 + layout.rows + row] = tile * (held >> row & 1)
