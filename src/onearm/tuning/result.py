"""What a tuning found."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from onearm.game import Game, Reel
from onearm.game.places import Key
from onearm.game.saving import check_savable
from onearm.game.strips import read_strip
from onearm.game.writing import differences, is_strip
from onearm.sheet import ParSheet
from onearm.text import fold
from onearm.tuning.constraints.rules import Rule
from onearm.tuning.targets import Name, Target, figure, interval, steady_targets


class Change(NamedTuple):
    """One stop that differs. Reels and stops count from 0."""

    free: bool  # whether it is on a feature's own reels
    reel: int
    stop: int
    was: tuple[str, int]  # symbol and weight
    now: tuple[str, int]


class Difference(NamedTuple):
    """A strip or a number that differs, as `Game.to_dict` has it. What was not written is None."""

    key: Key
    was: Any
    now: Any


@dataclass(frozen=True)
class Tuning:
    """The tuned game or, if the targets were not `reached`, the nearest that was found."""

    targets: tuple[Target, ...]
    before: ParSheet
    after: ParSheet  # measured afresh, from the text that `save` writes
    obstacles: tuple[Rule, ...] = ()  # those that bar the way to a target, the weightiest first
    too_coarse: bool = False  # whether the moves that are allowed step over it
    bets: "tuple[Tuning, ...]" = ()  # of each bet mode that was matched to the plain bet

    @property
    def game(self) -> Game:
        return self.after.game

    @property
    def text(self) -> str:
        return self.game.source.text

    @property
    def reached(self) -> bool:
        is_met = all(target.is_met(self.after) for target in self.targets)
        return is_met and all(each.reached for each in self.bets)

    @property
    def drifted(self) -> tuple[Name, ...]:
        """The figures that were no targets, and are now surely far from what they were."""
        return tuple(
            each.name for each in steady_targets(self.before, self.targets) if self._left(each)
        )

    @cached_property
    def differences(self) -> tuple[Difference, ...]:
        found = differences(self.before.game.to_dict(), self.game.to_dict())
        return tuple(Difference(*each) for each in found)

    @cached_property
    def changes_by_layer(self) -> dict[Key, list[Change]]:
        """By the place of their set of reels in the file. The base game's is ()."""
        found: dict[Key, list[Change]] = {}
        for key, was, now in self.differences:
            if is_strip(key):
                changes = _changes(key, read_strip(was), read_strip(now))
                found.setdefault(key[:-2], []).extend(changes)
        return dict(sorted(found.items(), key=lambda each: bool(each[0])))

    @property
    def changes(self) -> tuple[Change, ...]:
        return tuple(each for changes in self.changes_by_layer.values() for each in changes)

    def save(self, path: str | PathLike[str]) -> None:
        """Write the game file, and beside it any images that it names."""
        check_savable(self.before.game, Path(path))
        self.game.save(path)

    def _left(self, steady: Target) -> bool:
        if (now := figure(self.after, steady.name)) is None:
            return False
        ranges = (interval(each, steady.name) or (0, 0) for each in (self.before, self.after))
        doubt = sum(high - low for low, high in ranges) / 2
        return not steady.holds(now) and abs(now - steady.value) > steady.tolerance + doubt


def _changes(key: Key, old: Reel, new: Reel) -> Iterator[Change]:
    for stop in range(len(new)):  # It may be the old strip, repeated.
        was, now = ((x.symbols[stop % len(x)], x.weights[stop % len(x)]) for x in (old, new))
        if fold(was[0]) != fold(now[0]) or was[1] != now[1]:
            yield Change(key[0] in ("free", "features"), int(key[-1]), stop, was, now)
