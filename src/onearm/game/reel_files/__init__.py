"""Reels kept in a spreadsheet beside the game, a reel to a column.

A file becomes a `Grid` of text, `layout` finds the reels in it, and `stops` reads each one. Where
a sheet could mean two things the cell is named: no stop is ever dropped or invented by a guess.
"""

import re

from onearm.errors import GameError
from onearm.game.model import Reel
from onearm.game.places import Fault
from onearm.game.reel_files.clues import Clues
from onearm.game.reel_files.delimited import read_delimited
from onearm.game.reel_files.layout import find_reels
from onearm.game.reel_files.stops import read_reels
from onearm.game.reel_files.workbooks import is_workbook, read_workbook
from onearm.game.schema import GameFile
from onearm.game.source import Source
from onearm.text import quoted

__all__ = ["read_reel_file", "reel_file_names"]

_NAME = re.compile(r"(.+?\.(?:csv|tsv|txt|xlsx|xlsm|xls|ods))\s*(?:#(.*))?", re.IGNORECASE)


def read_reel_file(name: str, file: GameFile, source: Source) -> tuple[Reel, ...]:
    """The strips in `"reels.csv"` or `"book.xlsx#Base"`."""
    path, sheet = _split(name)
    try:
        data = source.read(path)
    except GameError as error:
        raise Fault(f"{path}: {error.cause}", error.fix) from None
    clues = Clues.of(file)
    if is_workbook(data):
        grid = read_workbook(path, data, sheet, clues)
    elif sheet:
        raise Fault(f"{path} is a text file, so it has no sheets", f'Remove "#{sheet}".')
    else:
        grid = read_delimited(path, data)
    return read_reels(grid, find_reels(grid, clues), clues)


def reel_file_names(file: GameFile) -> list[str]:
    """The files that a game takes its reels from, as `Source.read` knows them."""
    names = [each.reels for each in (file, file.free) if isinstance(each.reels, str)]
    return list(dict.fromkeys(_split(name)[0] for name in names))


def _split(name: str) -> tuple[str, str]:
    found = _NAME.fullmatch(name.strip())
    if found is None:
        fix = 'Name a .csv, .tsv, .xlsx, .xls or .ods file, or list strips, as in ["A K", "K A"].'
        raise Fault(f"{quoted(name)} is not the name of a spreadsheet", fix)
    return found[1].replace("\\", "/"), (found[2] or "").strip()
