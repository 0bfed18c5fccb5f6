"""The tuner on the reference games: how near it lands, how long it takes and how much it changes.

Each five-reel lines or ways game is tuned to every return, alone and then with a hit rate two
points from its own. Each result is checked by a sheet of its text. Name games to run only those.
"""

import os
import sys
import time
from pathlib import Path
from typing import NamedTuple

import onearm
from onearm.game import Game
from onearm.sheet.rows import symbol_counts
from onearm.tuning import tune

RETURNS = (0.88, 0.90, 0.92, 0.94, 0.96, 0.98)
HIT_SHIFTS = (-0.02, 0.02)  # in turn


class Run(NamedTuple):
    reached: bool
    miss: float  # of the return, in points
    seconds: float
    changes: int
    wilds: int  # added


def wilds(game: Game) -> int:
    modes = {mode.reels: mode for mode in game.modes}.values()
    return sum(sum(symbol_counts(m).get(wild.symbol, ())) for m in modes for wild in m.wilds)


def run(game: Game, rtp: float, hit_rate: float | None = None) -> Run:
    start = time.process_time()
    result = tune(game, rtp, hit_rate=hit_rate)
    seconds, miss = time.process_time() - start, abs(result.after.rtp - rtp) * 100
    return Run(result.reached, miss, seconds, len(result.changes), wilds(result.game) - wilds(game))


def show(name: str, runs: list[Run]) -> None:
    landed = f"{sum(each.reached for each in runs)}/{len(runs)}"
    _, miss, seconds, changes, added = map(max, zip(*runs, strict=True))
    print(f"{name:38}{landed:>7}{miss:9.4f}{seconds:8.1f}{changes:9}{added:7}", flush=True)


def main() -> None:
    if "ONEARM_REFERENCE" not in os.environ:
        sys.exit("Set ONEARM_REFERENCE to the folder of reference games.")
    print(f"{'the worst of each row':38} landed   points   CPU s  changes  wilds")
    for path in sorted(Path(os.environ["ONEARM_REFERENCE"]).glob("*.toml")):
        if path.stem.startswith("fault-") or path.stem not in (sys.argv[1:] or [path.stem]):
            continue
        game = onearm.load(path)
        if len(game.base.reels) != 5:
            continue
        hit_rate = float(onearm.par(game).hit_rate or 0)  # This also loads the compiled kernels.
        if game.base.cascade or path.stem == "long-reels":
            show(f"{path.stem}, to 96%", [run(game, 0.96)])
            continue
        show(path.stem, [run(game, rtp) for rtp in RETURNS])
        with_hits = [run(game, rtp, hit_rate + HIT_SHIFTS[n % 2]) for n, rtp in enumerate(RETURNS)]
        show("  with a hit rate", with_hits)
    print("Targets: 0.005 points; seconds, or a minute with a hit rate; cascades may take longer.")


if __name__ == "__main__":
    main()
