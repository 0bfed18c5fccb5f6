"""All the runs of one feature at once, moved on until next to none of their weight is left."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property, partial
from itertools import count
from math import inf, prod
from typing import NamedTuple

import numpy as np

from onearm.chain import memory
from onearm.chain.held.patterns import TOO_MANY, Patterns
from onearm.chain.held.spin import Floats, HeldSpin
from onearm.chain.moves import Memory
from onearm.chain.totals import Totals, refuse
from onearm.errors import BeyondReach
from onearm.exact.amounts import amount_of
from onearm.exact.spins import Outcome
from onearm.game import Mode, limits
from onearm.game.features import Choices
from onearm.game.model import spins_of
from onearm.rules import Start, steps

NEGLIGIBLE = 1e-17  # of the runs that have started
PATIENCE = 60  # passes, in which runs that end must lose some of their weight
STEP_SECONDS = 6e-5


class Control(NamedTuple):
    """All of a run's state but its held cells."""

    left: int  # 0 where the feature renews
    played: int
    memory: Memory


class HeldRuns:
    """Adds what it plays to `totals`."""

    def __init__(self, patterns: Patterns, totals: Totals) -> None:
        if not patterns.suit_arrays:
            raise BeyondReach(TOO_MANY)
        self._patterns, self._totals = patterns, totals
        self._feature, self._mover = patterns.feature, patterns.mover
        self._waiting = defaultdict[Control, Floats](partial(np.zeros, patterns.combinations))
        self._awarded = defaultdict[Start, float](float)
        self._spins: dict[Choices, list[tuple[float, HeldSpin]]] = {}
        self._dropped = self._richest = 0.0

    @property
    def error(self) -> float:
        """The credits left out, if no dropped run would have passed the limit on length."""
        return self._dropped * self._richest * limits.MEAN_FREE_SPINS

    def play(self, starts: Mapping[Start, float]) -> dict[Start, float]:
        """So many runs, on average, of each start. Gives those that they award."""
        self._awarded.clear()
        for start, often in starts.items():
            self._start(start, often)
        totals, checked, feature = self._totals, inf, self._feature
        for passes in count(1):
            # Those with most left go first, so that runs which meet are moved on together.
            for left in range(max((each.left for each in self._waiting), default=0), -1, -1):
                for control in [each for each in self._waiting if each.left == left]:
                    self._spin(control, self._waiting.pop(control))
            if not self._waiting:
                break
            if totals.spins > limits.MEAN_FREE_SPINS * totals.runs:
                refuse(self._patterns.game, feature.name, totals.spins / totals.runs, " or more")
            if passes % PATIENCE == 0 and not feature.most_spins:
                weight = sum(each.sum() for each in self._waiting.values())
                if weight > (1 - 1e-6) * checked:
                    refuse(self._patterns.game, feature.name)
                checked = weight
        return dict(self._awarded)

    def _cases(self, stack: Choices) -> list[tuple[float, HeldSpin]]:
        if stack not in self._spins:
            mode = self._feature.stacks[stack]
            self._spins[stack] = [
                (float(chance), HeldSpin(self._patterns, mode, revealed))
                for chance, revealed in self._patterns.lander(mode).mysteries()
            ]
        return self._spins[stack]

    @cached_property
    def _renews(self) -> bool:
        """Whether a spin that awards no more leaves nothing held, as with wilds that walk off.

        Then each spin that is left begins with nothing held, and their number need not be followed.
        """
        is_alike = memory.renews(self._feature) and not self._feature.meters
        return is_alike and not any(
            after[1:].any()
            for stack in self._feature.stacks
            for _, spin in self._cases(stack)
            for outcome, after in spin.turn(np.ones(self._patterns.combinations))
            if not spins_of(
                self._mover.reckon(spin.mode, (), outcome)[0].awards, self._feature.name
            )
        )

    def _start(self, start: Start, often: float) -> None:
        self._totals.runs += often
        self._totals.awarded += often * start.spins
        for at, chance in self._mover.openings(start.held):
            control = Control(0 if self._renews else start.spins, 0, at._replace(held=()))
            self._waiting[control][self._patterns.index(at.held)] += often * chance
            self._waiting[control][0] += often * chance * (start.spins - 1) * self._renews

    def _spin(self, control: Control, weights: Floats) -> None:
        totals, at = self._totals, control.memory
        if (weight := float(weights.sum())) <= NEGLIGIBLE * totals.runs:
            self._dropped += weight * (1 + control.left / limits.MEAN_FREE_SPINS)
            return
        totals.spins += weight
        readings = zip(at.meters, self._feature.meters, strict=True)
        factor = prod(reading for reading, meter in readings if meter.multiplies)
        for stack, chance in self._mover.stacks(at):
            for share, spin in self._cases(stack):
                part, worth = (
                    weights * (float(chance) * share),
                    float(factor * spin.mode.multiplier),
                )
                totals.credits += worth * float(part @ spin.pays)
                self._richest = max(self._richest, worth * float(spin.pays.max()))
                for start, runs in spin.line_awards.items():
                    self._awarded[start] += float(part @ runs)
                for outcome, after in spin.turn(part):
                    if after.any():
                        self._step(control, spin.mode, outcome, after)

    def _step(self, control: Control, mode: Mode, outcome: Outcome, after: Floats) -> None:
        """All that follows from one outcome, but what its window pays."""
        feature, mover, totals, at = self._feature, self._mover, self._totals, control.memory
        self._patterns.budget.spend(STEP_SECONDS)
        step, ending = mover.reckon(mode, at.meters, outcome)
        step = steps.metered(feature, at.meters, step)
        weight, played = float(after.sum()), control.played + 1
        meters, again = mover.remembered(step.meters), spins_of(step.awards, feature.name)
        totals.retriggers += weight * bool(again)
        totals.note_rise(feature, at.meters, meters, weight)
        credits, awarded = step.credits, [step.awards]
        if self._renews:
            if again:
                self._waiting[control] += after
                self._waiting[control][0] += weight * (again - 1)
        elif left := steps.left_after(feature, step, control.left, played):
            onward = Control(left, played if mover.counts_spins else 0, at._replace(meters=meters))
            self._waiting[onward] += after
        else:
            credits += sum(each.credits for each in ending)
            awarded.append(tuple(award for each in ending for award in each.awards))
            for cells, each in enumerate(np.bincount(self._patterns.cells, after).tolist()):
                totals.held[cells] += each
        mean = float(amount_of(credits).moments[0])
        totals.credits += weight * mean
        self._richest = max(self._richest, mean)
        for awards in awarded:
            for run in steps.runs_started(self._patterns.game, awards, feature.name):
                self._awarded[Start(*run)] += weight
