"""The slow twin of every fast method: `rules`, run on each combination of stops."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod

from onearm.rules import Judge


def every_spin(mode, bet):
    """Each spin, with the number of combinations that it stands for."""
    judge = Judge(mode, bet)
    for stops in product(*(range(len(reel)) for reel in mode.reels)):
        weight = prod(reel.weights[stop] for reel, stop in zip(mode.reels, stops, strict=True))
        yield judge.spin(stops), weight


def spin_chances(mode, bet):
    """(win in total bets, free spins) -> chance."""
    chances = Counter()
    for spin, weight in every_spin(mode, bet):
        chances[Fraction(spin.credits, bet.total), spin.free_spins] += Fraction(weight, mode.cycle)
    return chances


def as_chances(outcomes, bet):
    """`exact`'s outcomes, in the form that `spin_chances` gives."""
    return {
        (win * outcomes.unit / bet.total, spins): Fraction(count, outcomes.cycle)
        for (win, spins), count in outcomes.counts.items()
    }
