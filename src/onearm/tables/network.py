"""A window's trackers joined into one network of arrays, for kernels that know no rules.

A node is a tracker's state together with the rest of its path, so lines that will read the same
cells from here on share their nodes. Node 0 is finished. To judge a window, take each start node
through the reels and add up the `pay` on the way.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from onearm.tables.automaton import Automaton, minimise
from onearm.tables.trackers import Channel, Tracker

Ints = NDArray[Any]
Pays = Mapping[Automaton, list[int]]  # for each last state, all that it wins as one number


@dataclass(frozen=True, eq=False)
class _Moves:
    """A `PayAutomaton` as arrays, without its finished states."""

    start: int
    start_pay: int
    reels: list[Ints]  # [state - 1, input] -> state and pay


class _Strand(NamedTuple):
    """An automaton, and the rest of its path from one reel on."""

    moves: _Moves
    channel: int
    later: int  # what makes its states nodes at the next reel


@dataclass(frozen=True)
class Layer:
    """One reel."""

    inputs: list[tuple[int, ...]]  # [stop][channel]
    channel: Ints  # [node] -> the channel that it reads
    next: Ints  # [node, input] -> node in the next layer
    pay: Ints  # [node, input]; of Python integers where 64 bits might not hold the total


@dataclass(frozen=True)
class Network:
    start: list[int]
    start_pay: int
    most_pay: int  # No window pays more.
    layers: list[Layer]

    @property
    def fits_64_bits(self) -> bool:
        return self.most_pay < 2**62


def weave(trackers: Sequence[Tracker], pays: Pays, stops: Sequence[int]) -> Network:
    """The network of these trackers, on reels with these numbers of stops."""
    most = sum(max(pays[tracker.automaton]) for tracker in trackers)
    pay_type = np.int64 if most < 2**62 else object
    automata = dict.fromkeys(tracker.automaton for tracker in trackers)
    smallest = {each: _smallest(each, tuple(pays[each]), pay_type) for each in automata}
    moves = [smallest[tracker.automaton] for tracker in trackers]
    firsts, layers = [0] * len(trackers), list[Layer]()
    for reel in reversed(range(len(stops))):
        channels: dict[Channel, int] = {}
        read = [channels.setdefault(each.channels[reel], len(channels)) for each in trackers]
        strands = list(map(_Strand, moves, read, firsts))
        inputs = list(zip(*channels, strict=True)) or [(0,)] * stops[reel]
        layer, numbers = _layer(reel, inputs, list(dict.fromkeys(strands)), pay_type)
        layers.insert(0, layer)
        firsts = [numbers[each] for each in strands]
    start = [first + each.start for first, each in zip(firsts, moves, strict=True) if each.start]
    return Network(start, sum(each.start_pay for each in moves), most, layers)


@lru_cache(maxsize=32)  # The cases of a spin, and its variants, mostly share their automata.
def _smallest(automaton: Automaton, pays: tuple[int, ...], pay_type: type) -> _Moves:
    small, reels = minimise(automaton, pays), list[Ints]()
    for rows in small.moves:
        flat = chain.from_iterable(chain.from_iterable(rows[1:]))
        reels.append(np.fromiter(flat, pay_type).reshape(-1, len(rows[0]), 2))
    return _Moves(small.start, small.start_pay, reels)


def _layer(
    reel: int, inputs: list[tuple[int, ...]], strands: list[_Strand], pay_type: type
) -> tuple[Layer, dict[_Strand, int]]:
    """Also gives the number to add to each strand's states to make them nodes."""
    blocks = [strand.moves.reels[reel] for strand in strands]
    sizes = [1, *map(len, blocks)]
    ends = list(accumulate(sizes))
    # An input that an automaton does not have is never shown to it.
    both: Ints = np.zeros((ends[-1], max((it.shape[1] for it in blocks), default=1), 2), pay_type)
    for first, block in zip(ends, blocks, strict=False):
        both[first : first + len(block), : block.shape[1]] = block
    notes = np.array([(0, 0), *(strand[1:] for strand in strands)], np.uint32)
    channel, later = np.repeat(notes.T, sizes, axis=1)
    states = both[..., 0].astype(np.uint32)
    layer = Layer(inputs, channel, states + (states > 0) * later[:, None], both[..., 1].copy())
    return layer, {strand: first - 1 for strand, first in zip(strands, ends, strict=False)}
