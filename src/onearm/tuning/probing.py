"""A step for games whose forecast is rough and whose measurement is slow: cascades, above all.

In a cascade a stop's neighbours matter as much as its symbol, so a move's effect is known only once
it is measured. But a dozen measured moves make hundreds of sums, and one of those usually lands.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from onearm.tuning.landing import landings
from onearm.tuning.stride import stride
from onearm.tuning.survey import Survey
from onearm.tuning.targets import Floats
from onearm.tuning.trail import Point, Trail

PROBES = 20
# A forecast is off by about this share of itself, and that of the usual effect on its strip.
OWN_DOUBT, STRIP_DOUBT = 0.3, 0.3


def probing_step(trail: Trail, view: Survey, here: Point) -> Point:
    """The nearest point measured, which may be `here`."""
    doubts = _doubts(view) * trail.aim.weights[0]
    best = here
    for found in _attempts(trail, view, here, doubts):
        best = min(best, found, key=lambda each: each.miss)
        # Moving on forgets what was measured, so it is worth it only while the gap is wide.
        if not best.miss or (best.miss < here.miss / 2 and here.miss > 3 * doubts.min()):
            break
    return best


def _doubts(view: Survey) -> Floats:
    """How far each move's effect on the return may be from its forecast."""
    sizes = np.abs(view.effects[:, 0])
    strips = np.array([move.strip for move in view.moves], int)
    usual = np.bincount(strips, sizes) / np.maximum(np.bincount(strips), 1)
    doubts: Floats = OWN_DOUBT * sizes + STRIP_DOUBT * usual[strips]
    return doubts


def _attempts(trail: Trail, view: Survey, here: Point, doubts: Floats) -> Iterator[Point]:
    aim, allowed = trail.aim, view.allowed
    likely = (aim.miss(view.figures + view.effects) + doubts) / here.miss
    if likely[allowed].min(initial=1) > 0.5 and here.miss > 3 * doubts.min(initial=np.inf):
        # No one move comes half way, so take several; and fewer, if those go too far.
        plan = stride(view, trail.character, aim, trail.reach)
        if found := trail.strode(view, plan, here):
            yield found
            gap, gone = aim.values[0] - here.figures[0], found.figures[0] - here.figures[0]
            if gone * gap > gap**2 > 0:
                yield from trail.measured(view, [plan[: round(len(plan) * gap / gone)]])
            if found.miss < 0.8 * here.miss:
                return

    view = replace(view, effects=view.effects.copy())
    ranks = likely[allowed] * (1 + np.maximum(view.costs[allowed], 0) / 4)
    known: list[int] = []
    for move in allowed[np.argsort(ranks.round(9), kind="stable")].tolist():
        for found in trail.measured(view, [[move]]):
            yield found
            view.effects[move] = found.figures - view.figures
            known.append(move)
            good_enough = here.miss / 4 if len(known) == PROBES else 0
            plans = landings(view, aim, np.array(known))
            sums = (plan for plan in plans if aim.miss(view.foreseen(plan)) <= good_enough)
            if summed := next(trail.measured(view, sums), None):
                yield summed
        if len(known) == PROBES:
            return
