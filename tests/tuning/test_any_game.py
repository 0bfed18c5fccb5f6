"""Random small games: whatever the rules, the result is a sound game of the same character."""

from hypothesis import assume, given, settings

from onearm import OnearmError, sheet
from onearm.tuning import tune
from tests.support.random_games import games_and_bets
from tests.tuning.designs import counts


@settings(max_examples=6)
@given(games_and_bets(caps=True))
def test_any_game_comes_no_further_from_its_target(case):
    game, bet = case
    try:
        before = sheet.rtp(sheet.load_source(game.source), bet.lines, bet.coins)
    except OnearmError:
        assume(False)  # Its free spins never end.
    target = min(float(before) * 0.9, 9) or 0.5
    result = tune(game, target, tolerance=target / 50, lines=bet.lines, coins=bet.coins)
    tuned = sheet.load_source(result.game.source)
    assert abs(sheet.rtp(tuned, bet.lines, bet.coins) - target) <= abs(before - target)
    for old, new in zip(game.modes, tuned.modes, strict=True):
        for was, now in zip(old.reels, new.reels, strict=True):
            assert (len(now), now.weight) == (len(was), was.weight)
            assert {s.casefold() for s in counts(now)} == {s.casefold() for s in counts(was)}
