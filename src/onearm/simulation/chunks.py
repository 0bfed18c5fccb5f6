"""A run is cut into chunks whose results depend only on the seed and their number."""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from onearm.simulation.drawing import generator
from onearm.simulation.simulator import Check, Simulator
from onearm.simulation.tally import Batch, Tally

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


def play_chunk(simulator: Simulator, seed: int, chunk: Chunk, check: Check) -> Tally:
    tally = Tally()
    for number, first in enumerate(range(0, chunk.size, simulator.batch)):
        batch = Batch((chunk.number, number), min(simulator.batch, chunk.size - first))
        played = simulator.play(generator(seed, *batch.key), batch.rounds, check)
        tally += Tally.of(batch, played, simulator.stake)
        del played  # or it would still be held while the next is played
    return tally
