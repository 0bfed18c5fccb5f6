"""A run is cut into chunks whose results depend only on the seed and their number."""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

import numpy as np

from onearm.rules import Stops
from onearm.simulation.drawing import generator
from onearm.simulation.rounds import Machine, Watcher
from onearm.simulation.tally import Batch, Best, Tally
from onearm.tables import Ints

# Each chunk adds a small share to the rounds so far. Slow games then report early, and fast ones
# soon spend next to nothing on handing chunks out. Sizes only double, so that batches are full.
# Changing these changes every seed's result.
LARGEST, SHARE = 2**24, 12


class Chunk(NamedTuple):
    number: int
    size: int


def chunks(total: int, smallest: int, largest: int = LARGEST) -> Iterator[Chunk]:
    done, size = 0, smallest
    for number in count():
        if done == total:
            return
        if 2 * size <= min(done // SHARE, largest):
            size *= 2
        yield Chunk(number, min(size, total - done))
        done = min(done + size, total)


def play_chunk(machine: Machine, seed: int, chunk: Chunk, watch: Watcher) -> Tally:
    tally = Tally()
    for number, first in enumerate(range(0, chunk.size, machine.batch)):
        batch = Batch((chunk.number, number), min(machine.batch, chunk.size - first))
        source = generator(seed, *batch.key)
        tally += Tally.of(machine, batch, machine.play(source, batch.rounds, watch))
    return tally


def stops_of(machine: Machine, seed: int, best: Best) -> list[Stops]:
    """Play the round's batch again, and note its spins as they go by."""
    spins: list[Stops] = []

    def watch(stops: Ints, rounds: Ints | None, counts: Ints | None) -> None:
        if rounds is None or counts is None:
            own = stops[:, [best.round]]
        else:
            own = stops[:, np.repeat(rounds == best.round, counts)]
        spins.extend(map(tuple, own.T.tolist()))

    machine.play(generator(seed, *best.batch.key), best.batch.rounds, watch)
    return spins
