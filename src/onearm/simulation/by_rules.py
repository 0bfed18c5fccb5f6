"""Rounds played by the rules themselves: right for every game, and a thousand times slower."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np

from onearm.game import Bet, Game, Number
from onearm.rules import Spin, Stops, play_round
from onearm.simulation.ending import check_lengths
from onearm.simulation.notes import Key, merged, sums_of
from onearm.simulation.runs.stream import StreamStops, new_stream, no_firsts
from onearm.simulation.simulator import Check, Rounds, Simulator
from onearm.simulation.sums import Sums
from onearm.tables import Ints


@dataclass(frozen=True)
class Stretch:
    """Some rounds in a row."""

    rounds: int
    hits: Ints  # for each that won: its place among them, its whole win, and its paid spin's
    sums: dict[Key, Sums]


class RulesSimulator(Simulator):
    """It plays a batch in stretches, from one stream of draws."""

    batch, first_chunk = 2**10, 2**6

    def __init__(self, game: Game, bet: Bet, unit: Fraction = Fraction(1)) -> None:
        super().__init__(game, bet, unit)
        self._uncapped = replace(game, max_win=None)

    def play(self, source: np.random.BitGenerator, rounds: int, check: Check) -> Rounds:
        return self.play_from(source, no_firsts(rounds).T, check)

    def play_from(self, source: np.random.BitGenerator, firsts: Ints, check: Check) -> Rounds:
        played = self._play(new_stream(source), np.ascontiguousarray(firsts.T, np.uint16), check)
        at, wins, paid = played.hits
        return self._capped(at.astype(np.int64, copy=False), wins, paid, played.sums.items())

    def _play(self, stream: Ints, firsts: Ints, check: Check) -> Stretch:
        hits, sums, done = [np.empty((3, 0), np.int64)], dict[Key, Sums](), 0
        for stretch in self._stretches(stream, firsts):
            check()
            stretch.hits[0] += done
            hits.append(stretch.hits)
            sums, done = merged([*sums.items(), *stretch.sums.items()]), done + stretch.rounds
            check_lengths(self.game, sums)
        return Stretch(done, np.concatenate(hits, axis=1), sums)

    def replay(
        self, source: np.random.BitGenerator, rounds: int, place: int
    ) -> tuple[tuple[Stops, ...], tuple[int, ...]]:
        stream = new_stream(source)
        deque(self._stretches(stream, no_firsts(place)), maxlen=0)
        played = play_round(self.game, self.bet, StreamStops(stream))
        return played.stops, played.draws

    def _stretches(self, stream: Ints, firsts: Ints) -> Iterator[Stretch]:
        return (self._by_rules(stream, each) for each in firsts)

    def _by_rules(self, stream: Ints, firsts: Ints) -> Stretch:
        played = play_round(self._uncapped, self.bet, StreamStops(stream, firsts))
        first = played.events[0]
        paid: Number = first.credits if isinstance(first, Spin) else 0
        hit = np.array([[0], [played.credits / self.unit], [paid / self.unit]], object)
        sums = merged(sums_of(self.game, played, self.unit))
        return Stretch(1, hit[:, : played.credits > 0], sums)
