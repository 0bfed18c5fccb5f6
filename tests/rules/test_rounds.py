from collections import Counter

import pytest
from scipy.stats import chisquare

import onearm
from onearm.rules import RandomStops, ScriptedStops
from tests.support.games import game, play

FREE = """
    reels = ["S A x"]
    scatters.S = { pays = { 1 = 1 }, free_spins = { 1 = 2 } }
    lines.runs.A = { 1 = 2 }
    free.multiplier = 3
"""
S, A, X = range(3)


def test_free_spins_retrigger_and_their_multiplier_never_compounds():
    played = play(game(FREE), S, A, S, A, X)
    assert [spin.credits for spin in played.spins] == [1, 6, 3, 6, 0]
    assert played.credits == 16


def test_without_retriggers_a_scatter_still_pays():
    played = play(game(FREE + "free.retrigger = false"), S, S, S)
    assert [(spin.credits, spin.free_spins) for spin in played.spins] == [(1, 2), (3, 0), (3, 0)]


def test_a_cap_reached_in_free_spins_ends_the_round_after_that_spin():
    played = play(game("max_win = 9" + FREE), S, S, A, A, A)
    assert [spin.credits for spin in played.spins] == [1, 3, 6]
    assert (played.credits, played.capped) == (9, True)


def test_spins_awarded_by_the_spin_that_reaches_the_cap_are_not_played():
    played = play(game("max_win = 1" + FREE), S)
    assert [spin.free_spins for spin in played.spins] == [2]


def test_a_round_is_rounded_down_once():
    machine = game("""
        reels = ["S A x"]
        scatters.S.free_spins = { 1 = 2 }
        lines.runs.A = { 1 = 0.5 }
    """)
    assert play(machine, S, A, A).win_cents(1) == 1
    assert play(machine, A).win_cents(425) == 212


def test_stops_that_retrigger_for_ever_are_refused():
    with pytest.raises(onearm.OnearmError, match="without end"):
        play(game(FREE), S)


@pytest.mark.parametrize(
    ("stops", "message"),
    [([1, 2], "2 stops"), ([1, 2, 3, 1, 10, 1], "10 is off reel 2"), ([-1, 0, 0], "off reel 1")],
)
def test_bad_scripts_are_refused_before_play(stops, message):
    with pytest.raises(onearm.OnearmError, match=message):
        ScriptedStops(onearm.load("digits"), stops)


def test_seeded_stops_follow_the_weights():
    reels = game("reels = ['a b:2 c:7 d', 'a b c d e f g']").base.reels
    source = RandomStops(seed=7)
    draws = [source.draw(reels, 0) for _ in range(7700)]
    for reel, stops in zip(reels, zip(*draws, strict=True), strict=True):
        seen = Counter(stops)
        expected = [weight * len(draws) / reel.weight for weight in reel.weights]
        assert chisquare([seen[stop] for stop in range(len(reel))], expected).pvalue > 0.001


def test_unseeded_stops_come_from_the_operating_system(monkeypatch):
    # Ten stops take four bits. 15 and 10 are off the reel, and are drawn again, never wrapped.
    nibbles = iter([15, 10, 7])
    monkeypatch.setattr("random._urandom", lambda size: bytes([next(nibbles) << 4]))
    assert RandomStops().draw(onearm.load("digits").base.reels[:1], 0) == (7,)
