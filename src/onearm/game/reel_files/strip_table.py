"""Which columns of a sheet are reels, which are their weights, and which only number the stops."""

import re
from dataclasses import dataclass
from itertools import pairwise

from onearm.game import limits
from onearm.game.places import Fault
from onearm.game.reel_files.blocks import stretches
from onearm.game.reel_files.grid import (
    EVERY,
    Area,
    Column,
    Grid,
    Row,
    integer,
    is_figure,
    is_number,
)
from onearm.game.reel_files.header import ADD_HEADER, TURN, Header, HeaderFinder, numbers_reels
from onearm.game.reel_files.headings import Heading, Role, read_heading
from onearm.game.reel_files.precheck import UNPROVED_ZERO
from onearm.game.reel_files.roles import headed_roles, unheaded_roles
from onearm.game.reel_files.vocabulary import Vocabulary
from onearm.text import counted, quoted

TOTAL = re.compile(r"(grand |sub)?(totals?|sum|count|length)([ :].*)?", re.IGNORECASE)


@dataclass(frozen=True)
class StripTable:
    grid: Grid  # the rows of stops, with merged cells filled in
    rows: list[int]  # from the first stop to the last
    reels: list[tuple[int, int | None]]  # the column of each reel's symbols, and of its weights
    area: Area  # from the header to the last stop


def find_reels(grid: Grid, vocabulary: Vocabulary) -> StripTable:
    if not grid.cells:
        raise Fault(f"{grid.name} is empty", "Put each reel in a column, a stop to a cell.")
    grid = _without_side_tables(grid, vocabulary)
    header = HeaderFinder(grid, vocabulary).find()
    below = grid.within(EVERY[max(0, header.row + (header.row in grid.rows)) :])
    _refuse_flaws(below, header, vocabulary)
    kept = _without_footers(dict(below.rows), vocabulary)
    if not kept:
        raise Fault(f"{grid.name} has a header and no stops", "List each reel below its heading.")
    _refuse_second_table(grid, header, kept, vocabulary)
    used = sorted({*header.cells}.union(*kept.values()))
    notes = {at for at in used if read_heading(header.cells.get(at, "")).role is Role.OTHER}
    grid = below.within(kept).unmerged(set(used) - notes if header.cells else used)
    columns = {at: grid.columns.get(at, {}) for at in used}

    if header.cells:
        roles = headed_roles(grid, header, columns, vocabulary)
    else:
        _refuse_transposed(grid, vocabulary)
        roles = unheaded_roles(grid, columns, vocabulary)
    first = header.row if header.cells else min(grid.rows)
    reels = _in_order(grid, first, roles)
    weights = _weights(grid, first, roles, reels)
    numbered = [at for at, each in roles.items() if each.role is Role.STOP and columns[at]]
    rows = _rows_of_stops(grid, numbered, [*reels, *weights.values()])
    area = Area.around(
        (n, at) for n in (first, rows[-1]) for at in (*reels, *weights.values(), *numbered)
    )
    return StripTable(grid, rows, [(column, weights.get(column)) for column in reels], area)


def _refuse_flaws(body: Grid, header: Header, vocabulary: Vocabulary) -> None:
    """Before all else, since a lost stop would pass for a gap or a short reel."""
    roles = {at: read_heading(text).role for at, text in header.cells.items()}
    for (row, column), flaw in body.flaws.items():
        is_near = not body.columns.keys().isdisjoint((column - 1, column, column + 1))
        role = roles.get(column) if roles else Role.REEL if is_near else None
        holds_symbols = role in (Role.REEL, Role.SYMBOL)
        if flaw == UNPROVED_ZERO and (vocabulary.knows("0") or not holds_symbols):
            continue
        if holds_symbols or role is Role.WEIGHT or (role is Role.STOP and column in body.columns):
            raise body.fault(row, column, *flaw)


