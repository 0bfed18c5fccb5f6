"""A book shows the very round that the rules play from the same draws."""

import json

import numpy as np
import pytest

from onearm.export.deck.player import Player, streams_of
from onearm.export.stake.books import BookWriter
from onearm.game import read
from onearm.rules import play_round
from tests.export.support import as_booked, as_played, cells
from tests.support.feature_games import feature_game
from tests.support.games import game as game_of


def booked(game, bet, rounds):
    player, streams = Player(game, bet), streams_of(np.arange(rounds, dtype=np.uint64))
    player.play(streams.copy())
    books = [json.loads(line) for line in BookWriter(player).books(streams, 0).splitlines()]
    for book, stream in zip(books, streams, strict=True):
        assert as_booked(book) == as_played(game, play_round(game, bet, player.source(stream)))
    return books


@pytest.mark.parametrize("seed", range(24))
def test_games_that_mix_every_key(seed):
    size = {"most_reels": 4, "most_rows": 3, "most_stops": 6} if seed % 2 else {}
    booked(*feature_game(seed, load=read, **size), rounds=12)


def test_a_round_is_told_in_the_usual_events():
    game = game_of("""
        reels = ["A", "W", "S"]
        wilds.W.multiplier = 2
        scatters.S.awards.free = { 1 = 2 }
        lines.runs.A = { 2 = 1.5 }
        [features.free]
        scatters.S.awards.free = false
        meters.boost = { start = 1, per_spin = 2, multiplies = true }
    """)
    (book,) = booked(game, game.bet(), 1)
    spin = ["winInfo", "updateMeter", "setWin", "setTotalWin"]
    assert [event["type"] for event in book["events"]] == [
        *("reveal", "winInfo", "setWin", "setTotalWin", "freeSpinTrigger", "updateMeter"),
        *("updateFreeSpin", "reveal", *spin, "updateFreeSpin", "reveal", "updateGlobalMult", *spin),
        *("freeSpinEnd", "finalWin"),
    ]
    reveal, won, level, _, trigger, *_, end, _ = book["events"]
    assert reveal["board"][1] == [{"name": "W", "wild": True, "multiplier": 2}] * 3
    assert (reveal["gameType"], reveal["paddingPositions"]) == ("basegame", [0, 0, 0])
    meta = {"lineIndex": 1, "multiplier": 2, "lineMultiplier": 2, "globalMult": 1}
    assert won["wins"][0]["meta"] == meta | {"winWithoutMult": 150}
    assert (level["amount"], level["winLevel"], cells(trigger["positions"])) == (300, 4, [(2, 0)])
    assert (end["amount"], end["winLevel"], book["payoutMultiplier"]) == (1200, 4, 1500)


def test_retriggers_mysteries_and_spreading_wilds_are_told():
    game = game_of("""
        rows = 2
        reels = ["M x S", "W x A S"]
        mystery.M = { A = 1, x = 1 }
        wilds.W.expands = true
        scatters.S.awards.free = { 2 = 2 }
        lines.runs.A = { 2 = 1 }
    """)
    events = [event for book in booked(game, game.bet(), 40) for event in book["events"]]
    tops = {
        (e["paddingPositions"][0], e["board"][0][1].get("mystery")) for e in events if "board" in e
    }
    assert tops == {(0, "M"), (1, None), (2, None)}
    spread = {str(e["positions"]) for e in events if e["type"] == "spreadWilds"}
    assert spread == {str([{"reel": 1, "row": row, "name": "W"}]) for row in (1, 2)}
    for event in events:
        if event["type"] == "freeSpinTrigger":
            total, played = event["totalFs"], 0
        elif event["type"] == "freeSpinRetrigger":
            assert event["totalFs"] == (total := total + 2)
        elif event["type"] == "updateFreeSpin":
            assert (event["amount"], event["total"]) == (played, total)
            played += 1
    assert any(event["type"] == "freeSpinRetrigger" for event in events)


def test_a_bet_may_buy_prizes_and_no_spin():
    game = game_of("""
        reels = ["A x"]
        lines.runs.A = { 1 = 1 }
        features.wheel.prizes = [1, 5]
        bets.buy = { price = 3, awards.wheel = 2 }
    """)
    for book in booked(game, game.bet(bet_mode="buy"), 3):
        prize = "prize", "setWin", "setTotalWin"
        kinds = [event["type"] for event in book["events"]]
        assert kinds == ["enterBonus", *prize, *prize, "bonusEnd", "finalWin"]
