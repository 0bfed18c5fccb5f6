"""The folder that Stake Engine takes: an index, and a table and a file of books for each mode."""

from dataclasses import dataclass
from pathlib import Path

import zstandard
from msgspec import json

from onearm.export.deck import Deck, Odds, make_deck
from onearm.export.deck.player import Player
from onearm.export.folder import whole_folder
from onearm.export.stake.admission import (
    BASE,
    require_no_pots,
    require_on_grid,
    require_plain_names,
)
from onearm.export.stake.books import BookWriter
from onearm.export.stake.checks import Verdict, verdicts
from onearm.export.stake.reading import (
    INDEX,
    Index,
    Listed,
    Table,
    books_file,
    read_index,
    read_table,
    table_file,
)
from onearm.game import Game
from onearm.progress import Progress, part_of

USUAL_ROUNDS = 100_000
BATCH_ENTRIES = 2**15  # of the diary at a time


@dataclass(frozen=True)
class Published:
    """One mode."""

    odds: Odds
    table: Table  # as it was read back
    verdicts: list[Verdict]


def export_stake(
    game: Game, folder: Path, rounds: int, seed: int, progress: Progress = lambda _: None
) -> list[Published]:
    require_no_pots(game, "Stake Engine")
    require_plain_names(game)
    players = [Player(game, game.bet(bet_mode=mode)) for mode in (None, *game.bet_modes)]
    with whole_folder(folder, [INDEX, books_file("*"), table_file("*")]) as draft:
        index = Index(modes=list(map(_listed, players)))
        (draft / INDEX).write_bytes(json.format(json.encode(index)) + b"\n")
        listed = read_index(draft).modes
        published: list[Published] = []
        for place, (player, mode) in enumerate(zip(players, listed, strict=True)):
            own = part_of(progress, place / len(players), (place + 1) / len(players))
            deck = make_deck(player, rounds, seed, part_of(own, 0, 0.4), require_on_grid)
            write_mode(deck, draft, mode.name, part_of(own, 0.4, 0.85))
            table = read_table(draft, mode, part_of(own, 0.85, 1))
            base = published[0].table if published else table
            published.append(Published(deck.odds, table, verdicts(game, table, base)))
    return published


def write_mode(deck: Deck, folder: Path, name: str, progress: Progress = lambda _: None) -> None:
    player, writer, done = deck.player, BookWriter(deck.player), 0
    up, down = (player.unit / player.bet.total * 100).as_integer_ratio()
    quick = zstandard.ZstdCompressor(level=1)  # The usual level saves only 2%.
    with (
        zstandard.open(folder / books_file(name), "wb", quick) as books,
        (folder / table_file(name)).open("wb") as table,
    ):
        for streams in deck.streams(max(int(BATCH_ENTRIES / player.work), 1)):
            books.write(writer.books(streams, done))
            at = slice(done, done := done + len(streams))
            payouts = [win * up // down for win in deck.outcomes.wins[at].tolist()]
            rows = zip(range(at.start, done), deck.weights[at].tolist(), payouts, strict=True)
            table.writelines(map(b"%d,%d,%d\n".__mod__, rows))
            progress(done / len(deck.weights))


def _listed(player: Player) -> Listed:
    name, cost = player.bet.mode or BASE, float(player.bet.price)
    return Listed(name=name, cost=cost, events=books_file(name), weights=table_file(name))
