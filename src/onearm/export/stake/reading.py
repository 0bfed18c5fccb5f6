"""Reads a folder as Stake Engine would, a piece at a time, and notes each fault in its form."""

import io
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import zip_longest
from math import sqrt
from pathlib import Path
from typing import Literal

import zstandard
from msgspec import DecodeError, Struct, json

from onearm.progress import Progress

INDEX = "index.json"
UINT64 = 2**64
Fault = Literal["files", "rows", "grid", "weights", "books", "agreement"]
_ROW = re.compile(rb"(\d{1,20}),(\d{1,20}),(\d{1,20})\r?\n?")


def books_file(mode: str) -> str:
    return f"books_{mode}.jsonl.zst"


def table_file(mode: str) -> str:
    return f"lookUpTable_{mode}_0.csv"


class Listed(Struct, forbid_unknown_fields=True):
    name: str
    cost: float
    events: str
    weights: str


class Index(Struct, forbid_unknown_fields=True):
    modes: list[Listed]


class _Event(Struct, gc=False):
    """Any object."""


class _Book(Struct, gc=False):
    id: int
    events: list[_Event]
    payoutMultiplier: int


@dataclass
class Table:
    """One mode, as its files have it. Payouts are in hundredths of the total bet."""

    name: str
    cost: float
    faults: dict[Fault, str] = field(default_factory=dict)  # the first of each kind
    rows: Counter[int] = field(default_factory=Counter)  # by payout
    weights: Counter[int] = field(default_factory=Counter)
    heaviest: int = 0
    weightless: int = 0

    def chance(self, weight: int) -> Fraction:
        return Fraction(weight, self.weights.total() or 1)

    def moment(self, power: int) -> Fraction:
        total = sum(weight * payout**power for payout, weight in self.weights.items())
        return self.chance(total) / (100 * Fraction(str(self.cost))) ** power

    @property
    def rtp(self) -> Fraction:
        return self.moment(1)

    @property
    def sd(self) -> float:
        return sqrt(self.moment(2) - self.rtp**2)

    @property
    def largest(self) -> int:
        return max(self.rows, default=0)


def read_index(folder: Path) -> Index:
    return json.decode((folder / INDEX).read_bytes(), type=Index)


def read_table(folder: Path, mode: Listed, progress: Progress = lambda _: None) -> Table:
    table, names = Table(mode.name, mode.cost), (table_file(mode.name), books_file(mode.name))
    fault = table.faults.setdefault
    if names != (mode.weights, mode.events) or not all((folder / n).is_file() for n in names):
        fault("files", f"{' and '.join(names)} are not both there, and in {INDEX}")
        return table
    with (folder / mode.weights).open("rb") as rows:
        size = (folder / mode.weights).stat().st_size
        for line, (row, book) in enumerate(zip_longest(rows, _books(folder / mode.events)), 1):
            if row and not (found := _ROW.fullmatch(row)):
                fault("rows", f"line {line:,} is not three whole numbers")
            elif book is False:
                fault("books", f"book {line:,} is not JSON with id, events and payoutMultiplier")
            elif not row or not book:
                fault("agreement", f"only one of the two files has a line {line:,}")
            else:
                assert found
                number, weight, payout = map(int, found.groups())
                if (number, payout) != (book.id, book.payoutMultiplier):
                    fault("agreement", f"line {line:,} differs between the two files")
                table.rows[payout] += 1
                table.weights[payout] += weight
                table.heaviest = max(table.heaviest, weight)
                table.weightless += not weight
            if not line % 2**12:
                progress(rows.tell() / (size or 1))
    if off := [payout for payout in table.rows if payout % 10 or payout >= UINT64]:
        fault("grid", f"a round pays {off[0] / 100:,}×")
    if not 0 < table.weights.total() < UINT64 * 0.99:  # Stake adds them up in floats.
        fault("weights", f"they add up to {table.weights.total():,}")
    return table


def _books(file: Path) -> Iterator[_Book | Literal[False]]:
    read = json.Decoder(_Book).decode
    try:
        with zstandard.open(file, "rb") as raw:
            for line in filter(bytes.strip, io.BufferedReader(raw, 2**18)):
                try:
                    yield read(line)
                except DecodeError:
                    yield False
    except zstandard.ZstdError:
        yield False
