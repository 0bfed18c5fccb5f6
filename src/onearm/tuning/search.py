"""The search: stride toward the targets, land on them, then undo what turned out not to be needed.

Moves are chosen by forecast, but every set of strips that the search stands on has been measured.
It counts steps and never seconds, so a seed gives the same reels on any day.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from random import Random

import numpy as np

from onearm.tuning.character import Character
from onearm.tuning.forecast import Forecast
from onearm.tuning.gauge import Gauge
from onearm.tuning.landing import landings
from onearm.tuning.moves import Strips
from onearm.tuning.stride import shares, stride
from onearm.tuning.survey import Survey, survey
from onearm.tuning.targets import Aim, Floats

MOST_STEPS = 60
NEAR = 0.01  # A miss this small is a matter of finding the right few moves.
PATIENCE = 12  # steps in a row that come no nearer, when near
TRIES = 8  # landings measured in one step, where measuring is quick
REACH = 0.4  # the share of a count by which one stride may change it, at first
TIDYINGS = 6
PROBES = 12  # single moves measured in one step, where effects are only roughly foreseen


@dataclass(frozen=True)
class Point:
    strips: Strips
    figures: Floats
    miss: float


class Search:
    """One search, within one character."""

    def __init__(
        self,
        aim: Aim,
        gauge: Gauge,
        forecast: Forecast,
        character: Character,
        seed: int,
        report: Callable[[float], None],
    ) -> None:
        self._aim, self._gauge, self._forecast, self._character = aim, gauge, forecast, character
        self._random, self._report = Random(seed), report
        self._seen = {character.original}
        self._reach = REACH
        self._gain = 1.0  # how much larger the return's changes have proved than was foreseen

    def run(self, start: Point, *, last_chance: bool) -> Point:
        """The nearest point found. Unless it is the `last_chance`, a bad prospect ends it early."""
        here = best = start
        waited = 0
        for _ in range(MOST_STEPS):
            is_near = best.miss < NEAR
            if not best.miss or waited >= (PATIENCE if is_near else 4 if last_chance else 2):
                break
            view = self.survey(here)
            if not (last_chance or is_near) and self._prospect(view) > here.miss / 2:
                break
            if (found := self._step(view, here)) is None:
                waited += 3
                continue
            waited = 0 if found.miss < (0.97 if last_chance else 0.8) * best.miss else waited + 1
            # Walking on from a worse point gets round a coarse grid, but only if it is quick.
            here = found if self._gauge.is_quick or found.miss < here.miss else here
            best = min(best, here, key=lambda each: each.miss)
        return self._tidy(best) if self._gauge.is_quick and best.miss == 0 else best

    def survey(self, here: Point) -> Survey:
        view = survey(here.strips, here.figures, self._character, self._forecast, self._random)
        view.effects[:, 0] *= self._gain
        return view

    def _prospect(self, view: Survey) -> float:
        """The miss that would be left if effects added up however far they went."""
        taken = shares(view, self._character, self._aim, reach=10)
        return float(self._aim.miss(view.figures + taken @ view.effects[view.open]))

    def _step(self, view: Survey, here: Point) -> Point | None:
        aim, quick = self._aim, self._gauge.is_quick
        if not quick:  # Small moves are the better foreseen.
            view = replace(view, costs=view.costs + 300 * np.abs(view.effects[:, 0]))
        plans = landings(view, aim, view.allowed)
        if not plans or aim.miss(view.foreseen(plans[0])) > 0:
            plan = stride(
                view, self._character, aim, shares(view, self._character, aim, self._reach)
            )
            if len(plan) > 3 and (found := next(self._measured(view, [plan]), None)):
                self._reach *= 1 if found.miss < here.miss else 0.5
                return found
        tried = []
        for found in islice(self._measured(view, plans), TRIES if quick else 1):
            if found.miss == 0:
                return found
            tried.append(found)
        if not quick and all(found.miss > here.miss / 2 for found in tried):
            tried += self._probe(view, here)
        return min(tried, key=lambda each: each.miss, default=None)

    def _probe(self, view: Survey, here: Point) -> Iterator[Point]:
        """Measure likely moves one by one, until some of them are known to add up to a landing."""
        aim, allowed = self._aim, view.allowed
        misses = aim.miss(view.figures + view.effects[allowed])
        promising = allowed[np.argsort(misses / here.miss + view.costs[allowed] / 4, kind="stable")]
        known: list[int] = []
        for move in promising[:PROBES].tolist():
            for found in self._measured(view, [[move]]):
                view.effects[move] = found.figures - view.figures
                known.append(move)
                plans = landings(view, aim, np.array(known))
                sure = [plan for plan in plans if not aim.miss(view.foreseen(plan))]
                if found.miss:
                    yield found
                    found = next(self._measured(view, sure), found)
                yield found
                if found.miss < here.miss / 5:
                    return

    def _tidy(self, best: Point) -> Point:
        """Look for strips that land too, and cost less."""
        for _ in range(TIDYINGS if best.strips != self._character.original else 0):
            view = self.survey(best)
            plans = [
                plan
                for plan in landings(view, self._aim, view.allowed)
                if view.costs[plan].sum() < -0.3 and not self._aim.miss(view.foreseen(plan))
            ]
            landed = (each for each in islice(self._measured(view, plans), TRIES) if not each.miss)
            if (found := next(landed, None)) is None:
                break
            best = found
        return best

    def _measured(self, view: Survey, plans: Iterable[list[int]]) -> Iterator[Point]:
        """Where each plan leads, if that is somewhere new and within the rules."""
        for plan in plans:
            strips = self._character.after(view.strips, [view.moves[each] for each in plan])
            if strips is None or strips in self._seen:
                continue
            self._seen.add(strips)
            if (figures := self._gauge.measure(strips)) is not None:
                self._learn(view.foreseen(plan)[0] - view.figures[0], figures[0] - view.figures[0])
                self._report(miss := float(self._aim.miss(figures)))
                yield Point(strips, figures, miss)

    def _learn(self, foreseen: float, found: float) -> None:
        if not self._gauge.is_quick and abs(foreseen) > max(0.01, 5 * self._aim.tolerances[0]):
            self._gain *= float(np.clip(found / foreseen, 0.5, 2))
