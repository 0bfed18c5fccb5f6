"""The folder for Stake Engine: its odds, its checks, and what is refused."""

import csv
import json
import shutil
import signal
from fractions import Fraction
from math import sqrt

import numpy as np
import pytest
import zstandard

from onearm import par, play_round
from onearm.errors import BeyondReach
from onearm.export import deck, stake
from onearm.export.deck.player import Player, streams_of
from onearm.export.deck.search import SAMPLE, Limit, search
from onearm.export.deck.weights import _least_moves
from onearm.export.stake import checks, export_stake, reading
from onearm.sheet import solving
from tests.export.support import SMALL, as_booked, as_played, books_in
from tests.support.games import game as game_of

GAME, ROUNDS = game_of(SMALL), 600
PLAIN = 'reels = ["A B x", "A B x"]\nlines.runs = { A = { 2 = 6 }, B = { 2 = 2.5 } }\n'
POT = "scatters.x.awards.pot = { 2 = 1 }\nfeatures.pot = { jackpot = 1, grows = 0.01 }"


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stake") / "out"
    return folder, export_stake(GAME, folder, ROUNDS, seed=3)


def table_in(folder, name):
    with (folder / f"lookUpTable_{name}_0.csv").open(encoding="ascii") as file:
        return [tuple(map(int, row)) for row in csv.reader(file)]


def failures(game, table, base=None):
    found = checks.verdicts(game, table, base or table)
    assert all(each.fix for each in found if each.result == "FAIL")
    return {each.check for each in found if each.result == "FAIL"}


def test_the_index_lists_each_mode(exported):
    assert json.loads((exported[0] / "index.json").read_bytes())["modes"] == [
        {
            "name": n,
            "cost": cost,
            "events": f"books_{n}.jsonl.zst",
            "weights": f"lookUpTable_{n}_0.csv",
        }
        for n, cost in [("base", 1.0), ("buy", 5.76)]
    ]


@pytest.mark.parametrize("mode", [None, "buy"])
def test_the_files_have_the_odds_of_the_sheet(exported, mode):
    folder, sheet, name = exported[0], par(GAME, bet_mode=mode), mode or "base"
    rows, books = table_in(folder, name), books_in(folder / f"books_{name}.jsonl.zst")
    assert [(b["id"], b["payoutMultiplier"]) for b in books] == [row[::2] for row in rows]
    assert [row[0] for row in rows] == list(range(ROUNDS))

    def mean(of):
        weighted = sum(row[1] * of(book) for row, book in zip(rows, books, strict=True))
        return weighted / Fraction(sum(row[1] for row in rows))

    def returned(book):
        return Fraction(book["payoutMultiplier"], 100) / sheet.bet.price

    def kinds(book):
        return [event["type"] for event in book["events"]]

    assert mean(returned) == pytest.approx(sheet.rtp, abs=1e-8)
    assert sqrt(mean(lambda b: returned(b) ** 2) - sheet.rtp**2) == pytest.approx(
        sheet.sd, rel=0.01
    )
    assert mean(lambda b: "freeSpinTrigger" in kinds(b)) == pytest.approx(sheet.trigger_rate)
    assert mean(lambda b: kinds(b)[:2] == ["reveal", "winInfo"]) == pytest.approx(sheet.hit_rate)
    assert mean(lambda b: "wincap" in kinds(b)) == pytest.approx(sheet.cap.chance, rel=1e-3)


def test_the_books_are_rounds_of_the_rules_and_a_seed_repeats_them(exported, tmp_path):
    made = deck.make_deck(Player(GAME, GAME.bet()), ROUNDS, seed=3)
    stake.write_mode(made, tmp_path, "base")
    for file in tmp_path.iterdir():
        assert file.read_bytes() == (exported[0] / file.name).read_bytes()
    streams = [stream for batch in made.streams(100) for stream in batch]
    books = books_in(tmp_path / "books_base.jsonl.zst")
    for book, stream in list(zip(books, streams, strict=True))[-150:]:  # The rarest come last.
        played = play_round(GAME, GAME.bet(), made.player.source(stream))
        assert as_booked(book) == as_played(GAME, played)
    assert played.capped


