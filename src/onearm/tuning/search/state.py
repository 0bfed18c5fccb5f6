"""What one search has to work with, and where it has been."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from math import inf
from random import Random
from typing import Self

import numpy as np

from onearm.tuning.constraints import Constraints
from onearm.tuning.forecast import OF_PAID_SPIN, Forecast
from onearm.tuning.forecast.learned import Learner, Shifts
from onearm.tuning.measuring import Measurer
from onearm.tuning.moves import Settings, apply
from onearm.tuning.search.options import Options, options_from
from onearm.tuning.targets import Aim, Floats

RAISE = 0.15  # of each amount, in a survey
MOST_FAMILIES = 60  # in one survey


@dataclass(frozen=True)
class Point:
    """Settings that have been measured."""

    settings: Settings
    figures: Floats
    miss: float

    @classmethod
    def at(cls, settings: Settings, figures: Floats, aim: Aim) -> Self:
        return cls(settings, figures, float(aim.miss(figures)))


@dataclass
class Search:
    aim: Aim
    measurer: Measurer
    forecast: Forecast
    learner: Learner | None  # of whatever that leaves out
    constraints: Constraints
    random: Random
    report: Callable[[float], None]  # of each miss
    candidates: float = inf  # that it may still measure, after a survey, if it has a learner
    reach: float = 0.4  # the share of an amount by which one long step may change it
    _seen: set[Settings] = field(default_factory=set)
    _misses: set[bytes] = field(default_factory=set)
    _shifts: tuple[Options, Shifts] | None = None

    @property
    def is_quick(self) -> bool:
        """Whether moves are well foreseen, and many can be measured."""
        return not self.learner and self.measurer.knobs.is_counted

    def options(self, here: Point) -> Options:
        """Their effects are the forecast's alone."""
        self._seen.add(here.settings)
        known = self.learner.moves if self.learner else ()
        options = options_from(
            here.settings, here.figures, self.constraints, self.forecast, self.random, known
        )
        if self.learner:
            for plan in _survey(options, self.learner, strips=not self._trusts_forecast(options)):
                moves = [options.moves[each] for each in plan]
                self._measure(options, plan, apply(here.settings, moves))
        return options

    def informed(self, options: Options) -> Options:
        """With what has been learned of their effects."""
        if not self.learner:
            return options
        changes, _ = self.learner.fit(options.settings).foresee(self.shifts(options))
        scale = self.scale(options.figures, options.figures)
        return replace(options, effects=options.effects + changes * scale)

    def shifts(self, options: Options) -> Shifts:
        assert self.learner
        if not self._shifts or self._shifts[0] is not options:
            foreseen = options.effects / self.scale(options.figures, options.figures)
            shifts = self.learner.shifts(options.settings, options.moves, options.shifts, foreseen)
            self._shifts = options, shifts
        return self._shifts[1]

    def scale(self, before: Floats, after: Floats) -> Floats:
        """What a change is a share of. Moves add to the return, but multiply the other figures."""
        scale: Floats = np.maximum((before + after) / 2, self.aim.values / 100)
        scale[0] = self.aim.values[0]
        return scale

    def should_land(self, options: Options, plan: list[int]) -> bool:
        """Whether the forecast has this plan meet every target."""
        return not self.aim.miss(options.foreseen(plan))

    def is_fresh(self, figures: Floats) -> bool:
        """Whether no settings have yet missed with just these figures."""
        return self._rounded(figures) not in self._misses

    def measured(self, options: Options, plans: Iterable[list[int]]) -> Iterator[Point]:
        """Where each plan leads, if that is somewhere new and within the rules."""
        for plan in plans:
            moves = [options.moves[each] for each in plan]
            settings = self.constraints.after(options.settings, moves)
            if settings is None or settings in self._seen:
                continue
            self._seen.add(settings)
            if self._is_rearrangement(settings):
                continue
            self.candidates -= bool(self.learner)
            if (figures := self._measure(options, plan, settings)) is not None:
                found = Point.at(settings, figures, self.aim)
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

    def _trusts_forecast(self, options: Options) -> bool:
        """Whether strips need no survey: the paid spin's plain symbols may do all that is asked."""
        if self.forecast.is_whole or self.forecast.is_shared:
            return self.forecast.is_whole
        is_plain = set(self.aim.names) <= {*OF_PAID_SPIN, "trigger_rate"}
        can_move = any(options.moves[each].knob in self.forecast.knobs for each in options.allowed)
        return is_plain and can_move and not self.constraints.leeway.features

    def _is_rearrangement(self, settings: Settings) -> bool:
        """Whether these amounts were tried before. The order of stops seldom alters a return."""
        if not (self.learner and self.measurer.knobs.is_counted) or len(self.aim.names) > 1:
            return False
        amounts = self.learner.amounts.count(settings).tobytes()
        is_known = amounts in self.learner.tried
        self.learner.tried.add(amounts)
        return is_known

    def _measure(self, options: Options, plan: list[int], settings: Settings) -> Floats | None:
        figures = self.measurer.measure(settings)
        if self.learner and figures is not None:
            scale, sample = self.scale(options.figures, figures), self.measurer.sample
            foreseen = (options.foreseen(plan) - options.figures) / scale
            residual = (figures - options.figures) / scale - foreseen
            noise = sample.noise / scale if sample else 0 * scale
            moves = [options.moves[each] for each in plan]
            self.learner.learn(options.settings, moves, foreseen, residual, noise)
        return figures

    def _rounded(self, figures: Floats) -> bytes:
        """Figures that meet their targets are all alike."""
        gaps = (figures - self.aim.values) / self.aim.tolerances
        return bytes(np.where(np.abs(gaps) > 1, gaps.round(3), 0))


def _survey(options: Options, learner: Learner, *, strips: bool) -> Iterator[list[int]]:
    """A first look at what matters: for each family of amounts, a plan that raises all of it.

    It takes those that may move and are not yet known; of tables alone, unless `strips`.
    """
    amounts, moves = learner.amounts, options.open
    is_free = abs(options.shifts[options.allowed]).sum(axis=0) > 0
    on_strip = np.array([knob < len(amounts.knobs.strips) for knob, _ in amounts.places])
    families = dict.fromkeys(amounts.family[is_free & (strips | ~on_strip)].tolist())
    unknown = [each for each in families if each not in learner.surveyed][:MOST_FAMILIES]
    if not unknown:
        return
    shifts = options.shifts[moves].toarray() / amounts.original
    sizes = np.abs(shifts).sum(axis=1)
    for family in unknown:
        learner.surveyed.add(family)
        plan = []
        for shift in shifts.T[amounts.family == family]:
            if shift.any():  # The move that does least else, and else one that lowers it.
                ranks = np.abs(shift - RAISE) + sizes - np.abs(shift) + 100 * (shift == 0)
                plan.append(int(moves[np.argmin(ranks + 10 * (shift < 0))]))
        if plan:
            yield plan
