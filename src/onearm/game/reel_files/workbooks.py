"""Excel and OpenDocument workbooks."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from onearm.game.places import Fault
from onearm.game.reel_files.grid import Flaws, Grid
from onearm.game.reel_files.precheck import MERGED, check_span, find_flaws
from onearm.text import fold, quoted, suggest

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

_ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def is_workbook(data: bytes) -> bool:
    """By content, since programs write CSV to `.xls` files and people rename workbooks."""
    return data.startswith((_ZIP, _OLE))


def read_workbook(name: str, data: bytes, sheet: str) -> list[Grid]:
    """The sheet that is named, or else every sheet."""
    from python_calamine import CalamineWorkbook

    with _refusing_damage(name):
        flaws = find_flaws(name, data, sheet) if data.startswith(_ZIP) else {}
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        titles = book.sheet_names
        grids = [
            _grid(f"{name}#{title}", book.get_sheet_by_name(title), flaws.get(title, {}))
            for title in titles
            if not sheet or fold(title.strip()) == fold(sheet)
        ]
    if not grids:
        raise Fault(f"{name} has no sheet {quoted(sheet)}", suggest(sheet, titles))
    return grids


@contextmanager
def _refusing_damage(name: str) -> Iterator[None]:
    try:
        yield
    except (Fault, KeyboardInterrupt):
        raise
    except BaseException as error:  # A panic in calamine is no `Exception`.
        fix = "It may be damaged or have a password. Save it again from a spreadsheet program."
        raise Fault(f"{name} cannot be read as a workbook ({quoted(error)})", fix) from None


def _grid(name: str, sheet: "CalamineSheet", flaws: Flaws) -> Grid:
    check_span(name, *(sheet.end or (0, 0)))
    rows = sheet.to_python(skip_empty_area=False)
    for (top, left), (bottom, _) in sheet.merged_cell_ranges or ():
        if bottom > top:
            flaws[top, left] = MERGED
    for number, row in enumerate(rows):
        for column, value in enumerate(row):
            if not isinstance(value, str | int | float):
                flaws[number, column] = "it holds a date or a time"
    return Grid.of(name, (map(_text, row) for row in rows), flaws)


def _text(value: object) -> str:
    if isinstance(value, float):  # A spreadsheet shows 15 figures, and so hides rounding errors.
        return f"{value:.15g}"
    return str(value)
