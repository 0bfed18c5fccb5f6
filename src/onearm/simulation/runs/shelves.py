"""Tables for the kernel, written as rows of plain classes. A `range` points at rows of another."""

from collections.abc import Hashable, Iterable
from functools import cache
from typing import Annotated, Any, Generic, TypeVar, get_type_hints

import numpy as np

from onearm.jit import inlined
from onearm.tables import Ints

Row = TypeVar("Row", bound=Hashable)
# In a row, a plain `int` is a place in a table. It has no sign, which spares each use a test of it.
Wide = Annotated[int, np.int64]
SPAN = np.dtype([("start", np.uint32), ("stop", np.uint32)])
NONE = 2**32 - 1  # in place of a place
_TYPES = {int: np.uint32, bool: np.uint32, Wide: np.int64, range: SPAN}


@cache
def dtype_of(kind: type) -> np.dtype[Any]:
    """Kernels read a row's fields by the same names as Python does."""
    fields = get_type_hints(kind, include_extras=True).items()
    return np.dtype([(name, _TYPES[of]) for name, of in fields] or np.int64)


class Shelf(Generic[Row]):
    """Rows of one kind. Those that are added twice are kept once."""

    def __init__(self, kind: type[Row]) -> None:
        self._kind = kind
        self.rows: list[Row] = []
        self._spans: dict[tuple[Row, ...], range] = {}

    def add(self, rows: Iterable[Row]) -> range:
        if (rows := tuple(rows)) not in self._spans:
            self._spans[rows] = range(len(self.rows), len(self.rows) + len(rows))
            self.rows += rows
        return self._spans[rows]

    def array(self) -> Ints:
        return np.array(list(map(_plain, self.rows)), dtype_of(self._kind))


def _plain(row: object) -> object:
    if isinstance(row, range):
        return row.start, row.stop
    return tuple(map(_plain, row)) if isinstance(row, tuple) else row


@inlined
def each(span: range) -> range:
    return range(span.start, span.stop)


@inlined
def size(span: range) -> int:
    return np.uint32(span.stop - span.start)  # type: ignore[return-value]