def _rows_of_stops(grid: Grid, numbered: list[int], reels: list[int]) -> list[int]:
    if numbered:
        grid = _without_wrap_rows(grid, numbered[0], reels)
    for column in numbered:
        _check_numbering(grid, column, grid.columns.get(column, {}))
    if len(numbered) == 1 and (spare := grid.rows.keys() - grid.columns[numbered[0]]):
        cause = "this row has no stop number, so it may be a total or a note"
        raise grid.fault(min(spare), numbered[0], cause, "Number it, or remove it.")
    # An empty row is a gap in every reel, unless the stop numbers run on across it.
    spaced = any(grid.columns.get(column, {}).keys() == grid.rows.keys() for column in numbered)
    return list(grid.rows) if spaced else list(range(min(grid.rows), max(grid.rows) + 1))


def _without_wrap_rows(grid: Grid, numbers: int, reels: list[int]) -> Grid:
    """Less any copy of the first stops below the last, or of the last above the first.

    Designers add those so that a formula can see a window that wraps round.
    """
    rows, runs = list(grid.rows), list[list[int]]()
    last = None
    for row in rows:
        number = integer(grid.rows[row].get(numbers, ""))
        if last is None or number != last + 1:
            runs.append([])
        runs[-1].append(row)
        last = number
    stops = max(runs, key=len)
    above, below = rows[: rows.index(stops[0])], rows[rows.index(stops[-1]) + 1 :]
    if max(len(above), len(below)) >= min(len(stops), limits.ROWS):
        return grid
    for column in numbers, *reels:
        cells = grid.columns.get(column, {})
        strip = [cells[row] for row in stops if row in cells]
        copies = [*zip(below, strip, strict=False), *zip(above[::-1], strip[::-1], strict=False)]
        for row, text in copies:
            if cells.get(row) != text and (column != numbers or is_number(cells.get(row, ""))):
                return grid
    return grid.within(set(stops))


def _without_footers(body: dict[int, Row], vocabulary: Vocabulary) -> dict[int, Row]:
    """Less a last row of totals, and any notes that stand apart below the table."""
    while body:
        number, row = next(reversed(body.items()))
        first, *rest = row.values()
        sums = rest and all(integer(text) is not None for text in rest)
        is_total = sums and TOTAL.fullmatch(first) and not vocabulary.knows(first)
        apart = number - 1 not in body or _is_note(body[number - 1], vocabulary)
        if not (is_total or (apart and _is_note(row, vocabulary))):
            break
        del body[number]
    return body


def _is_note(row: Row, vocabulary: Vocabulary) -> bool:
    first, *rest = row.values()
    words = first.split()
    return (
        not rest
        and " " in first
        and not (vocabulary.knows(first) or all(map(vocabulary.knows, words)))
    )


def _refuse_second_table(
    grid: Grid, header: Header, body: dict[int, Row], vocabulary: Vocabulary
) -> None:
    for number, row in body.items():
        first = next(iter(row.values()))
        is_header = integer(first) is None and not vocabulary.knows(first) and numbers_reels(row)
        if is_header or (len(row) > 1 and row == header.cells):
            fix = "Keep one set of reels to a sheet."
            raise grid.fault(number, min(row), "a header comes again here", fix)


def _refuse_transposed(grid: Grid, vocabulary: Vocabulary) -> None:
    body = grid.rows
    number, row = max(body.items(), key=lambda each: len(each[1]))
    across = sum(integer(text) is None for text in row.values()) or len(row)
    if vocabulary.reels:
        is_turned = len(body) == vocabulary.reels and across > vocabulary.reels
    else:
        is_turned = across > len(body)
    if is_turned or (across > limits.REELS >= len(body)):
        size = f"{counted(len(body), 'row')} of {counted(across, 'symbol')}"
        fix = f"{TURN} If it is right as it is: {ADD_HEADER}"
        raise grid.fault(number, max(row), f"with {size}, the sheet looks transposed", fix)


