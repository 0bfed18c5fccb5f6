"""A window's trackers joined into one network of arrays, for kernels that know no rules.

A node is a tracker's state together with the rest of its path, so lines that will read the same
cells from here on share their nodes. Node 0 is finished. To judge a window, take each start node
through the reels and add up the `pay` on the way.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import gcd, lcm
from typing import Any

import numpy as np
from numpy.typing import NDArray

from onearm.game import Number
from onearm.tables.automaton import PayAutomaton, minimise
from onearm.tables.trackers import Channel, Tracker

Ints = NDArray[Any]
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
    """A total pay is `units * stride + free spins`, and a unit is worth `unit` credits."""

    unit: Fraction
    stride: int
    start: list[int]
    start_pay: int
    layers: list[Layer]


def common_unit(amounts: Iterable[Number]) -> Fraction:
    """The largest amount of which each of these is a whole multiple."""
    distinct = set(amounts)
    numerator = gcd(*(amount.numerator for amount in distinct))
    return Fraction(numerator or 1, lcm(*(amount.denominator for amount in distinct)))


def weave(trackers: Sequence[Tracker], stops: Sequence[int]) -> Network:
    """The network of these trackers, on reels with these numbers of stops."""
    results = {
        automaton: [
            (sum(win.credits for win in wins), sum(win.award.free_spins for win in wins))
            for wins in automaton.wins
        ]
        for automaton in dict.fromkeys(tracker.automaton for tracker in trackers)
    }
    unit = common_unit(credits for each in results.values() for credits, _ in each)
    most_spins = {automaton: max(spins for _, spins in each) for automaton, each in results.items()}
    stride = 1 + sum(most_spins[tracker.automaton] for tracker in trackers)
    pays = {
        automaton: [
            credits * unit.denominator // unit.numerator * stride + spins for credits, spins in each
        ]
        for automaton, each in results.items()
    }
    fits = sum(max(pays[tracker.automaton]) for tracker in trackers) < 2**63
    smallest = {automaton: minimise(automaton, each) for automaton, each in pays.items()}

    strands = [(smallest[tracker.automaton], tracker.channels) for tracker in trackers]
    firsts: dict[_Strand, int] = {}
    layers: list[Layer] = []
    for reel in reversed(range(len(stops))):
        rests = dict.fromkeys((automaton, channels[reel:]) for automaton, channels in strands)
        layer, firsts = _layer(reel, stops[reel], list(rests), firsts, np.int64 if fits else object)
        layers.insert(0, layer)
    start = sorted(firsts[strand] + strand[0].start for strand in strands if strand[0].start)
    return Network(unit, stride, start, sum(each.start_pay for each, _ in strands), layers)


def _layer(
    reel: int, stops: int, strands: list[_Strand], later: dict[_Strand, int], pay_type: type
) -> tuple[Layer, dict[_Strand, int]]:
    """Also gives the number to add to each strand's states to make them nodes."""
    width = max((len(automaton.moves[reel][0]) for automaton, _ in strands), default=1)
    moves = {}
    for automaton in dict.fromkeys(automaton for automaton, _ in strands):
        rows = [row + row[-1:] * (width - len(row)) for row in automaton.moves[reel][1:]]
        both: Ints = np.array(rows, dtype=pay_type).reshape(-1, width, 2)
        moves[automaton] = both[..., 0].astype(np.int32), both[..., 1]

    channels: dict[Channel, int] = {}
    firsts: dict[_Strand, int] = {}
    channel, nexts = [0], [np.zeros((1, width), np.int32)]
    pays: list[Ints] = [np.zeros((1, width), pay_type)]
    for automaton, path in strands:
        states, pay = moves[automaton]
        firsts[automaton, path] = len(channel) - 1
        channel += [channels.setdefault(path[0], len(channels))] * len(states)
        nexts.append(states + (states > 0) * np.int32(later.get((automaton, path[1:]), 0)))
        pays.append(pay)
    inputs = np.array(list(channels) or [(0,) * stops], np.int32).T.copy()
    layer = Layer(inputs, np.array(channel, np.int32), np.concatenate(nexts), np.concatenate(pays))
    return layer, firsts
