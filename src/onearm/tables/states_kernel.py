"""The loop that takes states across a reel. `states` explains the method and owns the arrays.

Lists of lists are kept flat: item `i` is `items[starts[i]:starts[i + 1]]`. The `int(...)` calls
keep plain Python from doing arithmetic in 32 bits.
"""

import numpy as np

from onearm.jit import Kernel, callee
from onearm.tables.network import Ints

LAST_BIT = 62  # Inputs from here up share a bit of a node's mask.
GROUPINGS_ROOM = 4_000_000
FULL = -1


@callee(inline="always")
def _mix(digest: int, value: int) -> int:
    """A 31-bit hash that never overflows, compiled or not."""
    return ((digest ^ value & 0x7FFFFFFF) * 2654435761 >> 19) & 0x7FFFFFFF


@callee()
def _rehash(table: Ints) -> Ints:
    """A slot holds `hash << 32 | state + 1`, so that most misses never look at the state."""
    larger = np.zeros(4 * len(table), np.int64)
    for entry in table:
        if entry:
            slot = (entry >> 32) & (len(larger) - 1)
            while larger[slot]:
                slot = (slot + 1) & (len(larger) - 1)
            larger[slot] = entry
    return larger


@callee()
def _group_faces(
    masks: Ints, inputs: Ints, weights: Ints, group: Ints, split: Ints, first: Ints, total: Ints
) -> int:
    """Group the faces that differ only in inputs outside `masks`: a `first` and `total` of each."""
    groups = 1
    group[:] = 0
    width = split.shape[1]
    for channel in range(len(masks)):
        mask = int(masks[channel])
        if mask:
            split[:groups] = -1
            groups = 0
            for face in range(len(inputs)):
                seen = int(inputs[face, channel])
                if not mask >> min(seen, LAST_BIT) & 1:
                    seen = width - 1
                if split[group[face], seen] < 0:
                    split[group[face], seen] = groups
                    groups += 1
                group[face] = split[group[face], seen]
    total[:groups] = 0
    for face in range(len(inputs)):
        first[group[face]] = face
        total[group[face]] += weights[face]
    return groups


@Kernel
def advance(
    states: tuple[Ints, Ints],
    layer: tuple[Ints, Ints, Ints, Ints],
    faces: tuple[Ints, Ints],
    new_states: tuple[Ints, Ints],
    edges: tuple[Ints, Ints, Ints, Ints, Ints],
) -> int:
    """Take every state across one reel. Returns the number of new states, or `FULL`."""
    starts, nodes = states
    channel, heeds, after, pays = layer
    inputs, weights = faces
    new_starts, new_nodes = new_states
    edge_starts, edge_to, edge_pay, edge_weight, by_face = edges

    # States that heed the same inputs group the faces alike, so recent groupings are kept.
    kept = min(len(starts), GROUPINGS_ROOM // len(inputs)) | 1
    kept_masks = np.full((kept, inputs.shape[1]), -1, np.int64)
    kept_groups = np.empty(kept, np.int32)
    group, firsts = np.empty((2, kept, len(inputs)), np.uint32)
    totals = np.empty((kept, len(inputs)), np.int64)
    masks = np.empty(inputs.shape[1], np.int64)
    split = np.empty((len(inputs), after.shape[1] + 1), np.int32)
    table = np.zeros(1024, np.int64)
    found = used = edge = 0
    new_starts[0] = edge_starts[0] = 0

    for state in range(len(starts) - 1):
        low, high = starts[state], starts[state + 1]
        masks[:] = 0
        for at in range(low, high):
            masks[channel[nodes[at]]] |= heeds[nodes[at]]
        digest = 0
        for mask in masks:
            digest = _mix(digest, int(mask) % 0x7FFFFFFF)
        key, same = digest % kept, True
        for index in range(len(masks)):
            same &= masks[index] == kept_masks[key, index]
            kept_masks[key, index] = masks[index]
        if not same:
            kept_groups[key] = _group_faces(
                masks, inputs, weights, group[key], split, firsts[key], totals[key]
            )
        groups = int(kept_groups[key])
        if edge + groups > len(edge_to) or used + groups * (high - low) > len(new_nodes):
            return FULL
        while 2 * (found + groups) > len(table):
            table = _rehash(table)
        if len(by_face):
            for face in range(len(inputs)):
                by_face[state, face] = edge + group[key, face]

        for each in range(groups):
            # Write the new state, sorted, after the last; it is kept only if it proves to be new.
            face, end, pay, digest = firsts[key, each], used, 0, 0
            for at in range(low, high):
                seen = inputs[face, channel[nodes[at]]]
                node = int(after[nodes[at], seen])
                pay += pays[nodes[at], seen]
                if node:
                    digest += _mix(node, 0x5BD1E995) * node
                    place = end
                    while place > used and new_nodes[place - 1] > node:
                        new_nodes[place] = new_nodes[place - 1]
                        place -= 1
                    new_nodes[place] = node
                    end += 1

            digest = _mix(digest >> 20 & 0x7FFFFFFF, digest)
            slot, target = digest & (len(table) - 1), -1
            while table[slot] and target < 0:
                if table[slot] >> 32 == digest:
                    other = (table[slot] & 0xFFFFFFFF) - 1
                    shift = new_starts[other] - used
                    same = new_starts[other + 1] == end + shift
                    for at in range(used, end):
                        same = same and new_nodes[at + shift] == new_nodes[at]
                    target = other if same else -1
                slot = (slot + 1) & (len(table) - 1)
            if target < 0:
                target, found, used = found, found + 1, end
                table[slot] = digest << 32 | found
                new_starts[found] = end

            edge_to[edge], edge_pay[edge], edge_weight[edge] = target, pay, totals[key, each]
            edge += 1
        edge_starts[state + 1] = edge
    return found
