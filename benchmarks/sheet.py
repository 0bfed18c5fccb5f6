"""The exact PAR sheet and the return alone, against a plain scan and against slotopol."""

from argparse import Namespace
from functools import partial
from pathlib import Path
from statistics import geometric_mean, median

import onearm
from benchmarks.games import reference, written
from benchmarks.peers import formula_seconds, require_same
from benchmarks.scan import scan
from benchmarks.table import Table, duration, ratio
from benchmarks.timing import cpu_seconds

LEAST_CYCLE = 20_000_000


def measure(options: Namespace) -> None:
    paths = reference() or [written(options.scratch, "lines")]
    games = {path: onearm.load(path) for path in paths}
    large = [path for path, game in games.items() if game.base.cycle >= LEAST_CYCLE]
    plain = [path for path in large if not games[path].base.cascade]
    _sheets("The exact sheet", plain, options, runs=15)
    _sheets("The exact sheet, with cascades", [p for p in large if p not in plain], options, runs=3)

    table = Table("The return alone", "game", "rtp", "load, rtp", "formula script", "ratio")
    for path in plain:
        alone = cpu_seconds(partial(onearm.rtp, games[path]), 31)
        loaded = cpu_seconds(lambda path=path: onearm.rtp(onearm.load(path)), 31)
        script = formula_seconds(options.formulas, path) if options.formulas else None
        table.row(path.stem, *map(duration, (alone, loaded, script)), ratio(script, alone))


def _sheets(title: str, paths: list[Path], options: Namespace, runs: int) -> None:
    if not paths:
        return
    table = Table(title, "game", "load, par", "baseline", "ratio", "slotopol", "ratio")
    to_baseline, to_peer = [], []
    for path in paths:
        game = onearm.load(path)
        rtp = float(onearm.par(game).rtp)

        # The machine's speed drifts, so onearm is timed on each side of each long scan.
        ours = [_par_seconds(path, runs)]
        baseline = scan(game)
        require_same("The baseline", path, baseline.rtp, rtp)
        ours.append(_par_seconds(path, runs))
        scanned = options.slotopol and options.slotopol.scan(path, rtp)
        seconds, peer = median([*ours, _par_seconds(path, runs)]), scanned and scanned.scanning

        to_baseline.append(baseline.seconds / seconds)
        to_peer += [peer / seconds] if peer else []
        theirs = [(duration(each), ratio(each, seconds)) for each in (baseline.seconds, peer)]
        table.row(path.stem, duration(seconds), *theirs[0], *theirs[1])
    means = [ratio(geometric_mean(each), 1) if each else "" for each in (to_baseline, to_peer)]
    table.row("geometric mean", "", "", means[0], "", means[1])


def _par_seconds(path: Path, runs: int) -> float:
    return cpu_seconds(lambda: onearm.par(onearm.load(path)), runs)
