"""The spins of a batch of rounds: the rules judge and settle each again, from its windows."""

from collections.abc import Callable

import numpy as np

from onearm.export.stake.books.arrays import (
    Objects,
    filled,
    mapped,
    objects,
    packed,
    remembering,
)
from onearm.export.stake.books.entries import Entries
from onearm.export.stake.books.events import Amounts, Events, event
from onearm.export.stake.books.modes import ModeRules, Settled
from onearm.export.stake.books.wins import WinInfo, credits_of
from onearm.game import Number
from onearm.rules import Cell, steps
from onearm.simulation.runs.diary import ENDED, SPUN, WINDOW
from onearm.tables import Ints


class SpinBatch:
    """Its arrays have an item for each entry of the diary, left blank for those of other kinds."""

    def __init__(self, entries: Entries, rules_of: Callable[[int, int], ModeRules]) -> None:
        self._entries, size = entries, entries.size
        self._windows = windows = entries.of(WINDOW)
        # Two entries of each spin: its first window, and the `SPUN` after its last.
        self.firsts = windows[entries.kind[windows - 1] != WINDOW]
        self.spins = windows[entries.kind[windows + 1] == SPUN] + 1
        self.won = np.zeros(size, np.int64)  # in the player's units
        # Of windows. What one `paid` is before its factor, which is all that multiplies it.
        self._wins, self._paid, self._factors = filled(size, ()), filled(size, 0), filled(size, 1)
        self._reveals, self._spreads, self._tumbles = np.empty((3, size), object)  # events
        self._rules, self._seen = np.empty((2, size), object)
        # Of spins, and of the ends of runs:
        self._counts, self._updates = filled(size, ()), filled(size, ())

        is_plain = np.zeros(size, bool)
        modes = entries.mode[windows] * (entries.feature.max() + 1) + entries.feature[windows]
        for mode in np.unique(modes):
            at = windows[modes == mode]
            rules = rules_of(int(entries.feature[at[0]]), int(entries.mode[at[0]]))
            self._judge(rules, at)
            self._rules[at], is_plain[at] = rules, rules.is_plain
        self._settle(~is_plain[self.firsts])

    def _judge(self, rules: ModeRules, at: Ints) -> None:
        entries = self._entries
        boards, tops = rules.boards.read(entries.columns[at])
        cells = boards[:, :, 1:-1]
        wins, self._spreads[at] = rules.judge.judge(rules.boards.faces, cells, entries.value[at])
        self._wins[at] = wins
        is_first, is_last = (entries.kind[at + side] != WINDOW for side in (-1, 1))
        if len(tumbling := np.flatnonzero(~is_last)):
            self._tumbles[at[tumbling]] = rules.boards.tumbles(boards, tumbling, wins[tumbling])
        self._reveals[at[is_first]] = rules.boards.reveals(boards[is_first], tops[is_first])
        if len(seen := rules.seen_by_counts(cells[is_last])):
            self._seen[at[is_last]] = seen
        winning = at[entries.value[at] != 0]
        self._paid[winning] = mapped(credits_of, self._wins[winning])
        if rules.is_plain:
            self._factors[at] = rules.multiplier
            self.won[winning + 1] = mapped(rules.plain_win, self._paid[winning])

    def _settle(self, chosen: Ints) -> None:
        """These spins go in order, since each leaves the meters for the next of its run."""
        entries, paid = self._entries, self._paid.tolist()
        firsts, spins = self.firsts[chosen], self.spins[chosen]
        meters: dict[int, steps.Meters] = {}
        settled: list[Settled] = []
        arrays = firsts, spins, entries.run[spins], self._rules[firsts]
        for first, spin, run, rules, readings in zip(
            *(each.tolist() for each in (*arrays, packed(entries.readings[spins]))), strict=True
        ):
            step = rules.spin(meters.get(run, rules.start), tuple(paid[first:spin]), readings)
            meters[run] = step.meters
            settled.append(step)
        windows = self._windows[chosen.repeat(self.spins - self.firsts)]
        self._factors[windows] = [factor for step in settled for factor in step.factors]

        ends = entries.of(ENDED)
        lasts = entries.latest(self._windows, at := np.r_[spins, ends])
        readings = packed(entries.readings[ends]).tolist()
        settled += map(ModeRules.end, self._rules[lasts[len(spins) :]], readings)
        self.won[at] = [step.units for step in settled]
        self._updates[at] = objects(step.updates for step in settled)
        counts = objects(step.counts for step in settled)
        at, lasts, counts = (each[counts.astype(bool)] for each in (at, lasts, counts))
        placed = map(ModeRules.placed, self._rules[lasts], counts, self._seen[lasts])
        self._counts[at] = objects(placed)

    def tell(self, events: Events, amounts: Amounts, win_info: WinInfo) -> None:
        """Adds the events of each window, and then those of counts and meters."""
        entries, windows, factors = self._entries, self._windows, self._factors
        events.add_any(self._reveals)
        before = np.roll(factors[windows], 1)
        before[np.diff(entries.round[windows], prepend=-1) != 0] = 1  # as a round starts
        at = windows[factors[windows] != before]
        events.add(at, mapped(_multiplier_event, factors[at]))
        events.add_any(self._spreads)
        at = np.flatnonzero(self._paid)
        events.add(at, mapped(win_info.event, self._wins[at], factors[at]))
        events.add(*self._cascade_wins(amounts))
        events.add_any(self._tumbles)
        at = np.flatnonzero(self._counts)
        events.add_all(at, mapped(lambda counts: [text for text, _ in counts], self._counts[at]))
        at = np.flatnonzero(self._updates)
        events.add_all(at, self._updates[at])

    def _cascade_wins(self, amounts: Amounts) -> tuple[Ints, Objects]:
        """Each window of a cascade that pays, and its `updateTumbleWin`."""
        sizes = self.spins - self.firsts
        at, spins = self._windows, self.spins.repeat(sizes)
        paying = (sizes > 1).repeat(sizes) & self._paid[at].astype(bool)
        at, spins = at[paying], spins[paying]
        so_far = (self._paid[at] * self._factors[at]).tolist()
        for place in np.flatnonzero(spins[1:] == spins[:-1]).tolist():
            so_far[place + 1] += so_far[place]
        return at, objects(event("updateTumbleWin", amount=amounts.of(each)) for each in so_far)

    def awarding(self, step: int, feature: str) -> tuple[Cell, ...]:
        """The cells by which a step awarded a feature."""
        cells = {
            cell
            for _, count in self._counts[step]
            if feature in dict(count.awards)
            for cell in count.cells
        }
        while self._entries.kind[step := step - 1] == WINDOW:
            for win in self._wins[step]:
                cells.update(win.cells if feature in dict(win.award.features) else ())
        return tuple(sorted(cells))


@remembering
def _multiplier_event(factor: Number) -> bytes:
    return event("updateGlobalMult", globalMult=factor)