def test_the_search_finds_a_rare_win_at_about_its_true_chance():
    pays = ", ".join(f"{n} = {n}" for n in range(1, 10))
    game = game_of(f"cost = 1\nreels = {['A x:9'] * 9}\nanywhere.A = {{ {pays} }}")
    player, streams = Player(game, game.bet()), streams_of(np.arange(4000, dtype=np.uint64))
    start = streams[player.play(streams.copy()).wins > 0][:SAMPLE]
    *_, top = search(player, start, 1 - 0.9**9, Limit(9, 0, 0), np.random.default_rng(1))
    assert set(top.outcomes.wins) == {9}
    assert 0.5e-9 < top.chance < 2e-9


def test_a_game_with_no_cap_ends_at_a_win_that_is_likely_enough():
    game = game_of(SMALL.replace("max_win = 150", ""))
    odds = deck.make_deck(Player(game, game.bet()), ROUNDS, seed=1).odds
    assert 1e-7 < odds.top_chance < 2e-6
    assert odds.rtp == pytest.approx(odds.sheet.rtp, abs=1e-8)


def test_a_sampled_game_is_held_to_a_sheet_that_no_clock_decides(monkeypatch):
    def beyond(_):
        raise BeyondReach("it is too large")

    monkeypatch.setattr(solving, "_solve", beyond)
    monkeypatch.setattr(deck, "SHEET_SAMPLE", 2**19)
    odds = deck.make_deck(Player(GAME, GAME.bet()), ROUNDS, seed=1).odds
    same = par(GAME, rounds=odds.sheet.rounds)
    assert (same.method, same.rounds, same.rtp) == ("simulated", 500_000, odds.sheet.rtp)
    assert odds.rtp == pytest.approx(odds.sheet.rtp, abs=1e-8)


def test_margins_that_miss_by_a_trace_do_not_stop_the_adjustment():
    chances, returns = np.array([0.5, 0.3, 0.2]), np.array([0, 1, 3.0])
    whole, hits = (np.zeros(3, int), np.ones(1)), (np.array([0, 1, 1]), np.array([0.5, 0.5 + 1e-8]))
    moves = _least_moves(chances, [whole, hits], returns, 0.90004, None)
    assert chances * (1 + moves) == pytest.approx([0.5, 0.29998, 0.20002], abs=1e-9)


def test_only_the_count_of_rounds_fails(exported):
    for mode in exported[1]:
        assert failures(GAME, mode.table, exported[1][0].table) == {"Rounds"}


def rezipped(change):
    return lambda data: zstandard.compress(change(zstandard.decompress(data, 10**8)))


@pytest.mark.parametrize(
    ("file", "change", "check"),
    [
        ("csv", None, "Files"),
        ("csv", lambda it: b"id,weight,payout\n" + it, "Table"),
        ("csv", lambda it: it.replace(b"0\n", b"0.0\n", 1), "Table"),
        ("csv", lambda it: it.replace(b"0\n", b"5\n", 1), "Payouts"),
        (
            "csv",
            lambda it: it.replace(b",", b",99999", 1)[:22] + it[it.index(b",", 3) :],
            "Weights",
        ),
        ("csv", lambda it: it + b"600,1,0\n", "Agreement"),
        ("zst", lambda it: b"not compressed", "Books"),
        ("zst", rezipped(lambda it: it.replace(b'"events"', b'"event"', 1)), "Books"),
        ("zst", rezipped(lambda it: it.replace(b'0,"events"', b'0.0,"events"', 1)), "Books"),
        ("zst", rezipped(lambda it: it.replace(b'"id":7,', b'"id":8,', 1)), "Agreement"),
    ],
)
def test_a_damaged_folder_fails_its_check(exported, tmp_path, file, change, check):
    folder = shutil.copytree(exported[0], tmp_path / "copy")
    (path,) = folder.glob(f"*base*.{file}")
    path.write_bytes(change(path.read_bytes())) if change else path.unlink()
    assert check in failures(GAME, reading.read_table(folder, reading.read_index(folder).modes[0]))


SOUND = {0: 689_999, 100: 100_000, 400: 210_000, 15_000: 1}  # by payout


