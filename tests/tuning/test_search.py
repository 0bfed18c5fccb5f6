"""Targets are met, and the game keeps its character."""

from dataclasses import replace
from fractions import Fraction

import pytest

from onearm import OnearmError, sheet
from onearm.reports.tuning.as_text import advice
from onearm.sheet import sampling
from onearm.simulation.importance.sampler import Sampler
from onearm.tuning import Rule, Target, remedies, tune
from onearm.tuning.attempts import Attempts
from tests.tuning.designs import (
    CASCADE,
    LINES,
    STEPPER,
    WAYS,
    assert_keeps_character,
    counts,
    load,
)

CLOSE = 0.00005 + 1e-15


def tuned(text, rtp, **wishes):
    """The sheet of the tuned text, solved here."""
    game = load(text)
    result = tune(game, rtp, **wishes)
    solved = sheet.par(load(result.game.source.text))
    assert result.reached
    assert solved.rtp == result.after.rtp
    assert abs(solved.rtp - rtp) <= wishes.get("tolerance", CLOSE)
    if not wishes.keys() & {"relax", "trigger_rate", "free_share"}:
        assert_keeps_character(game, solved.game)
    for was, now in zip(game.modes, solved.game.modes, strict=True):
        assert replace(now, reels=was.reels) == was  # The pays are left alone.
    return solved, result


@pytest.mark.parametrize(("text", "rtp"), [(LINES, 0.92), (WAYS, 0.88)], ids=["lines", "ways"])
def test_the_return_is_met_by_a_few_changes_to_plain_symbols(text, rtp):
    solved, result = tuned(text, rtp)
    assert 0 < len(result.changes) <= 12
    for was, now in zip(result.before.game.base.reels, solved.game.base.reels, strict=True):
        assert [counts(now)[each] for each in "WS"] == [counts(was)[each] for each in "WS"]


def test_a_hit_rate_is_met_too():
    solved, _ = tuned(LINES, 0.96, hit_rate=0.22)
    assert solved.hit_rate == pytest.approx(0.22, abs=0.0025)


def test_figures_that_are_no_targets_are_kept():
    result = tune(sheet.load("bertha"), 0.88)  # The fewest changes take the hit rate to 33%.
    assert (result.reached, result.drifted) == (True, ())
    assert [target.name for target in result.targets] == ["rtp"]
    assert result.after.hit_rate == pytest.approx(0.427, rel=0.05)
    assert result.after.sd == pytest.approx(4.8761, rel=0.1)


def test_a_standard_deviation_is_met_too():
    solved, _ = tuned(LINES, 0.96, sd=4.2)
    assert solved.sd == pytest.approx(4.2, rel=0.02)


def test_free_spins_can_be_made_rarer():
    solved, _ = tuned(LINES, 0.94, trigger_rate=Fraction(1, 50))
    assert solved.trigger_rate == pytest.approx(1 / 50, rel=0.05)


def test_the_free_spins_share_is_met_on_their_own_reels():
    solved, result = tuned(WAYS, 0.8, free_share=0.1)
    assert solved.split["free_spins"] / solved.rtp == pytest.approx(0.1, abs=0.01)
    assert any(change.free for change in result.changes)


def test_weighted_reels_are_tuned_by_their_weights():
    solved, result = tuned(STEPPER, 0.9)
    for was, now in zip(result.before.game.base.reels, solved.game.base.reels, strict=True):
        assert now.symbols == was.symbols


def test_a_cascading_game_lands_and_reports_progress():
    shares = []
    tuned(CASCADE, 0.8, tolerance=0.0005, progress=shares.append)
    assert shares == sorted(shares)
    assert 0 <= shares[0] < shares[-1] <= 1


def test_a_capped_game_is_tuned_to_its_return_after_the_cap():
    solved, _ = tuned(STEPPER.replace("reels =", "max_win = 40\nreels ="), 0.89)
    assert solved.cap.removed > 0.01


