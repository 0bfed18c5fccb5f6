"""The kernels pay exactly what the rules pay for the same stops, on random small games."""

from collections import Counter, defaultdict
from dataclasses import replace
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from hypothesis import assume, given, settings

from onearm.errors import GameError
from onearm.histogram import bin_of
from onearm.rules import Judge, ScriptedStops, play_round
from onearm.simulation.classic.rounds import ClassicSimulator
from onearm.simulation.classic.whole_spins import CompiledSpinner, RulesSpinner
from onearm.simulation.drawing import generator
from onearm.simulation.notes import Of
from onearm.simulation.tally import Batch, Tally
from onearm.simulation.tracking import TrackingSpinner, graph
from tests.support.games import game as game_of
from tests.support.random_games import games_and_bets

EVERY_KEY = games_and_bets(cascades=True, clusters=True, caps=True)


def assert_judges_as_the_rules_do(kind, mode, bet, stops=None):
    stops = stops or list(product(*(range(len(reel)) for reel in mode.reels)))
    spinner, judge, expected = kind(mode, bet), Judge(mode, bet), {}
    for index, spin in enumerate(map(judge.spin, stops)):
        pays = Counter()
        for win in (win for window in spin.windows for win in window.wins):
            pays[win.award.kind.feature] += win.credits
        if pays:
            expected[index] = +pays, spin.free_spins
    hits = spinner.judge(np.array(stops, np.uint16).T.copy())
    pays = [
        {name: pay * spinner.unit for name, pay in zip(spinner.features, each, strict=True) if pay}
        for each in hits.pays.T.tolist()
    ]
    found = zip(hits.at.tolist(), zip(pays, hits.free_spins.tolist(), strict=True), strict=True)
    assert list(found) == list(expected.items())


@pytest.fixture
def no_graph(monkeypatch):
    monkeypatch.setattr(graph, "MOST_STEPS", 0)


@pytest.mark.parametrize("most_steps", [graph.MOST_STEPS, 40, 0], ids=["graph", "both", "sieve"])
@settings(max_examples=80)
@given(case=games_and_bets())
def test_the_trackers_judge_every_spin(most_steps, case):
    game, bet = case
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(graph, "MOST_STEPS", most_steps)
        for mode in game.modes:
            assert_judges_as_the_rules_do(TrackingSpinner, mode, bet)


def test_scatters_take_the_graph_while_lines_too_wide_for_it_take_the_sieve():
    game = game_of("""
        reels = ["A B W x", "A B W x", "A B W x"]
        wild_multipliers = "product"
        wilds.W.multiplier = 10
        lines.runs = { A = { 3 = 999_999 }, B = { 3 = 0.0001 } }
        scatters.x.pays = { 1 = 1, 3 = 1000 }
    """)
    steps, sieve, *_ = TrackingSpinner(game.base, game.bet())._tables
    assert len(steps)
    assert len(sieve.masks)
    stops = list(map(tuple, np.random.default_rng(1).integers(4, size=(2000, 3)).tolist()))
    assert_judges_as_the_rules_do(TrackingSpinner, game.base, game.bet(), stops)


def test_the_sieve_takes_more_entries_lines_and_spins_than_fit_a_word_or_a_block(no_graph):
    symbols = [f"s{number}" for number in range(70)]
    runs = "\n".join(f"{each} = {{ 2 = {pay} }}" for pay, each in enumerate(symbols, 1))
    strip = " ".join(f"{each} W" for each in symbols)
    game = game_of(
        f"rows = 2\nreels = {[strip] * 2}\n[wilds.W]\n[lines]\n"
        f"paths = [[1, 1], [1, 2], [2, 1], [2, 2]]\n[lines.runs]\nW = {{ 2 = 500 }}\n{runs}"
    )
    stops = list(map(tuple, np.random.default_rng(1).integers(140, size=(2000, 2)).tolist()))
    assert_judges_as_the_rules_do(TrackingSpinner, game.base, game.bet(), stops)


def test_the_sieve_drops_a_line_that_an_expanding_wild_never_lets_win(no_graph):
    game = game_of("""
        rows = 2
        reels = ["A W"]
        wilds.W = { expands = true }
        lines.runs.A = { 1 = 1 }
    """)
    assert_judges_as_the_rules_do(TrackingSpinner, game.base, game.bet())


@pytest.mark.parametrize("kind", [CompiledSpinner, RulesSpinner])
@settings(max_examples=15)
@given(case=EVERY_KEY)
def test_cascades_and_clusters_are_judged(kind, case):
    game, bet = case
    stops = [[stop % len(reel) for reel in game.base.reels] for stop in range(6)]
    assert_judges_as_the_rules_do(kind, game.base, bet, list(map(tuple, stops)))


