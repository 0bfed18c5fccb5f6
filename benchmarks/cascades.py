"""Cascades: simulated rounds against problab, and exact solving against slotopol's scan.

The peers' figures were timed on another day. Loading the compiled kernels is left out.
"""

import json
import os
import random
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

import onearm
from onearm.exact.cascade_cost import cost_of
from onearm.game import Game, Source
from onearm.sheet import load_source
from onearm.simulation import simulate
from onearm.tables.spin import compile_spin

RUNS = 3
ROUNDS = 2_000_000
PROBLAB_ROUNDS = 230_000  # in a CPU-second, of its 5×5 cluster game
SIMULATION_TARGET, EXACT_TARGET = 10, 25


def five_by_five() -> Game:
    """The shape of problab's game: seven symbols in clusters of five, a wild, and free spins."""
    draw = random.Random(5)
    stops = [
        *"AAAAABBBBBBCCCCCCDDDDDDDEEEEEEEEFFFFFFFFGGGGGGGGG",
        "E*2",
        "F*3",
        "G*3",
        "W",
        "W",
        "S",
    ]
    strips = [" ".join(draw.sample(stops, len(stops))) for _ in range(5)]
    pays = [
        f"{name} = {{ 5 = {40 - 4 * i}, 7 = 80, 10 = 400 }}" for i, name in enumerate("ABCDEFG")
    ]
    lines = ["format = 1", 'name = "Five by five"', "rows = 5", "cost = 30", f"reels = {strips}"]
    lines += ["[wilds.W]", "[scatters.S]", "free_spins = { 3 = 10 }", "[cascade]", "[clusters]"]
    return load_source(Source("five-by-five.toml", "\n".join(lines + pays)))


def cpu_seconds(work: Callable[[], object]) -> float:
    times = []
    for _ in range(RUNS + 1):
        compile_spin.cache_clear()
        cost_of.cache_clear()
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return median(times[1:])  # The first may compile.


def simulated(name: str, game: Game, peer: int | None = None) -> None:
    rate = ROUNDS / cpu_seconds(lambda: simulate(game, ROUNDS, seed=1, workers=1))
    hit_rate = simulate(game, ROUNDS // 10, seed=1, workers=1).hit_rate
    ratio = f"{rate / peer:9.1f}{SIMULATION_TARGET:8}" if peer else ""
    print(f"{name:26}{hit_rate:11.0%}{rate:14,.0f}{ratio}")


def solved(path: Path, scan: float) -> None:
    seconds = cpu_seconds(lambda: onearm.par(onearm.load(path)))
    print(f"{path.stem:26}{scan:11.2f}{seconds:14.2f}{scan / seconds:9.1f}{EXACT_TARGET:8}")


def main() -> None:
    print(f"{'simulated':26}{'hit rate':>11}{'rounds/CPU s':>14}{'ratio':>9}{'target':>8}")
    simulated("5×5 clusters", five_by_five(), PROBLAB_ROUNDS)
    simulated("7×7 clusters, toadstool", onearm.load("toadstool"))
    simulated("6×5 pay-anywhere, orrery", onearm.load("orrery"))

    if "ONEARM_REFERENCE" not in os.environ:
        print("Set ONEARM_REFERENCE to the folder of reference games to time exact solving too.")
        return
    folder = Path(os.environ["ONEARM_REFERENCE"])
    print(f"\n{'exact':26}{'slotopol s':>11}{'CPU s':>14}{'ratio':>9}{'target':>8}")
    for case in json.loads((folder / "expected.json").read_text()):
        if "slotopol_cpu_s" in case and onearm.load(folder / case["game"]).base.cascade:
            solved(folder / case["game"], case["slotopol_cpu_s"])


if __name__ == "__main__":
    main()
