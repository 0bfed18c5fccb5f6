"""A step for games whose moves cannot be foreseen: each candidate that is measured teaches more.

Far from the targets it takes the long step that what is known recommends. Near them it tries the
few moves that are likeliest to land, which are mostly those that earlier tries have made known.
"""

from dataclasses import replace

import numpy as np
from scipy import sparse

from onearm.tables import Ints
from onearm.tuning.forecast.learned import Shifts
from onearm.tuning.search.options import Options
from onearm.tuning.search.plans import landings, long_step
from onearm.tuning.search.state import Point, Search
from onearm.tuning.targets import Aim, Floats

TRIES = 10
KNOBS = 4  # on which a landing is looked for at one time
WITHIN_DOUBT = 0.003  # a miss that is no larger than the errors of what is known
COST_SHARE = 0.15  # A changed stop is worth this much of the logarithm of a chance to land.


def learning_step(search: Search, options: Options, here: Point) -> Point:
    """The nearest point measured, which may be `here`."""
    best = here
    for _ in range(TRIES):
        plans, is_long = _plans(search, options, here)
        if (found := next(search.measured(options, plans), None)) is None:
            break
        if is_long and found.miss >= here.miss:
            search.reach /= 1.5
        best = min(best, found, key=lambda each: each.miss)
        if best.miss < here.miss * (0.9 if is_long else 0.3):
            break
    return best


def _plans(search: Search, options: Options, here: Point) -> tuple[list[list[int]], bool]:
    """The best first, and whether they only go part of the way."""
    assert search.learner
    aim, fit = search.aim, search.learner.fit(options.settings)
    shifts, scale = search.shifts(options), search.scale(here.figures, here.figures)
    changes, errors = (each * scale for each in fit.foresee(shifts))
    known = replace(options, effects=options.effects + changes)
    spreads = np.log(np.hypot(errors, aim.tolerances) / aim.tolerances).sum(axis=1)
    wary = replace(known, costs=COST_SHARE * known.costs + spreads)
    ranks = _unlikeliness(aim, here.figures + known.effects, errors)
    plans = landings(wary, aim, _on_likely_knobs(search, known, ranks))

    def foresee(plans: list[list[int]]) -> tuple[Floats, Floats]:
        cells = np.array([(row, move) for row, plan in enumerate(plans) for move in plan])
        sums = sparse.csr_array((np.ones(len(cells)), cells.T), (len(plans), len(options.moves)))
        changes, errors = fit.foresee(Shifts(*(sums @ each for each in shifts)))
        return here.figures + sums @ options.effects + changes * scale, errors * scale

    if plans:
        figures, errors = foresee(plans)
        costs = np.array([options.costs[plan].sum() for plan in plans])
        ranks = _unlikeliness(aim, figures, errors) + COST_SHARE * costs
        plans = [plans[each] for each in np.argsort(ranks.round(6), kind="stable")]
        # A plan may also land by being a little other than it is thought to be.
        if aim.miss(figures).min() <= here.miss / 20 or here.miss < WITHIN_DOUBT:
            return plans, False
    likeliest = plans[:TRIES]
    if far := long_step(known, search.constraints, aim, search.reach):
        plans = [*plans, far, far[: (len(far) + 1) // 2]]
    misses = aim.miss(foresee(plans)[0]) if plans else np.zeros(0)
    order = np.argsort(misses.round(9), kind="stable")
    return [plans[each] for each in order if misses[each] < here.miss] + likeliest, True


def _unlikeliness(aim: Aim, figures: Floats, errors: Floats) -> Floats:
    """About minus the logarithm of the chance of landing, if errors were normal."""
    spreads = np.hypot(errors, aim.tolerances / 2)
    outside = np.maximum(np.abs(figures - aim.values) - aim.tolerances / 2, 0)
    total: Floats = ((outside / spreads) ** 2 / 2 + np.log(spreads)).sum(axis=1)
    return total


def _on_likely_knobs(search: Search, options: Options, ranks: Floats) -> Ints:
    """The allowed moves on the knobs that have the likeliest, and on one more by chance."""
    allowed = options.allowed
    knobs = np.array([move.knob for move in options.moves], int)[allowed]
    order = list(dict.fromkeys(knobs[np.argsort(ranks[allowed].round(6), kind="stable")]))
    rest = order[KNOBS:]
    return allowed[np.isin(knobs, order[:KNOBS] + search.random.sample(rest, min(len(rest), 1)))]
