"""The loop that takes states across a reel. `states` explains the method and owns the arrays.

Every array is flat, so that plain Python can index a `memoryview` of it. In a list of lists, item
`i` is `items[starts[i]:starts[i + 1]]`. A hash table holds an item's number plus one.
"""

from typing import NamedTuple

import numpy as np

from onearm.jit import Kernel, inlined, pointed
from onearm.tables.network import Ints

FULL = -1
EDGE_BYTES, STATE_BYTES, NODE_BYTES = 20, 24, 4
SLOT_BYTES = 5  # of the hash table, with its share of the smaller one that it replaces


class Reading(NamedTuple):
    """How the nodes of one reel read its faces. Those from `later` on are by node and input."""

    width: int  # the inputs of a channel
    weights: Ints  # [face]
    shown: Ints  # [channel, face] -> channel * width + input
    channel: Ints  # [node]
    later: Ints  # the next node
    pay: Ints
    low: Ints  # the two halves of the next node's signature
    high: Ints


class Scratch(NamedTuple):
    """For the state in hand."""

    is_read: Ints  # [channel]
    rows: Ints  # of `shown`, for the channels that it reads
    pay: Ints  # [channel, input], summed over its nodes
    low: Ints
    high: Ints
    edge_low: Ints  # the signature that each of its edges leads to
    edge_high: Ints
    edges: Ints  # a hash table, in which those of earlier states count as empty


class Reached(NamedTuple):
    """The states before or after a reel."""

    starts: Ints
    nodes: Ints
    low: Ints
    high: Ints


class Edges(NamedTuple):
    """Across one reel. Those that leave state `i` run from `starts[i]` to `starts[i + 1]`."""

    starts: Ints
    to: Ints  # a state at the next reel
    pay: Ints
    weight: Ints
    by_face: Ints  # [state, face] -> edge; empty unless it was asked for


@Kernel
def advance(
    old: Reached, reading: Reading, scratch: Scratch, new: Reached, edges: Edges, spare_bytes: int
) -> int:
    """Take every state across one reel. Returns the number of new states, or `FULL`."""
    before, read, work = pointed(old), pointed(reading), pointed(scratch)
    after, out = pointed(new), pointed(edges)
    table, faces, found = np.zeros(1024, np.int32), len(read.weights), 0
    after.starts[0] = out.starts[0] = 0
    for state in range(len(before.starts) - 1):
        alive = before.nodes[before.starts[state] : before.starts[state + 1]]
        edge, used, slots = out.starts[state], after.starts[found], len(table)
        while 2 * (found + faces) > slots:
            slots *= 4
        written = edge * EDGE_BYTES + found * STATE_BYTES + used * NODE_BYTES + slots * SLOT_BYTES
        is_full = edge + faces > len(out.to) or used + faces * len(alive) > len(after.nodes)
        if is_full or found + faces > len(after.low) or written > spare_bytes:
            return FULL
        if slots > len(table):
            table = np.zeros(slots, np.int32)
            for each in range(found):
                table[_slot(pointed(table), after, after.low[each], after.high[each])] = each + 1
        found = _cross(state, alive, read, work, after, found, pointed(table), out)
    return found


@inlined
def _slot(table: Ints, new: Reached, low: int, high: int) -> int:
    """Where the table has the state of this signature, or else where it should go."""
    slot = low & len(table) - 1
    while table[slot]:
        state = int(table[slot]) - 1
        if new.low[state] == low and new.high[state] == high:
            break
        slot = slot + 1 & len(table) - 1
    return slot


@inlined
def _cross(
    state: int,
    alive: Ints,
    reading: Reading,
    scratch: Scratch,
    new: Reached,
    found: int,
    table: Ints,
    edges: Edges,
) -> int:
    """One state's edges: faces that pay and lead alike share one. Gives the states now found."""
    rows, channels = scratch.rows, range(_add_up(alive, reading, scratch))
    pays, lows, highs, recent = scratch.pay, scratch.low, scratch.high, scratch.edges
    edge_low, edge_high, paid, weight = scratch.edge_low, scratch.edge_high, edges.pay, edges.weight
    weights, shown, mask, by_face = (
        reading.weights,
        reading.shown,
        len(recent) - 1,
        len(edges.by_face),
    )
    first = edge = edges.starts[state]
    for face in range(len(weights)):
        pay = low = high = 0
        for each in channels:
            at = shown[rows[each] + face]
            pay, low, high = pay + pays[at], low + lows[at], high + highs[at]
        slot = (low ^ (pay ^ pay >> 20) * 2_654_435_761 >> 12) & mask
        while True:
            same = recent[slot] - 1
            if same < first:
                same, recent[slot], paid[edge], weight[edge] = edge, edge + 1, pay, weights[face]
                edge_low[edge - first], edge_high[edge - first] = low, high
                edges.to[edge] = face  # for now
                edge += 1
                break
            if (
                paid[same] == pay
                and edge_low[same - first] == low
                and edge_high[same - first] == high
            ):
                weight[same] += weights[face]
                break
            slot = slot + 1 & mask
        if by_face:
            edges.by_face[state * len(weights) + face] = same
    for each in range(first, edge):
        low, high = edge_low[each - first], edge_high[each - first]
        slot = _slot(table, new, low, high)
        if not table[slot]:
            new.low[found], new.high[found] = low, high
            _write_nodes(alive, reading, edges.to[each], new, found)
            table[slot] = found = found + 1
        edges.to[each] = int(table[slot]) - 1
    edges.starts[state + 1] = edge
    return found


@inlined
def _add_up(alive: Ints, reading: Reading, scratch: Scratch) -> int:
    """What each input of each channel does to these nodes together. Gives the channels read."""
    width, pay, low, high = reading.width, reading.pay, reading.low, reading.high
    pays, lows, highs, is_read, read = scratch.pay, scratch.low, scratch.high, scratch.is_read, 0
    for each in range(len(alive)):
        channel = reading.channel[alive[each]]
        first, shift = channel * width, alive[each] * width - channel * width
        if is_read[channel]:
            for at in range(first, first + width):
                pays[at] += pay[at + shift]
                lows[at] += low[at + shift]
                highs[at] += high[at + shift]
        else:
            is_read[channel], scratch.rows[read] = 1, channel * len(reading.weights)
            read += 1
            for at in range(first, first + width):
                pays[at], lows[at], highs[at] = pay[at + shift], low[at + shift], high[at + shift]
    for each in range(len(alive)):
        is_read[reading.channel[alive[each]]] = 0
    return read


@inlined
def _write_nodes(alive: Ints, reading: Reading, face: int, new: Reached, state: int) -> None:
    """Those of a new state, to which this face takes these."""
    width, faces, used = reading.width, len(reading.weights), new.starts[state]
    for each in range(len(alive)):
        node = alive[each]
        channel = reading.channel[node]
        seen = reading.shown[channel * faces + face] - channel * width
        new.nodes[used] = later = reading.later[node * width + seen]
        used += later > 0
    new.starts[state + 1] = used
