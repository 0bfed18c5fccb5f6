"""What each column of a reel is worth: a window's mean outcome, given that the reel shows it.

The reels stop independently, so a mean is linear in the columns of any one of them. The worth of
the columns that a move makes, less those that it unmakes, is therefore the move's exact effect.
"""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np

from onearm.game import Bet, Column, Mode, Reel
from onearm.rules import Win
from onearm.rules.across import AnywhereMachine, Choices, ScatterMachine, Ways, WaysMachine
from onearm.tables import Ints, Trackers
from onearm.tables.automaton import Automaton, derive, minimise
from onearm.tuning.targets import Floats

# The outcomes of a spin. Wins are in total bets. Squares, and the chance of a trigger, are added
# up award by award, which is near enough to steer by.
WIN, WIN_SQUARED, SPINS, SPINS_SQUARED, TRIGGER, HIT = range(6)
HIT_SAMPLE = 6_000  # Hits overlap too much to be added up, so they are counted in a sample.


def outcomes_of(wins: Floats, spins: Floats) -> Floats:
    return np.column_stack([wins, wins**2, spins, spins**2, spins > 0, wins > 0])


@dataclass(frozen=True)
class _Tables:
    automaton: Automaton
    scale: float  # from credits to total bets
    cap: float  # on a win
    given_mixes: list[Floats] | None = None

    @cached_property
    def mixes(self) -> list[Floats]:
        """For each reel, what each value of its channel amounts to, in the automaton's inputs."""
        return self.given_mixes or [np.eye(moves.shape[1]) for moves in self.moves]

    @cached_property
    def moves(self) -> list[Ints]:
        return [np.array(rows) for rows in self.automaton.moves]

    @cached_property
    def outcomes(self) -> Floats:
        wins = np.array(self.automaton.credits, float) * self.scale
        return outcomes_of(np.minimum(wins, self.cap), np.array(self.automaton.free_spins, float))

    @cached_property
    def hits(self) -> tuple[int, bool, list[tuple[Ints, Ints]]]:
        """Whether it pays, as an automaton: start, sure hit, and each reel's moves and hits."""
        small = minimise(self.automaton, [int(hit) for hit in self.outcomes[:, HIT]])
        firsts = [np.argmax(mix > 0, axis=1) for mix in self.mixes]
        both = [np.array(rows)[:, first] for rows, first in zip(small.moves, firsts, strict=True)]
        return small.start, small.start_pay > 0, [(a[..., 0], a[..., 1] > 0) for a in both]


_Reader = tuple[_Tables, Sequence[int]]  # and the channel that it reads on each reel


class ExactWorth:
    """For one mode's first window. A column's channels are its rows, then its awards across."""

    def __init__(
        self, mode: Mode, bet: Bet, cap: float, sample: np.random.Generator | None
    ) -> None:
        """With no `sample` to count them in, hits are only added up."""
        trackers = Trackers(mode, bet)
        self._mode, self._sample, self._judge = mode, sample, trackers.judge
        self._tables = partial(_Tables, scale=float(mode.multiplier / bet.total), cap=cap)
        automata = {each.automaton: self._tables(each.automaton) for each in trackers.lines}
        self._lines: list[_Reader] = [
            (automata[each.automaton], mode.lines.paths[(each.line or 1) - 1])
            for each in trackers.lines
        ]
        self._machines: list[WaysMachine | AnywhereMachine | ScatterMachine]
        self._machines = [*self._judge.ways, *self._judge.anywhere, *self._judge.scatters]
        self._symbols = [list(dict.fromkeys(reel.symbols)) for reel in mode.reels]
        self._inputs: list[list[dict[Hashable, int]]]
        self._inputs = [[{} for _ in mode.reels] for _ in self._machines]
        self._read: list[dict[Column, list[int]]] = [{} for _ in mode.reels]
        self._across: dict[int, _Tables] = {}

    def worth(self, reels: Sequence[Reel], columns: Sequence[Sequence[Column]]) -> list[Floats]:
        """For each reel, the outcomes given each of these columns."""
        asked = [self._channels(*each) for each in enumerate(columns)]
        stops = [self._channels(*each) for each in enumerate(map(self._mode.columns, reels))]
        chances = [np.array(reel.weights) / reel.weight for reel in reels]
        readers = self._lines + [self._reader(index) for index in range(len(self._machines))]

        tables: defaultdict[tuple[int, int], Floats] = defaultdict(lambda: np.zeros(1))
        for reader in readers:
            for reel, table in enumerate(_means(reader, stops, chances)):
                tables[reel, reader[1][reel]] = tables[reel, reader[1][reel]] + table
        worth = [np.zeros((len(each), HIT + 1)) for each in asked]
        for (reel, channel), table in tables.items():
            worth[reel] += table[asked[reel][:, channel]]
        if self._sample:
            pick = self._sample.choice
            drawn = [s[pick(len(p), HIT_SAMPLE, p=p)] for s, p in zip(stops, chances, strict=True)]
            for each, hits in zip(worth, _hit_rates(readers, drawn, asked), strict=True):
                each[:, HIT] = hits
        return worth

    def _channels(self, reel: int, columns: Sequence[Column]) -> Ints:
        known = self._read[reel]
        for column in columns:
            if column not in known:
                judged = self._judge.matcher.expand(column)
                known[column] = [self._symbols[reel].index(symbol) for symbol in judged]
                for index, machine in enumerate(self._machines):
                    seen = machine.sees(column if isinstance(machine, ScatterMachine) else judged)
                    inputs = self._inputs[index][reel]
                    if seen not in inputs:
                        inputs[seen] = len(inputs)
                        self._across.pop(index, None)  # It must learn this input.
                    known[column].append(inputs[seen])
        return np.array([known[column] for column in columns])

    def _reader(self, index: int) -> _Reader:
        if index not in self._across:
            machine = self._machines[index]
            seen: list[list[Any]] = [list(inputs) for inputs in self._inputs[index]]
            if isinstance(machine, WaysMachine):
                automaton, mixes = _one_way(machine, seen)
                self._across[index] = self._tables(automaton, given_mixes=mixes)
            else:
                self._across[index] = self._tables(derive(machine, seen))
        return self._across[index], [self._mode.rows + index] * len(self._mode.reels)


