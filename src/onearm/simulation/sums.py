"""Exact sums, which neither overflow nor depend on the order of adding."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from onearm.game import Number
from onearm.jit import Kernel
from onearm.tables import Ints

MOST = 2**63 - 1
LIMB = 21  # bits. Products of two limbs can be summed in 64 bits 2**21 times.


@dataclass(frozen=True)
class Sums:
    """Of some amounts from zero up. Zeros leave no mark, so they need never be seen."""

    count: int = 0  # of those above zero
    most: Number = 0
    total: Number = 0
    squares: Number = 0
    cubes: Number = 0  # These two are rounded. They serve only the standard deviation's interval.
    fourths: Number = 0

    @classmethod
    def of(cls, amounts: Ints) -> Self:
        if amounts.dtype == object:
            powers = ((amounts**power).sum() for power in range(1, 5))
            return cls(int(np.count_nonzero(amounts)), amounts.max(initial=0), *powers)
        assert len(amounts) <= 2**LIMB
        count, most, limbs, products, cubes, fourths = _add_up.compiled(amounts)
        return cls(count, most, _joined(limbs), _joined(products, 2), int(cubes), int(fourths))

    def __add__(self, other: "Sums") -> "Sums":
        return Sums(
            self.count + other.count,
            max(self.most, other.most),
            self.total + other.total,
            self.squares + other.squares,
            self.cubes + other.cubes,
            self.fourths + other.fourths,
        )

    def times(self, factor: int) -> "Sums":
        powers = self.total, self.squares, self.cubes, self.fourths
        scaled = (each * factor**power for power, each in enumerate(powers, 1))
        return Sums(self.count, self.most * factor, *scaled)


def times(pays: Ints, factor: int) -> Ints:
    """With room for the sum of each column."""
    return roomy(pays, int(pays.max(initial=1)) * max(len(pays), 1) * factor) * factor


def roomy(amounts: Ints, most: int) -> Ints:
    """The same amounts, as Python's own numbers if 64 bits cannot hold `most`."""
    return amounts.astype(object) if most > MOST else amounts


def count_above(amounts: Ints, edges: Sequence[Number]) -> list[int]:
    if amounts.dtype == object:
        return [int(np.count_nonzero(amounts > edge)) for edge in edges]
    whole = np.array([min(edge // 1, MOST) for edge in edges])
    return list(map(int, _count_above.compiled(amounts, whole)))


def count_equal(amounts: Ints, amount: Number) -> int:
    if amounts.dtype != object and amount.denominator > 1:
        return 0
    return int(np.count_nonzero(amounts == (amount if amount.denominator > 1 else int(amount))))


def _joined(parts: Sequence[int], power: int = 1) -> int:
    if power == 1:
        return sum(part << LIMB * place for place, part in enumerate(parts))
    low, low_middle, middle, low_high, middle_high, high = parts
    return _joined([low, 2 * low_middle, middle + 2 * low_high, 2 * middle_high, high])


@Kernel
def _add_up(amounts: Ints) -> tuple[int, int, Sequence[int], Sequence[int], float, float]:
    count = most = a = b = c = aa = ab = bb = ac = bc = cc = 0
    for amount in amounts:
        count += amount > 0
        most = max(most, amount)
        low, middle, high = amount & 2**LIMB - 1, amount >> LIMB & 2**LIMB - 1, amount >> 2 * LIMB
        a, b, c = a + low, b + middle, c + high
        aa, bb, cc = aa + low * low, bb + middle * middle, cc + high * high
        ab, ac, bc = ab + low * middle, ac + low * high, bc + middle * high
    cubes = fourths = 0.0
    for amount in amounts:
        square = float(amount) * float(amount)
        cubes += square * amount
        fourths += square * square
    return count, most, (a, b, c), (aa, ab, bb, ac, bc, cc), cubes, fourths


@Kernel
def _count_above(amounts: Ints, edges: Ints) -> Ints:
    counts = np.zeros(len(edges), np.int64)
    for index, edge in enumerate(edges):
        count = 0
        for at in range(len(amounts)):
            count += amounts[at] > edge
        counts[index] = count
    return counts
