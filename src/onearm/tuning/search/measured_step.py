"""A step for games whose forecast is rough and whose measurement is slow: cascades, above all.

In a cascade a stop's neighbours matter as much as its symbol, so a move's effect is known only once
it is measured. But a dozen measured moves make hundreds of sums, and one of those usually lands.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice

import numpy as np

from onearm.tuning.search.options import Options
from onearm.tuning.search.plans import landings, long_step
from onearm.tuning.search.state import Point, Search
from onearm.tuning.targets import Floats

PROBES = 20
# A forecast is off by about this share of itself, and that of the usual effect on its strip.
OWN_DOUBT, STRIP_DOUBT = 0.3, 0.3


def measured_step(search: Search, options: Options, here: Point) -> Point:
    """The nearest point measured, which may be `here`."""
    aim, allowed = search.aim, options.allowed
    doubts = (_doubts(options) + aim.tolerances[0]) * aim.weights[0]
    misses = aim.miss(options.figures + options.effects[allowed])
    # Moving on forgets what was measured, so it is worth it only while the gap is wide.
    good_enough = here.miss / 2 if here.miss > 3 * doubts.min(initial=np.inf) else 0
    attempts = _probes(search, options, _likeliest(options, misses, doubts), good_enough)
    if good_enough and misses.min() > good_enough:
        attempts = chain(_long_steps(search, options, here), attempts)
        good_enough = 0.8 * here.miss
    best = here
    for found in attempts:
        if (best := min(best, found, key=lambda each: each.miss)).miss <= good_enough:
            break
    return best


def _doubts(options: Options) -> Floats:
    """How far each allowed move's effect on the return may be from its forecast."""
    sizes = np.abs(options.effects[options.allowed, 0])
    strips = np.array([move.knob for move in options.moves], int)[options.allowed]
    usual = np.bincount(strips, sizes) / np.maximum(np.bincount(strips), 1)
    doubts: Floats = OWN_DOUBT * sizes + STRIP_DOUBT * usual[strips]
    return doubts


def _likeliest(options: Options, misses: Floats, doubts: Floats) -> list[int]:
    """The allowed moves, by their chance of landing if errors were normal, and by their cost."""
    ranks = (misses / doubts) ** 2 / 2 + np.log(doubts) + options.costs[options.allowed] / 2
    return list(options.allowed[np.argsort(ranks.round(9), kind="stable")])


def _long_steps(search: Search, options: Options, here: Point) -> Iterator[Point]:
    """Several moves at once; then fewer, if those went too far."""
    plan = long_step(options, search.constraints, search.aim, search.reach)
    if found := search.take_long_step(options, plan, here):
        yield found
        gap, gone = search.aim.values[0] - here.figures[0], found.figures[0] - here.figures[0]
        if gone * gap > gap**2 > 0:
            yield from search.measured(options, [plan[: round(len(plan) * gap / gone)]])


def _probes(
    search: Search, options: Options, moves: list[int], good_enough: float
) -> Iterator[Point]:
    """Each move alone, and after each any sum of those measured that should be good enough."""
    aim, options = search.aim, replace(options, effects=options.effects.copy())
    known: list[int] = []
    for move in moves:
        for found in search.measured(options, [[move]]):
            yield found
            options.effects[move] = found.figures - options.figures
            known.append(move)
            plans = landings(options, aim, np.array(known))
            if len(known) < PROBES:
                plans = [plan for plan in plans if aim.miss(options.foreseen(plan)) <= good_enough]
            yield from islice(search.measured(options, plans), 1)
        if len(known) == PROBES:
            return
