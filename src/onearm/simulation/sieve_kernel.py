"""The sieve's kernel.

A spin's outcome is a coin toss to the processor, and a wrong guess costs more than a spin should.
So nothing here branches on one: each loop does one small job for a whole block of spins, and
shortens a list by writing every item and counting only those to keep. Indices are unsigned, which
spares Numba's test for a negative one.
"""

from typing import NamedTuple

import numpy as np

from onearm.jit import Kernel, inlined
from onearm.tables import Ints

BLOCK = 808  # spins. Rows of a power of two would fight for the same lines of the cache.
BITS = 63  # in use, of a word
PLACES = 67  # Each power of two in a word leaves a different remainder by this.

_ONE, _PLACES = np.uint64(1), np.uint64(PLACES)


class Sieve(NamedTuple):
    sifted: int  # The trackers after these are walked on every spin.
    masks: Ints  # [word, reel, stop]
    gates: Ints  # [word] -> how many it has
    reels: Ints  # [word, gate] -> the three reels that the gate reads
    tracker: Ints  # [word, bit % PLACES] -> the tracker that the bit belongs to
    others: Ints  # [word, bit % PLACES] -> the bits of all other trackers


class Walks(NamedTuple):
    start: Ints  # [tracker] -> state
    feature: Ints  # [tracker]
    channel: Ints  # [reel, tracker]
    inputs: Ints  # [channel + stop]
    moves: Ints  # [state + input] -> state, or after the last reel an end
    ends: Ints  # [end] -> pay, free spins


@Kernel
def judge_spins(stops: Ints, sieve: Sieve, walks: Walks, found: Ints) -> int:
    """Each hit fills a column of `found`: its pays, free spins and place. Gives their number."""
    won = np.empty((len(found) - 1, BLOCK), np.int64)  # each feature's pay, then the free spins
    bits = np.empty(BLOCK, np.uint64)
    spins, trackers, states = np.empty((3, BLOCK * (BITS + 1)), np.uint32)
    hits = 0
    for first in range(0, stops.shape[1], BLOCK):
        size = min(BLOCK, stops.shape[1] - first)
        won[:] = 0
        for word in range(len(sieve.masks)):
            passed = _sift(stops, first, sieve, word, bits[:size], spins)
            count = _name_trackers(sieve, word, passed, bits, spins, trackers)
            _walk_survivors(stops, first, walks, spins[:count], trackers, states, won)
        for tracker in range(sieve.sifted, len(walks.start)):
            _walk_all(stops, first, walks, tracker, states[:size], won)
        hits += _keep_hits(won, first, bits[:size], spins, found, hits)
    return hits


@inlined
def _sift(stops: Ints, first: int, sieve: Sieve, word: int, bits: Ints, spins: Ints) -> np.uint64:
    """Lists the spins that leave a bit of the word set, and gives their number."""
    masks, count = sieve.masks[word], np.uint64(0)
    for gate in range(sieve.gates[word]):
        a, b, c = sieve.reels[word, gate, 0], sieve.reels[word, gate, 1], sieve.reels[word, gate, 2]
        at_a, at_b, at_c = stops[a, first:], stops[b, first:], stops[c, first:]
        count = np.uint64(0)
        for spin in range(len(bits)):
            left = masks[a, at_a[spin]] & masks[b, at_b[spin]] & masks[c, at_c[spin]]
            bits[spin] = left = left & bits[spin] if gate else left
            spins[count] = spin
            count += np.uint64(left != 0)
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
        lowest = (left & (~left + _ONE)) % _PLACES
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
    start, feature, channels, inputs, moves, ends = walks
    for item in range(len(spins)):
        states[item] = start[trackers[item]]
    for reel in range(len(stops)):
        channel, landed = channels[reel], stops[reel, first:]
        for item in range(len(spins)):
            seen = inputs[channel[trackers[item]] + landed[spins[item]]]
            states[item] = moves[states[item] + seen]
    for item in range(len(spins)):
        won[feature[trackers[item]], spins[item]] += ends[states[item], 0]
        won[-1, spins[item]] += ends[states[item], 1]


@inlined
def _walk_all(stops: Ints, first: int, walks: Walks, tracker: int, states: Ints, won: Ints) -> None:
    start, feature, channels, inputs, moves, ends = walks
    states[:] = start[tracker]
    for reel in range(len(stops)):
        seen, landed = inputs[channels[reel, tracker] :], stops[reel, first:]
        for spin in range(len(states)):
            states[spin] = moves[states[spin] + seen[landed[spin]]]
    pays, free_spins = won[feature[tracker]], won[-1]
    for spin in range(len(states)):
        pays[spin] += ends[states[spin], 0]
        free_spins[spin] += ends[states[spin], 1]


@inlined
def _keep_hits(won: Ints, first: int, bits: Ints, spins: Ints, found: Ints, hits: int) -> int:
    bits[:] = 0
    for row in range(len(won)):
        for spin in range(len(bits)):
            bits[spin] |= np.uint64(won[row, spin])
    count = np.uint64(0)
    for spin in range(len(bits)):
        spins[count] = spin
        count += np.uint64(bits[spin] != 0)
    for row in range(len(won)):
        kept = found[row, hits:]
        for hit in range(count):
            kept[hit] = won[row, spins[hit]]
    places = found[-1, hits:]
    for hit in range(count):
        places[hit] = first + spins[hit]
    return int(count)
