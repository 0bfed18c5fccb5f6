"""One mode of one feature: what its spins come to, by the rules, and the events of its counts."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from onearm.export.deck.player import Player
from onearm.export.stake.books.arrays import (
    Objects,
    objects,
    packed,
    remembering,
    unpacked,
    unpacked_rows,
)
from onearm.export.stake.books.boards import BLANK, NO_CELL, Boards, number_of
from onearm.export.stake.books.events import Amounts, event, positions
from onearm.export.stake.books.wins import BatchJudge
from onearm.game import Number, Spins, limits
from onearm.rules import Counted, steps
from onearm.rules.counts import cells_counted, rows_in
from onearm.tables import Ints


class Settled(NamedTuple):
    """What a spin came to, or the end of a run."""

    units: int  # its win, in the player's
    counts: list[Counted]  # those that acted
    factors: Sequence[Number] = ()  # all that multiplies each window
    meters: steps.Meters = ()
    updates: tuple[bytes, ...] = ()  # of the meters that moved


class ModeRules:
    """The rules of one mode of one feature, with a memory of what they have been asked."""

    def __init__(self, player: Player, feature: Spins, stack: int, amounts: Amounts) -> None:
        self._player, self._feature, self._amounts = player, feature, amounts
        self._mode = mode = feature.modes[stack]
        self.boards = Boards(player, feature, stack)
        self.judge = BatchJudge(mode, player.bet, player.compiled.awards)
        self.start = tuple(meter.start for meter in feature.meters)
        self.multiplier = mode.multiplier
        self.is_plain = not (mode.counts or mode.cascade or feature.meters)  # so none to settle
        self._ladder = [rung * mode.multiplier for rung in mode.cascade or (1,)]
        self._ladder += self._ladder[-1:] * limits.WINDOWS
        self._places = {count.name: place for place, count in enumerate(mode.counts)}
        self.spin = remembering(self._spin)
        self.plain_win = remembering(lambda paid: units_of(player, paid * mode.multiplier))
        self._placed = remembering(self._placed_on)

    def _spin(self, meters: steps.Meters, paid: tuple[Number, ...], readings: bytes) -> Settled:
        """`paid` is by each window, before any multiplier. `readings` are the counts' numbers."""
        feature, ladder, numbers = self._feature, self._ladder, self._numbers(readings)
        climbed = [each * rung for each, rung in zip(paid, ladder, strict=False)]
        step = steps.settle(feature, self._mode, self._player.bet, meters, climbed, (), numbers)
        factors = [each * rung for each, rung in zip(step.factors, ladder, strict=False)]
        updates = meter_events(feature, meters, step.meters)
        units = units_of(self._player, step.credits)
        return Settled(units, _acting(step.counts), factors, step.meters, updates)

    def end(self, readings: bytes) -> Settled:
        """The counts that act as a run ends."""
        counts = _acting(steps.end_counts(self._mode, self._player.bet, self._numbers(readings)))
        return Settled(units_of(self._player, sum(each.credits for each in counts)), counts)

    def _numbers(self, readings: bytes) -> dict[str, Number]:
        numbers = (number_of(self._player, each) for each in unpacked(readings))
        return dict(zip(self._places, numbers, strict=False))

    def seen_by_counts(self, cells: Ints) -> Objects:
        """Each window as each count sees it, with the cells that it does not take in left blank."""
        faces, seen = self.boards.faces, []
        for count in self._mode.counts:
            table = np.array(
                [
                    number if rows_in(count.gauge, [tile], [tile] * held) else min(number, BLANK)
                    for number, (tile, held) in enumerate(faces.things)
                ]
            )
            seen.append(packed(table[cells]).tolist())
        return objects(zip(*seen, strict=True))

    def placed(self, counts: list[Counted], seen: Sequence[bytes]) -> list[tuple[bytes, Counted]]:
        """The event of each count, and the count with its cells."""
        return [self._placed(count, seen[self._places[count.name]]) for count in counts]

    def _placed_on(self, count: Counted, seen: bytes) -> tuple[bytes, Counted]:
        faces, columns = self.boards.faces.things, unpacked_rows(seen, len(self._mode.reels))
        tiles = tuple(
            [tuple([faces[it].tile for it in column if it != NO_CELL]) for column in columns]
        )
        cells = cells_counted(self._mode.counts[self._places[count.name]].gauge, tiles, ())
        text = event(
            "count",
            name=count.name,
            number=count.number,
            multiplier=count.multiplies,
            win=self._amounts.of(count.credits),
            positions=positions(cells),
        )
        return text, Counted(*count[:-1], cells)


def units_of(player: Player, credits: Number) -> int:
    return int(credits * player.unit.denominator // player.unit.numerator)


def _acting(counts: Iterable[Counted]) -> list[Counted]:
    return [count for count in counts if count != Counted(count.name, count.number)]


def meter_events(
    feature: Spins, before: steps.Meters | None, after: steps.Meters
) -> tuple[bytes, ...]:
    return tuple(
        event("updateMeter", name=meter.name, value=after[at])
        for at, meter in enumerate(feature.meters)
        if before is None or before[at] != after[at]
    )
