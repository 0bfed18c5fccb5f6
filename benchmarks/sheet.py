"""The exact PAR sheet against slotopol's scan: its headline figures, and with all its tables."""

from argparse import Namespace
from collections.abc import Mapping
from pathlib import Path
from statistics import geometric_mean

import onearm
from benchmarks.games import reference, written
from benchmarks.table import Table, duration, ratio
from benchmarks.timing import cpu_seconds
from onearm.reports.par.as_json import sheet_json

LEAST_CYCLE = 20_000_000


def measure(options: Namespace) -> None:
    paths = reference() or [written(options.scratch, "lines")]
    modes = {path: onearm.load(path).base for path in paths}
    large = [path for path, mode in modes.items() if mode.cycle >= LEAST_CYCLE]
    sheets("The exact sheet", [path for path in large if not modes[path].cascade], options, runs=9)
    sheets(
        "The exact sheet, with cascades", [p for p in large if modes[p].cascade], options, runs=1
    )


def sheets(
    title: str,
    paths: list[Path],
    options: Namespace,
    runs: int,
    recorded: Mapping[Path, float] = {},
) -> None:
    """Without slotopol, the `recorded` times stand in for its own."""
    if not paths:
        return
    table = Table(title, "game", "headline", "with tables", "slotopol", "ratio", "with tables")
    ratios = []
    for path in paths:
        ours, peer = _headline_seconds(path, runs), recorded.get(path)
        if options.slotopol:
            peer = options.slotopol.scan(path, float(onearm.rtp(onearm.load(path)))).scanning
            ours = (ours + _headline_seconds(path, runs)) / 2  # The machine's speed drifts.
        whole = _whole_seconds(path, runs)
        ratios += [(peer / ours, peer / whole)] if peer else []
        times = map(duration, (ours, whole, peer))
        table.row(path.stem, *times, ratio(peer, ours), ratio(peer, whole))
    if ratios:
        means = (ratio(geometric_mean(each), 1) for each in zip(*ratios, strict=True))
        table.row("geometric mean", "", "", "", *means)


def _headline_seconds(path: Path, runs: int) -> float:
    """Loading the file, and `onearm.par`."""
    return cpu_seconds(lambda: onearm.par(onearm.load(path)), runs)


def _whole_seconds(path: Path, runs: int) -> float:
    """With all that `par --json` prints: the awards, the bets and every histogram of wins."""
    return cpu_seconds(lambda: sheet_json(onearm.par(onearm.load(path))), runs)
