"""One search after another, each with more freedom or fresh luck, until one meets the targets."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

from onearm.sheet import ParSheet
from onearm.tuning.character import Character
from onearm.tuning.character.rules import LEEWAYS, Leeway, Terms
from onearm.tuning.forecast import Forecast
from onearm.tuning.measuring import Measurer
from onearm.tuning.moves import strips_of
from onearm.tuning.progress import ProgressMeter
from onearm.tuning.search import NEAR, find
from onearm.tuning.search.state import Point, Search
from onearm.tuning.targets import Aim, Target

# Near the limit of what the rules allow, a search's first moves decide whether it lands.
FRESH_STARTS, WORTH_A_FRESH_START = 4, 0.05


@dataclass(frozen=True)
class Attempts:
    before: ParSheet
    terms: Terms
    seed: int
    meter: ProgressMeter

    def measurer(self, targets: Sequence[Target]) -> Measurer:
        return Measurer(self.before, targets, self.meter, self.seed)

    def nearest(self, measurer: Measurer) -> tuple[Point, Search]:
        """The best that the rules allow, and the search that ran last."""
        best, search = self.within(measurer, LEEWAYS)
        for start in range(1, FRESH_STARTS + 1 if measurer.is_quick else 0):
            if 0 < best.miss < WORTH_A_FRESH_START:
                again = replace(self, seed=self.seed + 1000 * start)
                best = min(best, again.within(measurer, LEEWAYS[-1:])[0], key=lambda p: p.miss)
        if best.miss and len(measurer.targets) > 1:
            best = self._land_the_return(best, search)
        return best, search

    def within(self, measurer: Measurer, leeways: Sequence[Leeway]) -> tuple[Point, Search]:
        """Try each leeway in turn, each from the original reels unless measuring is slow."""
        game, aim = self.before.game, measurer.aim
        forecast = Forecast(game, self.before.bet, aim.names, self.seed)
        best = start = Point.at(strips_of(game), measurer.first, aim)
        report, random = self.meter.reporter(start.miss, aim), Random(self.seed)
        for leeway in leeways:
            character = Character(game, self.terms, leeway)
            search = Search(aim, measurer, forecast, character, random, report)
            carry_on = not measurer.is_quick and best.miss < NEAR
            found = find(search, best if carry_on else start, last_chance=leeway is leeways[-1])
            if not (best := min(best, found, key=lambda p: p.miss)).miss:
                break
        return best, search

    def _land_the_return(self, best: Point, last: Search) -> Point:
        """Settle for what the other figures have come to."""
        rtp, *others = last.aim.targets
        pairs = zip(others, best.figures[1:], strict=True)
        aim = Aim([rtp, *(replace(each, value=got or each.value) for each, got in pairs)])
        tick = self.meter.tick
        search = Search(aim, last.measurer, last.forecast, last.character, last.random, tick)
        found = find(search, Point.at(best.strips, best.figures, aim), last_chance=True)
        return best if found.miss else Point.at(found.strips, found.figures, last.aim)
