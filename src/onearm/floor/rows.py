"""Rows that are written once. Each carries a checksum, so that an edit or a flipped bit shows.

It guards against accidents and casual edits. It is no signature: anyone can compute it.
"""

import json
import zlib
from collections.abc import Iterable
from functools import cache
from sqlite3 import Connection, DatabaseError, Row

from onearm.floor.errors import NotFound

CHECKSUMMED = ("players", "machines", "figures", "plays", "transfers")
IMMUTABLE = (*CHECKSUMMED, "games", "game_files")


def append(db: Connection, table: str, **values: object) -> int:
    """Insert a row, given every column but `id` and `checksum` in the schema's order."""
    row = list(values.values())
    return db.execute(_insert(table, tuple(values)), [*row, checksum(row)]).lastrowid or 0


@cache
def _insert(table: str, columns: tuple[str, ...]) -> str:
    return f"INSERT INTO {table} ({', '.join(columns)}, checksum) VALUES ({'?, ' * len(columns)}?)"


def checksum(values: Iterable[object]) -> int:
    return zlib.crc32(json.dumps(list(values)).encode())


def is_intact(row: Row) -> bool:
    """For a row selected with `*`."""
    columns = row.keys()
    covered = row[columns[0] == "id" : columns.index("checksum")]
    return bytes not in map(type, covered) and bool(checksum(covered) == row["checksum"])


def intact(row: Row) -> Row:
    if not is_intact(row):
        raise DatabaseError("a row is not as it was written")
    return row


def find(db: Connection, table: str, number: int) -> Row:
    """The player or machine with this id."""
    is_id = type(number) is int and 0 < number < 2**63
    row = is_id and db.execute(f"SELECT * FROM {table} WHERE id = ?", (number,)).fetchone()
    if not row:
        raise NotFound(f"there is no {table[:-1]} {number!r}", f"Pick one of the floor's {table}.")
    return intact(row)


def every(db: Connection, table: str) -> list[Row]:
    return [intact(row) for row in db.execute(f"SELECT * FROM {table} ORDER BY id")]
