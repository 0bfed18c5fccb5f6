"""The whole distribution of a spin, reel by reel, without visiting the cycle.

Going forwards, a state is the sorted list of the network's nodes that are still alive, and
combinations of stops that reach the same state are merged. Going backwards, each state gets the
histogram of all that it may yet pay.
"""

from collections.abc import Iterator
from math import gcd, prod

import numpy as np

from onearm.errors import BeyondReach
from onearm.exact.odds import Outcomes
from onearm.exact.sweep_kernels import FULL, LAST_BIT, advance, gather
from onearm.game import Reel
from onearm.jit import F, Kernel
from onearm.tables import Ints, Layer, Network, Trackers, weave

Edges = tuple[Ints, Ints, Ints, Ints]  # starts by state; then each edge's target, pay and weight

# Together these hold a sweep to some seconds and under 2 GB.
MOST_EDGES = 40_000_000
MOST_NODES = 120_000_000
MOST_BARS = 30_000_000  # in the histograms of one reel's states
MOST_WORK = 4_000_000_000  # innermost steps, on one reel
MOST_OUTCOMES = 2_000_000
PLAIN_SHARE = 100  # Uncompiled, a sweep is allowed one part in this many.

# Below both of these, plain Python is done before Numba could load.
LIGHT_GAME = 400_000  # trackers, times the combinations of every reel but the last
LIGHT_WORK = 1_500_000


def sweep(trackers: Trackers, effort: float = 1) -> Outcomes:
    """Raises `BeyondReach` as soon as it outgrows the limits above, times `effort`."""
    mode = trackers.mode
    network = weave(trackers.all, [len(reel) for reel in mode.reels])
    work = _Sweep(network, mode.reels, effort)
    pays, counts = work.backwards(work.forwards(), mode.cycle)
    outcomes = (divmod(pay + network.start_pay, network.stride) for pay in pays)
    return Outcomes(
        mode.cycle, network.unit * mode.multiplier, dict(zip(outcomes, counts, strict=True))
    )


class _Sweep:
    def __init__(self, network: Network, reels: tuple[Reel, ...], effort: float) -> None:
        self.network = network
        self.stops = [_distinct(*each) for each in zip(network.layers, reels, strict=True)]
        self.pay_type = network.layers[0].pay.dtype
        self.allowance = effort / PLAIN_SHARE if self.pay_type.hasobject else effort
        prefixes = prod(len(weights) for _, weights in self.stops[:-1])
        self.looks_heavy = prefixes * len(network.start) > LIGHT_GAME

    def _kernel(self, kernel: Kernel[F], work: int) -> F:
        self._require(work <= MOST_WORK * self.allowance)
        if self.pay_type.hasobject:
            return kernel.plain
        return kernel.fit_for(heavy=self.looks_heavy or work > LIGHT_WORK)

    def forwards(self) -> list[Edges]:
        start = self.network.start
        starts, nodes = np.array([0, len(start)], np.int64), np.array(start, np.int32)
        all_edges: list[Edges] = []
        edges_left = int(MOST_EDGES * self.allowance)
        for layer, stops in zip(self.network.layers, self.stops, strict=True):
            inputs, _ = stops
            kernel = self._kernel(advance, work=(len(starts) - 1) * inputs.size)
            # Memory that is reserved but never written costs nothing.
            room = min((len(starts) - 1) * len(inputs), edges_left)
            node_room = min(len(nodes) * len(inputs), int(MOST_NODES * self.allowance))
            new = np.empty(room + 1, np.int64), np.empty(node_room, np.int32)
            edges = (
                np.empty(len(starts), np.int64),
                np.empty(room, np.int32),
                np.empty(room, self.pay_type),
                np.empty(room, np.int64),
            )
            tables = layer.channel, _heeds(layer), layer.next, layer.pay
            found = kernel((starts, nodes), tables, stops, new, edges)
            self._require(found != FULL)
            starts, nodes = new[0][: found + 1], new[1][: new[0][found]]
            edges_left -= int(edges[0][-1])
            all_edges.append(edges)
        return all_edges

    def backwards(self, all_edges: list[Edges], cycle: int) -> tuple[list[int], list[int]]:
        """Counts too large for 64 bits are found modulo several numbers, then put together."""
        if cycle < 2**63:
            return self._histogram(all_edges, 0)
        counts: list[int] = []
        known, moduli = 1, _coprime_moduli()
        while known <= cycle:
            modulus = next(moduli)
            pays, residues = self._histogram(all_edges, modulus)
            inverse = pow(known, -1, modulus)
            counts = [
                count + known * ((residue - count) * inverse % modulus)
                for count, residue in zip(counts or [0] * len(pays), residues, strict=True)
            ]
            known *= modulus
        return pays, counts

    def _histogram(self, all_edges: list[Edges], modulus: int) -> tuple[list[int], list[int]]:
        later = np.array([0, 1], np.int64), np.zeros(1, self.pay_type), np.ones(1, np.int64)
        for edges in reversed(all_edges):
            work = int(np.diff(later[0]).astype(np.int32)[edges[1][: edges[0][-1]]].sum())
            room = min(work, int(MOST_BARS * self.allowance))
            starts = np.empty(len(edges[0]), np.int64)
            here = starts, np.empty(room, self.pay_type), np.empty(room, np.int64)
            size = self._kernel(gather, work)(edges, later, here, modulus)
            self._require(size != FULL)
            later = starts, here[1][:size], here[2][:size]
        self._require(size <= MOST_OUTCOMES * self.allowance)
        return later[1].tolist(), later[2].tolist()

    @staticmethod
    def _require(within_reach: bool) -> None:
        if not within_reach:
            raise BeyondReach("the wins of this game combine in too many ways to count them all")


def _distinct(layer: Layer, reel: Reel) -> tuple[Ints, Ints]:
    """The reel's stops, with those that read alike merged, and their weights."""
    weights: dict[tuple[int, ...], int] = {}
    for inputs, weight in zip(map(tuple, layer.inputs.tolist()), reel.weights, strict=True):
        weights[inputs] = weights.get(inputs, 0) + weight
    return np.array(list(weights), np.int32), np.array(list(weights.values()), np.int64)


def _heeds(layer: Layer) -> Ints:
    """For each node, a mask of the inputs that do something other than its most usual move."""
    nodes = np.arange(len(layer.next))
    # A move that most inputs share is also their median. Any other choice is slower, not wrong.
    usual = np.argsort(2 * layer.next + (layer.pay > 0), axis=1)[:, (layer.next.shape[1] - 1) // 2]
    differs = layer.next != layer.next[nodes, usual, None]
    differs |= layer.pay != layer.pay[nodes, usual, None]
    bits = 1 << np.minimum(np.arange(layer.next.shape[1], dtype=np.int64), LAST_BIT)
    masks: Ints = np.bitwise_or.reduce(differs * bits, axis=1)
    return masks


def _coprime_moduli() -> Iterator[int]:
    """Each is small enough that the product of two residues fits in 64 bits."""
    taken = 1
    for modulus in range(2**31 - 1, 1, -1):
        if gcd(modulus, taken) == 1:
            taken *= modulus
            yield modulus
