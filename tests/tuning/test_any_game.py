"""Random small games: whatever the rules, the result is a sound game of the same character."""

from contextlib import suppress
from itertools import islice
from random import Random

import pytest
from hypothesis import assume, given, settings

from onearm import OnearmError, sheet
from onearm.tuning import tune
from onearm.tuning.constraints import Constraints
from onearm.tuning.constraints.rules import LEEWAYS, make_terms
from onearm.tuning.knobs import Knobs
from tests.support.feature_games import feature_game
from tests.support.random_games import games_and_bets
from tests.tuning.designs import counts


@settings(max_examples=6)
@given(games_and_bets(caps=True))
def test_any_game_comes_nearer_to_its_target_if_one_move_would(case):
    game, bet = case
    try:
        before = sheet.rtp(sheet.load_source(game.source), bet.lines, bet.coins)
    except OnearmError:
        assume(False)  # Its free spins never end.
    target = min(float(before) * 0.9, 9) or 0.5
    result = tune(game, target, tolerance=target / 50, lines=bet.lines, coins=bet.coins)
    tuned = sheet.load_source(result.game.source)
    miss = abs(sheet.rtp(tuned, *_stake(bet)) - target)
    if miss >= abs(before - target):
        assert result.text == game.source.text
        assert all(abs(each - target) >= miss for each in _returns_one_move_away(game, bet))
    for old, new in zip(game.modes, tuned.modes, strict=True):
        for was, now in zip(old.reels, new.reels, strict=True):
            assert (len(now), now.weight) == (len(was), was.weight)
            assert {s.casefold() for s in counts(now)} == {s.casefold() for s in counts(was)}


@pytest.mark.parametrize("seed", range(2))
def test_any_game_of_features_comes_nearer_to_its_target(seed):
    cases = (
        feature_game(100 * seed + n, cascades=False, caps=False, loops=False) for n in range(99)
    )
    game, bet = next(each for each in cases if 0 < sheet.rtp(each[0], *_stake(each[1])) < 12)
    before = sheet.rtp(game, *_stake(bet))
    target, change = 0.8 * before, ["reels", "pays", "weights", "spins"]
    result = tune(
        game, target, tolerance=target / 20, change=change, lines=bet.lines, coins=bet.coins
    )
    miss = abs(sheet.rtp(sheet.load_source(result.game.source), *_stake(bet)) - target)
    assert miss < 0.9 * (before - target)
    assert result.reached == (miss <= target / 20)


def _returns_one_move_away(game, bet):
    knobs = Knobs(game, bet)
    rules = Constraints(knobs, make_terms(game, (), (), ()), LEEWAYS[-1])
    moved = (rules.after(knobs.original, [each]) for each in knobs.moves(knobs.original, Random(0)))
    for near in islice(filter(None, moved), 20):
        with suppress(OnearmError):  # Its free spins never end.
            yield sheet.rtp(sheet.loads(knobs.text_at(near)), *_stake(bet))


def _stake(bet):
    return bet.lines, bet.coins
