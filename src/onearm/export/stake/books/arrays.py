"""Arrays of Python's objects, which let a remembered function work on a whole batch."""

from collections.abc import Callable, Hashable, Iterable
from functools import lru_cache
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from onearm.tables import Ints

Objects = NDArray[Any]
T = TypeVar("T", bound=Hashable)
remembering = lru_cache(maxsize=2**14)


class Numbering(dict[T, int], Generic[T]):
    """Gives each thing a number when it is first met."""

    def __init__(self, *first: T) -> None:
        super().__init__({each: number for number, each in enumerate(first)})
        self.things = list(first)

    def __missing__(self, thing: T) -> int:
        self.things.append(thing)
        return self.setdefault(thing, len(self))

    def table(self, function: Callable[[T], object], kind: type = object) -> Objects:
        """The function of each thing so far, by its number."""
        return np.fromiter(map(function, self.things), kind)


def objects(items: Iterable[object]) -> Objects:
    return np.fromiter(items, object)


def mapped(function: Callable[..., Any], *arrays: Objects) -> Objects:
    return objects(map(function, *(each.tolist() for each in arrays)))


def filled(size: int, value: object) -> Objects:
    array = np.empty(size, object)
    array.fill(value)
    return array


def joined(*pieces: Objects) -> Objects:
    """A text for each row, from its pieces in each of these arrays."""
    rows = [each.reshape(len(each), np.prod(each.shape[1:], dtype=int)) for each in pieces]
    return mapped(b"".join, np.hstack(rows))


def packed(numbers: Ints) -> Objects:
    """All but the first axis as bytes, by which they are quick to remember."""
    size = int(np.prod(numbers.shape[1:]))
    rows = np.ascontiguousarray(numbers, np.int64).reshape(len(numbers), size)
    return rows.view(f"V{size * rows.itemsize}")[:, 0]


def unpacked(key: bytes) -> list[int]:
    return memoryview(key).cast("q").tolist()


def unpacked_rows(key: bytes, rows: int) -> list[list[int]]:
    return np.frombuffer(key, np.int64).reshape(rows, -1).tolist()
