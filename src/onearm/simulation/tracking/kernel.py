"""The kernel that takes spins through the graph and the sieve.

A spin's outcome is a coin toss to the processor, and a wrong guess costs more than a spin should.
So nothing here branches on one: each loop does one small job for a whole block of spins, and
shortens a list by writing every item and counting only those to keep. Indices are unsigned, which
spares Numba's test for a negative one.
"""

from typing import NamedTuple

import numpy as np

from onearm.jit import Kernel, inlined
from onearm.tables import Ints
from onearm.tables.window.board import first_of

BLOCK = 808  # spins. Rows of a power of two would fight for the same lines of the cache.
BITS = 63  # in use, of a word
PLACE_BITS = 20  # of a step of the graph

_ONE, _PLACE_BITS = np.uint64(1), np.uint64(PLACE_BITS)
_PLACE = np.uint64(2**PLACE_BITS - 1)


class Sieve(NamedTuple):
    masks: Ints  # [word, reel, stop]
    gates: Ints  # [word] -> how many it has
    reels: Ints  # [word, gate] -> the three reels that the gate reads
    tracker: Ints  # [word, bit] -> the tracker that the bit belongs to
    others: Ints  # [word, bit] -> the bits of all other trackers


class Walks(NamedTuple):
    start: Ints  # [tracker] -> state
    channel: Ints  # [reel, tracker]
    inputs: Ints  # [channel + stop]
    moves: Ints  # [state + input] -> state, or after the last reel an end
    ends: Ints  # [end] -> what it wins, packed


@Kernel
def judge_spins(
    stops: Ints, graph: Ints, sieve: Sieve, walks: Walks, fields: Ints, found: Ints
) -> int:
    """Each hit fills a column of `found`: its fields, and then its place. Gives their number."""
    totals, bits = np.empty((2, BLOCK), np.uint64)
    spins, trackers, states = np.empty((3, BLOCK * (BITS + 1)), np.uint32)
    hits = 0
    for first in range(0, stops.shape[1], BLOCK):
        won = totals[: stops.shape[1] - first]
        if len(graph):
            _walk_graph(stops, first, graph, won)
        else:
            won[:] = 0
        for word in range(len(sieve.masks)):
            passed = _sift(stops, first, sieve, word, bits[: len(won)], spins)
            count = _name_trackers(sieve, word, passed, bits, spins, trackers)
            _walk_survivors(stops, first, walks, spins[:count], trackers, states, won)
        hits += _keep_hits(won, first, fields, found, hits)
    return hits


@inlined
def _walk_graph(stops: Ints, first: int, graph: Ints, won: Ints) -> None:
    """Two reels to a loop, which halves the writing of words."""
    start, odd = graph[-1], len(stops) % 2
    if odd:
        row, landed = graph[start & _PLACE :], stops[0, first:]
        for spin in range(len(won)):
            won[spin] = start + row[landed[spin]]
    else:
        won[:] = start
    for reel in range(odd, len(stops), 2):
        landed, landed_next = stops[reel, first:], stops[reel + 1, first:]
        for spin in range(len(won)):
            word = won[spin]
            word += graph[(word & _PLACE) + landed[spin]]
            won[spin] = word + graph[(word & _PLACE) + landed_next[spin]]
    for spin in range(len(won)):
        won[spin] >>= _PLACE_BITS


@inlined
def _sift(stops: Ints, first: int, sieve: Sieve, word: int, bits: Ints, spins: Ints) -> np.uint64:
    """Lists the spins that leave a bit of the word set, and gives their number."""
    masks, count = sieve.masks[word], np.uint64(0)
    for gate in range(sieve.gates[word]):
        a, b, c = sieve.reels[word, gate, 0], sieve.reels[word, gate, 1], sieve.reels[word, gate, 2]
        at_a, at_b, at_c = stops[a, first:], stops[b, first:], stops[c, first:]
        for spin in range(len(bits)):
            left = masks[a, at_a[spin]] & masks[b, at_b[spin]] & masks[c, at_c[spin]]
            bits[spin] = left & bits[spin] if gate else left
    for spin in range(len(bits)):
        spins[count] = spin
        count += np.uint64(bits[spin] != 0)
    return count


@inlined
def _name_trackers(
    sieve: Sieve, word: int, count: np.uint64, bits: Ints, spins: Ints, trackers: Ints
) -> int:
    """Pair each listed spin with a tracker that passed. It joins the list again if more did."""
    tracker, others = sieve.tracker[word], sieve.others[word]
    done = np.uint64(0)
    while done < count:
        spin = spins[done]
        left = bits[spin]
        lowest = np.uint64(first_of(np.int64(left)))  # type: ignore[arg-type]
        trackers[done] = tracker[lowest]
        bits[spin] = left = left & others[lowest]
        spins[count] = spin
        count += np.uint64(left != 0)
        done += _ONE
    return int(count)


@inlined
def _walk_survivors(
    stops: Ints, first: int, walks: Walks, spins: Ints, trackers: Ints, states: Ints, won: Ints
) -> None:
    start, channels, inputs, moves, ends = walks
    for item in range(len(spins)):
        states[item] = start[trackers[item]]
    for reel in range(len(stops)):
        channel, landed = channels[reel], stops[reel, first:]
        for item in range(len(spins)):
            seen = inputs[channel[trackers[item]] + landed[spins[item]]]
            states[item] = moves[states[item] + seen]
    for item in range(len(spins)):
        won[spins[item]] += ends[states[item]]


@inlined
def _keep_hits(won: Ints, first: int, fields: Ints, found: Ints, hits: int) -> int:
    places, count = found[-1, hits:], np.uint64(0)
    for spin in range(len(won)):
        total = won[spin]
        won[count], places[count] = total, first + spin
        count += np.uint64(total != 0)
    for field in range(len(fields)):
        shift, mask, worth = fields[field, 0], fields[field, 1], fields[field, 2]
        amounts = found[field, hits:]
        for hit in range(count):
            amounts[hit] = (won[hit] >> shift & mask) * worth
    return int(count)
