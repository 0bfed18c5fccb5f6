"""Every state that a network can reach, reel by reel, without visiting the cycle.

A state is the network's nodes that are still alive. Combinations of stops that reach the same state
are merged, which is what makes a cycle of billions a graph of thousands.

A state is known by its signature: the sum of a random number for each of its nodes. So it can be
looked up without being written out. A signature has 100 bits or more, and the chance that any two
states of the largest sweep share one is under 1 in 10^14.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from math import prod
from random import Random
from typing import Any, NamedTuple

import numpy as np

from onearm.errors import BeyondReach
from onearm.game import Weighted
from onearm.jit import Kernel, memory_for
from onearm.tables.network import Ints, Layer, Network
from onearm.tables.states_kernel import EDGE_BYTES, FULL, Edges, Reached, Reading, Scratch, advance

# For each edge that is allowed, so many nodes and bytes may be kept, and innermost steps taken.
NODES_AN_EDGE, BYTES_AN_EDGE, WORK_AN_EDGE = 3, 40, 100

PROBED_STATES = 500
FEW_EDGES = 10_000  # too few to ask the system whether it has room for them

# Below both of these, plain Python is done before Numba could load.
LIGHT_GAME = 30_000_000  # trackers, times the combinations of every reel but the last
LIGHT_WORK = 800_000  # innermost steps, in the whole process


class Faces(NamedTuple):
    """One reel's stops, with those that the network reads alike merged."""

    inputs: Ints  # [face, channel]
    weights: Ints  # [face]
    of_stop: list[int]


