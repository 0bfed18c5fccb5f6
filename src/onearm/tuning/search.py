"""The search: stride toward the targets, land on them, then undo what turned out not to be needed.

Moves are chosen by forecast, but every set of strips that the search stands on has been measured.
It counts steps and never seconds, so a seed gives the same reels on any day.
"""

from itertools import islice

from onearm.tuning.landing import landings
from onearm.tuning.probing import probing_step
from onearm.tuning.stride import shares, stride
from onearm.tuning.survey import Survey
from onearm.tuning.trail import Point, Trail

MOST_STEPS = 60
NEAR = 0.01  # A miss this small is a matter of finding the right few moves.
PATIENCE = 12  # steps in a row that come no nearer, when near; a third as many when not
TRIES = 8  # landings measured in one step
TIDYINGS = 6


def search(trail: Trail, start: Point, *, last_chance: bool) -> Point:
    """The nearest point found. Unless it is the `last_chance`, a bad prospect ends it early."""
    here = best = start
    waited = 0
    for _ in range(MOST_STEPS):
        is_near = best.miss < NEAR
        if not best.miss or waited >= PATIENCE:
            break
        view = trail.survey(here)
        if not (last_chance or is_near) and _prospect(trail, view) > here.miss / 2:
            break
        if not trail.is_quick:
            here = probing_step(trail, view, here)
        elif found := _step(trail, view, here):
            here = found  # Walking on from a worse point gets round a coarse grid.
        else:
            waited += PATIENCE // 2
        if here.miss < (0.97 if last_chance else 0.8) * best.miss:
            waited = 0
        elif is_near:
            waited += 1 if trail.is_quick else PATIENCE // 3
        else:
            waited += PATIENCE // (4 if last_chance else 2)
        best = min(best, here, key=lambda each: each.miss)
    return _tidy(trail, best) if trail.is_quick and start.miss and not best.miss else best


def _prospect(trail: Trail, view: Survey) -> float:
    """The miss that would be left if effects added up however far they went."""
    taken = shares(view, trail.character, trail.aim, reach=10)
    return float(trail.aim.miss(view.figures + taken @ view.effects[view.open]))


def _step(trail: Trail, view: Survey, here: Point) -> Point | None:
    plans = landings(view, trail.aim, view.allowed)
    if not plans or not trail.should_land(view, plans[0]):
        plan = stride(view, trail.character, trail.aim, trail.reach)
        if len(plan) > 3 and (found := trail.strode(view, plan, here)):
            return found
    tried = []
    fresh = (plan for plan in plans if trail.is_fresh(view.foreseen(plan)))
    for found in islice(trail.measured(view, fresh), TRIES):
        if not found.miss:
            return found
        tried.append(found)
    return min(tried, key=lambda each: each.miss, default=None)


def _tidy(trail: Trail, best: Point) -> Point:
    """Look for strips that land too, and cost less."""
    for _ in range(TIDYINGS):
        view = trail.survey(best)
        plans = [
            plan
            for plan in landings(view, trail.aim, view.allowed)
            if view.costs[plan].sum() < -0.3 and trail.should_land(view, plan)
        ]
        landed = (each for each in islice(trail.measured(view, plans), TRIES) if not each.miss)
        if (found := next(landed, None)) is None:
            break
        best = found
    return best
