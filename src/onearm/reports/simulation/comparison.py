"""A simulation's figures beside the PAR sheet's, and whether they agree."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from math import log, sqrt
from typing import Self

from onearm.figures import Estimate, Figure, heading
from onearm.game import Number
from onearm.sheet import ParSheet
from onearm.simulation import Simulation

# Dozens of figures are compared, and one in twenty falls outside its 95% interval by chance.
STRICT = 0.99999
FEWEST_ROUNDS, FEWEST_RUNS = 1000, 100  # on which to judge a figure
BY_FEATURES = ("cap", "removed"), ("cap", "free_spins")  # A rare feature can sway these.

Key = tuple[str | Number, ...]


@dataclass(frozen=True)
class Comparison:
    sheet: ParSheet | None
    sampled: Mapping[Key, Estimate]
    solved: Mapping[Key, Figure]  # those that the sheet has too
    differing: tuple[Key, ...]  # by more than chance allows
    agrees: bool | None  # None with no sheet, or too small a sample

    @classmethod
    def of(cls, result: Simulation, sheet: ParSheet | None) -> Self:
        sampled = _sampled(result)
        if sheet is None:
            return cls(None, sampled, {}, (), None)
        solved = {key: figure for key, figure in _solved(sheet) if key in sampled}
        if result.rounds < FEWEST_ROUNDS:
            return cls(sheet, sampled, solved, (), None)
        wide = _sampled(replace(result, confidence=STRICT))
        slack = 1e-9 + (sheet.error_bound or 0)
        slack += sheet.round_histogram.error_bound if sheet.round_histogram else 0
        if largest := sheet.largest_spin:  # A rare vast win adds to the spread before it comes.
            sd, unseen = (
                wide["sd",],
                -log(1 - STRICT) * (largest[0] / result.bet.price) ** 2 / result.rounds,
            )
            wide["sd",] = Estimate(sd, sd.low, sqrt(sd.high**2 + unseen))
        for name in result.game.features:
            if result.runs(name) < FEWEST_RUNS:
                rare = ("features", name), ("cascades", name), ("split", heading(name))
                wide = {k: each for k, each in wide.items() if k[:2] not in (*rare, *BY_FEATURES)}
        differing = tuple(
            key
            for key, figure in solved.items()
            if key in wide and not wide[key].low - slack <= figure <= wide[key].high + slack
        )
        return cls(sheet, sampled, solved, differing, not differing)


def _shared(figures: Simulation | ParSheet) -> Iterator[tuple[Key, Figure | None]]:
    for name in "rtp", "sd", "hit_rate", "trigger_rate":
        yield (name,), getattr(figures, name)
    for feature, part in figures.split.items():
        yield ("split", feature), part
    if figures.cap:
        yield from ((("cap", key), figure) for key, figure in vars(figures.cap).items())
    for name, own in figures.features.items():
        means = {key: each for key, each in vars(own).items() if not isinstance(each, Mapping)}
        yield from ((("features", name, key), figure) for key, figure in means.items())
        yield from ((("features", name, "reached", *key), p) for key, p in own.reached.items())
        yield from ((("features", name, "held", cells), p) for cells, p in own.held.items())
    for step in figures.cascades:
        yield ("cascades", step.feature, step.window, "chance"), step.chance
        yield ("cascades", step.feature, step.window, "rtp"), step.rtp


def _sampled(result: Simulation) -> dict[Key, Estimate]:
    figures = {key: figure for key, figure in _shared(result) if isinstance(figure, Estimate)}
    figures["above_stake_rate",] = result.above_stake_rate
    return figures | {("histogram", index): each for index, each in enumerate(result.histogram)}


def _solved(sheet: ParSheet) -> Iterator[tuple[Key, Figure]]:
    yield from ((key, figure) for key, figure in _shared(sheet) if figure is not None)
    if (wins := sheet.round_histogram) and wins.method != "simulated":
        yield ("above_stake_rate",), wins.above_stake
        yield from ((("histogram", index), each) for index, each in enumerate(wins.chances))