class States:
    """Raises `BeyondReach` as soon as it needs more than it is allowed."""

    _work_done = 0  # by every sweep so far

    def __init__(self, network: Network, reels: Sequence[Weighted], most_edges: int) -> None:
        self.network, self._most_edges, self._edges_left = network, most_edges, most_edges
        self.spare_bytes = BYTES_AN_EDGE * most_edges  # less the edges, once they are found
        self.faces = [_faces(*each) for each in zip(network.layers, reels, strict=True)]
        prefixes = prod(len(each.weights) for each in self.faces[:-1])
        self._looks_heavy = prefixes * len(network.start) > LIGHT_GAME

    def edges(self, *, by_face: bool = False) -> list[Edges]:
        """Faces that a state cannot tell apart share an edge. With `by_face`, each face counts."""
        old = _room_for(1, len(start := self.network.start))
        old.starts[:], old.nodes[:] = (0, len(start)), start
        all_edges = []
        for reel, faces in enumerate(self.faces):
            require(len(old.low) * len(faces.weights) <= self._edges_left or not by_face)
            self._foresee(reel, old)
            edges, old = self._cross(reel, old, by_face)
            self._edges_left -= edges.by_face.size or int(edges.starts[-1])
            self.spare_bytes -= edges.starts.nbytes + EDGE_BYTES * int(edges.starts[-1])
            all_edges.append(edges)
        return all_edges

    def _foresee(self, reel: int, old: Reached) -> None:
        """Refuse at once if a sample of the states shows that their edges would not fit.

        Before the last two reels, those to come have at least as many on average, as a rule.
        """
        left, states = len(self.faces) - reel, len(old.low)
        room = self._edges_left / (left if left > 2 else 1)
        if states * len(self.faces[reel].weights) > room and states > 2 * PROBED_STATES:
            firsts = range(0, states, states // PROBED_STATES)
            lists = [old.nodes[old.starts[each] : old.starts[each + 1]] for each in firsts]
            starts = np.cumsum([0, *map(len, lists)], dtype=np.int64)
            probed = old._replace(starts=starts, nodes=np.concatenate(lists))
            edges, _ = self._cross(reel, probed, by_face=False)
            require(edges.starts[-1] * states / len(lists) < room)

    def _cross(self, reel: int, old: Reached, by_face: bool) -> tuple[Edges, Reached]:
        layer, faces, most = self.network.layers[reel], self.faces[reel], self._most_edges
        states, width = len(old.starts) - 1, len(faces.weights)
        kernel, is_compiled = self.fit(advance, work=states * faces.inputs.size)
        room = min(states * width, self._edges_left)
        # It stops as soon as it has found more states than the next reel could take.
        onward = WORK_AN_EDGE * most // self.faces[min(reel + 1, len(self.faces) - 1)].inputs.size
        new = _room_for(
            min(room, onward) + width, min(len(old.nodes) * width, NODES_AN_EDGE * most)
        )
        edges = Edges(
            np.empty(states + 1, np.int64),
            np.empty(room, np.uint32),
            np.empty(room, layer.pay.dtype),
            np.empty(room, np.int64),
            np.empty(room * by_face, np.uint32),
        )
        reading = _reading(layer, faces, len(self.network.start))
        spare = self.spare_bytes - edges.starts.nbytes - sum(each.nbytes for each in old)
        spare = memory_for(spare) if is_compiled and room > FEW_EDGES else spare
        found = kernel(old, reading, _scratch(layer, faces), new, edges, spare)
        require(found != FULL)
        starts, nodes = new.starts[: found + 1], new.nodes[: new.starts[found]]
        edges = edges._replace(by_face=edges.by_face.reshape(-1, width))
        return edges, Reached(starts, nodes, new.low[:found], new.high[:found])

    def fit(self, kernel: Kernel[Any], work: int) -> tuple[Callable[..., int], bool]:
        """The form of a kernel that suits so many steps, and whether that is compiled."""
        require(work <= WORK_AN_EDGE * self._most_edges)
        States._work_done += work
        is_heavy = self._looks_heavy or States._work_done > LIGHT_WORK
        if self.network.fits_64_bits and (form := kernel.fit_for(heavy=is_heavy)) != kernel.plain:
            return form, True
        return lambda *arguments: kernel.plain(*map(_viewed, arguments)), False


def require(within_reach: bool) -> None:
    if not within_reach:
        raise BeyondReach("the wins of this game combine in too many ways to count them all")


def _viewed(argument: Any) -> Any:
    """Python indexes a `memoryview` sooner than an array, and gets its own integers back."""
    if isinstance(argument, tuple):
        return type(argument)(*map(_viewed, argument))
    is_numbers = isinstance(argument, np.ndarray) and not argument.dtype.hasobject
    return argument.data if is_numbers else argument


def _room_for(states: int, nodes: int) -> Reached:
    """Memory that is reserved but never written costs nothing."""
    starts, low, high = (np.empty(size, np.int64) for size in (states + 1, states, states))
    return Reached(starts, np.empty(nodes, np.uint32), low, high)


def _faces(layer: Layer, reel: Weighted) -> Faces:
    numbers: dict[tuple[int, ...], int] = {}
    of_stop = [numbers.setdefault(each, len(numbers)) for each in layer.inputs]
    weights = [0] * len(numbers)
    for face, weight in zip(of_stop, reel.weights, strict=True):
        weights[face] += weight
    return Faces(np.array(list(numbers), np.uint32), np.array(weights, np.int64), of_stop)


@lru_cache(maxsize=16)
def _signatures(node_bits: int, sum_bits: int) -> Ints:
    """Two halves for each node, small enough that no sum overflows. A finished node has none."""
    drawn = np.frombuffer(Random(0).randbytes(16 << node_bits), np.int64).reshape(2, -1)
    halves: Ints = drawn & (1 << 63 - sum_bits) - 1
    halves[:, 0] = 0
    return halves


def _reading(layer: Layer, faces: Faces, most_alive: int) -> Reading:
    later, width = layer.next.ravel(), layer.next.shape[1]
    halves = _signatures(int(later.max()).bit_length(), most_alive.bit_length())
    shown = faces.inputs + width * np.arange(faces.inputs.shape[1], dtype=np.uint32)
    low, high = halves[0][later], halves[1][later]
    return Reading(
        width, faces.weights, shown.T.ravel(), layer.channel, later, layer.pay.ravel(), low, high
    )


def _scratch(layer: Layer, faces: Faces) -> Scratch:
    width, channels = faces.inputs.shape
    is_read, rows = np.zeros((2, channels), np.int64)
    pay = np.empty(channels * layer.next.shape[1], layer.pay.dtype)
    low, high = np.empty((2, len(pay)), np.int64)
    edge_low, edge_high = np.empty((2, width), np.int64)
    edges = np.zeros(8 << width.bit_length(), np.int32)
    return Scratch(is_read, rows, pay, low, high, edge_low, edge_high, edges)
