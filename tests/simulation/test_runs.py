"""From the same draws, the kernel plays the very rounds that the rules play."""

import logging
from functools import cache

import numpy as np
import pytest

from onearm.errors import GameError
from onearm.game import read
from onearm.game.mechanics import CLASSIC, mechanics
from onearm.jit import tell
from onearm.rules import ScriptedDraws, play_round
from onearm.simulation import simulate
from onearm.simulation.by_rules import RulesSimulator
from onearm.simulation.drawing import generator
from onearm.simulation.notes import Of
from onearm.simulation.runs import playing, tables
from onearm.simulation.runs.playing import KernelSimulator
from onearm.simulation.screening import screen
from tests.support.feature_games import feature_game
from tests.support.games import game as game_of

SEEDS = range(36)


def assert_plays_as_the_rules_do(game, bet, rounds=40, unaided=True):
    kernel = KernelSimulator(game, bet)
    if unaided:
        kernel._by_rules = None
    found = kernel.play(generator(1), rounds, lambda: None)
    truth = RulesSimulator(game, bet, kernel.unit).play(generator(1), rounds, lambda: None)
    wins = dict(zip(found.at.tolist(), found.wins.tolist(), strict=True))
    assert wins == dict(zip(truth.at.tolist(), truth.wins.tolist(), strict=True))
    assert found.sums == truth.sums
    for place in 0, max(wins, key=wins.get, default=1):
        _, draws = kernel.replay(generator(1), rounds, place)
        again = play_round(game, bet, ScriptedDraws(draws))
        assert (again.credits, again.draws) == (wins.get(place, 0) * kernel.unit, draws)
    return found


@cache
def mixed_game(seed):
    size = {"most_reels": 4, "most_rows": 3, "most_stops": 6} if seed % 2 else {}
    return feature_game(seed, load=read, **size)


@pytest.mark.parametrize("seed", SEEDS)
def test_games_that_mix_every_key(seed):
    assert_plays_as_the_rules_do(*mixed_game(seed), rounds=25)


def test_those_games_play_every_mechanic_that_the_kernel_claims():
    parts = [part for seed in SEEDS for part in tables.CompiledGame(*mixed_game(seed)).parts]
    assert mechanics(*parts) >= tables.KNOWN - CLASSIC


@pytest.mark.parametrize("kind", [KernelSimulator, RulesSimulator])
def test_rounds_can_be_given_their_first_draws(kind):
    game = game_of("""
        reels = ["M A", "A", "A B x"]
        mystery.M = { A = 1, B = 1 }
        lines.runs.A = { 2 = 1, 3 = 10 }
        variants.boost = { off = {}, on.multiplier = 7 }
    """)
    firsts = np.array([[1, 0, 0, 0], [0, 0, 1, 1], [0, 0, 0, 1], [0, 2, 0, 1]])
    simulator = kind(game, game.bet())
    played = simulator.play_from(generator(1), firsts, lambda: None)
    assert (played.at.tolist(), list(played.wins * simulator.unit)) == ([0, 1, 3], [70, 1, 1])


def test_a_window_of_several_bands():
    strip = "A A B W C x A B:3 M x C A B"
    game = game_of(f"""
        rows = {{ 7 = 1, 11 = 2 }}
        cost = 1
        wild_multipliers = "sum"
        reels = {[strip] * 9}
        mystery.M = {{ A = 1, C = 1, x = 1 }}
        values = {{ W = {{ 1 = 1, 2 = 1, "2.5" = 1 }}, C = {{ 1 = 1, 3 = 400 }} }}
        wilds.W = {{ multiplier = "value", covers = [[1, 1]] }}
        clusters.A = {{ 12 = 1 }}
        anywhere.B = {{ 34 = 2 }}
        cascade = {{}}
        counts.C = {{ by = "values", on = [9, 2, 7], pays = "count", awards.respin = {{ 15 = 2 }} }}
        [features.respin]
        rows = 11
        cascade = false
        hold = ["C"]
        moves = 3
        most_spins = 3
        counts.C.new = true
    """)
    assert assert_plays_as_the_rules_do(game, game.bet(), rounds=6).sums[Of.RUNS, "respin"].count


def test_ways_add_up_their_wilds():
    game = game_of("""
        rows = 3
        cost = 1
        wild_multipliers = "sum"
        reels = ["A W V U x B", "W V A U x x", "U x A W V B", "A x W x V U"]
        wilds = { U = {}, V.multiplier = 1.5, W.multiplier = 3 }
        ways = { A = { 2 = 1, 3 = 2, 4 = 5 }, B = { 3 = 7 }, W = { 2 = 3 } }
    """)
    assert_plays_as_the_rules_do(game, game.bet())


def test_each_line_awards_a_run_of_prizes_and_all_add_up_to_one_of_spins():
    game = game_of("""
        rows = 2
        reels = ["A A B", "A A B"]
        lines.paths = [[1, 1], [2, 2], [1, 2]]
        lines.runs.A = { 2 = { awards = { wheel = 3, free = 1 } } }
        lines.runs.B = { 2 = { awards = { wheel = 1, free = 2 } } }
        features.wheel.prizes = [1, 2, { pays = 4, weight = 900_000_000_000 }]
        free = { lines = false, counts.A.pays = "count" }
    """)
    sums = assert_plays_as_the_rules_do(game, game.bet()).sums
    assert (sums[Of.RUNS, "wheel"].most, sums[Of.RUNS, "free"].most) == (3, 1)


