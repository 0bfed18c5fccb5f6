"""The fast path against a brute-force run of the rules, on random small games."""

from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given, settings

from onearm.exact import award_odds, sweep
from onearm.jit import Kernel
from onearm.tables import Trackers
from tests.support.brute_force import as_chances, every_spin, spin_chances
from tests.support.random_games import games_and_bets


@pytest.mark.parametrize("form", ["plain", "compiled"])
@settings(max_examples=150)
@given(case=games_and_bets())
def test_the_sweep_finds_every_outcome(form, case):
    game, bet = case
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Kernel, "fit_for", lambda kernel, heavy: getattr(kernel, form))
        for mode in game.modes:
            expected, trackers = spin_chances(mode, bet), Trackers(mode, bet)
            for few in -1, 10**6:  # through the states, and then by listing the combinations
                patch.setattr("onearm.exact.sweeping.FEW_READINGS", few)
                assert as_chances(sweep(trackers), bet) == expected


@settings(max_examples=200)
@given(games_and_bets())
def test_per_reel_counts_give_every_award(case):
    game, bet = case
    for mode in game.modes:
        hits, credits = Counter(), Counter()
        for spin, weight in every_spin(mode, bet):
            (window,) = spin.windows
            for key in {(win.award, win.from_right, win.line) for win in window.wins}:
                hits[key] += weight
            for win in window.wins:
                credits[win.award, win.from_right, win.line] += win.credits * weight
        found = [
            ((award, from_right, line), (hits * share, credits * share))
            for award, from_right, lines, hits, credits in award_odds(Trackers(mode, bet))
            for share in [Fraction(1, len(lines) or 1)]
            for line in lines or [None]
        ]
        assert sorted(found) == sorted((key, (hits[key], credits[key])) for key in hits)
