"""The search: long steps toward the targets, a last one onto them, then a tidying of the changes.

Moves are chosen by forecast, but the search stands only on settings that it has measured.
It counts steps and never seconds, so a seed gives the same reels on any day.
"""

from itertools import islice

from onearm.tuning.search.learning_step import learning_step
from onearm.tuning.search.measured_step import measured_step
from onearm.tuning.search.options import Options
from onearm.tuning.search.plans import landings, long_step, shares
from onearm.tuning.search.state import Point, Search

MOST_STEPS = 60
NEAR = 0.01  # A miss this small is a matter of finding the right few moves.
PATIENCE = 12  # steps in a row that come no nearer, when near; a third as many when not
TRIES = 8  # landings measured in one step
TIDYINGS = 6


def find(search: Search, start: Point, *, last_chance: bool) -> Point:
    """The nearest point found. Unless it is the `last_chance`, a bad prospect ends it early."""
    here = best = start
    waited = 0
    for _ in range(MOST_STEPS):
        is_near = best.miss < NEAR
        if not best.miss or waited >= PATIENCE or search.candidates <= 0:
            break
        options = search.options(here)
        if not (last_chance or is_near) and _prospect(search, options) > here.miss / 2:
            break
        if not search.is_quick:
            here = (learning_step if search.learner else measured_step)(search, options, here)
        elif found := _step(search, options, here):
            here = found  # Walking on from a worse point gets round a coarse grid.
        else:
            waited += PATIENCE // 2
        if here.miss < (0.97 if last_chance else 0.8) * best.miss:
            waited = 0
        elif is_near:
            waited += 1 if search.is_quick else PATIENCE // 3
        else:
            waited += PATIENCE // (4 if last_chance else 2)
        best = min(best, here, key=lambda each: each.miss)
    return _tidy(search, best) if search.is_quick and start.miss and not best.miss else best


def _prospect(search: Search, options: Options) -> float:
    """The miss that would be left if effects added up however far they went."""
    options = search.informed(options)
    taken = shares(options, search.constraints, search.aim, reach=10)
    return float(search.aim.miss(options.figures + taken @ options.effects[options.open]))


def _step(search: Search, options: Options, here: Point) -> Point | None:
    plans = landings(options, search.aim, options.allowed)
    if not plans or not search.should_land(options, plans[0]):
        plan = long_step(options, search.constraints, search.aim, search.reach)
        if len(plan) > 3 and (found := search.take_long_step(options, plan, here)):
            return found
    tried = []
    fresh = (plan for plan in plans if search.is_fresh(options.foreseen(plan)))
    for found in islice(search.measured(options, fresh), TRIES):
        if not found.miss:
            return found
        tried.append(found)
    return min(tried, key=lambda each: each.miss, default=None)


def _tidy(search: Search, best: Point) -> Point:
    """Look for settings that land too, and cost less."""
    for _ in range(TIDYINGS):
        options = search.options(best)
        plans = [
            plan
            for plan in landings(options, search.aim, options.allowed)
            if options.costs[plan].sum() < -0.3 and search.should_land(options, plan)
        ]
        landed = (each for each in islice(search.measured(options, plans), TRIES) if not each.miss)
        if (found := next(landed, None)) is None:
            break
        best = found
    return best
