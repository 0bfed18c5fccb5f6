"""Simulated rounds of lines and ways games against problab, and what a second worker gains.

problab's figure is for long-reels, and was timed on another day. Loading the compiled kernels is
left out. `benchmarks.cascades` times clusters and cascades.
"""

import multiprocessing
import os
import sys
import time
from collections.abc import Callable
from pathlib import Path

import onearm
from onearm.simulation import simulate

RUNS = 3
ROUNDS = 50_000_000
PROBLAB_ROUNDS = 850_000  # in a CPU-second
TARGET = 30
GAMES = "long-reels", "twenty-lines", "both-directions", "ways-free", "ways-multiplying"


def play(path: Path, rounds: int = ROUNDS, workers: int = 1) -> None:
    simulate(onearm.load(path), rounds, seed=1, workers=workers)


def least(clock: Callable[[], float], work: Callable[..., object], *arguments: object) -> float:
    times = []
    for _ in range(RUNS):
        start = clock()
        work(*arguments)
        times.append(clock() - start)
    return min(times)


def main() -> None:
    if "ONEARM_REFERENCE" not in os.environ:
        sys.exit("Set ONEARM_REFERENCE to the folder of reference games.")
    paths = [Path(os.environ["ONEARM_REFERENCE"], f"{name}.toml") for name in GAMES]
    first = paths[0]
    play(first, 1)

    print(f"{'one core':34}{'rounds/CPU s':>14}{'ratio':>8}{'target':>8}")
    for path in paths:
        rate = ROUNDS / least(time.process_time, play, path)
        print(f"{path.stem:34}{rate:14,.0f}{rate / PROBLAB_ROUNDS:8.1f}{TARGET:8}")
    rate = 10 * ROUNDS / least(time.process_time, play, first, 10 * ROUNDS)
    print(f"{first.stem + ', ten times the rounds':34}{rate:14,.0f}{rate / PROBLAB_ROUNDS:8.1f}")

    alone = least(time.perf_counter, play, first, 4 * ROUNDS)
    threads = least(time.perf_counter, play, first, 4 * ROUNDS, 2)
    with multiprocessing.get_context("spawn").Pool(2, play, (first, 1)) as pool:
        processes = least(time.perf_counter, pool.starmap, play, [(first, 2 * ROUNDS)] * 2)
    gains = f"two workers {alone / threads:.2f}, two processes {alone / processes:.2f}"
    print(f"gain by the clock: {gains}")


if __name__ == "__main__":
    main()
