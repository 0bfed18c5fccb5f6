"""Time and memory of whole commands, at ten times the usual size."""

import json
from argparse import Namespace

from benchmarks import timing
from benchmarks.games import features_game, lines_game, ways_game
from benchmarks.table import Table, duration

ROUNDS = 10_000_000


def measure(options: Namespace) -> None:
    games = {
        "40 stops, 20 lines": lines_game(),
        "ten times the stops": lines_game(stops=400),
        "a hundred times the stops": lines_game(stops=4000),
        "ten times the lines": lines_game(lines=200),
        "3 variants, 10 free spins, a meter to 10": features_game(),
        "ten times the variants": features_game(variants=30),
        "ten times the spins": features_game(spins=100),
        "ten times the meter's range": features_game(meter=100),
        "6×4, 4,096 ways, 100 stops": ways_game(),
    }
    headings = "par", "memory", "return", "deviation", f"{ROUNDS:,} rounds", "memory"
    table = Table("Growth", "game", *headings, width=40)
    path = options.scratch / "growth.toml"
    for text in features_game(), lines_game(stops=400):  # so that no figure includes a compile
        path.write_text(text, encoding="utf-8")
        timing.onearm("simulate", path, "--rounds", ROUNDS)
    for name, text in games.items():
        path.write_text(text, encoding="utf-8")
        solved = timing.onearm("par", path, "--json")
        sheet, _ = json.JSONDecoder().raw_decode(solved.printed, solved.printed.index("{"))
        played = timing.onearm("simulate", path, "--rounds", ROUNDS, "--workers", 1, "--no-compare")
        methods = sheet["methods"]["rtp"], sheet["methods"]["sd"]
        table.row(name, *_cost(solved), *methods, *_cost(played))


def _cost(process: timing.Process) -> tuple[str, str]:
    return duration(process.seconds), f"{process.megabytes:,.0f} MB" if process.megabytes else ""
