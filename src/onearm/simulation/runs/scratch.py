"""The room that the kernel works in. Each thread has its own."""

from typing import NamedTuple, Self

import numpy as np

from onearm.game import Prizes, Spins
from onearm.jit import inlined
from onearm.simulation.runs.diary import Diary
from onearm.simulation.runs.shelves import dtype_of
from onearm.simulation.runs.stack import Notes, Run
from onearm.simulation.runs.tables import CompiledGame
from onearm.simulation.runs.tiles import Reels, Window
from onearm.tables import Ints
from onearm.tables.spin import FEATURES
from onearm.tables.window.board import BAND, MOST_BANDS, Board
from onearm.tables.window.scorecard import Scorecard

NOTES_A_RUN, WAITING_A_RUN = 32, 8  # for each that the stack has room for


class Scratch(NamedTuple):
    runs: Ints  # [depth] -> `Run`
    shown: Ints  # [depth, cell] -> its last `Window`
    tiles: Ints
    judged: Ints  # [cell]
    meters: Ints  # [depth, meter]
    readings: Ints  # [depth, count] -> the numbers of its last window
    taken: Ints  # [depth, prize]
    queue: Ints
    dealt: Ints
    began: Ints  # [meter] -> as the spin began
    factors: Ints  # [count] -> the reading that it multiplies the spin's win by, if any
    shares: Ints  # [kind of table] -> what it has paid in this spin
    totals: Ints  # [feature] -> the round's runs, steps and win
    reels: Reels
    notes: Notes
    board: Board
    card: Scorecard
    diary: Diary

    @classmethod
    def of(cls, game: CompiledGame, depth: int) -> Self:
        """With room for runs that nest so deep."""
        tables, layout = game.tables, game.tables.tiles.layout
        spins = [each for each in game.parts if isinstance(each, Spins)]
        meters = max((len(each.meters) for each in spins), default=0)
        counts = max((len(mode.counts) for each in spins for mode in each.modes), default=0)
        once = [len(each.prizes) for each in game.parts if isinstance(each, Prizes) and each.once]
        cells, pays = layout.bands * BAND, tables.pays

        def zeros(*shape: int) -> Ints:
            return np.zeros(shape, np.int64)

        heights, tops, settled = zeros(3, layout.reels)
        return cls(
            np.zeros(depth, dtype_of(Run)),
            np.zeros((depth, cells), np.uint8),
            zeros(depth, cells),
            np.zeros(cells, np.uint8),
            zeros(depth, meters),
            zeros(depth, counts),
            np.zeros((depth, max(once, default=0)), np.bool_),
            zeros(depth * WAITING_A_RUN),
            zeros(1),
            zeros(meters),
            zeros(counts),
            zeros(len(FEATURES)),
            zeros(len(game.parts), 3),
            Reels(heights, tops, settled, zeros(game.symbols), zeros(cells), zeros(MOST_BANDS)),
            Notes(zeros(1), zeros(depth * NOTES_A_RUN), zeros(depth * NOTES_A_RUN)),
            Board.empty(layout, len(pays.entries.members), len(pays.lines.branches), seeks=False),
            Scorecard.empty(len(tables.earned)),
            Diary.of(np.zeros((0, 0), np.uint64), 0, 0, 0, 0),
        )


@inlined
def window_of(scratch: Scratch, depth: int) -> Window:
    return Window(scratch.shown[depth], scratch.tiles[depth])
