"""Scatters, counted on the window as it is shown."""

from itertools import accumulate
from typing import NamedTuple, Self

import numpy as np

from onearm.jit import inlined
from onearm.tables.network import Ints
from onearm.tables.trackers import Trackers
from onearm.tables.window.amounts import plus, times
from onearm.tables.window.board import Board, Geometry, band_of, count, rows_of, showing
from onearm.tables.window.scorecard import AwardIndex, Scorecard, enter
from onearm.tables.window.sought import symbol_bit


class Scatters(NamedTuple):
    symbols: Ints  # [scatter]
    needs: Ints  # [scatter, reel] -> the count before that reel below which the rest cannot matter
    prizes: Ints  # [scatter, count]

    @classmethod
    def of(cls, trackers: Trackers, numbers: dict[str, int], prizes: AwardIndex) -> Self:
        reels = len(trackers.shown)
        cells = reels * trackers.mode.rows
        machines = [each for each in trackers.judge.scatters if each.scatter.symbol in numbers]
        wins = [[machine.awards(size) for size in range(cells + 1)] for machine in machines]
        needs = []
        for machine, by_count in zip(machines, wins, strict=True):
            least = next((size for size, each in enumerate(by_count) if each), cells + 1)
            # No cell vanishes from a reel that is unread, so it shows a plain piece of its strip.
            most = [max(map(machine.sees, columns)) for columns in trackers.shown]
            to_come = reversed(list(accumulate(reversed(most))))
            needs.append([least - more if more else cells + 1 for more in to_come])
        return cls(
            np.array([numbers[machine.scatter.symbol] for machine in machines], np.uint8),
            np.array(needs, np.int64).reshape(-1, reels),
            prizes.by_count(wins, cells),
        )


@inlined
def judge_scatters(
    table: Scatters, layout: Geometry, board: Board, shown: Ints, card: Scorecard, rung: int
) -> tuple[int, int]:
    """The units and the spins won."""
    won = spins = 0
    for index in range(len(table.symbols)):
        symbol, size = table.symbols[index], 0
        for band in range(layout.bands):
            board.region[band] = cells = showing(shown, band, symbol)
            size += count(cells)
        if len(board.sought_on) and not layout.always_sought:
            _note_sought(table, layout, board, index)
        prize = table.prizes[index, size]
        if prize["units"] or prize["spins"]:
            units = times(prize["units"], rung)
            enter(card, prize["award"], 1, units)
            won, spins = plus(won, units), spins + prize["spins"]
            for band in range(layout.bands):
                board.gone[band] |= board.region[band]
    return won, spins


@inlined
def _note_sought(table: Scatters, layout: Geometry, board: Board, index: int) -> None:
    symbol, size = symbol_bit(table.symbols[index]), 0
    for reel in range(layout.reels):
        board.sought_on[reel] |= symbol * (size >= table.needs[index, reel])
        size += count(rows_of(layout, board.region[band_of(layout, reel)], reel))
