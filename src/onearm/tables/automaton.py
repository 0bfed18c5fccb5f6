"""A rule's state machine, unrolled over the reels into tables. No rule is restated here."""

from collections.abc import Callable, Container, Hashable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from onearm.errors import BeyondReach
from onearm.rules import Win

MOST_STEPS = 500_000  # a few seconds


class Machine(Protocol):
    @property
    def start(self) -> Hashable: ...
    def step(self, state: Any, reel: int, seen: Any, /) -> Hashable: ...
    def awards(self, state: Any, /) -> list[Win]: ...


@dataclass(frozen=True, eq=False)
class Automaton:
    """States are numbered afresh at each reel, and play begins in state 0."""

    moves: list[list[list[int]]]  # [reel][state][input] -> state at the next reel
    wins: list[list[Win]]  # for each state after the last reel


@dataclass(frozen=True, eq=False)
class PayAutomaton:
    """The smallest automaton that pays the same total, each part as early as it is certain.

    At every reel state 0 is finished: it stays so and pays no more.
    """

    start: int
    start_pay: int
    moves: list[list[tuple[tuple[int, int], ...]]]  # [reel][state][input] -> (state, pay)


def derive(
    machine: Machine,
    inputs: Sequence[Sequence[Hashable]],
    heeds: Callable[[Any, int], Container[Hashable]] | None = None,
) -> Automaton:
    """Every state that the inputs can lead to. Inputs that a state does not heed share a step."""
    states, moves, steps = [machine.start], [], 0
    for reel, seen_here in enumerate(inputs):
        numbers: dict[Hashable, int] = {}
        rows = []
        for state in states:
            heeded = heeds(state, reel) if heeds else None
            row, otherwise = [], None
            for seen in seen_here:
                unheeded = heeded is not None and seen not in heeded
                if unheeded and otherwise is not None:
                    row.append(otherwise)
                    continue
                row.append(numbers.setdefault(machine.step(state, reel, seen), len(numbers)))
                otherwise = row[-1] if unheeded else otherwise
                steps += 1
            if steps > MOST_STEPS:
                cause = "too many wins can be under way at once to tabulate them"
                raise BeyondReach(cause, "Use fewer reels, multiplying wilds or anywhere entries.")
            rows.append(row)
        states = list(numbers)
        moves.append(rows)
    return Automaton(moves, [machine.awards(state) for state in states])


def minimise(automaton: Automaton, pays: list[int]) -> PayAutomaton:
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
