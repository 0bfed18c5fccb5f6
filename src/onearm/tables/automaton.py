"""A rule's state machine, unrolled over the reels into tables. No rule is restated here."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from onearm.errors import BeyondReach
from onearm.game import Awards, Number
from onearm.rules import Win
from onearm.rules.lines import BLANK, LineMachine, State

MOST_STEPS = 500_000  # a few seconds


class Machine(Protocol):
    @property
    def start(self) -> Hashable: ...
    def step(self, state: Any, reel: int, seen: Any, /) -> Hashable: ...
    def awards(self, state: Any, /) -> list[Win]: ...


@dataclass(frozen=True, eq=False)
class Automaton:
    """States are numbered afresh at each reel, and play begins in state 0."""

    moves: Sequence[Sequence[Sequence[int]]]  # [reel][state][input] -> state at the next reel
    wins: list[list[Win]]  # for each state after the last reel

    @property
    def feature(self) -> str:
        """The heading that its wins go under, if it has any."""
        return next(win.award.kind.feature for wins in self.wins for win in wins)

    @cached_property
    def arrays(self) -> list[NDArray[Any]]:
        """Of `moves`."""
        return [np.array(rows, np.int64) for rows in self.moves]

    @cached_property
    def credits(self) -> list[Number]:
        return [sum(win.credits for win in wins) for wins in self.wins]

    @cached_property
    def awards(self) -> list[Awards]:
        return [tuple(each for win in wins for each in win.award.features) for wins in self.wins]

    @cached_property
    def free_spins(self) -> list[int]:
        return [sum(win.award.free_spins for win in wins) for wins in self.wins]


@dataclass(frozen=True, eq=False)
class PayAutomaton:
    """The smallest automaton that pays the same total, each part as early as it is certain.

    At every reel state 0 is finished: it stays so and pays no more.
    """

    start: int
    start_pay: int
    moves: list[list[tuple[tuple[int, int], ...]]]  # [reel][state][input] -> (state, pay)


def derive(machine: Machine, inputs: Sequence[Sequence[Hashable]], effort: float = 1) -> Automaton:
    moves, states = unroll(machine.start, machine.step, inputs, effort)
    return Automaton(moves, [machine.awards(state) for state in states])


def unroll(
    start: Hashable,
    step: Callable[[Any, int, Any], Hashable],
    inputs: Sequence[Sequence[Hashable]],
    effort: float = 1,
) -> tuple[list[list[list[int]]], list[Any]]:
    """The moves, and the last states, that the inputs lead to: within `effort` times the limit."""
    states, moves, steps = [start], [], 0
    for reel, seen_here in enumerate(inputs):
        steps += len(states) * len(seen_here)
        _require_few(steps / effort)
        numbers = _Numbers()
        moves.append([[numbers[step(state, reel, seen)] for seen in seen_here] for state in states])
        states = list(numbers)
    return moves, states


def derive_line(machine: LineMachine, inputs: Sequence[Sequence[str]]) -> Automaton:
    """As `derive`, in a tenth of the steps: to most states, most symbols are as good as a blank.

    Symbols are taken in order, so that every process numbers the states alike.
    """
    states: list[Any] = [machine.start]
    moves, steps = [], 0
    for reel, symbols in enumerate(inputs):
        places = {symbol: place for place, symbol in enumerate(symbols)}
        numbers, rows = _Numbers(), []
        usual_rows: dict[State, list[int]] = {}  # by what a blank leaves of a state

        for state in states:
            left = machine.step(state, reel, BLANK)
            if (usual := usual_rows.get(left)) is None:
                usual = usual_rows[left] = [numbers[left]] * len(symbols)
                for symbol in sorted(machine.openings[reel].keys() & places):
                    usual[places[symbol]] = numbers[machine.step(left, reel, symbol)]
                    steps += 1
            rows.append(row := usual.copy())
            for symbol in sorted(machine.wanted(state, reel) & places.keys()):
                row[places[symbol]] = numbers[machine.step(state, reel, symbol)]
                steps += 1
            _require_few(steps := steps + 1)
        states = list(numbers)
        if len(used := set().union(*rows)) < len(states):  # Some usual move was never taken.
            renumbered = {old: new for new, old in enumerate(used)}
            states, rows = [states[old] for old in used], [[renumbered[s] for s in r] for r in rows]
        moves.append(rows)
    return Automaton(moves, [machine.awards(state) for state in states])


class _Numbers(dict[Hashable, int]):
    """Numbers each state as it is first met."""

    def __missing__(self, state: Hashable) -> int:
        self[state] = number = len(self)
        return number


def _require_few(steps: float) -> None:
    if steps > MOST_STEPS:
        cause = "too many wins can be under way at once to tabulate them"
        raise BeyondReach(cause, "Use fewer reels, multiplying wilds or anywhere entries.")


def minimise(automaton: Automaton, pays: Sequence[int]) -> PayAutomaton:
    """Merge, from the last reel back, states whose futures differ only by a constant pay."""
    merged = [(0, pay) for pay in pays]  # each state's merged state, and the pay it is sure of
    moves = []
    for rows in reversed(automaton.moves):
        numbers = {((0, 0),) * len(rows[0]): 0}
        earlier = []
        for row in rows:
            futures = [merged[state] for state in row]
            if sure := min([pay for _, pay in futures]):
                futures = [(state, pay - sure) for state, pay in futures]
            earlier.append((numbers.setdefault(tuple(futures), len(numbers)), sure))
        moves.append(list(numbers))
        merged = earlier
    return PayAutomaton(*merged[0], moves[::-1])
