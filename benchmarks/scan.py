"""The baseline: a plain compiled scan, which plays every set of stops in turn on one core.

It judges each with onearm's own compiled spin, so that a ratio to it measures the method alone.
"""

import time
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from onearm.game import Game, Mode
from onearm.jit import Kernel
from onearm.tables import Ints
from onearm.tables.spin import Scratch, SpinTables, compile_spin, play_spin


class Scan(NamedTuple):
    rtp: float
    seconds: float


def scan(game: Game) -> Scan:
    """For a game with no cap. Free spins that only multiply a paid spin are not scanned again."""
    means, seconds = {}, 0.0
    for mode in game.modes:
        if (plain := replace(mode, multiplier=1)) not in means:
            means[plain], spent = _scan_mode(game, plain)
            seconds += spent
    win, spins = means[game.base]
    if game.free:
        free_win, again = means[replace(game.free, multiplier=1)]
        win += spins * free_win * game.free.multiplier / (1 - again)
    return Scan(win / game.bet().total, seconds)


def _scan_mode(game: Game, mode: Mode) -> tuple[tuple[float, float], float]:
    """A spin's mean win and mean free spins, and the CPU time that they took."""
    spin = compile_spin(mode, game.bet())
    weights = np.zeros((len(mode.reels), max(map(len, mode.reels))))
    for row, reel in zip(weights, mode.reels, strict=True):
        row[: len(reel)] = reel.weights
    _play_all.compiled(spin.tables, spin.scratch(), weights, 0)
    start = time.process_time()
    units, awarded = _play_all.compiled(spin.tables, spin.scratch(), weights, mode.stop_sets)
    return (units * spin.unit / mode.cycle, awarded / mode.cycle), time.process_time() - start


@Kernel
def _play_all(
    tables: SpinTables, scratch: Scratch, weights: Ints, spins: int
) -> tuple[float, float]:
    stops = np.zeros(len(weights), np.int64)
    units = awarded = 0.0
    for _ in range(spins):
        result, weight = play_spin(tables, scratch, stops), 1.0
        if result.windows:
            for reel in range(len(stops)):
                weight *= weights[reel, stops[reel]]
            units, awarded = units + weight * result.win, awarded + weight * result.free_spins
        for reel in range(len(stops)):  # as an odometer turns
            stops[reel] += 1
            if stops[reel] < tables.layout.lengths[reel]:
                break
            stops[reel] = 0
    return units, awarded
