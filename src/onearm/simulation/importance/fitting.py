"""Plays a trial of every tilt, and keeps those that give the least variance for their work."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from onearm.errors import BeyondReach, GameError
from onearm.game import limits
from onearm.simulation.drawing import generator
from onearm.simulation.importance.landings import Landings
from onearm.simulation.importance.mixture import HEAVIEST, Mixture, Plan
from onearm.simulation.importance.tilts import Floats, Tilts
from onearm.simulation.notes import Key, Of
from onearm.simulation.simulator import Check, Simulator
from onearm.simulation.sums import Sums
from onearm.tables import Ints

TRIAL_ROUNDS, TRIAL_SEED = 2**17, 0
MOST_TRIED, MOST_KEPT = 400, 64  # tilts
MOST_SIZE = 2**21  # of the tables of all that are tried
EXAMPLES, STEPS = 2**13, 40  # the trial's wins that a plan is fitted to, and in how many steps
# Work is counted in windows judged which, unlike a time, are the same on every run.
DRAWING = 1.2  # to choose a first window
SCREENED = {True: 0.6, False: 0.85}  # what plain play saves on it, by whether it can cascade
LEAST_GAIN = 1.2
MOST_WORTH = 32  # However well the return is known, the other figures need some rounds.
FLATTERY = 1.2  # A plan does about so much better on its own trial than on a fresh sample.


class Trial(NamedTuple):
    ratios: Floats  # [tilt, example], as `Mixture.ratios`. The first tilt is the level one.
    squares: Floats  # what each example adds to the mean of the squares of the wins
    costs: Floats  # of a round of each tilt


def fit(simulator: Simulator, landings: Landings, check: Check) -> tuple[Plan, float]:
    """A plan, and the plain rounds that each of its own is worth. May raise `BeyondReach`."""
    if simulator.batch < TRIAL_ROUNDS // 2**5:
        raise BeyondReach("a trial would be too slow")
    tilts = Tilts(landings)
    size = len(landings.chances) + 100 * landings.choices[-1]  # about that of one tilt's tables
    tried = tilts.names[: min(MOST_TRIED, 1 + MOST_SIZE // size)]
    mixture = Mixture(landings, tilts, dict.fromkeys(tried, 1.0))
    try:
        trial = _trial(simulator, mixture, check)
    except GameError as fault:  # Tilted rounds prove nothing about the mean length of a run.
        raise BeyondReach(fault.cause) from None
    kept, shares = _best(trial)
    density = np.einsum("t,te->e", shares, trial.ratios[kept])
    worth = float(trial.squares.sum() / (trial.squares / density).sum() / FLATTERY)
    plain = trial.costs[0] - DRAWING - SCREENED[any(mode.cascade for mode in landings.modes)]
    if worth * plain < LEAST_GAIN * (shares * trial.costs[kept]).sum():
        raise BeyondReach("plain play does as well")
    plan = {mixture.names[at]: float(share) for at, share in zip(kept, shares, strict=True)}
    return plan, min(worth, MOST_WORTH)


def _trial(simulator: Simulator, mixture: Mixture, check: Check) -> Trial:
    random, tilts = np.random.Generator(generator(TRIAL_SEED)), len(mixture.names)
    winners, wins, costs = [], [], []
    for drawn in np.split(mixture.draw(random, np.full(tilts, TRIAL_ROUNDS // tilts)), tilts):
        played = simulator.play_from(random.bit_generator, mixture.firsts(drawn).T, check)
        winners.append(drawn[played.at])
        wins.append(played.wins.astype(float))
        costs.append(DRAWING + 1 + _later_windows(played.sums) / len(drawn))
    drawn, won = np.concatenate(winners), np.concatenate(wins)
    if not won.any():
        raise BeyondReach("nothing was won")
    examples, squares = _thinned(won**2 * mixture.weights(drawn))
    ratios = mixture.ratios(drawn[examples]).T.astype(float, order="C")
    return Trial(ratios, squares, np.array(costs))


def _later_windows(sums: Mapping[Key, Sums]) -> float:
    runs = [each for key, each in sums.items() if key[0] is Of.LENGTH]
    if any(each.most > limits.MEAN_FREE_SPINS for each in runs):
        raise BeyondReach("only plain play can tell whether its runs are too long")
    cascades = sum(each.count for key, each in sums.items() if key[0] is Of.WINDOW)
    return float(cascades + sum(each.total for each in runs))


def _thinned(squares: Floats) -> tuple[Ints, Floats]:
    """The places of some of them, the larger the likelier, and what each then stands for."""
    steps = np.cumsum(roots := np.sqrt(squares))
    step = steps[-1] / EXAMPLES
    picked = np.searchsorted(steps, (np.arange(EXAMPLES) + 0.5) * step)
    places, times = np.unique(picked, return_counts=True)
    return places, roots[places] * times * step


def _best(trial: Trial) -> tuple[Ints, Floats]:
    """The tilts to keep, and their shares.

    Each step moves shares to those that take most from the variance for their cost, and drops the
    least used.
    """
    ratios, squares, costs = trial
    kept, shares = np.arange(len(costs)), np.ones(len(costs))
    for _ in range(STEPS):
        density = np.einsum("t,te->e", shares, ratios)
        shares *= np.sqrt(np.einsum("te,e->t", ratios, squares / density**2) / costs)
        shares[0] = max(shares[0], shares[1:].sum() / (HEAVIEST - 1))
        if len(kept) > MOST_KEPT:
            most = max(len(kept) * 9 // 10, MOST_KEPT)
            best = np.sort(np.argsort(-shares, kind="stable")[:most])
            kept, shares, ratios, costs = kept[best], shares[best], ratios[best], costs[best]
        shares /= shares.sum()
    return kept, shares
