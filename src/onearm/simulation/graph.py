"""The fastest judge of lines, ways, pay-anywhere and scatters: one step a reel, through a graph.

The graph is that of `tables.states`, in which a state stands for all that a window may yet pay. It
serves where it is small enough to stay in the processor's caches.

A state is two places: that of its first edge, and that of a row which says how far on from there
each stop's edge is. Many states share a row. An edge is one word, which holds, from the low bits
up, the two places of the state that it leads to and then its pay.
"""

from operator import add
from typing import NamedTuple

import numpy as np

from onearm.jit import Kernel
from onearm.simulation.spins import Hits
from onearm.simulation.tracked import Tracked
from onearm.tables import Ints, common_unit, in_units, weave
from onearm.tables.network import Pays
from onearm.tables.states import States, require

SPINS_A_CELL = 30  # A cell, one state at one stop, takes about as long to make as a spin to play.
FEWEST_CELLS, MOST_CELLS = 200_000, 8_000_000
BLOCK = 1000  # spins. Rows of a power of two would fight for the same lines of the cache.

_ONE = np.uint64(1)


class Graph(NamedTuple):
    choices: Ints  # [row + stop] -> how far on from the state's first edge
    edges: Ints  # The last leads to the first state.
    row_shift: np.uint64
    pay_shift: np.uint64


class GraphSpinner:
    """Raises `BeyondReach` if the graph is too large to be worth making for so many spins."""

    def __init__(self, tracked: Tracked, spins: int = 0) -> None:
        self.unit, self.features, self.batch = tracked.unit, tracked.features, tracked.batch
        self._fields, pays = _packed(tracked)
        reels = tracked.mode.reels
        network = weave(tracked.trackers, pays, [len(reel) for reel in reels])
        cells = min(max(spins // SPINS_A_CELL, FEWEST_CELLS), MOST_CELLS)
        self._graph = _graph(States(network, reels, cells), cells)

    def judge(self, stops: Ints) -> Hits:
        found = np.empty((len(self._fields) + 1, stops.shape[1]), np.int64)
        hits = _walk.compiled(stops, self._graph, self._fields, found)
        return Hits(found[-1, :hits], found[:-2, :hits], found[-2, :hits])


def _packed(tracked: Tracked) -> tuple[Ints, Pays]:
    """A spin's wins travel as one number, with a field for each feature and one for free spins.

    A field is its shift, its mask, and the units that one in it is worth.
    """
    automata = [each.automaton for each in tracked.trackers]
    pays = {each: each.free_spins for each in automata}
    shift = sum(max(each.free_spins) for each in automata).bit_length()
    fields = [(0, 2**shift - 1, 1)]
    for feature in reversed(tracked.features):
        own = [each for each in automata if each.feature == feature]
        step = common_unit(credits for each in set(own) for credits in each.credits)
        for each in set(own):
            steps = (in_units(credits, step) << shift for credits in each.credits)
            pays[each] = list(map(add, pays[each], steps))
        bits = sum(in_units(max(each.credits), step) for each in own).bit_length()
        fields.insert(0, (shift, 2**bits - 1, in_units(step, tracked.pay_unit) if bits else 0))
        shift += bits
    require(shift < 63)
    return np.array(fields, np.uint64), pays


def _graph(states: States, cells: int) -> Graph:
    choices, leads_to, pays = [], [], []
    rows = edges = 0  # so far. The last reel comes first, as the others point to it.
    places = np.zeros((1, 2), np.int64)  # of each state: its first edge, and its row
    for layer, faces in zip(states.edges(by_face=True)[::-1], states.faces[::-1], strict=True):
        count, firsts, stops = int(layer.starts[-1]), layer.starts[:-1], len(faces.of_stop)
        leads_to.append(places[layer.to[:count]])
        pays.append(layer.pay[:count])
        distinct, row = _distinct_rows(layer.by_face - firsts[:, None].astype(np.uint32))
        require(rows + len(distinct) * stops <= cells)
        choices.append(distinct[:, faces.of_stop].ravel())
        places = np.column_stack([edges + firsts, rows + row * stops])
        rows, edges = rows + len(choices[-1]), edges + count

    row_shift, pay_shift = edges.bit_length(), edges.bit_length() + rows.bit_length()
    require(pay_shift + states.network.most_pay.bit_length() <= 64)
    first, row = np.concatenate([*leads_to, places]).astype(np.uint64).T
    pay = np.concatenate([*pays, [states.network.start_pay]]).astype(np.uint64)
    words = first | row << row_shift | pay << pay_shift
    return Graph(np.concatenate(choices), words, np.uint64(row_shift), np.uint64(pay_shift))


def _distinct_rows(rows: Ints) -> tuple[Ints, Ints]:
    """Those that differ, in the fewest bytes, and which of them each row is."""
    rows = rows.astype(np.min_scalar_type(rows.max()))
    numbers: dict[bytes, int] = {}
    which = [numbers.setdefault(row.tobytes(), len(numbers)) for row in rows]
    return np.frombuffer(b"".join(numbers), rows.dtype).reshape(len(numbers), -1), np.array(which)


@Kernel
def _walk(stops: Ints, graph: Graph, fields: Ints, found: Ints) -> int:
    """Each hit fills a column of `found`: its fields, then its place. Gives their number.

    A block of spins goes a reel at a time, so that their reads of memory overlap. Indices are
    unsigned, which spares Numba's test for a negative one.
    """
    choices, edges, row_shift, pay_shift = graph
    edge_mask, place_mask = (_ONE << row_shift) - _ONE, (_ONE << pay_shift) - _ONE
    block, hits = np.empty(BLOCK, np.uint64), 0
    for first in range(0, stops.shape[1], BLOCK):
        words = block[: stops.shape[1] - first]
        words[:] = edges[-1]
        for reel in range(len(stops)):
            landed = stops[reel, first:]
            for spin in range(len(words)):
                place = words[spin] & place_mask
                choice = choices[(place >> row_shift) + landed[spin]]
                words[spin] += edges[(place & edge_mask) + choice] - place

        # A hit is a coin toss to the processor, so every spin is written and only hits are counted.
        places, kept = found[-1, hits:], np.uint64(0)
        for spin in range(len(words)):
            won = words[spin] >> pay_shift
            words[kept], places[kept] = won, first + spin
            kept += np.uint64(won != 0)
        for field in range(len(fields)):
            (shift, mask, worth), amounts = fields[field], found[field, hits:]
            for hit in range(kept):
                amounts[hit] = (words[hit] >> shift & mask) * worth
        hits += int(kept)
    return hits
