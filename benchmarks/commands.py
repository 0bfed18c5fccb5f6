"""Whole commands, start-up included, beside the import of the library that they could not beat."""

import sys
from argparse import Namespace
from collections.abc import Sequence
from functools import partial
from statistics import median

from benchmarks import timing
from benchmarks.games import reference, written
from benchmarks.table import Table, duration

RUNS = 9
ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1"}  # as onearm asks, or idle ones would slow the imports


def measure(options: Namespace) -> None:
    table = Table("Whole commands", "command", "time", "beside", "time", "times as long", width=34)
    stand_in = [written(options.scratch, "lines")]
    (lines,), (long,) = reference("twenty-lines") or stand_in, reference("long-reels") or stand_in
    rounds = "--rounds", "100k", "--workers", "1", "--no-compare"
    for name, arguments, library in (
        ("par bertha", ("par", "bertha"), "numpy"),
        (f"par {lines.stem}", ("par", lines), "numba"),
        (f"par {long.stem}", ("par", long), "numba"),
        (f"simulate {long.stem}, 100,000 rounds", ("simulate", long, *rounds), "numba"),
    ):
        ours, bare = _in_turn(("-m", "onearm", *arguments), ("-c", f"import {library}"))
        table.row(name, duration(ours), f"import {library}", duration(bare), f"{ours / bare:.2f}")

    table = Table("A computer's first command, with nothing compiled", "command", "time")
    for path in reference("twenty-lines", "long-reels", "cascade-ladder") or stand_in:
        empty = {"NUMBA_CACHE_DIR": str(options.scratch / f"cache-{path.stem}")}
        table.row(f"par {path.stem}", duration(timing.onearm("par", path, env=empty).seconds))


def _in_turn(*commands: Sequence[object]) -> list[float]:
    """The median time of each of these runs of Python. The first may compile, and is left out."""
    run = partial(timing.run, sys.executable, env=ONE_THREAD)
    times = [[run(*command).seconds for command in commands] for _ in range(RUNS + 1)]
    return [median(each) for each in zip(*times[1:], strict=True)]