class TooLong(Exception):
    pass


def assert_tallies_as_the_rules_do(game, bet, rounds=25):
    simulator, scripts = ClassicSimulator(game, bet), []
    simulator.spinners[-1].batch = 7  # so that rounds straddle the batches of free spins

    def watch(stops, owners, counts):
        if owners is None:
            scripts.extend(stops.T.tolist())
        else:
            for owner, spin in zip(np.repeat(owners, counts), stops.T.tolist(), strict=True):
                scripts[owner] += spin
        if sum(map(len, scripts)) > 12 * rounds * len(game.base.reels):
            raise TooLong

    tally = Tally.of(
        Batch((0, 0), rounds), simulator.watched(generator(1), rounds, watch), simulator.stake
    )
    real = [play_round(game, bet, ScriptedStops(game, script)) for script in scripts]
    whole = real
    if game.max_win:
        uncapped = replace(game, max_win=None)
        whole = [play_round(uncapped, bet, ScriptedStops(game, script)) for script in scripts]
    assert [[stop for spin in each.stops for stop in spin] for each in whole] == scripts

    wins = [each.credits / simulator.unit for each in real]
    assert tally(Of.WINS).total == sum(wins)
    assert tally(Of.WINS).squares == sum(win**2 for win in wins)
    assert tally(Of.WINS).most == max(wins)
    assert not max(wins) or tally.best.round == wins.index(max(wins))
    bins = Counter(bin_of(Fraction(each.credits, bet.total)) for each in real)
    assert {
        key[1]: each.count for key, each in tally.sums.items() if key[0] is Of.ROUND_BIN
    } == bins
    assert tally(Of.PAYING).count == sum(each.spins[0].credits > 0 for each in real)
    assert tally(Of.CAPPED).count == sum(each.capped for each in real)
    assert tally(Of.TRIGGERS).count == sum(each.spins[0].free_spins > 0 for each in real)
    assert tally(Of.LENGTH, "free").total == sum(len(each.spins) - 1 for each in whole)
    assert tally(Of.RETRIGGERS, "free").count == sum(
        s.free_spins > 0 for each in whole for s in each.spins[1:]
    )
    assert tally(Of.EXCESS).total == sum(each.credits for each in whole) / simulator.unit - sum(
        wins
    )

    split, windows = Counter(), defaultdict(list)
    for index, spin in (pair for each in whole for pair in enumerate(each.spins)):
        for depth, window in enumerate(spin.windows):
            for win in window.wins:
                split["free_spins" if index else win.award.kind.feature] += win.credits
            if window.wins and game.modes[index > 0].cascade:
                windows[Of.WINDOW, spin.feature, depth].append(window.credits)
    assert {
        k[1]: s.total * simulator.unit for k, s in tally.sums.items() if k[0] is Of.SPLIT
    } == +split
    found = {
        key: (each.count, each.total * simulator.unit)
        for key, each in tally.sums.items()
        if key[0] is Of.WINDOW
    }
    assert found == {key: (len(each), sum(each)) for key, each in windows.items()}
    return tally


@settings(max_examples=60)
@given(EVERY_KEY)
def test_whole_rounds_are_tallied(case):
    try:
        assert_tallies_as_the_rules_do(*case, rounds=12)
    except (TooLong, GameError):
        assume(False)


HUGE = {
    "spins past 64 bits": """
        reels = ["A B S x"]
        [scatters.S]
        free_spins = { 1 = 3 }
        [lines.runs]
        A = { 1 = 1_000_000_000 }
        B = { 1 = 0.0001 }
        [free]
        multiplier = 300.0001
        retrigger = false
    """,
    "spins too finely divided": """
        rows = 3
        cost = 1
        max_win = 6.5
        wild_multipliers = "product"
        reels = ["A W W W x", "W W W A x", "W W W A x"]
        [wilds.W]
        multiplier = 1.0001
        [anywhere]
        A = { 5 = 3 }
        [cascade]
    """,
    "sums of spins past 64 bits": """
        reels = ["A A A B S"]
        [scatters.S]
        free_spins = { 1 = 20 }
        [lines.runs]
        B = { 1 = 0.0001 }
        [free]
        retrigger = false
        multiplier = 999.99
        lines.runs.A = { 1 = 1_000_000_000 }
    """,
}


@pytest.mark.parametrize("name", HUGE)
def test_nothing_wraps_or_rounds(name):
    game = game_of(HUGE[name])
    wins = assert_tallies_as_the_rules_do(game, game.bet())(Of.WINS)
    assert wins.most > 2**63 or wins.total.denominator > 1
