"""One draw after another, by Lemire's method on words from SFC64: for the kernel, or the rules."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from onearm.game import Reel, Weighted
from onearm.jit import Kernel, inlined
from onearm.rules import Stops
from onearm.simulation.drawing import high_half, sfc64
from onearm.simulation.runs.shelves import NONE, Shelf, Wide
from onearm.tables import Ints

GUIDE_BITS = 8
# A stream is a generator's state. It may go on with a tape of words, which are used in place of the
# generator's own: the place on the tape, the length of its pages, and the words. Each step of a
# round begins a page, so that a word can be changed with little effect on the other steps.
AT, PAGE, TAPE = range(4, 7)


UNDRAWN = 2**16 - 1  # in place of one of a round's first draws


class Dealer(NamedTuple):
    """Of one round. A table of one option takes no draw, here or in `firsts`."""

    stream: Ints
    firsts: Ints  # the options that its first draws take
    dealt: Ints  # one number: the draws that it has taken


class Urn(NamedTuple):
    """A weight table, or a reel. But for the first two, these point into the table of numbers."""

    size: int
    weight: Wide
    options: int
    bounds: int  # the running total of the weights; `NONE` if all are 1
    guides: int  # by a ticket's leading bits, the first option that might hold it
    shift: int


class Urns:
    def __init__(self, numbers: Shelf[int]) -> None:
        self._numbers, self.shelf = numbers, Shelf(Urn)

    def add(self, table: Weighted, options: Iterable[int] = ()) -> int:
        return self.shelf.add([self.urn(table, options)]).start

    def urn(self, table: Weighted, options: Iterable[int] = ()) -> Urn:
        add, bounds, guides = self._numbers.add, NONE, NONE
        shift = max((table.weight - 1).bit_length() - GUIDE_BITS, 0)
        if table.weight > len(table):
            bounds = add(table.bounds).start
            guides = add(map(table.stop_at, range(0, table.weight, 1 << shift))).start
        return Urn(len(table), table.weight, add(options).start, bounds, guides, shift)


def no_firsts(rounds: int) -> Ints:
    return np.empty((rounds, 0), np.uint16)


def new_stream(source: np.random.BitGenerator) -> Ints:
    return np.asarray(source.random_raw(4))


@inlined
def ticket(stream: Ints, weight: int) -> int:
    """Any below `weight`, with equal chance."""
    tickets = np.uint64(weight)
    while True:
        word, stream[0], stream[1], stream[2] = sfc64(stream[0], stream[1], stream[2], stream[3])
        stream[3] += np.uint64(1)
        if len(stream) > AT:
            word = _taped(stream, word)
        rest = word * tickets
        if rest >= tickets or rest >= -tickets % tickets:
            return np.int64(high_half(word, tickets))  # type: ignore[return-value]


@inlined
def _taped(stream: Ints, word: np.uint64) -> np.uint64:
    """A blank on the tape is filled with the generator's word."""
    at = TAPE + np.int64(stream[AT])
    if at < len(stream):
        word = stream[at] = stream[at] if stream[at] else word
        stream[AT] += np.uint64(1)
    return word


@inlined
def turn_page(stream: Ints) -> None:
    """The words that are passed over become blanks."""
    while len(stream) > AT and stream[AT] % stream[PAGE]:
        stream[TAPE + np.int64(stream[AT])] = 0
        stream[AT] += np.uint64(1)


@inlined
def draw(dealer: Dealer, numbers: Ints, urn: Urn) -> int:
    """The place of one option."""
    if urn.size == 1:
        return 0
    dealt = dealer.dealt[0]
    if dealt < len(dealer.firsts):
        dealer.dealt[0] = dealt + 1
        if dealer.firsts[dealt] != UNDRAWN:
            return np.int64(dealer.firsts[dealt])  # type: ignore[return-value]
    at = drawn = ticket(dealer.stream, urn.weight)
    if urn.bounds != NONE:
        at = numbers[urn.guides + (drawn >> urn.shift)]
        while numbers[urn.bounds + at] <= drawn:
            at += 1
    return at


@inlined
def option(dealer: Dealer, numbers: Ints, urn: Urn) -> int:
    drawn: int = numbers[urn.options + draw(dealer, numbers, urn)]
    return drawn


class StreamStops:
    """Gives the rules the draws that the kernel would take from this stream."""

    def __init__(self, stream: Ints, firsts: Iterable[int] = ()) -> None:
        self._stream, self._firsts = stream, map(int, firsts)

    def draw(self, reels: Sequence[Reel], spin: int) -> Stops:
        return tuple(map(self.choose, reels))

    def choose(self, table: Weighted) -> int:
        if len(table) == 1:
            return 0
        if (given := next(self._firsts, UNDRAWN)) != UNDRAWN:
            return given
        return table.stop_at(_ticket.compiled(self._stream, table.weight))


@Kernel
def _ticket(stream: Ints, weight: int) -> int:
    return ticket(stream, weight)
