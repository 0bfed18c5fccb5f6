"""A spin that a screen settles is one of which the kernel, and so the rules, would make no more."""

import numpy as np
import pytest

from onearm.errors import BeyondReach
from onearm.game.mechanics import CLASSIC, mechanics
from onearm.rules import ScriptedDraws, play_round
from onearm.simulation.choosing import simulator_for
from onearm.simulation.drawing import generator
from onearm.simulation.notes import merged
from onearm.simulation.runs.playing import KernelSimulator
from onearm.simulation.screening import ScreenedSimulator, screen
from onearm.simulation.simulator import spread
from tests.simulation.test_runs import SEEDS, mixed_game
from tests.support.games import game as game_of

ROUNDS = 1500


def assert_screens_as_the_kernel_plays(game, bet):
    """Gives the share of the rounds that were set aside."""
    simulator, source = ScreenedSimulator(game, bet), generator(1)
    found = simulator.play(generator(1), ROUNDS, lambda: None)

    batches, starts = simulator._screened(source, ROUNDS)
    firsts = simulator._firsts([b._replace(aside=np.arange(b.drawn.shape[1])) for b in batches])
    aside = np.concatenate([each.aside + at for each, at in zip(batches, starts, strict=True)])
    order = np.concatenate([aside, np.setdiff1d(np.arange(ROUNDS), aside)])
    truth = simulator.play_from(source, firsts[order].T, lambda: None)

    wins = spread(found.wins, found.at, ROUNDS)
    assert wins[order].tolist() == spread(truth.wins, truth.at, ROUNDS).tolist()
    assert merged(found.sums.items()) == truth.sums
    for place in ROUNDS - 1, int(wins.argmax()):
        _, draws = simulator.replay(generator(1), ROUNDS, place)
        assert play_round(game, bet, ScriptedDraws(draws)).credits == wins[place] * simulator.unit
    return len(aside) / ROUNDS


def test_games_that_mix_every_key():
    used, shares = set(), []
    for game, bet in map(mixed_game, SEEDS):
        try:
            shares.append(assert_screens_as_the_kernel_plays(game, bet))
        except BeyondReach:
            continue
        used |= mechanics(game.bet_mode(bet).spin)
    assert used >= screen.KNOWN - CLASSIC
    assert sum(0 < share < 0.9 for share in shares) > 10


# What each adds to a game of one line, and the share of its spins that it sets aside.
RULES = {
    "nothing but the line": ("mystery.x = { B = 1, C = 1 }", 0),
    "a count that pays": ("counts.C.pays = { 2 = 1 }", 1 / 16),
    "a count of nothing": ("counts.C.pays = { 0 = 1, 1 = 0 }", 1),
    "a count that multiplies": ("counts.C.multiplies = { 1 = 2 }", 1 / 16),
    "a count when it wins": ('counts.C = { when = "win", pays = "count" }', 1 / 16),
    "a count on one reel": ("counts.C = { on = [2], awards.free = { 1 = 1 } }", 1 / 4),
    "values under one": (
        'values.C = { "0.5" = 1, 9 = 1 }\ncounts.C = { by = "values", multiplies = "count" }',
        1 / 16,
    ),
    "a wild with values": ('values.C = { 2 = 1, 3 = 1 }\nwilds.C.multiplier = "value"', 1 / 8),
    "a wild that covers": ("wilds.C.covers = [[-1, 0]]", 7 / 16),
    "a cascade": ("cascade = {}\nmystery.x = { B = 1 }", 1 / 4),
    "ways that cascade": ("cascade = {}\nways.B = { 1 = 0, 2 = 1 }\nmystery.x = { C = 1 }", 5 / 16),
    "clusters": ("clusters.B = { 2 = 1 }\nmystery.x = { C = 1 }", 5 / 16),
}


@pytest.mark.parametrize("name", RULES)
def test_only_the_spins_that_need_it_are_set_aside(name):
    text, share = RULES[name]
    game = game_of(f"""
        cost = 1
        reels = ["A B C x", "A B C x"]
        lines.runs.A = {{ 1 = 1 }}
        free = {{ retrigger = false }}
        {text}
    """)
    assert assert_screens_as_the_kernel_plays(game, game.bet()) == pytest.approx(share, abs=0.035)


def test_a_player_meets_the_variants_in_a_random_order():
    game = game_of("""
        reels = ["A"]
        lines.runs.A = { 1 = 1 }
        variants.boost = { off = { weight = 3 }, on.multiplier = 2 }
    """)
    wins = ScreenedSimulator(game, game.bet()).deal(generator(1), 4000, lambda: None)
    boosted = wins > wins.min()
    assert boosted.mean() == pytest.approx(1 / 4, abs=0.02)
    assert (boosted[1:] & boosted[:-1]).mean() == pytest.approx(1 / 16, abs=0.015)


def test_a_mechanic_that_the_screen_does_not_know_is_left_to_the_kernel(monkeypatch):
    game = game_of('reels = ["A x"]\ncounts.A.pays = "count"')
    assert type(simulator_for(game, game.bet())) is ScreenedSimulator
    monkeypatch.setattr(screen, "KNOWN", screen.KNOWN - {"Mode.counts"})
    assert type(simulator_for(game, game.bet())) is KernelSimulator
