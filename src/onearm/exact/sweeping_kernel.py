"""The loop that takes histograms back across a reel. `sweeping` owns the arrays."""

from typing import NamedTuple

from onearm.jit import Kernel, pointed
from onearm.tables import Ints
from onearm.tables.states_kernel import FULL, Edges

CROWDED = -2
LOW_BITS = 16  # Pays of up to so many bits never share a slot, if there are as many slots.


class Histograms(NamedTuple):
    """One for each state, end to end: where each starts, and then every bar's pay and count."""

    starts: Ints
    pays: Ints
    counts: Ints


class Slots(NamedTuple):
    """A hash table of pays. Each keeps its slot from state to state, so it is seldom missed."""

    keys: Ints  # a pay plus one
    counts: Ints  # for the state in hand


@Kernel
def gather(edges: Edges, later: Histograms, here: Histograms, slots: Slots, modulus: int) -> int:
    """Each state's histogram, from those of the states that it leads to.

    Gives their bars, or `FULL` if those have no room, or `CROWDED` if `slots` has none.
    """
    steps, after, bars, table = pointed(edges), pointed(later), pointed(here), pointed(slots)
    more_pays, more_counts, keys, counts = after.pays, after.counts, table.keys, table.counts
    taken, mask, spare = bars.counts, len(keys) - 1, len(keys) // 2
    used = bars.starts[0] = 0
    for state in range(len(steps.starts) - 1):
        for edge in range(steps.starts[state], steps.starts[state + 1]):
            low, high = after.starts[steps.to[edge]], after.starts[steps.to[edge] + 1]
            if used + high - low > len(taken):
                return FULL
            paid, weight = steps.pay[edge] + 1, steps.weight[edge]
            weight = weight % modulus if modulus else weight
            for more in range(low, high):
                key = more_pays[more] + paid
                slot = key + (key >> LOW_BITS) * 40_503 & mask
                while keys[slot] != key:
                    if keys[slot]:
                        slot = slot + 2_654_435_761 & mask  # Its neighbours are likely taken too.
                    elif spare:
                        keys[slot], spare = key, spare - 1
                    else:
                        return CROWDED
                taken[used] = slot  # It stays listed only if this state has not met it before.
                used += not counts[slot]
                count = counts[slot] + weight * more_counts[more]
                counts[slot] = (count + modulus - 1) % modulus + 1 if modulus else count  # never 0
        for bar in range(bars.starts[state], used):
            slot = taken[bar]
            bars.pays[bar], bars.counts[bar], counts[slot] = keys[slot] - 1, counts[slot], 0
        bars.starts[state + 1] = used
    return used
