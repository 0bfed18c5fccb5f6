"""What a tuning aims at, and how far a game is from it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import isfinite
from typing import Any

import numpy as np
from numpy.typing import NDArray

from onearm.errors import OnearmError
from onearm.figures import Estimate, Figure, Interval
from onearm.game import FREE, Bet, Game
from onearm.sheet import ParSheet
from onearm.sheet.headline import figure_words, is_odds, main_figures
from onearm.text import fold, quoted, suggest

Floats = NDArray[np.float64]
Name = str  # of one of a sheet's `main_figures`, or `free_share`

RTP_TOLERANCE = 0.00005
# Each tolerance is a fixed amount, plus a share of the target.
_TOLERANCES = {
    "rtp": (RTP_TOLERANCE, 0.0),
    "hit_rate": (0.0025, 0.0),
    "trigger_rate": (0.0, 0.05),
    "rate": (0.0, 0.05),
    "free_share": (0.01, 0.0),
    "share": (0.01, 0.0),
    "sd": (0.0, 0.02),
    "max_win_rate": (0.0, 0.1),
}
# A figure that is no target has drifted if it changes by more than this share of itself.
# Where not all can be kept, the last is given up first.
STEADY: dict[Name, float] = {"trigger_rate": 0.05, "hit_rate": 0.05, "sd": 0.1}
_MOST = {"rtp": (10, "1000%"), "sd": (10**6, "a million")}
_RTP_FIRST = 3  # Where not every target can be met, a miss on the return counts this many times.


@dataclass(frozen=True)
class Target:
    name: Name
    value: float
    tolerance: float

    def is_met(self, sheet: ParSheet) -> bool:
        """A sampled figure meets it only if its whole interval lies within the tolerance."""
        if (found := figure(sheet, self.name)) is None:
            return False
        return all(map(self.holds, interval(sheet, self.name) or (found,)))

    def holds(self, value: Figure) -> bool:
        slack = self.tolerance * (1 + 1e-9)  # An exact figure may lie on the very edge.
        return abs(value - self.value) <= slack


def figure(sheet: ParSheet, name: Name) -> Figure | None:
    """None if it is not known. A feature that never comes has a rate and a share of 0."""
    name = f"share.{FREE}" if name == "free_share" else name
    return main_figures(sheet).get(name, Fraction(0) if "." in name else None)


def interval(sheet: ParSheet, name: Name) -> Interval | None:
    """None unless the figure is sampled. A sampled sheet may still know its return exactly."""
    return found.interval if isinstance(found := figure(sheet, name), Estimate) else None


def make_targets(
    game: Game, bet: Bet, wanted: Mapping[Name, Any], tolerances: Mapping[Name, Figure]
) -> tuple[Target, ...]:
    """In the order of `wanted`, whose first is the return."""
    asked = {fold(name): name for name, value in wanted.items() if value is not None}
    given = {fold(name): each for name, each in tolerances.items()}
    if unknown := next((name for name in given if name not in asked), None):
        cause = f"{quoted(unknown)} has a tolerance, but is no target"
        raise OnearmError(cause, suggest(unknown, asked.values()))
    targets = []
    for folded, name in ({"rtp": "rtp"} | asked).items():
        check_target(name, value := wanted[name])
        fixed, share = _TOLERANCES[name.partition(".")[0]]
        tolerance = given.get(folded, fixed + share * float(value))
        if not 0 <= tolerance < (_MOST["sd"][0] if name == "sd" else 1):
            raise OnearmError("the tolerance is out of range", "Give a small one, such as 0.005%.")
        targets.append(Target(_known(game, bet, name), float(value), max(float(tolerance), 1e-12)))
    return tuple(targets)


def steady_targets(before: ParSheet, targets: Sequence[Target]) -> list[Target]:
    """The figures that were not asked for, each with the target of staying much as it was."""
    asked = {target.name: target.value for target in targets}
    if any(name.startswith("rate.") for name in asked):
        asked["trigger_rate"] = 0
    steady = []
    for name, share in STEADY.items():
        if name not in asked and (was := float(figure(before, name) or 0)):
            # Wins that are a tenth larger spread a tenth wider, and the game feels the same.
            follows = was * (asked["rtp"] / before.rtp - 1) / 2 if name == "sd" else 0
            steady.append(Target(name, was + follows, share * was + abs(follows)))
    return steady


def check_target(name: Name, value: Any) -> None:
    most, words = _MOST.get(name, (1, "100%"))
    if isinstance(value, str):
        cause = f"the {figure_words(name)} cannot be the text {quoted(value)}"
        raise OnearmError(cause, "Give a number, such as 0.96 for 96%.")
    if not (isfinite(value) and 0 < value <= most):
        shown = f"{float(value):g}" if name == "sd" else f"{float(value) * 100:g}%"
        cause = f"the {figure_words(name)} cannot be {shown}"
        raise OnearmError(cause, f"Ask for over 0 and at most {words}.")


def is_about_features(name: Name) -> bool:
    return name != "max_win_rate" and (is_odds(name) or "share" in name)


def _known(game: Game, bet: Bet, name: Name) -> Name:
    """The name, with its feature as the game spells it, if the game has such a figure."""
    features = [each.name for each in game.features_at(bet)]
    kind, dot, feature = name.partition(".")
    if spelt := next((each for each in features if fold(each) == fold(feature)), None):
        return f"{kind}.{spelt}"
    if dot and features:
        lack, fix = f"feature {quoted(feature)}", suggest(feature, features)
    elif (is_about_features(name) and not features) or (
        name == "free_share" and FREE not in features
    ):
        lack, fix = "free spins", "Leave that target out, or give a scatter free_spins."
    elif name == "max_win_rate" and not game.max_win:
        lack, fix = "max_win", "Leave that target out, or give the game one."
    else:
        return name
    cause = f"the {figure_words(name)} cannot be tuned, for this game has no {lack}"
    raise OnearmError(cause, fix, game.source.name)


class Aim:
    """Some targets as arrays. The last axis of `figures` runs over them."""

    def __init__(self, targets: Sequence[Target]) -> None:
        self.targets = targets
        self.names = [each.name for each in targets]
        self.values = np.array([each.value for each in targets])
        self.tolerances = np.array([each.tolerance for each in targets])
        self.weights = np.where(np.array(self.names) == "rtp", _RTP_FIRST, 1) / self.values

    def miss(self, figures: Floats) -> Floats:
        """The relative distances outside the tolerances, added up: 0 on target."""
        outside = np.abs(figures - self.values) - self.tolerances * (1 + 1e-9)
        total: Floats = np.maximum(outside, 0) @ self.weights
        return total