def _means(reader: _Reader, stops: list[Ints], chances: list[Floats]) -> list[Floats]:
    """Each reel's table of outcomes by input: chances run forwards, and outcomes backwards."""
    tables, channels = reader
    inputs = [
        np.bincount(stop[:, channel], chance, len(mix)) @ mix
        for stop, channel, chance, mix in zip(stops, channels, chances, tables.mixes, strict=True)
    ]
    states: list[Ints] = [np.ones(1)]
    for moves, chance, later in zip(tables.moves, inputs, tables.moves[1:], strict=False):
        states.append(np.bincount(moves.ravel(), np.outer(states[-1], chance).ravel(), len(later)))
    means, outcomes = [], tables.outcomes
    for moves, chance, state in reversed(list(zip(tables.moves, inputs, states, strict=True))):
        means.append(np.einsum("s,sik->ik", state, outcomes[moves]))
        outcomes = np.einsum("i,sik->sk", chance, outcomes[moves])
    return [mix @ table for mix, table in zip(tables.mixes, reversed(means), strict=True)]


def _hit_rates(readers: list[_Reader], drawn: list[Ints], asked: list[Ints]) -> list[Floats]:
    """Each column is tried in every window of the sample, a bit for each."""
    windows = np.arange(HIT_SAMPLE)
    bits: dict[tuple[int, int], Ints] = {}  # (reel, channel) -> [input, window]
    for tables, channels in readers:
        start, sure, layers = tables.hits
        seen = [each[:, channel] for each, channel in zip(drawn, channels, strict=True)]
        before = [(np.full(HIT_SAMPLE, start), np.full(HIT_SAMPLE, sure))]
        for (moves, hits), given in zip(layers, seen[:-1], strict=False):
            state, paid = before[-1]
            before.append((moves[state, given], paid | hits[state, given]))
        after = np.zeros((1, HIT_SAMPLE), bool)  # [state, window]: whether the later reels pay
        for reel in reversed(range(len(layers))):
            (moves, hits), (state, paid) = layers[reel], before[reel]
            found = np.packbits(paid | hits.T[:, state] | after[moves.T[:, state], windows], axis=1)
            bits[reel, channels[reel]] = found | bits.get((reel, channels[reel]), 0)
            after = hits[:, seen[reel]] | after[moves[:, seen[reel]], windows]
    won = [np.zeros((len(each), HIT_SAMPLE // 8), np.uint8) for each in asked]
    for (reel, channel), found in bits.items():
        won[reel] |= found[asked[reel][:, channel]]
    return [np.bitwise_count(each).sum(axis=1) / HIT_SAMPLE for each in won]


@dataclass(frozen=True)
class _OneWay:
    """Ways, followed one at a time: to count those of a tall window takes far too many states.

    A mean needs no count. It is the pay of one way, summed over every choice of a cell from each
    reel. The inputs are one cell, no cell, or None: a step that only a finished run can take.
    """

    machine: WaysMachine
    start = WaysMachine.start

    def step(self, state: Ways, reel: int, seen: Choices | None) -> Ways:
        if seen is None:
            return state if state.ended else Ways((), ended=True)
        return self.machine.step(state, reel, seen)

    def awards(self, state: Ways) -> list[Win]:
        return self.machine.awards(state)


def _one_way(
    machine: WaysMachine, seen: Sequence[Sequence[Choices]]
) -> tuple[Automaton, list[Floats]]:
    """The automaton and, for each reel, how many of each of its inputs a column amounts to.

    None makes each column's total up to 1, so that a finished run is counted once. Natural cells
    come first, so a column's first input is the one that decides whether there is a win at all.
    """
    cells = sorted(set(machine.matches.values()), key=lambda cell: (not cell.natural, cell))
    inputs = [*(((cell, 1),) for cell in cells), (), None]
    mixes = []
    for columns in seen:
        rows = [[*(dict(column).get(cell, 0) for cell in cells), not column] for column in columns]
        mixes.append(np.array([[*row, 1 - sum(row)] for row in rows], float))
    return derive(_OneWay(machine), [inputs] * len(seen)), mixes
