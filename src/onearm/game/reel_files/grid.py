"""A sheet as text, whatever kind of file it came from."""

import re
from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from onearm.game import limits
from onearm.game.places import Fault

Row = dict[int, str]  # the cells that hold anything, by column. Rows and columns count from 0.
Flaws = dict[tuple[int, int], str]  # why a cell, by row and column, cannot be taken as it seems

MOST_ROWS = limits.STOPS + 1_000  # that hold anything
MOST_CELLS = 500_000
LAST_ROW = 2**20  # of a sheet in Excel, which can save them all
SMALLER = f"A reel has at most {limits.STOPS:,} stops. Copy the reels alone to a new file."

_PADDING = re.compile(r"^[\s\u200b\ufeff]+|(?<![\s\u200b\ufeff])[\s\u200b\ufeff]+$")


@dataclass(frozen=True)
class Grid:
    name: str  # for messages
    rows: dict[int, Row]  # those that hold anything, from the top
    flaws: Mapping[tuple[int, int], str] = field(default_factory=dict)

    @classmethod
    def of(cls, name: str, rows: Iterable[Iterable[str]], flaws: Flaws | None = None) -> Self:
        filled: dict[int, Row] = {}
        cells = 0
        for number, texts in enumerate(rows):
            trimmed = ((at, _PADDING.sub("", text)) for at, text in enumerate(texts) if text)
            if row := {at: text for at, text in trimmed if text}:
                filled[number] = row
                cells += len(row)
            if len(filled) > MOST_ROWS or cells > MOST_CELLS or number > LAST_ROW:
                raise Fault(f"{name} is too large to be reels", SMALLER)
        return cls(name, filled, flaws or {})

    def below(self, row: int) -> dict[int, Row]:
        return {number: cells for number, cells in self.rows.items() if number > row}

    def keeping(self, columns: Container[int], rows: Container[int] = range(LAST_ROW + 1)) -> Self:
        """These cells alone, where they were."""
        cropped = (
            (number, {at: text for at, text in cells.items() if at in columns})
            for number, cells in self.rows.items()
            if number in rows
        )
        flaws = {at: flaw for at, flaw in self.flaws.items() if at[0] in rows and at[1] in columns}
        return replace(self, rows={n: cells for n, cells in cropped if cells}, flaws=flaws)

    @property
    def or_give_cells(self) -> str:
        """The end of a fix, for a sheet that holds more than one set of reels."""
        example = f"{self.name}{'!' if '#' in self.name else '#'}A:E"
        return f'Or say which columns or cells hold the reels, as in "{example}".'

    def fault(self, row: int, column: int, cause: str, fix: str) -> Fault:
        return Fault(f"{self.name}, cell {cell_name(row, column)}: {cause}", fix)


def cell_name(row: int, column: int) -> str:
    """`B7`, as a spreadsheet shows it."""
    letters = ""
    while column >= 0:
        column, letter = divmod(column, 26)
        letters, column = chr(ord("A") + letter) + letters, column - 1
    return f"{letters}{row + 1}"


def column_number(letters: str) -> int:
    return sum((ord(c) - ord("A") + 1) * 26**n for n, c in enumerate(letters.upper()[::-1])) - 1


def is_number(text: str) -> bool:
    return text.strip("-%").replace(".", "").replace(",", "").isdigit()


def integer(text: str) -> int | None:
    """The number in `7`, `7.0` or `7,00`."""
    found = re.fullmatch(r"(-?[0-9]{1,20})(?:[.,]0+)?", text)
    return int(found[1]) if found else None
