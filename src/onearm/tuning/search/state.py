"""What one search has to work with, and where it has been."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from random import Random
from typing import Self

import numpy as np

from onearm.tuning.character import Character
from onearm.tuning.forecast import Forecast
from onearm.tuning.measuring import Measurer
from onearm.tuning.moves import Strips
from onearm.tuning.search.options import Options, options_from
from onearm.tuning.targets import Aim, Floats


@dataclass(frozen=True)
class Point:
    """Strips that have been measured."""

    strips: Strips
    figures: Floats
    miss: float

    @classmethod
    def at(cls, strips: Strips, figures: Floats, aim: Aim) -> Self:
        return cls(strips, figures, float(aim.miss(figures)))


@dataclass
class Search:
    aim: Aim
    measurer: Measurer
    forecast: Forecast
    character: Character
    random: Random
    report: Callable[[float], None]  # of each miss
    reach: float = 0.4  # the share of a count by which one long step may change it
    _seen: set[Strips] = field(default_factory=set)
    _misses: set[bytes] = field(default_factory=set)

    @property
    def is_quick(self) -> bool:
        return self.measurer.is_quick

    def options(self, here: Point) -> Options:
        self._seen.add(here.strips)
        return options_from(here.strips, here.figures, self.character, self.forecast, self.random)

    def should_land(self, options: Options, plan: list[int]) -> bool:
        """Whether the forecast has this plan meet every target."""
        return not self.aim.miss(options.foreseen(plan))

    def is_fresh(self, figures: Floats) -> bool:
        """Whether no strips have yet missed with just these figures."""
        return self._rounded(figures) not in self._misses

    def measured(self, options: Options, plans: Iterable[list[int]]) -> Iterator[Point]:
        """Where each plan leads, if that is somewhere new and within the rules."""
        for plan in plans:
            strips = self.character.after(options.strips, [options.moves[each] for each in plan])
            if strips is None or strips in self._seen:
                continue
            self._seen.add(strips)
            if (figures := self.measurer.measure(strips)) is not None:
                found = Point.at(strips, figures, self.aim)
                if found.miss:
                    self._misses.add(self._rounded(figures))
                self.report(found.miss)
                yield found

    def take_long_step(self, options: Options, plan: list[int], here: Point) -> Point | None:
        """Where a long step leads. If that is no nearer, the next long step is shorter."""
        found = next(self.measured(options, [plan]), None)
        if found is None or found.miss >= here.miss:
            self.reach /= 2
        return found

    def _rounded(self, figures: Floats) -> bytes:
        """Figures that meet their targets are all alike."""
        gaps = (figures - self.aim.values) / self.aim.tolerances
        return bytes(np.where(np.abs(gaps) > 1, gaps.round(3), 0))
