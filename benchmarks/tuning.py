"""The tuner: each bundled video slot and each reference game with features, to 94% and to 97%.

The target is to land within 0.005 points in under a minute. Games whose return is sampled are
left out. It takes about four minutes.
"""

import time
from argparse import Namespace
from pathlib import Path

import onearm
from benchmarks.games import REFERENCE
from benchmarks.table import Table, duration
from onearm.game import bundled_names
from onearm.sheet.solving import counted_return, quick_par

RETURNS = 0.94, 0.97


def measure(_: Namespace) -> None:
    headings = [each for rtp in RETURNS for each in (f"to {rtp:.0%}", "miss, points", "stops")]
    table = Table("Tuning", "game", *headings, "not kept")
    folders = [REFERENCE / name for name in ("classic", "modern")] if REFERENCE else []
    for name in (
        *bundled_names(),
        *(path for each in folders for path in sorted(each.glob("*.toml"))),
    ):
        game = onearm.load(name)
        if len(game.base.reels) < 5 or not (counted_return(game, game.bet()) or quick_par(game)):
            continue
        onearm.par(game, rounds=10_000)  # to compile what the game needs
        cells, drifted = [], set()
        for rtp in RETURNS:
            start = time.process_time()
            result = onearm.tune(game, rtp)
            seconds, miss = time.process_time() - start, 100 * abs(result.after.rtp - rtp)
            verdict = "" if result.reached else "MISSED "
            cells += [duration(seconds), f"{verdict}{miss:.4f}", str(len(result.changes))]
            drifted.update(result.drifted)
        table.row(Path(name).stem, *cells, ", ".join(sorted(drifted)))
