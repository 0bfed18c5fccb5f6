"""The sieve, for trackers whose states together are too many for a graph.

Most lines of most spins win nothing. So each award that a tracker can give has a bit, set at every
stop where that reel does not rule the award out. ANDing the reels' bits leaves the few trackers
that may have won, and only those are walked through their automata.
"""

from collections.abc import Iterable, Sequence
from functools import reduce
from itertools import pairwise
from operator import or_

import numpy as np

from onearm.game import Weighted
from onearm.simulation.tracking.kernel import BITS, Sieve, Walks
from onearm.tables import Ints, Tracker
from onearm.tables.automaton import Automaton
from onearm.tables.network import Pays

WORTH_READING = 0.03  # A reel must spare an average spin this many walks.


class Sifter:
    """Makes the sieve for some of these trackers."""

    def __init__(self, trackers: list[Tracker], reels: Sequence[Weighted]) -> None:
        allowed = {each: _allowed_inputs(each) for each in {one.automaton for one in trackers}}
        self._masks = {each: _masks(each, allowed[each.automaton]) for each in trackers}
        self._reels = reels
        # About the chance that a spin must walk each.
        self.passes = {each: _passes(_chances(own, reels)) for each, own in self._masks.items()}

    def tables(self, trackers: list[Tracker], pays: Pays) -> tuple[Sieve, Walks]:
        trackers = list(filter(self.passes.get, trackers))
        masks = [self._masks[each] for each in trackers]
        return _sieve(masks, self._reels), _walks(trackers, self._reels, pays)


def _allowed_inputs(automaton: Automaton) -> list[Ints]:
    """For each reel and input, a bit for each pay table entry that some path through it wins."""
    entries: dict[object, int] = {}
    ahead = np.array(
        [
            _union(
                1 << entries.setdefault((*win.award[:2], win.from_right), len(entries) % BITS)
                for win in wins
            )
            for wins in automaton.wins
        ],
        np.uint64,
    )
    allowed = []
    for moves in reversed(automaton.moves):
        through = ahead[np.array(moves)]
        allowed.append(np.bitwise_or.reduce(through, axis=0))
        ahead = np.bitwise_or.reduce(through, axis=1)
    return _without_covered(allowed[::-1])


def _without_covered(allowed: list[Ints]) -> list[Ints]:
    """Drop each bit that is never set without some other one, as a run of wilds never is."""
    every, kept = np.concatenate(allowed), list(range(_entries(allowed)))
    for bit in kept.copy():
        beside = int(np.bitwise_and.reduce(every[every >> bit & 1 == 1]))
        if any(beside >> other & 1 for other in kept if other != bit):
            kept.remove(bit)
    return [
        np.bitwise_or.reduce([(inputs >> bit & 1) << place for place, bit in enumerate(kept)])
        for inputs in allowed
    ]


def _union(bits: Iterable[int]) -> int:
    return reduce(or_, bits, 0)


def _masks(tracker: Tracker, allowed: list[Ints]) -> list[Ints]:
    """For each reel and stop, the entries that the tracker might still win."""
    pairs = zip(allowed, tracker.channels, strict=True)
    return [inputs[np.array(channel)] for inputs, channel in pairs]


def _entries(masks: list[Ints]) -> int:
    return max(int(mask.max()).bit_length() for mask in masks)


def _chances(masks: list[Ints], reels: Sequence[Weighted]) -> Ints:
    """For each reel and bit, the chance that it is set."""
    bits = np.arange(_entries(masks), dtype=np.uint64)[:, None]
    return np.array(
        [
            (mask[: len(reel)] >> bits & 1) @ np.array(reel.weights, float) / reel.weight
            for mask, reel in zip(masks, reels, strict=True)
        ]
    )


def _passes(chances: Ints) -> float:
    """How many bits an average spin leaves set."""
    return float(chances.prod(axis=0).sum())


def _sieve(trackers: list[list[Ints]], reels: Sequence[Weighted]) -> Sieve:
    """Pack the trackers' bits into words, each tracker within one word."""
    places, word, used = [], -1, BITS
    for width in map(_entries, trackers):
        if used + width > BITS:
            word, used = word + 1, 0
        places.append((word, used, width))
        used += width

    masks = np.zeros((word + 1, len(reels), max(map(len, reels))), np.uint64)
    tracker = np.zeros((word + 1, BITS), np.uint32)
    others = np.zeros((word + 1, BITS), np.uint64)
    for number, (word, first, width) in enumerate(places):
        for reel, mask in enumerate(trackers[number]):
            masks[word, reel, : len(mask)] |= mask << first
        own = slice(first, first + width)
        tracker[word, own] = number
        others[word, own] = 2**64 - 1 - (2**width - 1 << first)
    telling = [_telling_reels(list(word), reels) for word in masks]
    gates = np.array([-(-len(each) // 3) for each in telling], np.int64)
    read = np.array([np.resize(each, 3 * len(reels)) for each in telling], np.uint64)
    return Sieve(masks, gates, read.reshape(-1, len(reels), 3), tracker, others)


def _telling_reels(masks: list[Ints], reels: Sequence[Weighted]) -> list[int]:
    """Those worth reading for a word: most runs are settled by the first three."""
    chances, kept = _chances(masks, reels), list(range(len(reels)))
    for reel in reversed(range(len(reels))):
        rest = [each for each in kept if each != reel]
        if rest and _passes(chances[rest]) < _passes(chances[kept]) + WORTH_READING:
            kept = rest
    return kept


def _walks(trackers: list[Tracker], reels: Sequence[Weighted], pays: Pays) -> Walks:
    """Lay the automata end to end, so that a state is the place of its row of moves."""
    moves: list[Ints] = [np.zeros(0, int)]
    ends: list[int] = []
    starts: dict[Automaton, int] = {}
    for automaton in dict.fromkeys(tracker.automaton for tracker in trackers):
        starts[automaton] = at = sum(map(len, moves))
        layers = [np.array(rows) for rows in automaton.moves]
        for layer, later in pairwise(layers):
            at += layer.size
            moves.append(at + layer.ravel() * later.shape[1])
        moves.append(len(ends) + layers[-1].ravel())
        ends += pays[automaton]

    channels = {channel: 0 for tracker in trackers for channel in tracker.channels}
    inputs: list[int] = []
    for channel in channels:
        channels[channel] = len(inputs)
        inputs += channel
    firsts = [[channels[each.channels[reel]] for each in trackers] for reel in range(len(reels))]
    return Walks(
        start=np.array([starts[each.automaton] for each in trackers], np.uint32),
        channel=np.array(firsts, np.uint32),
        inputs=np.array(inputs, np.uint16),
        moves=np.concatenate(moves).astype(np.uint32),
        ends=np.array(ends, np.uint64),
    )
