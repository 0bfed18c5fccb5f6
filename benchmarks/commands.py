"""Whole commands, start-up included: where a compiled peer has its best chance."""

from argparse import Namespace
from statistics import median

import onearm
from benchmarks import timing
from benchmarks.games import reference, written
from benchmarks.table import Table, duration, ratio


def measure(options: Namespace) -> None:
    table = Table("Whole commands", "command", "onearm", "peer", "ratio", width=47)
    paths = reference("three-reels", "five-lines", "twenty-lines", "cascade-ladder")
    for path in paths or [written(options.scratch, "lines")]:
        rtp = float(onearm.rtp(onearm.load(path)))
        scanned = options.slotopol and options.slotopol.scan(path, rtp)
        peer, ours = scanned and scanned.seconds, _seconds("par", path)
        table.row(f"par {path.stem}", duration(ours), duration(peer), ratio(peer, ours))
        if onearm.load(path).base.cycle > 2e7:
            empty = {"NUMBA_CACHE_DIR": str(options.scratch / f"cache-{path.stem}")}
            ours = timing.onearm("par", path, env=empty).seconds
            cells = duration(ours), duration(peer), ratio(peer, ours)
            table.row("the same, as a computer's first, which compiles", *cells)

    for path in reference("long-reels") or [written(options.scratch, "lines")]:
        for rounds in (10**5, 10**7):
            ours = _seconds("simulate", path, "--rounds", rounds, "--workers", 1, "--no-compare")
            peer = options.problab and options.problab.seconds(path.stem, rounds)
            cells = duration(ours), duration(peer), ratio(peer, ours)
            table.row(f"simulate {path.stem}, {rounds:,} rounds", *cells)


def _seconds(*arguments: object) -> float:
    return median([timing.onearm(*arguments).seconds for _ in range(4)][1:])
