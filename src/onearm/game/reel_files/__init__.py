"""Reels kept in a spreadsheet beside the game, a reel to a column.

A file becomes a `Grid` of text, `strip_table` finds the reels in it, and `stops` reads each one.
`blocks` cuts up a sheet that holds more. Where a sheet could mean two things the cell is named: no
stop is ever dropped or invented by a guess.
"""

from contextlib import suppress

from onearm.errors import GameError
from onearm.game.layers import layers
from onearm.game.model import Reel
from onearm.game.places import Fault
from onearm.game.reel_files.address import Address, read_address
from onearm.game.reel_files.blocks import find_blocks, strip_columns
from onearm.game.reel_files.delimited import read_delimited
from onearm.game.reel_files.grid import EVERY, Area, Grid
from onearm.game.reel_files.header import ADD_HEADER
from onearm.game.reel_files.stops import read_reels
from onearm.game.reel_files.strip_table import find_reels
from onearm.game.reel_files.vocabulary import Vocabulary
from onearm.game.reel_files.workbooks import is_workbook, read_workbook
from onearm.game.schema import GameFile
from onearm.game.source import Source
from onearm.text import fold, quoted


def read_reel_file(name: str, file: GameFile, source: Source) -> tuple[Reel, ...]:
    """The strips in `"reels.csv"` or `"book.xlsx#Base"`."""
    address, vocabulary = read_address(name), Vocabulary.of(file)
    grids = []
    for sheet in read_sheets(address, source):
        if isinstance(sheet, Fault):
            raise sheet
        grids.append(address.crop(sheet))
    grid = _only_one_with_reels(address.path, grids, vocabulary)
    _refuse_garbled(grid, vocabulary)
    try:
        return reels_in(grid, vocabulary)
    except Fault as fault:
        raise Fault(fault.cause, fault.fix + _or_give_cells(grid, vocabulary)) from None


def reels_in(grid: Grid, vocabulary: Vocabulary) -> tuple[Reel, ...]:
    return read_reels(find_reels(grid, vocabulary), vocabulary)


def widest_address(sheet: Grid, area: Area, reels: tuple[Reel, ...], vocabulary: Vocabulary) -> str:
    """One that gives the reels in this area, and if it can, leaves them room to grow."""
    rows, columns = area
    wider = Area(EVERY, EVERY), Area(EVERY, columns), Area(EVERY[rows.start :], columns)
    for each in *wider, area, Area(rows[1:], columns):  # A header may pass for the game's symbols.
        with suppress(Fault):
            if reels_in(sheet.within(*each), vocabulary) == reels:
                return sheet.name if each.columns is EVERY else sheet.address(each)
    reels_in(sheet.within(*area), vocabulary)  # It may know what is wrong.
    raise Fault(f"{sheet.address(area)} can be read in more than one way", ADD_HEADER)


def reel_file_names(file: GameFile) -> list[str]:
    """The files that a game takes its reels from, as `Source.read` knows them."""
    names = [each.reels for _, each in layers(file) if isinstance(each.reels, str)]
    return list(dict.fromkeys(read_address(name).path for name in names))


def read_sheets(address: Address, source: Source) -> list[Grid | Fault]:
    """The sheet that is named, or else every sheet."""
    path, sheet, _ = address
    try:
        data = source.read(path)
    except GameError as error:
        raise Fault(f"{path}: {error.cause}", error.fix) from None
    if is_workbook(data):
        return read_workbook(path, data, sheet)
    if sheet:
        raise Fault(f"{path} is a text file, so it has no sheets", f'Remove "#{sheet}".')
    return [read_delimited(path, data)]


def _shows_reels(grid: Grid, vocabulary: Vocabulary) -> bool:
    side_by_side = 1 if vocabulary.reels == 1 else 2
    return any(
        sum(map(vocabulary.knows, row.values())) >= side_by_side for row in grid.rows.values()
    )


def _only_one_with_reels(path: str, grids: list[Grid], vocabulary: Vocabulary) -> Grid:
    filled = [grid for grid in grids if grid.rows] or grids[:1]
    likely = (
        filled if len(filled) == 1 else [grid for grid in filled if _shows_reels(grid, vocabulary)]
    )
    if len(likely) != 1:
        choices = [quoted(grid.name) for grid in likely or filled]
        fix = f"Name one, as in {' or '.join(choices[:4])}."
        raise Fault(f"{path} has {len(choices)} sheets that could hold the reels", fix)
    return likely[0]


def _refuse_garbled(grid: Grid, vocabulary: Vocabulary) -> None:
    """Every code page is read as Windows-1252, in which another's names would be blanks."""
    wanted = sorted(name for name in vocabulary.names if not name.isascii())
    if grid.is_unicode or not wanted:
        return
    found = [text for text in grid.cells.values() if not text.isascii()]
    repeated = [text for text in found if grid.counts[fold(text)] > 1]
    if repeated and not any(map(vocabulary.knows, found)):
        cause = f"{grid.name} is not in UTF-8: it shows {quoted(repeated[0])}"
        raise Fault(
            f"{cause}, and no {quoted(wanted[0])}", 'Save it as UTF-8 ("CSV UTF-8" in Excel).'
        )


def _or_give_cells(grid: Grid, vocabulary: Vocabulary) -> str:
    """The end of a fix, where the trouble is only that a sheet holds more than one table."""
    try:
        blocks = filter(strip_columns, find_blocks(grid))
        sets = [(block.area, reels_in(block, vocabulary)) for block in blocks]
    except Fault:
        return ""
    ways = [f'"{widest_address(grid, *each, vocabulary)}"' for each in sets[:4]]
    return f" Or say which cells hold the reels: {' or '.join(ways)}." if ways else ""
