"""The audit: replay every round, rebuild every balance and meter, and name each difference."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter
from sqlite3 import Connection, DatabaseError, Row

from onearm.errors import OnearmError
from onearm.floor.ledger import HOUSE, OUTSIDE, Reason, Transfer
from onearm.floor.mechanism import Mechanism
from onearm.floor.odds import ScheduledStops
from onearm.floor.plays import Settlement, settle, settlement_in
from onearm.floor.records import Meters
from onearm.floor.rows import CHECKSUMMED, is_intact
from onearm.money import format_money
from onearm.progress import Progress
from onearm.text import printable

MOST_NAMED = 100
_ROUTES = {  # the only transfers that are no part of a play
    (Reason.DEPOSIT, "outside", "player"),
    (Reason.CASH_OUT, "player", "outside"),
    (Reason.FILL, "house", "hopper"),
}


@dataclass(frozen=True)
class Audit:
    plays: int
    transfers: int
    differences: tuple[str, ...]  # the first hundred, a sentence for each
    difference_count: int

    @property
    def passed(self) -> bool:
        return not self.difference_count


class Auditor:
    """Walks the transfers in order. It trusts nothing stored, so no edit can make it stumble."""

    def __init__(self, db: Connection) -> None:
        self._db = db
        self._named: list[str] = []
        self._count = 0
        self._balances: Counter[int] = Counter()
        self._drift: Counter[int] = Counter()  # how far each account's last play was out
        self._meters: defaultdict[tuple[int, int, int], Meters] = defaultdict(Meters)
        self._owners = {OUTSIDE: ("outside", "the outside"), HOUSE: ("house", "the house")}
        self._accounts: dict[int, int] = {}  # by player
        self._machines: dict[int, Mechanism] = {}
        self._machine_names: dict[int, str] = {}

    def run(self, progress: Progress | None = None) -> Audit:
        counts = {table: self._check_rows(table) for table in CHECKSUMMED}
        self._check_references()
        self._meet_owners()
        transfers = self._db.execute("SELECT * FROM transfers ORDER BY id")
        for step, (play_id, group) in enumerate(groupby(transfers, itemgetter("play_id"))):
            rows = list(group)
            moves = [Transfer(*(row[column] for column in Transfer._fields)) for row in rows]
            if play_id is None:
                self._check_routes(rows)
            else:
                moves = self._check_play(play_id, moves)
            for _, giver, taker, cents in moves:
                self._balances[giver] -= cents
                self._balances[taker] += cents
            if progress and step % 1000 == 0:
                progress(min(step / (counts["plays"] + 1), 1))
        self._check_balances()
        self._check_meters()
        return Audit(counts["plays"], counts["transfers"], tuple(self._named), self._count)

    def _differs(self, place: str, difference: str) -> None:
        self._count += 1
        if len(self._named) < MOST_NAMED:
            self._named.append(printable(f"{place}: {difference}."))

    def _compare(self, place: str, column: str, stored: int, rebuilt: int) -> None:
        if stored != rebuilt:
            show = format_money if column.endswith("_cents") else "{:,}".format
            what = column.removesuffix("_cents").replace("_", " ")
            self._differs(place, f"{what} is {show(stored)}, but should be {show(rebuilt)}")

    def _check_rows(self, table: str) -> int:
        count = due = 0
        for row in self._db.execute(f"SELECT * FROM {table}"):
            count += 1
            place = f"figures of machine {row[0]}"
            if table != "figures":
                place = f"{table[:-1]} {row['id']}"
                if row["id"] != due + 1:
                    self._differs(place, f"it comes after number {due}: a row is missing or moved")
                due = row["id"]
            if not is_intact(row):
                self._differs(place, "the row has been changed since it was written")
        return count

    def _check_references(self) -> None:
        for table, number, parent, _ in self._db.execute("PRAGMA foreign_key_check"):
            self._differs(f"{table} row {number or ''}".strip(), f"its row in {parent} is missing")
        sql = "SELECT id FROM plays EXCEPT SELECT play_id FROM transfers"
        for (play_id,) in self._db.execute(sql):
            self._differs(f"play {play_id}", "it has no transfers")

    def _meet_owners(self) -> None:
        for row in self._db.execute("SELECT * FROM players"):
            self._accounts[row["id"]] = row["account_id"]
            place = f"player {row['id']}, {row['first']} {row['last']}"
            self._owners[row["account_id"]] = "player", place
        for row in self._db.execute("SELECT * FROM machines"):
            place = self._machine_names[row["id"]] = f"machine {row['id']}, {row['name']}"
            self._owners[row["account_id"]] = "hopper", f"the hopper of {place}"
            try:
                self._machines[row["id"]] = Mechanism.load(self._db, row["id"])
            except (DatabaseError, OnearmError) as error:
                self._differs(place, f"its plays cannot be replayed ({error})")

    def _check_routes(self, rows: list[Row]) -> None:
        for row in rows:
            ends = row["from_account"], row["to_account"]
            giver, taker = (self._owners.get(end, ["nobody"])[0] for end in ends)
            if (row["kind"], giver, taker) not in _ROUTES:
                difference = f"outside a play, no {row['kind']} goes from {giver} to {taker}"
                self._differs(f"transfer {row['id']}", difference)

    def _check_play(self, play_id: int, moves: list[Transfer]) -> list[Transfer]:
        """Returns the transfers that the play should have made, as far as that can be told."""
        row = self._db.execute("SELECT * FROM plays WHERE id = ?", (play_id,)).fetchone()
        if row is None:
            return moves
        stored, key = settlement_in(row), (row["machine_id"], row["lines"], row["coins"])
        machine, player = self._machines.get(key[0]), self._accounts.get(row["player_id"])
        due = None
        if machine and player and (due := self._replay(row, machine, player)):
            self._check_amounts(f"play {play_id}", stored, due, player, machine.account_id)
            made, moves = moves, due.transfers(player, machine.account_id)
            if made != moves:
                self._differs(f"play {play_id}", "its transfers are not its stake and its win")
        self._meters[key] = self._meters[key].plus((due or stored).meters)
        return moves

    def _replay(self, row: Row, machine: Mechanism, player: int) -> Settlement | None:
        place, balance = f"play {row['id']}", self._balances[player]
        try:
            played = machine.replay(row["lines"], row["coins"], row["stops"])
            due = settle(machine, played, balance, self._balances[machine.account_id])
        except (DatabaseError, OnearmError) as error:
            self._differs(place, getattr(error, "cause", str(error)))
            return None
        if machine.schedule:
            number = self._meters[machine.id, row["lines"], row["coins"]].plays + 1
            if played.stops[0] != ScheduledStops(machine.schedule, number).draw((), 0):
                self._differs(place, "its stop is not the one that the machine's schedule gives")
        return due

    def _check_amounts(
        self, place: str, stored: Settlement, due: Settlement, player: int, hopper: int
    ) -> None:
        accounts = {"balance_cents": player, "hopper_cents": hopper}
        for column, was, should_be in zip(Settlement._fields, stored, due, strict=True):
            if account := accounts.get(column):
                # One wrong amount puts every later balance out: name it where it starts.
                known, self._drift[account] = self._drift[account], was - should_be
                if known == was - should_be:
                    continue
            self._compare(place, column, was, should_be)

    def _check_balances(self) -> None:
        for account, kind, cents in self._db.execute("SELECT * FROM accounts"):
            owner, place = self._owners.pop(account, ("nobody", f"account {account}"))
            if kind != owner:
                self._differs(place, f"its account is marked {kind}, but belongs to {owner}")
            self._compare(place, "balance_cents", cents, self._balances[account])
        for _, place in self._owners.values():
            self._differs(place, "its account is missing")

    def _check_meters(self) -> None:
        stored = {row[:3]: Meters(*row[3:]) for row in self._db.execute("SELECT * FROM meters")}
        for key in sorted({*stored, *self._meters}):
            place = self._machine_names.get(key[0], f"machine {key[0]}")
            columns = zip(Meters._fields, stored.get(key, Meters()), self._meters[key], strict=True)
            for column, was, should_be in columns:
                self._compare(f"the meters of {place}", column, was, should_be)
