"""The figures of a sample whose rounds count for different weights."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from copy import copy
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from math import ceil, sqrt
from operator import attrgetter
from typing import ClassVar, Self, cast

from onearm.figures import CascadeStep, Estimate
from onearm.game import Bet, Game, Number, Spins
from onearm.histogram import LABELS
from onearm.simulation import estimates
from onearm.simulation.importance.mixture import HEAVIEST, LIGHTEST
from onearm.simulation.notes import Key, Of
from onearm.simulation.result import Simulation
from onearm.simulation.simulator import Simulator
from onearm.simulation.sums import Sums
from onearm.simulation.tally import Tally

OF_RUNS = {Of.AWARDED, Of.LENGTH, Of.RETRIGGERS, Of.OTHER_STEPS, Of.WIN}
OF_RUNS |= {Of.BIN, Of.REACHED, Of.HELD}

Classes = Mapping[Fraction, Tally]  # the rounds of each weight


def marked(tally: Tally, weight: int) -> Tally:
    """With `by_weight`'s weight before each key, so that tallies of any weights can be added."""
    return Tally(0, {(weight, *key): sums for key, sums in tally.sums.items()})


@dataclass(frozen=True, repr=False)
class WeightedSimulation(Simulation):
    """Its tally is that of a plain sample with the same means, and the same errors in them."""

    sampling: ClassVar[str] = "importance"

    classes: Classes = field(default_factory=dict)

    @classmethod
    def of(cls, game: Game, bet: Bet, seed: int, tally: Tally, simulator: Simulator) -> Self:
        """From `marked` tallies, and the number of rounds that were drawn."""
        sums: dict[Fraction, dict[Key, Sums]] = defaultdict(dict)
        for (weight, *key), each in tally.sums.items():
            sums[Fraction(weight, LIGHTEST)][tuple(key)] = each
        classes = {
            weight: Tally(sum(it.count for key, it in own.items() if key[0] is Of.ROUND_BIN), own)
            for weight, own in sums.items()
        }
        keys = dict.fromkeys(key for own in sums.values() for key in own)
        plain = Tally(tally.rounds, {key: _as_if_plain(classes, key) for key in keys})
        return cls(
            game, bet, seed, plain, _with_weighted_prizes(simulator, classes), classes=classes
        )

    @cached_property
    def sd(self) -> Estimate:
        centre, machine = Fraction(self.tally(Of.WINS).total, self.rounds), self.machine
        squares = _weighted(
            (weight, estimates.distances(each(Of.WINS), each.rounds, centre))
            for weight, each in self.classes.items()
        )
        # As in a plain sample, allow for a new record.
        top = max(weight * self._record(each) ** 2 for weight, each in self.classes.items())
        variance = estimates.mean(squares, self.rounds, top, self.confidence, machine.stake**2)
        return Estimate(sqrt(variance), sqrt(variance.low), sqrt(variance.high))

    def _record(self, tally: Tally) -> Number:
        most = 3 * tally(Of.WINS).most
        return min(most, self.machine.cap or most)

    @cached_property
    def histogram(self) -> tuple[Estimate, ...]:
        """The rounds that win nothing are too few to count, and are what the others leave."""
        bins = [self.tally(Of.ROUND_BIN, at) for at in range(1, len(LABELS))]
        return self._rate(sum(bins, Sums())).taken_from(1), *map(self._rate, bins)

    def _chain(self, feature: Spins) -> list[CascadeStep[Estimate]]:
        def chance(window: int) -> Estimate:
            counts = ((w, it(Of.WINDOW, "", window - 1).count) for w, it in self.classes.items())
            return self._rate(_weighted((weight, Sums.of_ones(n)) for weight, n in counts))

        steps = super()._chain(feature)
        return [it if it.feature else replace(it, chance=chance(it.window)) for it in steps]

    def _rate(self, rounds: Sums) -> Estimate:
        return _chance(rounds, self.rounds, HEAVIEST, self.confidence)

    def _of_runs(self, of: Of, feature: str, *key: str | Number) -> Estimate:
        return _chance(self.tally(of, feature, *key), self.runs(feature), 1, self.confidence)


def _chance(events: Sums, trials: int, heaviest: int, confidence: float) -> Estimate:
    """One more event is allowed for: as heavy as the heaviest, or as any round if none came."""
    found = estimates.mean(events, trials, events.most or heaviest, confidence)
    return Estimate(*(min(each, 1) for each in (found, found.low, found.high)))


def _weighted(parts: Iterable[tuple[Fraction, Sums]]) -> Sums:
    """Of each amount times its round's weight. The count is then a fraction too."""
    scaled = (
        Sums(
            cast(int, weight * it.count),
            weight * it.most,
            weight * it.total,
            weight**2 * it.squares,
        )
        for weight, it in parts
    )
    return sum(scaled, Sums())


def _as_if_plain(classes: Classes, key: Key) -> Sums:
    """A mean over rounds needs only the weights. One over a feature's runs or spins is a ratio."""
    sums = _weighted((weight, each(*key)) for weight, each in classes.items())
    if key[0] not in OF_RUNS and not (key[0] is Of.WINDOW and key[1]):
        return sums
    lengths = {weight: each(Of.LENGTH, key[1]) for weight, each in classes.items()}
    whole, trials = (
        _weighted(lengths.items()),
        attrgetter("count" if key[0] in OF_RUNS else "total"),
    )
    mean = Fraction(sums.total, trials(whole))
    scatter = sums.squares - sum(  # of the amounts about that mean
        weight**2 * mean * (2 * classes[weight](*key).total - mean * trials(each))
        for weight, each in lengths.items()
    )
    # The runs become a whole number, in which the heaviest of them counts for about one.
    runs = ceil(whole.count / max(weight for weight, each in lengths.items() if each.count))
    sums = _weighted([(scale := Fraction(runs, whole.count), sums)])
    squares = sums.total * mean + scale**2 * scatter
    most = max(sums.most, squares / (sums.total or 1))
    return Sums(runs if key[0] is Of.LENGTH else sums.count, most, sums.total, squares)


def _with_weighted_prizes(simulator: Simulator, classes: Classes) -> Simulator:
    """An interval leaves room for a top prize. That weighs as its heading's largest win did."""

    def weight(heading: str) -> Number:
        most, weight = max((each(Of.SPLIT, heading).most, w) for w, each in classes.items())
        return weight if most else HEAVIEST

    machine, tops = copy(simulator), simulator.prizes.items()
    machine.prizes = {name: top * weight(name) for name, top in tops}
    capped = (min(top, simulator.cap or top) * weight(name) for name, top in tops)
    machine.top_win = max(capped, default=0)
    return machine
