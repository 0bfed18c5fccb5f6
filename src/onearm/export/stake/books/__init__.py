"""Books: each round as a line of Stake's events, from the diary that the kernel kept of it.

The kernel says what was drawn, and in what order the steps came. The rules judge each window and
count again. For speed, rounds go in batches, and each kind of event is added to all at once.
"""

from functools import lru_cache, partial
from itertools import product

import numpy as np

from onearm.export.deck.player import Player
from onearm.export.stake.books.arrays import mapped, objects, remembering
from onearm.export.stake.books.entries import Entries
from onearm.export.stake.books.events import (
    RUN_LEVELS,
    SPIN_LEVELS,
    Amounts,
    Events,
    event,
    positions,
)
from onearm.export.stake.books.modes import ModeRules, meter_events, units_of
from onearm.export.stake.books.spins import SpinBatch
from onearm.export.stake.books.wins import WinInfo
from onearm.game import Jackpot, Prizes, Spins
from onearm.rules import Cell
from onearm.rules.steps import prize_step
from onearm.simulation.runs.diary import CLOSED, ENDED, OPENED, PICKED, SPUN
from onearm.tables import Ints


class BookWriter:
    """Wins are in the player's units. Each event that it words is remembered."""

    def __init__(self, player: Player) -> None:
        self._player, self._features = player, player.compiled.parts
        self._amounts = Amounts(player.bet, player.game.max_win)
        self._win_info = WinInfo(self._amounts)
        self._rules = lru_cache(2**8)(self._rules_of)
        self._room = 1  # for the entries of a batch
        self._prize, self._opening = remembering(self._prize_of), remembering(self._opening_of)
        self._set_win, self._closing = remembering(self._set_win_of), remembering(self._closing_of)
        self._amount = remembering(lambda units: self._amounts.of(units * player.unit))
        self._totals = {
            kind: remembering(partial(self._total_of, kind))
            for kind in ("setTotalWin", "wincap", "finalWin")
        }

    def books(self, streams: Ints, first_id: int) -> bytes:
        """A line of JSON for the round of each stream."""
        outcomes, diary = self._player.diary(streams, self._room)
        self._room = max(self._room, int(diary.size[0] * 1.1))
        entries = Entries(diary)
        spins, inner = SpinBatch(entries, self._rules), entries.depth > 0
        picks = (at := entries.of(PICKED))[inner[at]]  # The others only start what was bought.
        prizes = mapped(
            self._prize, entries.feature[picks], entries.value[picks], entries.left[picks + 1]
        )
        won = spins.won
        won[picks + 1] = [units for units, _ in prizes]
        total, cap = np.cumsum(won), self._player.cap or np.iinfo(np.int64).max
        total = np.minimum(total - total[entries.firsts][entries.round], cap)  # of the round so far
        closes = entries.of(CLOSED)
        ends, lasts = closes[inner[closes]], closes[~inner[closes]]  # of runs, and of rounds
        # The rules have judged each window afresh, so this holds the kernel to them.
        assert np.array_equal(total[lasts], outcomes.wins)

        events = Events(entries, _shown(entries, total == cap))
        self._tell_openings(entries, spins, events)
        events.add(picks, objects(text for _, text in prizes))
        spins.tell(events, self._amounts, self._win_info)
        steps = np.union1d(paying := np.flatnonzero(won), np.r_[spins.spins, picks + 1])
        events.add(paying, mapped(self._set_win, won[paying]))
        events.add(steps, mapped(self._totals["setTotalWin"], total[steps]))
        capping = steps[total[steps] == cap]
        events.add(capping, mapped(self._totals["wincap"], total[capping]))
        self._tell_retriggers(entries, spins, events, total < cap)
        run_wins = total[ends] - total[entries.run[ends]]
        events.add_all(ends, mapped(self._closing, entries.feature[ends], run_wins))
        events.add(lasts, mapped(self._totals["finalWin"], total[lasts]))
        heads = enumerate(mapped(self._amount, total[lasts]), first_id)
        return events.books(objects(map(b'"id":%d,"payoutMultiplier":%a'.__mod__, heads)))

    def _tell_openings(self, entries: Entries, spins: SpinBatch, events: Events) -> None:
        """Of each run of a feature, and of each spin in one."""
        opens = (at := entries.of(OPENED))[entries.depth[at] > 0]
        causes = entries.latest(entries.of(SPUN, ENDED), opens, runs_out=1)
        features, left = entries.feature[opens], entries.left[opens]
        cells = mapped(spins.awarding, causes, mapped(self._name, features))
        events.add_all(opens, mapped(self._opening, features, left, entries.value[opens], cells))

        firsts = spins.firsts[entries.depth[spins.firsts] > 0]
        played = entries.earlier(spins.spins, firsts)
        left = entries.left[entries.latest(entries.of(OPENED, SPUN), firsts)]
        events.add(firsts, mapped(_spin_count, played, played + left))

    def _tell_retriggers(
        self, entries: Entries, spins: SpinBatch, events: Events, goes_on: Ints
    ) -> None:
        """Of each spin that leaves its run with no fewer to play."""
        before = entries.latest(entries.of(OPENED, SPUN), spins.firsts)
        at = spins.spins[(entries.left[spins.spins] >= entries.left[before]) & goes_on[spins.spins]]
        names = mapped(self._name, entries.feature[at])
        total = entries.earlier(spins.spins, at) + 1 + entries.left[at]
        events.add(at, mapped(_retrigger, total, names, mapped(spins.awarding, at, names)))

    def _name(self, feature: int) -> str:
        return self._features[feature].name

    def _rules_of(self, place: int, mode: int) -> ModeRules:
        feature = self._features[place]
        first = self._player.compiled.tables.features[place]["modes"]
        assert isinstance(feature, Spins)
        return ModeRules(self._player, feature, mode - int(first), self._amounts)

    def _opening_of(
        self, place: int, spins: int, variants: int, cells: tuple[Cell, ...]
    ) -> list[bytes]:
        feature = self._features[place]
        if isinstance(feature, Jackpot):
            return []
        if isinstance(feature, Prizes):
            return [
                event("enterBonus", reason=feature.name, picks=spins, positions=positions(cells))
            ]
        fields: dict[str, object] = {
            "totalFs": spins,
            "feature": feature.name,
            "positions": positions(cells),
        }
        if sets := feature.start_variants:
            options = list(product(*(each.options.options for each in sets)))[variants]
            fields["variants"] = dict(zip((each.name for each in sets), options, strict=True))
        starts = tuple(meter.start for meter in feature.meters)
        return [event("freeSpinTrigger", **fields), *meter_events(feature, None, starts)]

    def _prize_of(self, place: int, prize: int, left: int) -> tuple[int, bytes]:
        """What it wins, and its event."""
        feature, bet = self._features[place], self._player.bet
        if isinstance(feature, Prizes):
            credits = prize_step(feature, feature.prizes.options[prize], bet, 1).credits
            kind, fields = "prize", {"prize": prize, "left": left}
        else:
            assert isinstance(feature, Jackpot)
            credits, kind, fields = feature.pays * bet.total, "jackpot", {}
        text = event(kind, feature=feature.name, **fields, amount=self._amounts.of(credits))
        return units_of(self._player, credits), text

    def _set_win_of(self, units: int) -> bytes:
        level = self._amounts.level(units * self._player.unit, SPIN_LEVELS)
        return event("setWin", amount=self._amount(units), winLevel=level)

    def _total_of(self, kind: str, units: int) -> bytes:
        return event(kind, amount=self._amount(units))

    def _closing_of(self, place: int, units: int) -> list[bytes]:
        feature = self._features[place]
        if isinstance(feature, Jackpot):
            return []
        kind = "freeSpinEnd" if isinstance(feature, Spins) else "bonusEnd"
        level = self._amounts.level(units * self._player.unit, RUN_LEVELS)
        return [event(kind, amount=self._amount(units), winLevel=level, feature=feature.name)]


def _shown(entries: Entries, is_capped: Ints) -> Ints:
    """The kernel plays on past the cap, where a book shows only the end of each open run."""
    shown, closes = ~np.roll(is_capped, 1), entries.of(CLOSED)
    shown[entries.firsts] = True
    shown[closes] = shown[entries.run[closes]]
    return shown


@remembering
def _spin_count(played: int, total: int) -> bytes:
    return event("updateFreeSpin", amount=played, total=total)


@remembering
def _retrigger(total: int, feature: str, cells: tuple[Cell, ...]) -> bytes:
    return event("freeSpinRetrigger", totalFs=total, feature=feature, positions=positions(cells))
