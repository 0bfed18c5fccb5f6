"""Books a second for Stake Engine, beside its own SDK, and memory as the books grow.

It takes about two minutes. Every time is that of one thread.
"""

import json
import shutil
import sys
import time
from argparse import Namespace
from pathlib import Path
from typing import Any

import tomlkit
import zstandard

import onearm
from benchmarks import timing
from benchmarks.table import Table, duration, ratio
from onearm.export.deck import MOST_ROUNDS, make_deck
from onearm.export.deck.player import Player
from onearm.export.stake import USUAL_ROUNDS, write_mode

GAME = "bestiary"  # of lines and free spins, with books about as long as the SDK's
SAMPLE, SDK_BOOKS = "games/0_0_lines", 10_000  # as many as its own run.py makes
# Only the making of books is timed: not its start-up, its optimiser or its verifier.
SDK_RUN = f"""
import json, time
from game_config import GameConfig
from gamestate import GameState
from src.state.run_sims import create_books
config = GameConfig()
state, start = GameState(config), time.process_time()
create_books(state, config, dict(base={SDK_BOOKS}), 5000, 1, True, False)
seconds = time.process_time() - start
(free,) = (it for it in config.bet_modes[0].get_distributions() if it._criteria == "freegame")
print(json.dumps(dict(
    seconds=seconds, cap=config.wincap, reels=config.reels, pays=list(config.paytable.items()),
    paths=list(config.paylines.values()), spins=config.freespin_triggers,
    values=free._conditions["mult_values"],
)))
"""


def measure(options: Namespace) -> None:
    folder, theirs = options.scratch, options.stake_rate
    headings = "books", "bytes a book", "time", "books a second", "against the SDK", "peak MB"
    table = Table("Export", "work", *headings, width=40)

    def row(work: str, books: int, seconds: float, where: Path, peak: float | None = None) -> None:
        sizes = f"{books:,}", f"{_bytes_in(where) / books:,.0f}"
        speeds = duration(seconds), f"{books / seconds:,.0f}", ratio(books / seconds, theirs)
        table.row(work, *sizes, *speeds, f"{peak:,.0f}" if peak else "")

    games = {(options.stake_game.stem if options.stake_game else GAME): options.stake_game or GAME}
    if options.stake_sdk:
        sample = _run_sdk(options.stake_sdk, options.stake_python, folder / "sdk")
        theirs, made = SDK_BOOKS / sample["seconds"], folder / "sdk" / SAMPLE / "library"
        row("the SDK, its game: making books", SDK_BOOKS, sample["seconds"], made / "publish_files")
        (folder / "lines.toml").write_text(tomlkit.dumps(_game_of(sample)), "utf-8")
        games["its game"] = folder / "lines.toml"

    # Commands go first, while this process is small.
    for place, (name, game) in enumerate(games.items()):
        _command(game, folder, 1000)  # It may compile.
        for books in (USUAL_ROUNDS,) if place else (USUAL_ROUNDS, MOST_ROUNDS):
            _, seconds, peak = _command(game, folder, books)
            row(f"onearm, {name}: the whole command", books, seconds, folder / "stake", peak)
    for name, game in games.items():
        loaded = onearm.load(game)
        deck = make_deck(Player(loaded, loaded.bet()), USUAL_ROUNDS, seed=0)
        start = time.process_time()
        write_mode(deck, folder, "base")
        row(f"onearm, {name}: making books", USUAL_ROUNDS, time.process_time() - start, folder)


def _command(game: str | Path, folder: Path, books: int) -> timing.Process:
    """A game that would not be approved takes as long as one that would."""
    words = "export", game, "--to", "stake", "-o", folder / "stake", "--rounds", books
    return timing.run(sys.executable, "-m", "onearm", *words, allowed=(0, 1))


def _bytes_in(folder: Path) -> int:
    with zstandard.open(folder / "books_base.jsonl.zst") as books:
        return sum(map(len, iter(lambda: books.read(2**20), b"")))


def _run_sdk(checkout: Path, python: Path, copy: Path) -> dict[str, Any]:
    """Its time, and its sample game. It writes beside its code, so a copy is run."""
    for part in "src", "utils", SAMPLE:
        shutil.copytree(checkout / part, copy / part, ignore=shutil.ignore_patterns("library"))
    run = f"import sys; sys.path[:0] = {[str(copy), str(copy / SAMPLE)]}\n{SDK_RUN}"
    return json.loads(timing.run(python, "-c", run).printed.splitlines()[-1])


def _game_of(sample: dict[str, Any]) -> dict[str, Any]:
    """The same reels, pays and free spins. The SDK's pays are in total bets, and ours in lines."""
    runs: dict[str, dict[str, int]] = {}
    for (length, symbol), pay in sample["pays"]:
        runs.setdefault(symbol, {})[str(length)] = round(pay * len(sample["paths"]))

    def layer(reels: str, kind: str) -> dict[str, Any]:
        return {
            "reels": list(map(" ".join, sample["reels"][reels])),
            "values": {"W": sample["values"][kind]},
            "scatters": {"S": {"awards": {"free": sample["spins"][kind]}}},
        }

    return layer("BR0", "basegame") | {
        "format": 1,
        "name": "Lines",
        "rows": 3,
        "max_win": int(sample["cap"]),
        "wild_multipliers": "sum",
        "wilds": {"W": {"multiplier": "value"}},
        "lines": {"paths": [[row + 1 for row in path] for path in sample["paths"]], "runs": runs},
        "features": {"free": layer("FR0", "freegame")},
    }
