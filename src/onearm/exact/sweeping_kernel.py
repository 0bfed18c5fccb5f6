"""The loop that takes histograms back across a reel. `sweeping` owns the arrays.

Histograms are kept end to end: where each starts, and then every bar's pay and count. A hash table
finds a pay's bar. It holds the bar's place plus one, so the bars of earlier states count as empty.
"""

import numpy as np

from onearm.jit import Kernel, inlined
from onearm.tables import Ints
from onearm.tables.states import Edges
from onearm.tables.states_kernel import FULL

Histograms = tuple[Ints, Ints, Ints]

LOW_BITS = 16  # Pays of up to so many bits never share a slot.
_ONE = np.uint32(1)


@Kernel
def gather(edges: Edges, later: Histograms, here: Histograms, modulus: int) -> int:
    """Each state's histogram, from those of the states it leads to. Gives their bars, or `FULL`."""
    starts, pays, _ = here
    table = np.zeros(1 << LOW_BITS, np.uint32)
    used = starts[0] = 0
    for state in range(len(edges.starts) - 1):
        begin = used
        for edge in range(edges.starts[state], edges.starts[state + 1]):
            most = used + later[0][edges.to[edge] + 1] - later[0][edges.to[edge]]
            if most > len(pays):
                return FULL
            while 2 * (most - begin) > len(table):
                table = np.zeros(4 * len(table), np.uint32)
                for bar in range(begin, used):
                    table[_slot(table, begin, pays, pays[bar])] = bar + 1
            used = _add(edges, edge, later, here, modulus, table, begin, used)
        starts[state + 1] = used
    return used


@inlined
def _add(
    edges: Edges,
    edge: int,
    later: Histograms,
    here: Histograms,
    modulus: int,
    table: Ints,
    begin: int,
    used: int,
) -> int:
    """Add what one edge leads to, to the bars from `begin` to `used`. Gives their new end."""
    low, high = later[0][edges.to[edge]], later[0][edges.to[edge] + 1]
    more_pays, more_counts, (_, pays, counts) = later[1][low:high], later[2][low:high], here
    paid, weight = edges.pay[edge], edges.weight[edge] % modulus if modulus else edges.weight[edge]
    for more in range(len(more_pays)):
        pay = more_pays[more] + paid
        slot = _slot(table, begin, pays, pay)
        if table[slot] <= begin:
            pays[used], counts[used] = pay, 0
            table[slot] = used = used + 1
        bar = table[slot] - _ONE
        count = counts[bar] + weight * more_counts[more]
        counts[bar] = count % modulus if modulus else count
    return used


@inlined
def _slot(table: Ints, begin: int, pays: Ints, pay: int) -> np.uint32:
    """Where the table has this pay, or else where it should go."""
    mask = len(table) - 1
    slot = np.uint32(int(pay) + (int(pay) >> LOW_BITS) * 40_503 & mask)
    while table[slot] > begin and pays[table[slot] - _ONE] != pay:
        slot = np.uint32(int(slot) + 2_654_435_761 & mask)  # Its neighbours are likely taken too.
    return slot
