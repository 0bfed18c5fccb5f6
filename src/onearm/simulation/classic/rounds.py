"""Whole rounds, a batch at a time: all the paid spins, then the free spins that they are owed."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace

import numpy as np

from onearm.errors import BeyondReach
from onearm.figures import heading
from onearm.game import FREE, Bet, Game, Mode, Number
from onearm.game.places import place
from onearm.rules import ScriptedDraws, Stops, play_round
from onearm.simulation.classic.whole_spins import CompiledSpinner, RulesSpinner
from onearm.simulation.drawing import ReelSet
from onearm.simulation.ending import check_retriggers
from onearm.simulation.notes import Key, Of
from onearm.simulation.simulator import Check, Rounds, Simulator, played_slowly
from onearm.simulation.spinner import Hits, Spinner
from onearm.simulation.sums import MOST, Sums, binned, roomy, times
from onearm.simulation.tracking import TrackingSpinner
from onearm.tables import Ints, common_unit, has_closed_form

# Told of each batch of spins: their stops, and for free spins their rounds and how many each has.
Watcher = Callable[[Ints, Ints | None, Ints | None], None]


@dataclass
class FreePlay:
    """The free spins of the rounds that triggered."""

    awarded: Sums
    wins: Ints  # [trigger]
    lengths: Ints  # [trigger]
    again: Sums = field(default_factory=Sums)  # of the spins that free spins award
    windows: list[tuple[int, Sums]] = field(default_factory=list)

    def sums(self, total_bet: Number) -> Iterator[tuple[Key, Sums]]:
        runs, wins = Sums.of_ones(len(self.wins)), Sums.of(self.wins)
        yield from [((Of.TRIGGERS,), runs), ((Of.RUNS, FREE), runs)]
        yield from [((Of.SPLIT, heading(FREE)), wins), ((Of.WIN, FREE), wins)]
        yield (Of.AWARDED, FREE), self.awarded
        yield (Of.LENGTH, FREE), Sums.of(self.lengths)
        yield (Of.RETRIGGERS, FREE), Sums.of_ones(self.again.count)
        bins = enumerate(binned(self.wins, runs.count, total_bet))
        yield from (((Of.BIN, FREE, at), each) for at, each in bins)
        yield from (((Of.WINDOW, FREE, at), each) for at, each in self.windows)


class ClassicSimulator(Simulator):
    def __init__(self, game: Game, bet: Bet) -> None:
        self.spinners = [_spinner(mode, bet) for mode in game.modes]
        self._reels = [ReelSet(mode.reels) for mode in game.modes]
        caps = [game.max_win * bet.total] if game.max_win else []
        super().__init__(game, bet, common_unit([*caps, *(each.unit for each in self.spinners)]))
        self.batch = self.spinners[0].batch
        self.first_chunk = min(spinner.batch for spinner in self.spinners) // 2
        awarding = [each.symbol for each in game.base.scatters if each.free_spins.counts]
        self.place = place(game.source, ("scatters", *awarding[:1], "free_spins"))

    def play(self, source: np.random.BitGenerator, rounds: int, check: Check) -> Rounds:
        return self.watched(source, rounds, lambda *_: check())

    def watched(self, source: np.random.BitGenerator, rounds: int, watch: Watcher) -> Rounds:
        return self._play(source, self._reels[0].draw(source, rounds), watch)

    def play_from(self, source: np.random.BitGenerator, firsts: Ints, check: Check) -> Rounds:
        stops = np.zeros((len(self.game.base.reels), firsts.shape[1]), np.uint16)
        stops[[len(reel) > 1 for reel in self.game.base.reels]] = firsts
        return self._play(source, stops, lambda *_: check())

    def _play(self, source: np.random.BitGenerator, stops: Ints, watch: Watcher) -> Rounds:
        watch(stops, None, None)
        hits = self.judge(0, stops)
        shares = zip(self.spinners[0].features, hits.pays, strict=True)
        sums: list[tuple[Key, Sums]] = [((Of.SPLIT, name), Sums.of(pays)) for name, pays in shares]
        sums += [((Of.WINDOW, "", at), each) for at, each in hits.windows.items()]
        wins = paid = hits.pays.sum(axis=0)
        if len(triggers := np.flatnonzero(hits.free_spins > 0)):
            free = self._play_free(source, hits.at[triggers], hits.free_spins[triggers], watch)
            wins = _add_at(paid.copy(), triggers, free.wins)
            sums += free.sums(self.total_bet)
        return self._capped(hits.at, wins, paid, sums)

    def replay(
        self, source: np.random.BitGenerator, rounds: int, place: int
    ) -> tuple[tuple[Stops, ...], tuple[int, ...]]:
        """Play the batch again, and note the round's spins as they go by."""
        spins: list[Stops] = []

        def watch(stops: Ints, rounds: Ints | None, counts: Ints | None) -> None:
            if rounds is None or counts is None:
                own = stops[:, [place]]
            else:
                own = stops[:, np.repeat(rounds == place, counts)]
            spins.extend(map(tuple, own.T.tolist()))

        played = self.watched(source, rounds, watch)
        draws = tuple(stop for spin in spins for stop in spin)
        if self.cap in played.wins[played.at == place]:  # The spins after the cap never come.
            real = play_round(self.game, self.bet, ScriptedDraws(draws))
            return real.stops, real.draws
        return tuple(spins), draws

    def judge(self, mode: int, stops: Ints) -> Hits:
        """Spins of `game.modes[mode]`, in the simulator's unit."""
        spinner = self.spinners[mode]
        hits, factor = spinner.judge(stops), spinner.unit // self.unit
        if factor == 1:
            return hits
        windows = {depth: sums.times(factor) for depth, sums in hits.windows.items()}
        return replace(hits, pays=times(hits.pays, factor), windows=windows)

    def _play_free(
        self, source: np.random.BitGenerator, rounds: Ints, owed: Ints, watch: Watcher
    ) -> FreePlay:
        free = FreePlay(Sums.of(owed), np.zeros_like(owed), np.zeros_like(owed))
        played, next_check = 0, 2**10
        for turns, counts in self._turns(owed):
            ends = np.cumsum(counts)
            stops = self._reels[1].draw(source, int(ends[-1]))
            watch(stops, rounds[turns], counts)
            hits = self.judge(1, stops)
            lasts = np.searchsorted(hits.at, ends)
            free.wins = _add_at(free.wins, turns, _sum_runs(hits.pays.sum(axis=0), lasts))
            free.lengths[turns] += counts
            owed[turns] += _sum_runs(hits.free_spins, lasts) - counts
            free.again += Sums.of(hits.free_spins)
            free.windows += hits.windows.items()
            played += int(ends[-1])
            if played >= next_check and 2 * free.again.total > played:
                check_retriggers(free.awarded, free.again, played, self.place)
                next_check = 2 * played
        return free

    def _turns(self, owed: Ints) -> Iterator[tuple[Ints, Ints]]:
        """Until nothing is owed: the triggers that fill the next batch, and their spins in it."""
        while len(waiting := np.flatnonzero(owed)):
            batch = self.spinners[1].batch
            while len(waiting):
                ends = np.cumsum(owed[waiting[:batch]])
                served = int(np.searchsorted(ends, batch)) + 1
                yield waiting[:served], _steps(np.minimum(ends[:served], batch))
                waiting = waiting[served:]


def _spinner(mode: Mode, bet: Bet) -> Spinner:
    """The fastest that can judge this mode."""
    if has_closed_form(mode):
        with suppress(BeyondReach):
            return TrackingSpinner(mode, bet)
    try:
        return CompiledSpinner(mode, bet)
    except BeyondReach as reason:
        played_slowly(reason)
        return RulesSpinner(mode, bet)


def _sum_runs(amounts: Ints, ends: Ints) -> Ints:
    """The sum of the amounts up to each of `ends` from the one before."""
    amounts = roomy(amounts, int(amounts.max(initial=0)) * len(amounts))
    return _steps(np.concatenate([[0], np.cumsum(amounts)])[ends])


def _steps(totals: Ints) -> Ints:
    """What each running total adds to the one before. `np.diff` is slow to start."""
    steps = totals.copy()
    steps[1:] -= totals[:-1]
    return steps


def _add_at(amounts: Ints, places: Ints, more: Ints) -> Ints:
    if more.dtype == object or int(amounts[places].max()) + int(more.max()) > MOST:
        amounts, more = amounts.astype(object), more.astype(object)
    amounts[places] += more
    return amounts