AWKWARD = {
    "too large": """
        reels = ["A S x"]
        lines.runs.A = { 1 = 1_000_000_000 }
        scatters.S.awards.free = { 1 = 4 }
        [free]
        retrigger = false
        meters.one = { start = 1, per_win = 900_000, multiplies = true }
        meters.two = { start = 1, per_win = 900_000, multiplies = true }
    """,
    "too finely divided": """
        reels = ["A B x", "A B x"]
        lines.runs.A = { 1 = 1 }
        counts.a = { of = ["A"], multiplies = { 2 = 1.0001 } }
        counts.b = { of = ["B"], multiplies = { 1 = 1.0003 } }
        counts.c = { of = ["B"], multiplies = { 1 = 1.0007 } }
    """,
}


@pytest.mark.parametrize("name", AWKWARD)
def test_the_rules_play_the_rounds_that_64_bits_cannot(name, caplog):
    game = game_of(AWKWARD[name])
    tell.cache_clear()
    with caplog.at_level(logging.INFO, "onearm"):
        wins = assert_plays_as_the_rules_do(game, game.bet(), 100, unaided=False).wins.tolist()
    assert any(win > 2**63 or win.denominator > 1 for win in wins)
    assert any(type(win) is int for win in wins)
    assert "are slow" in caplog.text


def test_large_wins_are_summed_exactly():
    game = game_of("""
        reels = ["A B x"]
        counts = { A.pays = { 1 = 999_999_999.9999 }, B.pays = { 1 = 0.0001 } }
    """)
    assert assert_plays_as_the_rules_do(game, game.bet()).wins.max() > 2**42


def test_the_stack_grows_for_runs_that_nest_deeply(monkeypatch):
    game = game_of("""
        reels = ["S x"]
        counts.S.awards.wheel = { 1 = 1 }
        features.wheel.prizes = [1, { weight = 5, awards.chest = 1 }]
        features.chest.prizes = [{ pays = 2, awards.wheel = 1 }]
    """)
    monkeypatch.setattr(playing, "USUAL_DEPTH", 1)
    assert assert_plays_as_the_rules_do(game, game.bet()).sums[Of.RUNS, "chest"].most > 8


def test_a_mechanic_that_the_kernel_does_not_know_is_played_by_the_rules(monkeypatch, caplog):
    game = game_of("""
        reels = ["A M x"]
        mystery.M = { A = 1, x = 3 }
        lines.runs.A = { 1 = 2.5 }
    """)
    monkeypatch.setattr(screen, "KNOWN", frozenset())
    compiled = simulate(game, 60, seed=1)
    monkeypatch.setattr(tables, "KNOWN", tables.KNOWN - {"Mode.mystery"})
    with caplog.at_level(logging.INFO, "onearm"):
        slow = simulate(game, 60, seed=1)
    assert "played slowly" in caplog.text
    assert (type(compiled.machine), type(slow.machine)) == (KernelSimulator, RulesSimulator)
    assert (slow.rtp, slow.largest_win) == (compiled.rtp, compiled.largest_win)


TOO_LONG = {
    "one run": ('"bonus" may never end', "features.bonus = {}"),
    "runs within runs": (
        '"(bonus|wheel)" may never end',
        """features.bonus.counts.S.awards = { bonus = false, wheel = { 1 = 1 } }
        features.wheel.prizes = [{ awards.bonus = 1 }]""",
    ),
    "on average": ('"bonus" average 1,200 spins', "features.bonus.most_spins = 1200"),
}


@pytest.mark.parametrize("name", TOO_LONG)
def test_runs_that_are_too_long_are_refused_by_name(name):
    cause, text = TOO_LONG[name]
    game = game_of(f"""
        max_win = 5
        reels = ["S"]
        counts.S = {{ pays = "count", awards.bonus = {{ 1 = 1 }} }}
        {text}
    """)
    with pytest.raises(GameError, match=cause):
        simulate(game, 10**12, seed=1, workers=1)


def test_long_runs_do_not_keep_ctrl_c_waiting():
    game = game_of("""
        reels = ["A x"]
        counts.A.pays = "count"
        bets.buy = { price = 500, awards.free = 1000 }
    """)
    checks = []
    KernelSimulator(game, game.bet(bet_mode="buy")).play(
        generator(1), 1000, lambda: checks.append(1)
    )
    assert len(checks) > 3


def test_a_bet_that_buys_prizes_alone():
    game = game_of("""
        reels = ["S x"]
        scatters.S.free_spins = { 1 = 1 }
        bets.spin = { price = 2, awards.wheel = 3 }
        features.wheel = { prizes = [1, 2, 3], once = true }
    """)
    assert set(assert_plays_as_the_rules_do(game, game.bet(bet_mode="spin")).wins) == {6}
