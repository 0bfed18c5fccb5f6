"""What a tuning aims at, and how far a game is from it."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import isfinite
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from onearm.errors import OnearmError
from onearm.figures import Figure, Interval
from onearm.game import Game
from onearm.sheet import ParSheet
from onearm.simulation import Simulation

Floats = NDArray[np.float64]
Name = Literal["rtp", "hit_rate", "trigger_rate", "free_share", "sd"]

WORDS: dict[Name, str] = {
    "rtp": "return",
    "hit_rate": "hit rate",
    "trigger_rate": "free spin rate",
    "free_share": "free spins' share",
    "sd": "standard deviation",
}
RTP_TOLERANCE = 0.00005
# Each tolerance is a fixed amount, plus a share of the target.
_TOLERANCES = {
    "hit_rate": (0.0025, 0.0),
    "trigger_rate": (0.0, 0.05),
    "free_share": (0.01, 0.0),
    "sd": (0.0, 0.02),
}
# A figure that is no target has drifted if it changes by more than this share of itself.
# Where not all can be kept, the last is given up first.
STEADY: dict[Name, float] = {"trigger_rate": 0.05, "hit_rate": 0.05, "sd": 0.1}
_MOST = {"rtp": 10, "hit_rate": 1, "trigger_rate": 1, "free_share": 1, "sd": 10**6}
_RTP_FIRST = 3  # Where not every target can be met, a miss on the return counts this many times.


@dataclass(frozen=True)
class Target:
    name: Name
    value: float
    tolerance: float

    def is_met(self, sheet: ParSheet) -> bool:
        """A sampled figure meets the target if its interval does."""
        found = figure(sheet, self.name)
        if found is None:
            return False
        low, high = interval(sheet, self.name) or (found, found)
        slack = self.tolerance * (1 + 1e-9)  # An exact figure may lie on the very edge.
        return low - slack <= self.value <= high + slack


def figure(sheet: ParSheet | Simulation, name: Name) -> Figure | None:
    if name == "free_share":
        return sheet.split.get("free_spins", 0) / (sum(sheet.split.values()) or 1)
    found: Figure | None = getattr(sheet, name)
    return found


def interval(sheet: ParSheet, name: Name) -> Interval | None:
    """None unless the figure is sampled. A sampled sheet may still know its return exactly."""
    return None if isinstance(figure(sheet, name), Fraction) else sheet.intervals.get(name)


def make_targets(game: Game, wanted: dict[Name, Any], tolerance: Figure) -> tuple[Target, ...]:
    """The return comes first."""
    if not 0 <= tolerance < 1:
        raise OnearmError("the tolerance is out of range", "Give a small one, such as 0.005%.")
    targets = []
    for name, value in wanted.items():
        if value is None and name != "rtp":
            continue
        check_target(game, name, value)
        fixed, share = _TOLERANCES.get(name, (float(tolerance), 0.0))
        targets.append(Target(name, float(value), max(fixed + share * float(value), 1e-12)))
    return tuple(targets)


def steady_targets(before: ParSheet, targets: Sequence[Target]) -> list[Target]:
    """The figures that were not asked for, each with the target of staying much as it was."""
    asked = {target.name: target.value for target in targets}
    steady = []
    for name, share in STEADY.items():
        if name not in asked and (was := float(figure(before, name) or 0)):
            # Wins that are a tenth larger spread a tenth wider, and the game feels the same.
            follows = was * (asked["rtp"] / before.rtp - 1) / 2 if name == "sd" else 0
            steady.append(Target(name, was + follows, share * was + abs(follows)))
    return steady


def check_target(game: Game, name: Name, value: Any) -> None:
    if not (isfinite(value) and 0 < value <= _MOST[name]):
        shown = f"{float(value):g}" if name == "sd" else f"{float(value) * 100:g}%"
        most = {"rtp": "at most 1000%", "sd": "at most a million"}.get(name, "at most 100%")
        raise OnearmError(f"the {WORDS[name]} cannot be {shown}", f"Ask for over 0 and {most}.")
    if name in ("trigger_rate", "free_share") and game.free is None:
        cause = f"the {WORDS[name]} cannot be tuned, for this game has no free spins"
        fix = "Leave that target out, or give a scatter free_spins."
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