def test_a_sampled_game_is_met_only_if_a_fresh_interval_lies_within_the_tolerance(monkeypatch):
    monkeypatch.setattr("onearm.sheet.solving.USUAL", (-1, 1))
    monkeypatch.setattr("onearm.sheet.sampling.MOST_ROUNDS", 20_000)
    monkeypatch.setattr("onearm.tuning.sampling.PILOT_ROUNDS", 20_000)
    seeds, shares, play = [], [], Sampler.play

    def spy(sampler, seed, *more):
        seeds.append(seed)
        spy.began = len(shares)
        return play(sampler, seed, *more)

    monkeypatch.setattr(Sampler, "play", spy)
    result = tune(load(CASCADE), 0.9, tolerance=0.015, progress=shares.append)
    assert shares == sorted(shares)
    assert shares[spy.began - 1] < shares[-1] < 0.95  # The last check moves the bar, with room.
    low, high = result.after.intervals["rtp"]
    assert (result.reached, result.after.method) == (True, "simulated")
    assert 0.885 <= low < high <= 0.915
    assert seeds[-1] not in (*seeds[:-1], sampling.SEED)
    assert sheet.par(result.game, exact=True).rtp == pytest.approx(0.9, abs=0.015)
    # The estimate is on this target, but its interval reaches outside.
    assert not Target("rtp", float(result.after.rtp), (high - low) / 4).is_met(result.after)


def test_a_classic_game_is_tuned_by_importance_sampling(monkeypatch):
    monkeypatch.setattr("onearm.sheet.solving.USUAL", (-1, 1))
    monkeypatch.setattr("onearm.tuning.tuner.SHEET_ROUNDS", 20_000)
    monkeypatch.setattr("onearm.tuning.sampling.PILOT_ROUNDS", 20_000)
    monkeypatch.setattr("onearm.tuning.sampling.REPAYS_A_TRIAL", 0)
    monkeypatch.setattr("onearm.simulation.importance.fitting.LEAST_GAIN", 0)
    result = tune(load(CASCADE), 0.9, tolerance=0.02)
    assert (result.reached, result.after.sampling) == (True, "importance")
    assert sheet.par(result.game, exact=True).rtp == pytest.approx(0.9, abs=0.02)


def test_advice_for_a_sampled_game_is_tried_at_the_tolerance_that_it_names(monkeypatch):
    monkeypatch.setattr("onearm.sheet.solving.USUAL", (-1, 1))
    monkeypatch.setattr("onearm.tuning.tuner.SHEET_ROUNDS", 20_000)
    monkeypatch.setattr("onearm.tuning.sampling.PILOT_ROUNDS", 20_000)
    game, brief = load(CASCADE), {"rtp": 0.9, "tolerance": 0.009, "lock_reels": [1, 2, 3]}
    missed = tune(game, **brief)
    remedy = remedies(missed, brief)[0]
    assert advice(remedy).endswith(" --tolerance 1")
    followed = tune(game, **brief | remedy)
    assert (missed.reached, followed.reached, followed.after.method) == (False, True, "simulated")


def test_the_bet_that_is_tuned_can_be_chosen():
    text = STEPPER.replace("reels =", "coins = 2\nreels =") + (
        '[lines.patterns]\n"7 7 7" = { pays = 1000, at_coins = { 2 = 5000 } }'
    )
    game = tune(load(text), 0.9, coins=1).game
    assert abs(sheet.rtp(game, coins=1) - 0.9) <= CLOSE < sheet.rtp(game) - 0.9


def test_a_game_already_on_target_is_left_as_it_is():
    result = tune(load(LINES), sheet.rtp(load(LINES)))
    assert (result.reached, result.changes, result.game.source.text) == (True, (), LINES)


def test_a_seed_gives_the_same_reels_and_another_seed_others():
    first, again, other = (
        tune(load(LINES), 1.0, tolerance=0.001, seed=seed).game for seed in (5, 5, 6)
    )
    assert first.source.text == again.source.text != other.source.text


