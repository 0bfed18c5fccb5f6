"""Sampled figures, with intervals that hold for rare events and for tiny samples.

The usual `mean ± 1.96 SE` fails a slot machine: until the top award comes, it is narrow and wrong.
So each end is found as if one more round had gone its way, paying nothing or paying the top, and
is read from the beta law with that sample's mean and variance. For a chance this is exactly
Clopper and Pearson's interval. With many rounds it becomes the usual one.
"""

from fractions import Fraction
from math import ceil, sqrt
from statistics import NormalDist

from onearm.figures import Estimate
from onearm.game import Number
from onearm.simulation.sums import Sums

CONFIDENCE = 0.95
NORMAL_FROM = 10**9  # events. Here the beta law is the normal one, and is costly to invert.


def chance(events: int, trials: int, confidence: float) -> Estimate:
    return mean(Sums.of_ones(events), trials, 1, confidence)


def share_of(steps: Sums, these: Sums, others: Sums, confidence: float) -> Estimate:
    """The chance that a step is one of `these`, from each run's numbers of both kinds.

    A run's steps may go together, and are then worth fewer trials. With no `others`, they do not.
    """
    share, trials = Fraction(these.total, steps.total), Fraction(steps.total)
    scatter = (1 - share) * these.squares + share * others.squares
    scatter -= share * (1 - share) * steps.squares  # of each run's events from its due, squared
    if others.count and scatter:
        trials *= min(share * (1 - share) * trials / scatter, Fraction(1))
    worth = max(round(trials), 1)
    events = share * worth
    return mean(Sums(1, min(ceil(events), 1), events, events), worth, 1, confidence)


def mean(sums: Sums, trials: int, top: Number, confidence: float, per: Number = 1) -> Estimate:
    """Of amounts over `per`. `top` is a large amount that may come, whether or not it has."""
    top, tail = max(top, sums.most), (1 - confidence) / 2
    low = _quantile(sums.total, sums.squares, trials + 1, sums.most, tail)
    high = _quantile(sums.total + top, sums.squares + top**2, trials + 1, top, 1 - tail)
    return Estimate(*(float(each / per) for each in (Fraction(sums.total, trials), low, high)))


def deviation(sums: Sums, trials: int, top: Number, confidence: float, per: Number) -> Estimate:
    """The standard deviation, from the mean of the squared distances from the mean."""
    squares = distances(sums, trials, Fraction(sums.total, trials))
    variance = mean(squares, trials, max(top, sums.most) ** 2, confidence, per**2)
    return Estimate(sqrt(variance), sqrt(variance.low), sqrt(variance.high))


def distances(sums: Sums, trials: int, centre: Fraction) -> Sums:
    """Of the squares of the amounts' distances from a centre."""
    squares = sums.squares - centre * (2 * sums.total - centre * trials)
    fourths = sums.fourths - centre * (4 * sums.cubes - 6 * centre * sums.squares)
    fourths -= centre**3 * (4 * sums.total - centre * trials)
    most = max(sums.most - centre, centre) ** 2
    # The rounding of the higher powers must not take their sum outside what is possible.
    fourths = min(max(fourths, squares**2 / trials), squares * most)
    return Sums(most=most, total=squares, squares=fourths)


def _quantile(total: Number, squares: Number, trials: int, top: Number, share: float) -> Fraction:
    from scipy.special import betaincinv

    centre = Fraction(total, trials)
    variance = (Fraction(squares, trials) - centre**2) / (trials + 1)
    if not variance:
        return centre
    weight = (centre * (top - centre) / variance - 1) / top
    below, above = float(centre * weight), float((top - centre) * weight)
    if min(below, above) > NORMAL_FROM:
        return centre + top * Fraction(NormalDist().inv_cdf(share) * sqrt(variance / top**2))
    return top * Fraction(float(betaincinv(below, above, share)))
