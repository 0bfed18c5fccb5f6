"""What each column of a reel is worth, where no automaton can say: for clusters, above all.

Spins are sampled, and each stop's mean outcome is fitted to what its column holds: how many of
each symbol, and how many of them touch. The fit then values columns that are not on the reel yet.
"""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from onearm.game import Bet, Column, Mode
from onearm.jit import Kernel
from onearm.tables import Ints
from onearm.tables.spin import (
    OVERFLOW,
    Scratch,
    SpinTables,
    compile_spin,
    overflow_error,
    play_spin,
)
from onearm.tuning.slopes import outcomes_of
from onearm.tuning.targets import Floats

SPINS, BATCH = 1_000_000, 50_000
RIDGE = 0.003  # Holds to 0 the worth of what a reel seldom shows.


def sampled_worth(
    mode: Mode, bet: Bet, columns: Sequence[Sequence[Column]], random: np.random.Generator
) -> list[Floats]:
    spin = compile_spin(mode, bet)
    chances = [np.array(reel.weights) / reel.weight for reel in mode.reels]
    stops = np.column_stack([random.choice(len(each), SPINS, p=each) for each in chances])
    results = np.empty((SPINS, 2), np.int64)
    for first in range(0, SPINS, BATCH):
        batch = slice(first, first + BATCH)
        _play.compiled(spin.tables, spin.scratch(), stops[batch], results[batch])
    if (results[:, 0] == OVERFLOW).any():
        raise overflow_error()
    wins, spins = results.astype(np.float64).T
    outcomes = outcomes_of(wins * float(spin.unit / bet.total), spins)
    mean = outcomes.mean(axis=0)

    worth = []
    for reel, landed, asked in zip(mode.reels, stops.T, columns, strict=True):
        symbols = list(dict.fromkeys(reel.symbols))
        seen = np.bincount(landed, minlength=len(reel)) / SPINS
        sums = np.column_stack([np.bincount(landed, each, len(reel)) for each in outcomes.T])
        traits = _traits(mode.columns(reel), symbols)
        usual = seen @ traits
        traits -= usual
        spread = traits.T @ (traits * seen[:, None]) + RIDGE * np.eye(len(usual))
        fit = np.linalg.solve(spread, traits.T @ sums / SPINS)
        worth.append(mean + (_traits(asked, symbols) - usual) @ fit)
    return worth


def _traits(columns: Sequence[Column], symbols: list[str]) -> Floats:
    rows = []
    for column in columns:
        touching = [one for one, other in pairwise(column) if one == other]
        rows.append([*map(column.count, symbols), *map(touching.count, symbols)])
    return np.array(rows, float)


@Kernel
def _play(tables: SpinTables, scratch: Scratch, stops: Ints, results: Ints) -> None:
    for spin in range(len(stops)):
        result = play_spin(tables, scratch, stops[spin])
        results[spin, 0], results[spin, 1] = result.win, result.free_spins
