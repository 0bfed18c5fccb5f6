"""A window's trackers joined into one network of arrays, for kernels that know no rules.

A node is a tracker's state together with the rest of its path, so lines that will read the same
cells from here on share their nodes. Node 0 is finished. To judge a window, take each start node
through the reels and add up the `pay` on the way.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from onearm.tables.automaton import Automaton, PayAutomaton, minimise
from onearm.tables.trackers import Channel, Tracker

Ints = NDArray[Any]
Pays = Mapping[Automaton, list[int]]  # for each last state, all that it wins as one number
_Strand = tuple[PayAutomaton, tuple[Channel, ...]]  # an automaton and the rest of its path


@dataclass(frozen=True)
class Layer:
    """One reel."""

    inputs: Ints  # [stop, channel]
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
    smallest = {automaton: minimise(automaton, pays[automaton]) for automaton in automata}

    strands = [(smallest[tracker.automaton], tracker.channels) for tracker in trackers]
    firsts: dict[_Strand, int] = {}
    layers: list[Layer] = []
    for reel in reversed(range(len(stops))):
        rests = dict.fromkeys((automaton, channels[reel:]) for automaton, channels in strands)
        layer, firsts = _layer(reel, stops[reel], list(rests), firsts, pay_type)
        layers.insert(0, layer)
    start = [firsts[strand] + strand[0].start for strand in strands if strand[0].start]
    return Network(start, sum(each.start_pay for each, _ in strands), most, layers)


def _layer(
    reel: int, stops: int, strands: list[_Strand], later: dict[_Strand, int], pay_type: type
) -> tuple[Layer, dict[_Strand, int]]:
    """Also gives the number to add to each strand's states to make them nodes."""
    width = max((len(automaton.moves[reel][0]) for automaton, _ in strands), default=1)
    moves = {}
    for automaton in dict.fromkeys(automaton for automaton, _ in strands):
        rows = [row + row[-1:] * (width - len(row)) for row in automaton.moves[reel][1:]]
        flat = chain.from_iterable(chain.from_iterable(rows))
        both: Ints = np.fromiter(flat, pay_type).reshape(-1, width, 2)
        moves[automaton] = both[..., 0].astype(np.uint32), both[..., 1]

    channels: dict[Channel, int] = {}
    firsts: dict[_Strand, int] = {}
    channel, nexts = [0], [np.zeros((1, width), np.uint32)]
    pays: list[Ints] = [np.zeros((1, width), pay_type)]
    for automaton, path in strands:
        states, pay = moves[automaton]
        firsts[automaton, path] = len(channel) - 1
        channel += [channels.setdefault(path[0], len(channels))] * len(states)
        nexts.append(states + (states > 0) * np.uint32(later.get((automaton, path[1:]), 0)))
        pays.append(pay)
    inputs = np.array(list(channels) or [(0,) * stops], np.uint32).T.copy()
    layer = Layer(inputs, np.array(channel, np.uint32), np.concatenate(nexts), np.concatenate(pays))
    return layer, firsts
