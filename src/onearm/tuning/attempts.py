"""One search after another, each with more freedom or fresh luck, until one meets the targets."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import inf
from random import Random

from onearm.sheet.headline import is_odds
from onearm.tuning.constraints import Constraints
from onearm.tuning.constraints.counts import Amounts
from onearm.tuning.constraints.rules import LEEWAYS, Leeway, Terms
from onearm.tuning.forecast import Forecast, covers_round
from onearm.tuning.forecast.learned import Learner
from onearm.tuning.measuring import Measurer
from onearm.tuning.search import NEAR, find
from onearm.tuning.search.state import Point, Search
from onearm.tuning.targets import Aim, Target

# Near the limit of what the rules allow, a search's first moves decide whether it lands.
FRESH_STARTS, WORTH_A_FRESH_START = 4, 0.05
MOST_LESSONS = 300
ROUGHLY = 0.25  # the share by which other figures may miss, while odds are being met


@dataclass(frozen=True)
class Attempts:
    measurer: Measurer
    terms: Terms
    seed: int
    learner: Learner | None  # None where every move has a forecast

    @classmethod
    def of(cls, measurer: Measurer, terms: Terms, seed: int) -> "Attempts":
        knobs = measurer.knobs
        is_foreseen = covers_round(knobs, measurer.names) and not (knobs.tables or measurer.sample)
        return cls(measurer, terms, seed, None if is_foreseen else Learner(Amounts(knobs)))

    def nearest(self, aim: Aim, start: Point) -> tuple[Point, Search]:
        """The best that the rules allow, and the search that ran last."""
        leeways = LEEWAYS if self.measurer.knobs.strips else LEEWAYS[-1:]
        best, search = self.within(aim, start, leeways)
        for number in range(1, FRESH_STARTS + 1):
            if 0 < best.miss < WORTH_A_FRESH_START and self._can_afford_more():
                again = replace(self, seed=self.seed + 1000 * number)
                best = min(best, again.within(aim, start, LEEWAYS[-1:])[0], key=lambda p: p.miss)
        if best.miss and len(aim.targets) > 1:
            best = self._land_the_return(best, search)
        return best, search

    def within(
        self, aim: Aim, start: Point, leeways: Sequence[Leeway], candidates: float = inf
    ) -> tuple[Point, Search]:
        """Try each leeway in turn, each from the start unless measuring is slow.

        Where effects are learned, each gives up after about so many `candidates`.
        """
        measurer, knobs = self.measurer, self.measurer.knobs
        forecast = Forecast(knobs, measurer.bet, aim.names, self.seed)
        report, random = measurer.meter.reporter(start.miss, aim), Random(self.seed)
        best = start
        for planned in leeways:
            leeway, is_last = planned, planned is leeways[-1]
            if self.learner and leeway.features and best.miss < NEAR and not is_last:
                # More wilds or scatters are large steps, and no cure for a near miss.
                leeway = Leeway(shape=True)
            constraints = Constraints(knobs, self.terms, leeway)
            search = Search(
                aim, measurer, forecast, self.learner, constraints, random, report, candidates
            )
            origin = best if not search.is_quick and best.miss < NEAR else start
            if not (is_last or constraints.limits.hold(origin.settings)):
                continue
            if not _odds_are_met(aim, origin):
                origin = self._odds_first(search, origin, last_chance=is_last)
            if is_last or _odds_are_met(aim, origin):
                best = min(best, find(search, origin, last_chance=is_last), key=lambda p: p.miss)
            if not best.miss:
                break
        return best, search

    def _odds_first(self, search: Search, start: Point, *, last_chance: bool) -> Point:
        """Odds move in the coarsest steps, so they are met before the figures that move in fine."""
        rough = [
            each if is_odds(each.name) else replace(each, tolerance=ROUGHLY * each.value)
            for each in search.aim.targets
        ]
        return self._find_instead(rough, search, start, last_chance=last_chance)

    def _find_instead(
        self, targets: Sequence[Target], search: Search, start: Point, *, last_chance: bool
    ) -> Point:
        """Search for these targets, and judge what is found by the search's own."""
        aim = Aim(targets)
        tools = search.measurer, search.forecast, search.learner, search.constraints, search.random
        other = Search(aim, *tools, self.measurer.meter.tick, search.candidates)
        found = find(other, Point.at(start.settings, start.figures, aim), last_chance=last_chance)
        return Point.at(found.settings, found.figures, search.aim)

    def _can_afford_more(self) -> bool:
        is_cheap = self.measurer.knobs.is_counted and not self.measurer.sample
        return is_cheap and (not self.learner or len(self.learner.lessons) < MOST_LESSONS)

    def _land_the_return(self, best: Point, last: Search) -> Point:
        """Settle for what the other figures have come to."""
        rtp, *others = last.aim.targets
        gaps = abs(best.figures - last.aim.values)[1:]
        settled = (
            replace(each, tolerance=each.tolerance + gap * (gap > each.tolerance))
            for each, gap in zip(others, gaps, strict=True)
        )
        found = self._find_instead([rtp, *settled], last, best, last_chance=True)
        return found if rtp.holds(found.figures[0]) else best


def _odds_are_met(aim: Aim, point: Point) -> bool:
    pairs = zip(aim.targets, point.figures, strict=True)
    return all(target.holds(now) for target, now in pairs if is_odds(target.name))
