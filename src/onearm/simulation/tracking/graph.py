"""Trackers joined in one graph of states, so that a spin takes one step a reel for them all.

A step is a word. Its low bits are the place of a state's row of steps, one for each stop, and its
high bits are a pay. A spin's word is the sum of its steps, so each holds only the change of place.
"""

from collections.abc import Sequence

import numpy as np

from onearm.game import Weighted
from onearm.simulation.tracking.kernel import PLACE_BITS
from onearm.tables import Ints, Tracker, weave
from onearm.tables.network import Pays
from onearm.tables.states import States, require

MOST_STEPS = 1_000_000  # With more, a spin waits longer for memory than the sieve would take.


def graph_of(trackers: list[Tracker], pays: Pays, reels: Sequence[Weighted], among: int) -> Ints:
    """The steps; the last is a spin's word at the start. May raise `BeyondReach`.

    It is one `among` so many that must share the processor's cache.
    """
    most = MOST_STEPS // among
    network = weave(trackers, pays, [len(reel) for reel in reels])
    require(network.most_pay < 2 ** (63 - PLACE_BITS))
    states = States(network, reels, most)
    layers = list(zip(states.edges(by_face=True), states.faces, strict=True))
    require(sum(len(edges.by_face) * len(faces.of_stop) for edges, faces in layers) < most)

    steps: list[Ints] = []
    later = np.zeros(1, np.int64)  # the place of each state at the next reel
    for edges, faces in reversed(layers):
        count = edges.starts[-1]
        words = (edges.pay[:count] << PLACE_BITS) + later[edges.to[:count]]
        places = sum(map(len, steps)) + len(faces.of_stop) * np.arange(len(edges.by_face))
        steps.append((words[edges.by_face[:, faces.of_stop]] - places[:, None]).ravel())
        later = places
    return np.concatenate([*steps, later + (network.start_pay << PLACE_BITS)]).view(np.uint64)
