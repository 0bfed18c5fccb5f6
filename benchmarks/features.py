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
    """A game whose scan was too long to be recorded is not scanned here either."""
    headings = "headline", "with tables", "slotopol", "ratio", "with tables"
    table, ratios = Table("Classic features", "game", *headings, "its time is"), []
    for path, case in cases.items():
        peer, source = case["slotopol_cpu_s"], "recorded"
        ours = headline_seconds(path, RUNS)
        if case.get("slotopol_cpu_estimated"):
            source = "estimated"
        elif options.slotopol:
            rtp = float(onearm.rtp(onearm.load(path)))
            peer, source = options.slotopol.scan(path, rtp).scanning, "measured"
            ours = (ours + headline_seconds(path, RUNS)) / 2  # The machine's speed drifts.
        whole = whole_seconds(path, runs=1)
        if source == "measured" or not options.slotopol:
            ratios.append((peer / ours, peer / whole))
        times = map(duration, (ours, whole, peer))
        table.row(path.stem, *times, ratio(peer, ours), ratio(peer, whole), source)
    means = [ratio(geometric_mean(each), 1) for each in zip(*ratios, strict=True)]
    table.row(f"geometric mean of {len(ratios)}", "", "", "", *means, "")


def _cases(folder: str) -> dict[Path, dict[str, Any]]:
    if not REFERENCE:
        return {}
    cases = json.loads((REFERENCE / folder / "expected.json").read_bytes())
    return {REFERENCE / folder / case["game"]: case for case in cases}
