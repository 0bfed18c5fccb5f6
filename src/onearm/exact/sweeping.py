"""The whole distribution of a spin, without visiting the cycle.

`tables.states` goes forwards through the reels. This goes backwards, and gives each state the
histogram of all that it may yet pay.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import partial, reduce
from itertools import repeat
from math import gcd, prod
from operator import add, getitem

import numpy as np

from onearm.exact.odds import MOST_OUTCOMES, Outcomes
from onearm.exact.sweeping_kernel import CROWDED, LOW_BITS, Histograms, Slots, gather
from onearm.game import Weighted
from onearm.jit import memory_for
from onearm.tables import Ints, Tracker, Trackers, common_unit, in_units, weave
from onearm.tables.network import Pays
from onearm.tables.states import FEW_EDGES, States, require
from onearm.tables.states_kernel import Edges

Histogram = tuple[Ints, list[int]]  # pays, and their counts
Tagged = Mapping[Tracker, list[int]]  # the tag of each last state; alike where automata are shared

MOST_EDGES = 40_000_000  # some seconds, and 1.6 GB of edges, states and histograms together
MOST_BARS = 30_000_000  # in the histograms of one reel's states
BAR_BYTES = 16
MOST_SLOTS = 2**24  # twice the different pays of one reel's states
FEW_READINGS = 100_000  # trackers, times combinations
PLAIN_SHARE = 100  # Uncompiled, a sweep is allowed one part in this many.
MOST_PLAIN_STEPS = 2_000_000
SET_UP_SECONDS, EDGE_SECONDS, PLAIN_SECONDS = 5e-4, 1e-7, 1.5e-6  # a reel, an edge, a step


def sweep(trackers: Trackers, effort: float = 1, tags: Tagged | None = None) -> Outcomes:
    """Raises `BeyondReach` as soon as it outgrows the limits above, times `effort`.

    Without `tags`, an outcome's tag is the free spins that it awards.
    """
    paying = trackers.all
    tags = {each: each.automaton.free_spins for each in paying} if tags is None else tags
    unit = common_unit(
        credits for each in {t.automaton for t in paying} for credits in each.credits
    )
    return _swept(trackers, [*dict.fromkeys([*paying, *tags])], tags, unit, effort)


def sweep_tags(trackers: Trackers, effort: float, tags: Tagged) -> Outcomes:
    """The tags alone, as if nothing paid."""
    if any(each.line for each in tags):
        return _swept(trackers, list(tags), tags, None, effort)
    # These few trackers are followed together, sooner than arrays could be made for them.
    states, steps = {(0,) * len(tags): 1}, 0
    for reel, landings in enumerate(trackers.reels):
        faces: Counter[tuple[int, ...]] = Counter()
        for weight, *face in zip(landings.weights, *(t.channels[reel] for t in tags), strict=True):
            faces[tuple(face)] += weight
        moves, later = [each.automaton.moves[reel] for each in tags], Counter[tuple[int, ...]]()
        require((steps := steps + len(states) * len(faces)) <= MOST_PLAIN_STEPS * effort)
        for state, combinations in states.items():
            rows = list(map(getitem, moves, state))
            for seen, weight in faces.items():
                later[tuple(map(getitem, rows, seen))] += combinations * weight
        states = later
    counts: Counter[tuple[int, int]] = Counter()
    for state, combinations in states.items():
        counts[0, sum(map(getitem, tags.values(), state))] += combinations
    return Outcomes(trackers.cycle, Fraction(1), counts, steps * PLAIN_SECONDS)


def _swept(
    trackers: Trackers, chosen: list[Tracker], tags: Tagged, unit: Fraction | None, effort: float
) -> Outcomes:
    # A win and its tag travel as one number: `units * stride + tag`.
    stride, pays = 1 + sum(map(max, tags.values())), {}
    for automaton, tracker in {each.automaton: each for each in chosen}.items():
        wins = {it: in_units(it, unit) * stride if unit else 0 for it in set(automaton.credits)}
        paid = map(wins.__getitem__, automaton.credits)
        pays[automaton] = list(map(add, paid, tags.get(tracker) or repeat(0)))
    most = len(chosen) * max(map(max, pays.values()), default=0)
    readings = len(chosen) * prod(map(len, trackers.reels))
    if readings <= FEW_READINGS and max(most, trackers.cycle) < 2**62:
        (totals, counts), seconds = _listed(trackers.reels, chosen, pays), SET_UP_SECONDS
    else:
        (totals, counts), seconds = _through_states(trackers, chosen, pays, effort)
    outcomes = zip((totals // stride).tolist(), (totals % stride).tolist(), strict=True)
    unit = (unit or Fraction(1)) * trackers.mode.multiplier
    seconds += len(counts) * PLAIN_SECONDS
    return Outcomes(trackers.cycle, unit, dict(zip(outcomes, counts, strict=True)), seconds)


def _listed(reels: Sequence[Weighted], chosen: list[Tracker], pays: Pays) -> Histogram:
    """Every combination at once. Where there are few, that is sooner than finding states."""
    weights = reduce(
        np.multiply.outer, [np.array(each.weights, np.int64) for each in reels]
    ).ravel()
    totals = np.zeros_like(weights)
    for automaton, wins in pays.items():
        paths = Counter(each.channels for each in chosen if each.automaton is automaton)
        states = np.zeros((len(paths), 1), np.int64)
        for moves, inputs in zip(automaton.arrays, zip(*paths, strict=True), strict=True):
            states = moves[states[:, :, None], np.array(inputs)[:, None]].reshape(len(paths), -1)
        totals += np.array([*paths.values()], np.int64) @ np.array(wins, np.int64)[states]
    different, places = np.unique(totals, return_inverse=True)
    counts = np.zeros_like(different)
    np.add.at(counts, places, weights)
    return different, counts.tolist()


def _through_states(
    trackers: Trackers, chosen: list[Tracker], pays: Pays, effort: float
) -> tuple[Histogram, float]:
    """And about how many seconds that took."""
    network = weave(chosen, pays, [len(reel) for reel in trackers.reels])
    effort /= 1 if network.fits_64_bits else PLAIN_SHARE
    states = States(network, trackers.reels, int(MOST_EDGES * effort))
    edges = states.edges()
    totals, counts = _exactly(partial(_histogram, states, edges, effort), trackers.cycle)
    seconds = sum(SET_UP_SECONDS + int(each.starts[-1]) * EDGE_SECONDS for each in edges)
    return (totals + network.start_pay, counts), seconds


def _exactly(histogram: Callable[[int], Histogram], cycle: int) -> Histogram:
    """Counts too large for 64 bits are found modulo several numbers, then put together."""
    if cycle < 2**63:
        return histogram(0)
    counts: list[int] = []
    known, moduli = 1, _coprime_moduli()
    while known <= cycle:
        modulus = next(moduli)
        pays, residues = histogram(modulus)
        inverse = pow(known, -1, modulus)
        counts = [
            count + known * ((residue - count) * inverse % modulus)
            for count, residue in zip(counts or [0] * len(pays), residues, strict=True)
        ]
        known *= modulus
    return pays, counts


def _coprime_moduli() -> Iterator[int]:
    """Each is small enough that the product of two residues fits in 64 bits."""
    taken = 1
    for modulus in range(2**31 - 1, 1, -1):
        if gcd(modulus, taken) == 1:
            taken *= modulus
            yield modulus


def _histogram(states: States, all_edges: list[Edges], effort: float, modulus: int) -> Histogram:
    pay_type = all_edges[0].pay.dtype
    later = Histograms(np.array([0, 1], np.int64), np.zeros(1, pay_type), np.ones(1, np.int64))
    for edges in reversed(all_edges):
        work = int(np.diff(later.starts).astype(np.int32)[edges.to[: edges.starts[-1]]].sum())
        (kernel, is_compiled), starts = states.fit(gather, work), np.empty_like(edges.starts)
        spare = states.spare_bytes - starts.nbytes - sum(each.nbytes for each in later)
        room = min(work, int(MOST_BARS * effort), max(spare, 0) // BAR_BYTES)
        here = Histograms(starts, np.empty(room, pay_type), np.empty(room, np.int64))
        size, bits = CROWDED, min(LOW_BITS, max(work.bit_length() - 1, 10))
        while size == CROWDED:
            slots = Slots(np.zeros(1 << bits, pay_type), np.zeros(1 << bits, np.int64))
            if is_compiled and room > FEW_EDGES:
                memory_for(0)
            size, bits = kernel(edges, later, here, slots, modulus), bits + 2
            require(size >= 0 or (size == CROWDED and 2**bits <= MOST_SLOTS * effort))
        later = Histograms(starts, here.pays[:size], here.counts[:size])
    require(size <= MOST_OUTCOMES * effort)
    return later.pays, later.counts.tolist()
