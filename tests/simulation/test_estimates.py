"""Sums are exact, and intervals hold the truth as often as they say."""

import pickle
from fractions import Fraction

import numpy as np
import pytest
from scipy.stats import binomtest

from onearm.figures import Estimate
from onearm.simulation.estimates import chance, deviation, mean
from onearm.simulation.sums import Sums


@pytest.mark.parametrize("most", [1, 2**21 - 1, 2**21, 2**42, 2**63 - 1])
def test_sums_are_exact(most):
    amounts = [most] * 5000 + [0, 1, most // 3]
    sums = Sums.of(np.array(amounts), powers=True)
    assert (sums.count, sums.most) == (sum(each > 0 for each in amounts), most)
    assert (sums.total, sums.squares) == (sum(amounts), sum(each**2 for each in amounts))
    assert sums.fourths == pytest.approx(sum(each**4 for each in amounts), rel=1e-9)


@pytest.mark.parametrize(("events", "trials"), [(0, 1), (1, 1), (3, 10), (0, 10**9), (2, 10**6)])
def test_a_chance_has_the_interval_of_clopper_and_pearson(events, trials):
    exact = binomtest(events, trials).proportion_ci()
    assert chance(events, trials, 0.95).interval == pytest.approx(tuple(exact), rel=1e-3, abs=0)


@pytest.mark.parametrize("trials", [10**7, 10**15])
def test_a_large_sample_has_the_usual_interval(trials):
    found = mean(Sums(trials // 10, 9, trials * 9 // 10, trials * 81 // 10), trials, 9, 0.95)
    usual = 1.959964 * 2.7 / trials**0.5
    assert (found - found.low, found.high - found) == pytest.approx((usual, usual), rel=0.01)


@pytest.mark.parametrize("trials", [1, 10, 1000, 30_000, 300_000])
def test_intervals_hold_before_and_after_the_jackpot_comes(trials):
    pays, chances = [75_000, 25, 0], [1e-5, 0.02, 0.97999]
    sd = (np.dot(np.square(pays), chances) - 1.25**2) ** 0.5
    held = []
    for counts in np.random.default_rng(trials).multinomial(trials, chances, 300).tolist():
        met = {pay: count for pay, count in zip(pays, counts, strict=True) if count}
        powers = [sum(count * pay**power for pay, count in met.items()) for power in range(1, 5)]
        sums = Sums(trials - counts[-1], max(met), *powers)
        rtp, spread = mean(sums, trials, 75_000, 0.95), deviation(sums, trials, 75_000, 0.95, 1)
        held.append((rtp.low <= 1.25 <= rtp.high, spread.low <= sd <= spread.high))
    assert min(np.mean(held, axis=0)) >= 0.94


def test_wins_that_never_vary_have_no_spread_however_large():
    sums = Sums.of(np.full(1000, 10**15 + 1), powers=True)
    assert deviation(sums, 1000, 0, 0.95, Fraction(1, 3)) == 0


def test_an_estimate_is_a_float_that_survives_pickling():
    copy = pickle.loads(pickle.dumps(Estimate(0.5, 0.25, 1)))
    assert (copy + 1, copy.interval, copy.margin) == (1.5, (0.25, 1), 0.5)