def _in_order(grid: Grid, row: int, roles: dict[int, Heading]) -> list[int]:
    reels = {column: each.number for column, each in roles.items() if each.role is Role.REEL}
    if not 0 < len(reels) <= limits.REELS:
        fix = f"Give from 1 to {limits.REELS} reels, a column each."
        raise Fault(f"{grid.name} holds {counted(len(reels), 'reel')}", fix)
    if None in reels.values():
        return list(reels)
    order = sorted(reels, key=lambda column: reels[column] or 0)
    for due, column in enumerate(order, 1 if reels[order[0]] else 0):
        if reels[column] != due:
            cause = f"this is reel {reels[column]}, where reel {due} is due"
            fix = "Number the reels 1, 2, 3 and so on, one set to a sheet."
            raise grid.fault(row, column, cause, fix)
    return order


def _weights(grid: Grid, row: int, roles: dict[int, Heading], reels: list[int]) -> dict[int, int]:
    """For each weighted reel's column, the column of its weights."""
    weights = [column for column, each in roles.items() if each.role is Role.WEIGHT]
    by_number = {roles[column].number: column for column in reels}
    side = 1 if weights and weights[0] < min(reels) else -1
    found: dict[int, int] = {}
    for column in weights:
        number = roles[column].number
        reel = column + side if number is None else by_number.get(number)
        fix = 'Head each column of weights with its reel\'s number, as in "Weight 2".'
        if reel is None or reel not in reels or reel in found:
            raise grid.fault(row, column, "these weights belong to no reel", fix)
        is_outside = len(reels) > len(weights) == 1 and not min(reels) < column < max(reels)
        if number is None and is_outside:
            raise grid.fault(row, column, "these weights may be one reel's or every reel's", fix)
        found[reel] = column
    return found


def _check_numbering(grid: Grid, column: int, cells: Column) -> None:
    """A break in the stop numbers shows a row that was lost, added or sorted."""
    for (_, before), (number, text) in pairwise(cells.items()):
        last = integer(before)
        if last is None or integer(text) != last + 1:
            cause = f"stop number {quoted(text)} follows {quoted(before)}"
            fix = "Put back any missing row, or number the stops again in order."
            raise grid.fault(number, column, cause, fix)


def _without_side_tables(grid: Grid, vocabulary: Vocabulary) -> Grid:
    """Less tables of counts or pays, if empty columns set them apart from headed reels."""
    # A title or a note on a row of its own joins nothing.
    blocks = stretches(column for row in grid.rows.values() if len(row) > 1 for column in row)
    aside = {
        column
        for block in blocks
        if len(blocks) > 1
        and _is_table_of_figures(grid.within(columns=block), block[0], vocabulary)
        for column in block
    }
    if not aside:
        return grid
    rest = grid.only(cell for cell in grid.cells if cell[1] not in aside)
    is_headed = any(
        sum(_heads(text, Role.REEL, vocabulary) for text in row.values()) > 1
        for row in rest.rows.values()
    )
    return rest if is_headed else grid


def _is_table_of_figures(block: Grid, first: int, vocabulary: Vocabulary) -> bool:
    """Names down the side, each once and with figures beside it. A weighted reel is not one."""
    rows = list(block.rows.values())
    side = [row[first] for row in rows if first in row]
    figures = [[text for at, text in row.items() if at != first] for row in rows if first in row]
    numeric = sum(len(each) > 1 and all(map(is_figure, each)) for each in figures)
    return (
        2 * numeric > len(rows)
        and len(set(side)) == len(side) > 2 * sum(map(is_number, side))
        and not any(_heads(text, Role.REEL, vocabulary) for text in side)
        and not any(_heads(text, Role.WEIGHT, vocabulary) for text in rows[0].values())
    )


def _heads(text: str, role: Role, vocabulary: Vocabulary) -> bool:
    return read_heading(text).role is role and not is_number(text) and not vocabulary.knows(text)