@pytest.mark.parametrize(
    ("name", "cost", "weights", "failed"),
    [
        ("base", 1, SOUND, set()),
        ("base", 1, SOUND | {400: 230_000}, {"Return"}),
        ("base", 1, SOUND | {400: 190_000}, {"Return"}),
        ("base", 1, {**SOUND, 15_010: 1}, {"Largest win"}),
        ("base", 1, {pay: n * 100 for pay, n in SOUND.items()} | {15_000: 1}, {"Its odds"}),
        ("base", 1, {0: 980, 100: 14, 15_000: 6}, {"Wins"}),
        ("base", 1, {0: 994, 15_000: 6}, {"Wins", "Variety"}),
        ("buy", 1, SOUND, {"Cost"}),
        ("buy", 5.76, {0: 500, 100: 464, 14_000: 35, 15_000: 1}, {"Between modes"}),
    ],
)
def test_each_limit_for_approval(name, cost, weights, failed):
    def table(name, cost, weights):
        made = reading.Table(name, cost)
        made.weights.update(weights)
        made.rows.update(dict.fromkeys(weights, 50_000))
        return made

    assert failures(GAME, table(name, cost, weights), table("base", 1, SOUND)) == failed


def test_the_command_shows_both_sets_of_odds_and_each_verdict(
    onearm, game_file, tmp_path, monkeypatch
):
    words = "export", game_file(PLAIN), "--to", "stake", "-o", tmp_path / "out", "--rounds", 300
    run = onearm(*words)
    text = " ".join(run.out.split())
    assert run.code == 1
    assert "Return 94.444444% 94.444444% 0.000000 points" in text
    assert "Rounds FAIL 300, of 100,000 to 1,000,000. Export with --rounds 100k." in text
    assert "no weight was moved by more than" in text
    assert "Nothing was tried on its server" in text
    monkeypatch.setattr(checks, "ROUNDS", [300])
    assert onearm(*words).code == 0  # It replaces its own folder.


@pytest.mark.parametrize(
    ("game", "more", "words"),
    [
        (
            f"cost = 20\n{PLAIN}",
            [],
            "Change these pays, then tune the return again: 2 × B from 2.5 to 2 or 4.",
        ),
        (f"cascade.multipliers = [1.01]\n{PLAIN}", [], "make whole the multipliers"),
        (
            PLAIN + POT,
            [],
            "progressive jackpot",
        ),
        (f"{PLAIN}bets.Base.price = 2", [], "is kept for the plain bet"),
        (f'{PLAIN}bets."a/b".price = 2', [], "cannot name a mode's files"),
        (PLAIN, ["--rounds", "2M"], "Use from 200 to 1,000,000"),
    ],
)
def test_what_is_refused_leaves_nothing(onearm, game_file, tmp_path, game, more, words):
    run = onearm(
        "export", game_file(game), "--to", "stake", "-o", tmp_path / "out", "--rounds", 300, *more
    )
    assert (run.code, run.out) == (2, "")
    assert words in run.err
    assert [each.name for each in tmp_path.iterdir()] == ["game.toml"]


@pytest.mark.parametrize(
    "stop", [signal.default_int_handler, lambda *_: signal.raise_signal(signal.SIGTERM)]
)
def test_an_interrupted_export_leaves_the_folder_as_it_was(exported, tmp_path, stop):
    folder = shutil.copytree(exported[0], tmp_path / "out")

    def interrupt(done):
        if done > 0.5:
            stop(signal.SIGINT, None)

    with pytest.raises((KeyboardInterrupt, SystemExit)):
        export_stake(game_of(PLAIN), folder, 300, 1, interrupt)
    assert list(tmp_path.iterdir()) == [folder]
    assert table_in(folder, "base") == table_in(exported[0], "base")


@pytest.mark.parametrize("output", ["game.toml", ".", "game.toml/out", "pages"])
def test_no_other_file_is_replaced(onearm, game_file, tmp_path, output):
    (tmp_path / "pages").mkdir()
    for name in "index.json", "notes.txt":
        (tmp_path / "pages" / name).write_bytes(b"mine")
    run = onearm("export", game_file(PLAIN), "--to", "stake", "-o", tmp_path / output)
    assert run.code == 2
    assert (tmp_path / "pages" / "index.json").read_bytes() == b"mine"
    assert (tmp_path / "game.toml").is_file()
