"""Time and memory of whole commands, at ten times the usual size and on the largest games."""

import json
from argparse import Namespace
from pathlib import Path

from benchmarks import timing
from benchmarks.games import enlarged, lines_game, reference, ways_game
from benchmarks.table import Table, duration

ROUNDS = 100_000_000


def measure(options: Namespace) -> None:
    games = {
        "40 stops, 20 lines": lines_game(),
        "ten times the stops": lines_game(stops=400),
        "ten times the lines": lines_game(lines=200),
        "6×4, 4,096 ways, 100 stops": ways_game(),
        "the same, stacked, with doubling wilds": ways_game(stack=4, multiplier=2),
    }
    for path in reference("long-reels"):
        games["long-reels"] = path.read_text(encoding="utf-8")
        games["its base strips, 4 rows, 50 lines"] = enlarged(path, rows=4, lines=50)

    headings = "par", "memory", "method", f"{ROUNDS:,} rounds", "memory"
    table = Table("Growth", "game", *headings, width=38)
    path = options.scratch / "growth.toml"
    for index, (name, text) in enumerate(games.items()):
        path.write_text(text, encoding="utf-8")
        if not index:  # so that no figure includes a compile
            timing.onearm("simulate", path, "--rounds", 1000)
        solved = timing.onearm("par", path, "--json")
        sheet, _ = json.JSONDecoder().raw_decode(solved.printed, solved.printed.index("{"))
        table.row(name, *_cost(solved), sheet["method"], *_simulated(path, ROUNDS))
        if not index:
            table.row("ten times the rounds", "", "", "", *_simulated(path, 10 * ROUNDS))


def _simulated(path: Path, rounds: int) -> tuple[str, str]:
    return _cost(
        timing.onearm("simulate", path, "--rounds", rounds, "--workers", 1, "--no-compare")
    )


def _cost(process: timing.Process) -> tuple[str, str]:
    return duration(process.seconds), f"{process.megabytes:,.0f} MB" if process.megabytes else ""
