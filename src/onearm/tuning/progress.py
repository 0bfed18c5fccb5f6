"""Progress, stage by stage. Nobody knows how many will follow, so each moves the bar less."""

from collections.abc import Callable
from math import log

from onearm.progress import Progress, part_of
from onearm.tuning.targets import Aim

SOLVED_HALFWAY, SAMPLED_HALFWAY = 0.4, 4.0  # the stages that fill half the bar


class ProgressMeter:
    def __init__(self, progress: Progress | None, parts: int = 1) -> None:
        self._progress, self._parts, self._part, self._done = progress, parts, 0, 0.0
        self._stages, self.halfway = 0, SOLVED_HALFWAY

    def next_part(self) -> None:
        self._part, self._done, self._stages = self._part + 1, 0.0, 0

    def tick(self, _: float = 0) -> None:
        """A sign of life, from work that is in no stage."""
        if self._progress:
            self._progress((self._part + self._done) / self._parts)

    def stage(self) -> Progress:
        """For one search, or one check of a sampled game."""
        self._stages += 1
        return part_of(self._reach, self._done, self._stages / (self._stages + self.halfway))

    def _reach(self, done: float) -> None:
        self._done = max(self._done, done)
        self.tick()

    def reporter(self, first_miss: float, aim: Aim) -> Callable[[float], None]:
        """To call with each miss that a search measures. It goes by their orders of magnitude."""
        advance, grain = self.stage(), float(aim.tolerances[0] * aim.weights[0])
        return lambda miss: advance(1 - log(1 + miss / grain) / log(2 + first_miss / grain))
