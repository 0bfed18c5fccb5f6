"""One spin, from every combination of held cells at once."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import cached_property, partial
from operator import getitem
from typing import Any

import numpy as np
from numpy.typing import NDArray

from onearm.chain.held.patterns import TRACKER_SECONDS, Patterns
from onearm.exact.spins import Outcome
from onearm.exact.swept import tagged
from onearm.game import Mode
from onearm.rules import Start
from onearm.tables import Ints, Tracker, Trackers
from onearm.tables.landings import Landings

Floats = NDArray[np.float64]
# For each state of an automaton, its next states, each with [pattern, next pattern] -> chance.
Moves = dict[Any, dict[Any, Floats]]

CALL_SECONDS, PRODUCT_SECONDS = 6e-6, 4e-10


class HeldSpin:
    """Of one mode, with its mysteries revealed. A combination is a place in a flat array."""

    def __init__(self, patterns: Patterns, mode: Mode, revealed: Mapping[str, str]) -> None:
        self.mode, self._patterns, lander = mode, patterns, patterns.lander(mode)
        reels = [
            [lander.landings(reel, revealed, held) for held in numbers]
            for reel, numbers in enumerate(patterns.numbers)
        ]
        joined = list(map(Landings.joined, reels))
        self._trackers = Trackers(lander.mode, patterns.mover.bet, reels=joined)
        # For each landing of each reel: the pattern that it lands under, and its chance there.
        self._under = [np.repeat(range(len(parts)), list(map(len, parts))) for parts in reels]
        self._chances = [
            np.array([weight / each.weight for each in parts for weight in each.weights])
            for parts in reels
        ]
        question = replace(patterns.mover.question(mode), keepings=())
        apart = patterns.mover.library.apart
        tags, self._read = tagged(self._trackers, question, apart, with_lines=False)
        self._moves = self._follow(tags)
        self._outcomes: dict[int, Outcome] = {}

    @cached_property
    def pays(self) -> Floats:
        """The mean that the window pays, before any multiplier."""
        paying = self._trackers.all if self._patterns.mover.wins != "none" else []
        return self._mean((each, each.automaton.credits) for each in paying)

    @cached_property
    def line_awards(self) -> dict[Start, Floats]:
        """The mean number of each. None is of spins, so each is a run of its own."""
        lines = self._trackers.lines if self.mode.lines.awards else []
        awards = {award for each in lines for won in each.automaton.awards for award in won}
        return {
            Start(*award): self._mean(
                (t, [a.count(award) for a in t.automaton.awards]) for t in lines
            )
            for award in sorted(awards)
        }

    def _mean(self, worths: Iterable[tuple[Tracker, list[Any]]]) -> Floats:
        """Of a worth for each last state of some trackers."""
        total = np.zeros(self._patterns.sizes)
        for tracker, last in worths:
            self._patterns.budget.spend(total.ndim * TRACKER_SECONDS + total.size * 5e-9)
            worth, kinds = np.array(last, float)[:, None], list[Any]()
            for reel, rows in reversed(list(enumerate(tracker.automaton.moves))):
                chances = np.zeros((total.shape[reel], len(rows[0])))
                inputs = np.array(tracker.channels[reel])
                np.add.at(chances, (self._under[reel], inputs), self._chances[reel])
                # Most patterns look alike to a line, and are worked as one.
                _, firsts, kind = np.unique(_rounded(chances), True, True, axis=0)
                worth = (chances[firsts] @ worth[np.array(rows)]).reshape(len(rows), -1)
                kinds.insert(0, kind.ravel())
            total += worth.reshape([kind.max() + 1 for kind in kinds])[np.ix_(*kinds)]
        return total.ravel()

    def _follow(self, tags: Mapping[Tracker, list[int]]) -> list[Moves]:
        """The trackers of awards and counts, as one automaton whose last states are tags."""
        states: Iterable[tuple[int, ...]] = [(0,) * len(tags)]
        layers: list[Moves] = []
        for reel in range(len(self._under)):
            faces, moves = self._faces(reel, list(tags)), [t.automaton.moves[reel] for t in tags]
            layer = {
                state: _gathered(faces, partial(_moved, list(map(getitem, moves, state))))
                for state in states
            }
            layers.append(layer)
            states = dict.fromkeys(to for onward in layer.values() for to in onward)
            self._patterns.budget.spend(len(layer) * len(faces) * CALL_SECONDS)

        # From the last reel back, states with the same future are merged.
        names = {state: sum(map(getitem, tags.values(), state)) for state in states}
        for reel, layer in reversed(list(enumerate(layers))):
            merged = {state: _gathered(each, names.__getitem__) for state, each in layer.items()}
            futures: dict[Hashable, int] = {}
            names = {
                state: futures.setdefault(_key(it), len(futures)) for state, it in merged.items()
            }
            layers[reel] = {names[state]: each for state, each in merged.items()}
        return layers

    def _faces(self, reel: int, trackers: list[Tracker]) -> dict[tuple[int, ...], Floats]:
        """By what the trackers see on a reel."""
        patterns, after = self._patterns, self._patterns.after(reel)
        faces: defaultdict[tuple[int, ...], Floats] = defaultdict(
            partial(np.zeros, (patterns.sizes[reel], len(after)))
        )
        for at, tiles in enumerate(self._trackers.reels[reel].tiles):
            face = tuple(each.channels[reel][at] for each in trackers)
            kept = after[patterns.keeping.pattern(self.mode, reel, tiles)]
            faces[face][self._under[reel][at], kept] += self._chances[reel][at]
        return faces

    def turn(self, weights: Floats) -> Iterator[tuple[Outcome, Floats]]:
        """Each outcome but the window's pay, and the weight of each combination after it."""
        here, seconds = {0: weights}, 0.0
        for size, moves in zip(self._patterns.sizes, self._moves, strict=True):
            onward: dict[int, Floats] = {}
            for state, array in here.items():
                for to, matrix in moves[state].items():
                    # The reel that is turned goes from the first axis to the last.
                    moved = array.reshape(size, -1).T @ matrix
                    onward[to] = onward[to] + moved if to in onward else moved
                    seconds += CALL_SECONDS + PRODUCT_SECONDS * moved.size * (size + 8)
            here = onward
        self._patterns.budget.spend(seconds)
        for tag, array in here.items():
            if tag not in self._outcomes:
                self._outcomes[tag] = Outcome(Fraction(1), (0,), *self._read(tag))
            yield self._outcomes[tag], array.ravel()


def _moved(rows: list[Any], face: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(map(getitem, rows, face))


def _gathered(matrices: Mapping[Any, Floats], to: Callable[[Any], Any]) -> dict[Any, Floats]:
    """Those that lead to the same place, added up."""
    gathered: dict[Any, Floats] = {}
    for key, matrix in matrices.items():
        place = to(key)
        gathered[place] = gathered.get(place, 0) + matrix
    return gathered


def _key(matrices: Mapping[int, Floats]) -> Hashable:
    """Sums that differ only by rounding are the same."""
    return tuple((to, _rounded(matrices[to]).tobytes()) for to in sorted(matrices))


def _rounded(chances: Floats) -> Ints:
    """To 44 bits, however small."""
    return (chances.view(np.int64) + 128) >> 8
