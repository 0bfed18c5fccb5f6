"""The PAR sheets of games with features: against slotopol's scan, and as whole commands."""

import json
from argparse import Namespace
from pathlib import Path
from statistics import geometric_mean
from typing import Any

import onearm
from benchmarks import timing
from benchmarks.games import REFERENCE
from benchmarks.sheet import headline_seconds, whole_seconds
from benchmarks.table import Table, duration, ratio
from onearm.game import bundled_names

RUNS = 5


def measure(options: Namespace) -> None:
    if classics := _cases("classic"):
        _classics(classics, options)

    games = [str(path) for path in _cases("modern")] or bundled_names()
    columns = "game", "load, rtp", "par --json", "return", "standard deviation"
    table = Table("Modern features", *columns)
    for name in games:
        game = onearm.load(name)
        if game.is_classic or any(mode.cascade for mode in game.modes):
            continue
        alone = timing.cpu_seconds(lambda name=name: onearm.rtp(onearm.load(name)), runs=1)
        onearm.par(game, rounds=1000)  # so that any compiling is done
        whole = timing.onearm("par", name, "--json")
        methods = json.loads(whole.printed[whole.printed.index("{") :])["methods"]
        times = duration(alone), duration(whole.seconds)
        table.row(Path(name).stem, *times, methods["rtp"], methods["sd"])


def _classics(cases: dict[Path, dict[str, Any]], options: Namespace) -> None:
    """Without slotopol, its times are those that are recorded with the games."""
    headings = "headline", "with tables", "slotopol" if options.slotopol else "recorded"
    table, ratios = Table("Classic features", "game", *headings, "ratio", "with tables"), []
    for path, case in cases.items():
        ours, peer = headline_seconds(path, RUNS), case["slotopol_cpu_s"]
        if options.slotopol:
            peer = options.slotopol.scan(path, float(onearm.rtp(onearm.load(path)))).scanning
            ours = (ours + headline_seconds(path, RUNS)) / 2  # The machine's speed drifts.
        whole = whole_seconds(path, runs=1)
        ratios.append((peer / ours, peer / whole))
        times = map(duration, (ours, whole, peer))
        table.row(path.stem, *times, ratio(peer, ours), ratio(peer, whole))
    means = [ratio(geometric_mean(each), 1) for each in zip(*ratios, strict=True)]
    table.row("geometric mean", "", "", "", *means)


def _cases(folder: str) -> dict[Path, dict[str, Any]]:
    if not REFERENCE:
        return {}
    cases = json.loads((REFERENCE / folder / "expected.json").read_bytes())
    return {REFERENCE / folder / case["game"]: case for case in cases}
