"""What a batch of spins won, and what it takes to judge one."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Protocol

from onearm.simulation.sums import Sums
from onearm.tables import Ints


@dataclass(frozen=True)
class Hits:
    """The spins of a batch that paid or awarded anything. Pays are in their spinner's unit.

    Where a spin's win is not a whole number that 64 bits hold, `pays` has Python's own numbers.
    """

    at: Ints  # [hit] -> its place in the batch, in rising order
    pays: Ints  # [feature, hit]
    free_spins: Ints  # [hit] -> the spins that it awards, of any feature
    windows: Mapping[int, Sums] = field(default_factory=dict)  # of the pay at each cascade depth


class Spinner(Protocol):
    """Judges the spins of one mode, at one bet."""

    unit: Fraction  # in credits
    features: tuple[str, ...]
    batch: int  # the most spins at a time: enough to keep Python idle, few enough to heed Ctrl-C

    def judge(self, stops: Ints) -> Hits:
        """`stops` is `[reel, spin]`."""
