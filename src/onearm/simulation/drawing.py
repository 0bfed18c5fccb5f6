"""Random stops by the thousand, each with exactly its reel's chance.

The generator is NumPy's PCG64DXSM, whose raw words are the same in every version. Lemire's method
scales them: multiply a word by a reel's weight, and the high half of the product is a ticket. The
low half serves the next reel, and the few words that would bias the result are drawn again.
"""

from collections.abc import Sequence
from math import prod

import numpy as np

from onearm.game import Reel
from onearm.jit import Kernel, callee
from onearm.tables import Ints

MOST_TICKETS = 2**52  # for the reels that share a word, so that under 1 in 4,096 is drawn again
GUIDE_BITS = 12
BLOCK = 1024  # words scaled at a time, to stay in the nearest cache

_HALF, _LOW = np.uint64(32), np.uint64(2**32 - 1)


def generator(seed: int, *key: int) -> np.random.BitGenerator:
    """Each key gives a stream that is independent of the others."""
    return np.random.PCG64DXSM(np.random.SeedSequence(seed, spawn_key=key))


class Wheels:
    """A set of reels, ready to be stopped."""

    def __init__(self, reels: Sequence[Reel]) -> None:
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
        words = np.asarray(source.random_raw(stops.shape[1]))
        tables = self._weights, self._weighted, self._shifts, self._guides, self._bounds
        if _scale.compiled(words, stops, *(table[group] for table in tables)) < least:
            unfair = np.flatnonzero(words < least)
            again = np.empty((len(stops), len(unfair)), np.uint16)
            self._fill(source, group, least, again)
            stops[:, unfair] = again


@callee()
def _high_half(one: np.uint64, other: np.uint64) -> np.uint64:
    """Of the 128-bit product."""
    middle = (one >> _HALF) * (other & _LOW) + ((one & _LOW) * (other & _LOW) >> _HALF)
    carried = (one & _LOW) * (other >> _HALF) + (middle & _LOW)
    return (one >> _HALF) * (other >> _HALF) + (middle >> _HALF) + (carried >> _HALF)


@Kernel
def _scale(
    words: Ints,
    stops: Ints,
    weights: Ints,
    weighted: Ints,
    shifts: Ints,
    guides: Ints,
    bounds: Ints,
) -> np.uint64:
    """Leaves in `words` what remains of each, and gives the least of those."""
    least = ~np.uint64(0)
    for first in range(0, len(words), BLOCK):
        block = words[first : first + BLOCK]
        for reel in range(len(weights)):
            weight, landed = weights[reel], stops[reel, first : first + BLOCK]
            if weighted[reel]:
                for spin in range(len(block)):
                    ticket = _high_half(block[spin], weight)
                    stop = guides[reel, ticket >> shifts[reel]]
                    while bounds[reel, stop] <= ticket:
                        stop += 1
                    landed[spin] = stop
                    block[spin] *= weight
            else:
                weight &= _LOW  # It is no larger, and the compiler can then do many at once.
                for spin in range(len(block)):
                    low = (block[spin] & _LOW) * weight
                    high = (block[spin] >> _HALF) * weight + (low >> _HALF)
                    landed[spin], block[spin] = high >> _HALF, high << _HALF | low & _LOW
        for spin in range(len(block)):
            least = min(least, block[spin])
    return least
