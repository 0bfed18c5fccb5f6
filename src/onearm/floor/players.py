"""Players in the file."""

from sqlite3 import Connection, Row

from onearm.floor.dates import Date
from onearm.floor.ledger import OUTSIDE, Ledger, Reason, Transfer
from onearm.floor.names import Name
from onearm.floor.records import Player
from onearm.floor.rows import append, every, find


def add(db: Connection, name: Name, born: Date, balance_cents: int) -> int:
    ledger = Ledger(db)
    account = ledger.open_account("player")
    ledger.post(Transfer(Reason.DEPOSIT, OUTSIDE, account, balance_cents))
    return append(db, "players", account_id=account, **vars(name), born=born.isoformat())


def one(db: Connection, player_id: int) -> Player:
    return _player(db, find(db, "players", player_id))


def listed(db: Connection) -> list[Player]:
    return [_player(db, row) for row in every(db, "players")]


def _player(db: Connection, row: Row) -> Player:
    year, month, day = map(int, row["born"].split("-"))
    name = Name(row["first"], row["initial"], row["last"])
    return Player(row["id"], name, Date(month, day, year), Ledger(db).balance(row["account_id"]))
