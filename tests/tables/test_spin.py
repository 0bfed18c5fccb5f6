"""The compiled spin against `rules`, on the same stops."""

import random
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings

from onearm.jit import Kernel
from onearm.rules import Judge
from onearm.tables.spin import FEATURES, compile_spin, play_spin
from tests.support.random_games import games_and_bets


@Kernel
def play(tables, scratch, stops):
    return play_spin(tables, scratch, stops)


def some_stops(mode, count):
    draw = random.Random(1)
    return sorted({tuple(draw.randrange(len(reel)) for reel in mode.reels) for _ in range(count)})


def assert_plays_by_the_rules(mode, bet, all_stops, form="compiled"):
    judge, spin = Judge(mode, bet), compile_spin(mode, bet)
    scratch = spin.scratch()
    for stops in all_stops:
        result = getattr(play, form)(spin.tables, scratch, np.array(stops))
        truth = judge.spin(stops)
        assert (int(result.win) * spin.unit, result.free_spins) == (truth.credits, truth.free_spins)
        paid = [units * spin.unit for units in scratch.paid[: result.windows].tolist()]
        assert paid == [window.credits for window in truth.windows if window.wins]
        features = Counter()
        for win in (win for window in truth.windows for win in window.wins):
            features[win.award.kind.feature] += win.credits
        split = [units * spin.unit for units in scratch.features.tolist()]
        assert split == [features[name] for name in FEATURES]


@pytest.mark.parametrize("form", ["plain", "compiled"])
@settings(max_examples=100)
@given(case=games_and_bets(cascades=True, clusters=True))
def test_random_games(form, case):
    game, bet = case
    for mode in game.modes:
        assert_plays_by_the_rules(mode, bet, some_stops(mode, 6), form)
