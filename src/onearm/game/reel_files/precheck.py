"""A look through a zipped workbook before calamine opens it.

Calamine makes room for every cell up to the last, so two cells far apart would end the process.
It also gives an error, or a formula that was never worked out, as an empty cell: a lost stop.
"""

import io
import re
from collections.abc import Iterator
from typing import IO
from xml.etree.ElementTree import Element, fromstring, iterparse
from zipfile import ZipFile

from onearm.game.places import Fault
from onearm.game.reel_files.grid import MOST_CELLS, Flaws, cell_name, column_number
from onearm.text import fold

MOST_UNPACKED_BYTES = 100_000_000
MOST_SPAN = 2_000_000  # cells from A1 to the last, empty ones included

MERGED = "it is merged with the cell below"
_ERROR = "it holds an error"
_UNCALCULATED = "its formula has no saved value"

_Cell = tuple[int, int, str]  # the row and column of a cell that holds something, and any flaw


def check_span(name: str, row: int, column: int) -> None:
    if (row + 1) * (column + 1) > MOST_SPAN:
        cause = f"{name} reaches to cell {cell_name(row, column)}, too far to be reels"
        raise Fault(cause, "Clear any stray cells, or copy the reels alone to a new file.")


def find_flaws(name: str, data: bytes, sheet: str) -> dict[str, Flaws]:
    """The flaws of each sheet that calamine will read."""
    with ZipFile(io.BytesIO(data)) as book:
        if sum(part.file_size for part in book.infolist()) > MOST_UNPACKED_BYTES:
            cause = f"{name} unpacks to over {MOST_UNPACKED_BYTES:,} bytes"
            raise Fault(cause, "Copy the reels alone to a new file.")
        is_ods = "content.xml" in book.namelist()
        sheets = _ods_sheets(book.open("content.xml")) if is_ods else _xlsx_sheets(book, sheet)
        return {title: _flaws(f"{name}#{title}", cells) for title, cells in sheets}


def _flaws(name: str, cells: Iterator[_Cell]) -> Flaws:
    flaws: Flaws = {}
    bottom = right = 0
    for row, column, flaw in cells:
        bottom, right = max(bottom, row), max(right, column)
        check_span(name, bottom, right)
        if flaw and len(flaws) < MOST_CELLS:
            flaws[row, column] = flaw
    return flaws


def _xlsx_sheets(book: ZipFile, wanted: str) -> Iterator[tuple[str, Iterator[_Cell]]]:
    parts = {part.replace("\\", "/").lower(): part for part in book.namelist()}
    links = fromstring(book.read(parts["xl/_rels/workbook.xml.rels"]))
    targets = {link.get("Id"): link.get("Target", "") for link in links}
    for sheet in fromstring(book.read(parts["xl/workbook.xml"])).iterfind(".//{*}sheet"):
        facts = _attributes(sheet)
        if not wanted or fold(facts["name"].strip()) == fold(wanted):
            part = "xl/" + re.sub("^/?xl/", "", targets[facts["id"]].lower())
            yield facts["name"], _xlsx_cells(book.open(parts[part]))


def _xlsx_cells(xml: IO[bytes]) -> Iterator[_Cell]:
    row = -1
    for _, element in iterparse(xml):
        if _local(element.tag) != "row":
            continue
        row, column = int(element.get("r", row + 2)) - 1, -1
        for cell in element:
            column += 1
            if place := re.fullmatch("([A-Z]+)([0-9]+)", cell.get("r", "").upper()):
                row = int(place[2]) - 1
                column = column_number(place[1])
            held = {_local(child.tag): child.text for child in cell}
            if cell.get("t") == "e":
                yield row, column, _ERROR
            elif "f" in held and not held.get("v") and cell.get("t") != "str":
                yield row, column, _UNCALCULATED
            elif held:
                yield row, column, ""
        element.clear()


def _ods_sheets(xml: IO[bytes]) -> Iterator[tuple[str, Iterator[_Cell]]]:
    """Calamine reads every sheet of these, whichever is wanted."""
    for _, element in iterparse(xml):
        if _local(element.tag) == "table":
            yield _attributes(element).get("name", ""), _ods_cells(element)
            element.clear()


def _ods_cells(table: Element) -> Iterator[_Cell]:
    """The first and last of each block of like cells."""
    top = 0
    for row in table.iterfind(".//{*}table-row"):
        height, left = int(_attributes(row).get("number-rows-repeated", 1)), 0
        for cell in row:
            facts = _attributes(cell)
            width = int(facts.get("number-columns-repeated", 1))
            if len(cell) or "value-type" in facts or "formula" in facts:
                flaw = MERGED if int(facts.get("number-rows-spanned", 1)) > 1 else ""
                flaw = _ERROR if facts.get("value-type") == "error" else flaw
                yield top, left, flaw
                yield top + height - 1, left + width - 1, flaw
            left += width
        top += height


def _local(name: str) -> str:
    return name.rpartition("}")[2]


def _attributes(element: Element) -> dict[str, str]:
    return {_local(name): value for name, value in element.items()}
