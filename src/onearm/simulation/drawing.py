"""Random stops by the thousand, each with exactly its reel's chance.

Words come from many SFC64 generators side by side, which the processor steps several at a time.
NumPy's PCG64DXSM seeds them afresh for each draw. Lemire's method scales the words: multiply one by
a reel's weight, and the high half of the product is a ticket. The low half serves the next reel,
and the few words that would bias the result are drawn again.
"""

from collections.abc import Sequence
from math import prod
from typing import NamedTuple

import numpy as np

from onearm.game import Weighted
from onearm.jit import Kernel, inlined
from onearm.tables import Ints

MOST_TICKETS = 2**52  # for the reels that share a word, so that under 1 in 4,096 is drawn again
GUIDE_BITS = 12
LANES = 496  # They fit the nearest cache. Rows of a power of two would fight for its lines.

Word = np.uint64
_HALF, _LOW = np.uint64(32), np.uint64(2**32 - 1)


def generator(seed: int, *key: int) -> np.random.BitGenerator:
    """Each key gives a stream that is independent of the others."""
    return np.random.PCG64DXSM(np.random.SeedSequence(seed, spawn_key=key))


class ReelSet:
    """A set of reels, or of other weight tables, ready to be stopped."""

    def __init__(self, reels: Sequence[Weighted]) -> None:
        self._weights = np.array([reel.weight for reel in reels], np.uint64)
        self._weighted = np.array([reel.weight > len(reel) for reel in reels])
        # A ticket's leading bits give, in `guides`, the first stop that might hold it.
        shifts = [max((reel.weight - 1).bit_length() - GUIDE_BITS, 0) for reel in reels]
        self._shifts = np.array(shifts, np.uint64)
        self._guides = np.zeros((len(reels), 2**GUIDE_BITS), np.uint16)
        self._bounds = np.zeros((len(reels), max(map(len, reels))), np.uint64)
        for index, reel in enumerate(reels):
            firsts = np.arange(2**GUIDE_BITS) << shifts[index]
            self._guides[index] = np.searchsorted(reel.bounds, firsts, side="right")
            self._bounds[index, : len(reel)] = reel.bounds

        self._groups: list[tuple[slice, int]] = []  # reels that share a word, and their tickets
        for index, reel in enumerate(reels):
            first = index
            if self._groups and self._groups[-1][1] * reel.weight <= MOST_TICKETS:
                first = self._groups.pop()[0].start
            group = slice(first, index + 1)
            self._groups.append((group, prod(each.weight for each in reels[group])))

    def draw(self, source: np.random.BitGenerator, spins: int) -> Ints:
        """The stops of so many spins: `[reel, spin]`."""
        stops = np.empty((len(self._weights), spins), np.uint16)
        for group, tickets in self._groups:
            self._fill(source, group, 2**64 % tickets, stops[group])
        return stops

    def _fill(self, source: np.random.BitGenerator, group: slice, least: int, stops: Ints) -> None:
        lanes = np.asarray(source.random_raw((4, min(stops.shape[1], LANES))))
        tables = self._weights, self._weighted, self._shifts, self._guides, self._bounds
        unfair = np.empty(stops.shape[1], np.int64)
        scales = _Scales(*(table[group] for table in tables))
        if count := _draw.compiled(lanes, scales, np.uint64(least), stops, unfair):
            again = np.empty((len(stops), count), np.uint16)
            self._fill(source, group, least, again)
            stops[:, unfair[:count]] = again


class _Scales(NamedTuple):
    """`ReelSet`' tables, for the reels that share a word."""

    weights: Ints
    weighted: Ints
    shifts: Ints
    guides: Ints
    bounds: Ints


@Kernel
def _draw(lanes: Ints, scales: _Scales, least: np.uint64, stops: Ints, unfair: Ints) -> int:
    """Lists in `unfair` the spins whose word left less than `least`, and gives their number."""
    block, count = np.empty(LANES, np.uint64), 0
    for first in range(0, stops.shape[1], LANES):
        words = block[: stops.shape[1] - first]
        next_words(lanes, words)
        for reel in range(len(stops)):
            _scale(words, scales, reel, stops[reel, first:])
        too_few = 0
        for spin in range(len(words)):
            too_few += words[spin] < least
        for spin in range(len(words) if too_few else 0):
            unfair[count] = first + spin
            count += words[spin] < least
    return count


@inlined
def next_words(lanes: Ints, words: Ints) -> None:
    """One from each generator. A column of `lanes` is one's state, as NumPy's SFC64 keeps it."""
    a, b, c, counter = lanes[0], lanes[1], lanes[2], lanes[3]
    for lane in range(len(words)):
        words[lane], a[lane], b[lane], c[lane] = sfc64(a[lane], b[lane], c[lane], counter[lane])
        counter[lane] += np.uint64(1)


@inlined
def sfc64(a: Word, b: Word, c: Word, counter: Word) -> tuple[Word, Word, Word, Word]:
    """The next word, and the generator's next `a`, `b` and `c`."""
    word, turned = a + b + counter, c << np.uint64(24) | c >> np.uint64(40)
    return word, b ^ b >> np.uint64(11), c + (c << np.uint64(3)), turned + word


@inlined
def _scale(words: Ints, scales: _Scales, reel: int, landed: Ints) -> None:
    """Take a stop from each word, and leave what remains of it."""
    weight = scales.weights[reel]
    if scales.weighted[reel] and scales.shifts[reel]:
        for spin in range(len(words)):
            ticket = high_half(words[spin], weight)
            stop = scales.guides[reel, ticket >> scales.shifts[reel]]
            while scales.bounds[reel, stop] <= ticket:
                stop += 1
            landed[spin] = stop
            words[spin] *= weight
    else:
        weight &= _LOW  # It is no larger, and the compiler can then do many at once.
        for spin in range(len(words)):
            low = (words[spin] & _LOW) * weight
            high = (words[spin] >> _HALF) * weight + (low >> _HALF)
            landed[spin], words[spin] = high >> _HALF, high << _HALF | low & _LOW
        if scales.weighted[reel]:  # Those are tickets, and so few that each has its own guide.
            guides = scales.guides[reel]
            for spin in range(len(words)):
                landed[spin] = guides[landed[spin]]


@inlined
def high_half(one: np.uint64, other: np.uint64) -> np.uint64:
    """Of the 128-bit product."""
    middle = (one >> _HALF) * (other & _LOW) + ((one & _LOW) * (other & _LOW) >> _HALF)
    carried = (one & _LOW) * (other >> _HALF) + (middle & _LOW)
    return (one >> _HALF) * (other >> _HALF) + (middle >> _HALF) + (carried >> _HALF)
