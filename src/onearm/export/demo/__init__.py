"""A web demo: the cabinet's own page, with weighted rounds in files where its server would be."""

import gzip
import json
import shutil
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

from onearm.errors import OnearmError
from onearm.export.deck import FEWEST_ROUNDS, Deck, Odds, make_deck
from onearm.export.deck.player import Player
from onearm.export.folder import whole_folder
from onearm.export.stake.admission import require_no_pots
from onearm.game import Game, Reel, Weighted
from onearm.progress import Progress, part_of
from onearm.reports.par.page import sheet_html
from onearm.rules import RandomStops, Stops, StopSource
from onearm.web import images, messages, returns
from onearm.web.app import STATIC
from onearm.web.game_view import game_view
from onearm.web.pay_view import pay_view
from onearm.web.play_view import play_view
from onearm.web.visits import GuestVisit

MOST_BYTES = 10_000_000
USUAL_WORK = 10_000  # for each bet mode: about 2,000 rounds of a base game
ROUNDS_A_FILE = 20
SAMPLE = 1 / 8  # of a sampled sheet's usual one: no money rides on a demo
OWN = "rounds/index.bin", "rounds/*.bin", "index.html", "sheet*.html", "static/*", "images/*"
NOTICE = "A demo: each round is drawn, by its weight, from {:,} that were played beforehand."
NO_LOBBY = '<style>a[href^="/lobby"] { display: none !important; }</style>'


class Demo(NamedTuple):
    modes: list[Odds]
    size: int  # in bytes


class _Showing(GuestVisit):
    """A guest who plays only full bets, and whose reels are told where to stop."""

    def __init__(self, game: Game) -> None:
        self._source: StopSource = RandomStops(0)
        super().__init__(game)
        full = game.lines, game.coins
        self.stakes = {bet: cents for bet, cents in self.stakes.items() if bet[:2] == full}

    def _install(self, game: Game) -> int:
        return self._floor.install(game, stops=self).id

    def draw(self, reels: Sequence[Reel], spin: int) -> Stops:
        return self._source.draw(reels, spin)

    def choose(self, table: Weighted) -> int:
        return self._source.choose(table)

    def views(self, deck: Deck) -> Iterator[dict[str, Any]]:
        bet = deck.player.bet
        glass, tally = self.glass(bet), self.tally()
        for number, stream in enumerate(chain.from_iterable(deck.streams(2**10))):
            self._source = deck.player.source(stream)
            self._floor.add_funds(self._player_id, glass.stake_cents)
            played, _ = self.play(
                messages.Wager(request_id=f"{number} {bet.mode}", bet_mode=bet.mode)
            )
            view = play_view(glass, played, tally)
            yield view.model_dump(mode="json", exclude={"request_id", "tally", "spins"})


def export_web(
    game: Game, folder: Path, rounds: int | None, seed: int, progress: Progress = lambda _: None
) -> Demo:
    """By default, with fewer rounds for a bet whose rounds are long."""
    require_no_pots(game, "a demo")
    players = [Player(game, game.bet(bet_mode=mode)) for mode in (None, *game.bet_modes)]
    with whole_folder(folder, OWN) as draft:
        _copy_page(game, draft)
        _require_small(draft, "Make the game's images smaller.")
        showing, odds, modes = _Showing(game), [], []
        view = game_view(game, game.name, showing.stakes, ".")
        visit = messages.Visit(
            id="demo", player="Demo", guest=True, tally=showing.tally(), game=view
        )
        for place, player in enumerate(players):
            own = part_of(progress, place / len(players), (place + 1) / len(players))
            count = rounds or max(int(round(USUAL_WORK / player.work, -2)), FEWEST_ROUNDS)
            deck = make_deck(player, count, seed, part_of(own, 0, 0.5), sample=SAMPLE)
            views = showing.views(deck)
            for file in range(-(-count // ROUNDS_A_FILE)):
                _write(draft, f"{place}-{file}", list(islice(views, ROUNDS_A_FILE)))
                own(0.5 + file * ROUNDS_A_FILE / count / 2)
                if not file % 50:
                    _require_small(draft, _fewer(file * ROUNDS_A_FILE))
            odds.append(deck.odds)
            modes.append(_mode(showing, deck))
        sheets = {each.sheet.bet.mode: each.sheet for each in odds}
        for mode, sheet in sheets.items():
            sheet._others.update(sheets)  # Or it would measure them again, and by the clock.
            page = sheet_html(sheet)
            (draft / f"sheet{(mode or '').encode().hex()}.html").write_bytes(page.encode())
        index = {"visit": visit.model_dump(mode="json"), "rounds_a_file": ROUNDS_A_FILE}
        _write(draft, "index", index | {"modes": modes})
        return Demo(odds, _require_small(draft, _fewer(count)))


def _mode(showing: _Showing, deck: Deck) -> dict[str, Any]:
    sheet, bet = deck.odds.sheet, deck.player.bet
    true = returns.of_sheet(sheet)
    true = returns.at_bet(true, sheet.game, bet)
    true.note += f" {NOTICE.format(deck.odds.rounds)}"
    return {
        "name": bet.mode,
        "weights": deck.weights.tolist(),
        "pay_table": pay_view(showing.glass(bet)).model_dump(mode="json"),
        "true_return": true.model_dump(mode="json"),
    }


def _copy_page(game: Game, folder: Path) -> None:
    unused = shutil.ignore_patterns("*.html", "lobby.*")
    shutil.copytree(STATIC, folder / "static", ignore=unused, copy_function=shutil.copyfile)
    api = folder / "static" / "js" / "api.js"
    api.rename(api.with_name("server.js"))
    shutil.copyfile(Path(__file__).with_name(api.name), api)
    page = (STATIC / "cabinet.html").read_text(encoding="utf-8").replace('"/static/', '"static/')
    (folder / "index.html").write_bytes(page.replace("</head>", f"{NO_LOBBY}</head>").encode())
    (folder / "rounds").mkdir()
    for name in game.looks.images:
        if images.address(game, name, "."):
            (file := folder / "images" / name).parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(game.source.read(name))


def _write(folder: Path, name: str, content: object) -> None:
    text = json.dumps(content, separators=(",", ":"))
    (folder / "rounds" / f"{name}.bin").write_bytes(gzip.compress(text.encode(), 6, mtime=0))


def _fewer(rounds: int) -> str:
    return f"Ask for fewer --rounds than {max(rounds, 2 * FEWEST_ROUNDS):,}, or use smaller images."


def _require_small(folder: Path, fix: str) -> int:
    size = sum(each.stat().st_size for each in folder.rglob("*") if each.is_file())
    if size >= MOST_BYTES:
        raise OnearmError(f"the demo would be over {MOST_BYTES // 10**6} MB", fix)
    return size
