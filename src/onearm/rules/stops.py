"""Where stops come from."""

import random
from collections.abc import Sequence
from typing import Protocol

from onearm.errors import OnearmError
from onearm.game import Game, Reel
from onearm.rules.records import Stops
from onearm.text import counted

MOST_SCRIPTED_SPINS = 10_000  # in one round, beyond the script's own length


class StopSource(Protocol):
    def draw(self, reels: Sequence[Reel], spin: int) -> Stops:
        """A stop for each reel. `spin` counts within the round: 0 is the paid spin."""


class RandomStops:
    """From the operating system's generator or, given a seed, a repeatable one."""

    def __init__(self, seed: int | None = None) -> None:
        self._random = random.SystemRandom() if seed is None else random.Random(seed)

    def draw(self, reels: Sequence[Reel], spin: int) -> Stops:
        # `randrange` rejects and draws again, so there is no modulo bias.
        return tuple(reel.stop_at(self._random.randrange(reel.weight)) for reel in reels)


class ScriptedStops:
    """The given stops, a set for each spin, paid or free, repeated when they run out."""

    def __init__(self, game: Game, stops: Sequence[int]) -> None:
        reels = len(game.base.reels)
        if not stops or len(stops) % reels:
            cause = f"{counted(len(stops), 'stop')} cannot be shared among {counted(reels, 'reel')}"
            raise OnearmError(cause, f"Give whole sets of {reels}: one stop a reel for each spin.")
        self._sets = [tuple(stops[at : at + reels]) for at in range(0, len(stops), reels)]
        self._drawn = 0
        # Which sets fall to free spins is not known yet, but the first is a paid spin.
        longest = [max(same, key=len) for same in zip(*(m.reels for m in game.modes), strict=True)]
        for index, each in enumerate(self._sets):
            _check(each, longest if index else game.base.reels)

    def draw(self, reels: Sequence[Reel], spin: int) -> Stops:
        if spin > len(self._sets) + MOST_SCRIPTED_SPINS:
            fix = "Add sets of stops that award none."
            raise OnearmError("these stops, repeated, award free spins without end", fix)
        stops = self._sets[self._drawn % len(self._sets)]
        _check(stops, reels)
        self._drawn += 1
        return stops


def _check(stops: Stops, reels: Sequence[Reel]) -> None:
    for number, (stop, reel) in enumerate(zip(stops, reels, strict=True), 1):
        if not 0 <= stop < len(reel):
            fix = f"Its stops run from 0 to {len(reel) - 1}."
            raise OnearmError(f"stop {stop} is off reel {number}", fix)