def test_locked_reels_and_symbols_stay():
    _, result = tuned(LINES, 0.96, lock_reels=[1, "2"], lock_symbols=["a"])
    assert {change.reel for change in result.changes} <= {2, 3, 4}
    assert not any("A" in (change.was[0], change.now[0]) for change in result.changes)


def test_a_whole_set_of_reels_can_be_locked():
    result = tune(load(WAYS), 0.785, lock_reels=["base"], tolerance=0.001)
    assert result.reached
    assert {change.free for change in result.changes} == {True}


def test_locks_that_leave_no_move_are_named():
    result = tune(load(STEPPER), 0.9, lock_reels=[1, 2, 3])
    assert (result.reached, result.changes, result.obstacles) == (False, (), (Rule.LOCKS,))


TWO = """\
format = 1
name = "Two"
reels = ["A:10 W:2 B:12 x:76"]
[wilds.W]
[lines.runs]
W = { 1 = 20 }
A = { 1 = 3 }
"""


def test_rules_hold_a_target_back_until_they_are_relaxed():
    held = tune(load(TWO), 2.0, lock_symbols=["B"])
    assert not held.reached
    assert held.game.base.reels[0].weights == (11, 3, 12, 74)  # A stays behind B; one more wild.
    assert {Rule.WILDS, Rule.RARITY} <= set(held.obstacles)
    tuned(TWO, 2.0, lock_symbols=["B"], relax=["rarity", "wilds"])


def test_a_coarse_grid_gives_the_nearest_point_on_it():
    result = tune(load(TWO), 0.654, lock_symbols=["W"])
    assert (result.reached, result.too_coarse) == (False, True)
    assert result.after.rtp == Fraction(64, 100)


def test_a_near_miss_is_searched_afresh_and_a_far_one_is_not(monkeypatch):
    seeds, within = [], Attempts.within

    def spy(attempts, *arguments):
        seeds.append(attempts.seed)
        return within(attempts, *arguments)

    monkeypatch.setattr(Attempts, "within", spy)
    assert not tune(load(TWO), 5).reached
    assert seeds == [0]
    assert not tune(load(TWO), 0.645, lock_symbols=["W"]).reached
    assert len(set(seeds)) > 1


def test_where_a_hit_rate_is_out_of_reach_the_return_is_still_met():
    result = tune(load(STEPPER), 0.9, hit_rate=0.9)
    assert [target.is_met(result.after) for target in result.targets] == [True, False]


def test_free_spins_are_never_made_endless():
    game = load(
        'format = 1\nname = "Brink"\nreels = ["S:10 A:30 x:60"]\n'
        "[scatters.S]\nfree_spins = { 1 = 7 }\n[lines.runs]\nA = { 1 = 1 }"
    )
    result = tune(game, 10, lock_symbols=["A"])
    assert counts(result.game.base.reels[0])["S"] == 14  # 15 would award 1.05 spins a spin.


@pytest.mark.parametrize(
    ("wishes", "words"),
    [
        ({"rtp": 96}, "the return cannot be 9600%"),
        ({"rtp": 0}, "the return cannot be 0%"),
        ({"hit_rate": 1.5}, "the hit rate cannot be 150%"),
        ({"sd": float("nan")}, "the standard deviation cannot be nan"),
        ({"trigger_rate": 0.01}, "this game has no free spins"),
        ({"tolerance": -1}, "the tolerance is out of range"),
        ({"lock_reels": [4]}, "Give a number from 1 to 3."),
        ({"lock_reels": ["free"]}, "no free spins with reels of their own"),
        ({"lock_symbols": ["chery"]}, 'Did you mean "cherry"?'),
        ({"relax": ["locks"]}, "is not a rule that can be relaxed"),
        ({"seed": -1}, "the seed"),
    ],
)
def test_a_bad_wish_is_refused(wishes, words):
    with pytest.raises(OnearmError) as refusal:
        tune(load(STEPPER), **{"rtp": 0.9} | wishes)
    assert words in str(refusal.value)
