"""A step for games whose forecast is rough and whose measurement is slow: cascades, above all.

In a cascade a stop's neighbours matter as much as its symbol, so a move's effect is known only once
it is measured. But a dozen measured moves make hundreds of sums, and one of those usually lands.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice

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
    aim, allowed = trail.aim, view.allowed
    doubts = (_doubts(view) + aim.tolerances[0]) * aim.weights[0]
    misses = aim.miss(view.figures + view.effects[allowed])
    # Moving on forgets what was measured, so it is worth it only while the gap is wide.
    good_enough = here.miss / 2 if here.miss > 3 * doubts.min(initial=np.inf) else 0
    attempts = _probes(trail, view, _likeliest(view, misses, doubts), good_enough)
    if good_enough and misses.min() > good_enough:
        attempts = chain(_strides(trail, view, here), attempts)
        good_enough = 0.8 * here.miss
    best = here
    for found in attempts:
        if (best := min(best, found, key=lambda each: each.miss)).miss <= good_enough:
            break
    return best


def _doubts(view: Survey) -> Floats:
    """How far each allowed move's effect on the return may be from its forecast."""
    sizes = np.abs(view.effects[view.allowed, 0])
    strips = np.array([move.strip for move in view.moves], int)[view.allowed]
    usual = np.bincount(strips, sizes) / np.maximum(np.bincount(strips), 1)
    doubts: Floats = OWN_DOUBT * sizes + STRIP_DOUBT * usual[strips]
    return doubts


def _likeliest(view: Survey, misses: Floats, doubts: Floats) -> list[int]:
    """The allowed moves, by their chance of landing if errors were normal, and by their cost."""
    ranks = (misses / doubts) ** 2 / 2 + np.log(doubts) + view.costs[view.allowed] / 2
    return list(view.allowed[np.argsort(ranks.round(9), kind="stable")])


def _strides(trail: Trail, view: Survey, here: Point) -> Iterator[Point]:
    """Several moves at once; then fewer, if those went too far."""
    plan = stride(view, trail.character, trail.aim, trail.reach)
    if found := trail.strode(view, plan, here):
        yield found
        gap, gone = trail.aim.values[0] - here.figures[0], found.figures[0] - here.figures[0]
        if gone * gap > gap**2 > 0:
            yield from trail.measured(view, [plan[: round(len(plan) * gap / gone)]])


def _probes(trail: Trail, view: Survey, moves: list[int], good_enough: float) -> Iterator[Point]:
    """Each move alone, and after each any sum of those measured that should be good enough."""
    aim, view = trail.aim, replace(view, effects=view.effects.copy())
    known: list[int] = []
    for move in moves:
        for found in trail.measured(view, [[move]]):
            yield found
            view.effects[move] = found.figures - view.figures
            known.append(move)
            plans = landings(view, aim, np.array(known))
            if len(known) < PROBES:
                plans = [plan for plan in plans if aim.miss(view.foreseen(plan)) <= good_enough]
            yield from islice(trail.measured(view, plans), 1)
        if len(known) == PROBES:
            return
