"""The PAR sheets of games with features: against slotopol's scan, and as whole commands."""

import json
from argparse import Namespace
from pathlib import Path
from typing import Any

import onearm
from benchmarks import timing
from benchmarks.games import REFERENCE
from benchmarks.sheet import sheets
from benchmarks.table import Table, duration
from onearm.game import bundled_names

RUNS = 5


def measure(options: Namespace) -> None:
    recorded = {path: case["slotopol_cpu_s"] for path, case in _cases("classic").items()}
    source = "" if options.slotopol else ", beside times recorded or estimated on another machine"
    sheets(f"Classic features{source}", list(recorded), options, RUNS, recorded)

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


def _cases(folder: str) -> dict[Path, dict[str, Any]]:
    if not REFERENCE:
        return {}
    cases = json.loads((REFERENCE / folder / "expected.json").read_bytes())
    return {REFERENCE / folder / case["game"]: case for case in cases}
