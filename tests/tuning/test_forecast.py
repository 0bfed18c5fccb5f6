"""A move's forecast effect, against a solution of the game that it makes."""

from random import Random

import numpy as np
import pytest

from onearm import sheet
from onearm.tuning.forecast import Forecast
from onearm.tuning.knobs import Knobs
from onearm.tuning.moves import apply, moves_on
from onearm.tuning.targets import figure
from tests.tuning.designs import LINES, STEPPER, WAYS, load


def foreseen_and_found(game, names, tries=12):
    random, knobs = Random(1), Knobs(game, game.bet())
    strips = knobs.original
    moves = [move for n, reel in enumerate(strips) for move in moves_on(n, reel, reel, random)]
    moves = random.sample(moves, tries)

    def figures(game):
        solved = sheet.par(game)
        return np.array([figure(solved, name) for name in names], float)

    now = figures(game)
    effects, _ = Forecast(knobs, game.bet(), names, seed=0).effects(strips, now, moves)
    found = [figures(knobs.game_at(apply(strips, [move]))) - now for move in moves]
    return effects, np.array(found)


@pytest.mark.parametrize("text", [LINES, WAYS, STEPPER], ids=["lines", "ways", "stepper"])
def test_the_return_and_the_free_spins_are_foreseen_exactly(text):
    effects, found = foreseen_and_found(load(text), ["rtp", "trigger_rate", "free_share"])
    assert np.abs(found[:, 0]).max() > 0.001
    assert effects == pytest.approx(found, abs=1e-12)


@pytest.mark.parametrize("text", [LINES, WAYS], ids=["lines", "ways"])
def test_the_hit_rate_is_foreseen_within_its_tolerance(text):
    effects, found = foreseen_and_found(load(text), ["hit_rate"], tries=20)
    assert np.abs(found).max() > 0.01
    assert effects == pytest.approx(found, abs=0.0025)


def test_the_paid_spin_of_a_game_of_features_is_foreseen_through_its_draws():
    game = load(
        """format = 1\nname = "T"\nreels = ["A B M x W x B", "A M B x x A", "B A x M"]
wilds.W = {}\nmystery.M = { A = 1, B = 3 }\nlines.runs = { A = { 2 = 3, 3 = 20 }, B = { 3 = 5 } }
[variants.luck]\nplain.weight = 4
rich = { multiplier = 3, reels = ["A M x", "A B W x", "M B x x"] }"""
    )
    effects, found = foreseen_and_found(game, ["rtp"])
    assert np.abs(found).max() > 0.1
    assert effects == pytest.approx(found, abs=1e-12)


def test_a_sample_foresees_which_way_a_cluster_game_will_go():
    game = load(
        'format = 1\nname = "Clusters"\nrows = 4\ncost = 5\n'
        f"reels = {['A B B C A C C B C A A B C C C B A C B B C A B C B B B C A C'] * 3}\n"
        "[clusters]\nA = { 5 = 40 }\nB = { 5 = 6 }\nC = { 5 = 2 }"
    )
    effects, found = foreseen_and_found(game, ["rtp"], tries=20)
    assert np.corrcoef(effects[:, 0], found[:, 0])[0, 1] > 0.8


def test_a_move_that_makes_free_spins_endless_has_no_forecast():
    game = load(
        'format = 1\nname = "Brink"\nreels = ["S A A x x x x x x x"]\n'
        "[scatters.S]\nfree_spins = { 1 = 6 }\n[lines.runs]\nA = { 1 = 1 }"
    )
    (reel,) = strips = game.base.reels
    moves = list(moves_on(0, reel, reel, Random(0)))
    effects, _ = Forecast(Knobs(game, game.bet()), game.bet(), ["rtp"], 0).effects(
        strips, np.array([0.5]), moves
    )
    endless = [move.on(reel).symbols.count("S") > 1 for move in moves]
    assert any(endless)
    assert np.isnan(effects[:, 0]).tolist() == endless
