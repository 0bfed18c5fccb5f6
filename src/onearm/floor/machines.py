"""Machines in the file, with their figures and meters."""

from dataclasses import dataclass
from fractions import Fraction
from sqlite3 import Connection, Row

from onearm.floor import copies
from onearm.floor.figures import Figures, top_pay
from onearm.floor.ledger import HOUSE, Ledger, Reason, Transfer
from onearm.floor.odds import PRICE_CENTS, Odds
from onearm.floor.records import Meters, Prize, SlotMachine
from onearm.floor.rows import append, every, find, intact
from onearm.game import Game, Source

BetKey = tuple[int, int]  # lines and coins


@dataclass(frozen=True)
class Delivery:
    """All the slow work on a new machine, done before the file is locked."""

    name: str
    game: Game
    copy: Source
    figures: Figures | None
    price_cents: int = PRICE_CENTS
    scheduled: bool = False


def add(db: Connection, new: Delivery, hopper_cents: int) -> int:
    game, full, odds = new.game, new.game.bet(), Odds.of(new.game)
    ledger = Ledger(db)
    account = ledger.open_account("hopper")
    ledger.post(Transfer(Reason.FILL, HOUSE, account, hopper_cents))
    top_bets = Fraction(top_pay(game, full.coins)) / full.total
    machine_id = append(
        db,
        "machines",
        account_id=account,
        name=new.name,
        digest=copies.store(db, new.copy),
        price_cents=new.price_cents,
        lines=full.lines,
        coins=full.coins,
        jackpot_cents=int(min(top_bets, game.max_win or top_bets) * new.price_cents),
        jackpot_one_in=odds and odds.jackpot_one_in,
        regular_cents=odds and odds.regular_cents,
        regular_one_in=odds and odds.regular_one_in,
        scheduled=int(new.scheduled),
    )
    if new.figures:
        keep_figures(db, machine_id, (full.lines, full.coins), new.figures)
    return machine_id


def one(db: Connection, machine_id: int) -> SlotMachine:
    return _machine(db, find(db, "machines", machine_id))


def listed(db: Connection) -> list[SlotMachine]:
    return [_machine(db, row) for row in every(db, "machines")]


def _machine(db: Connection, row: Row) -> SlotMachine:
    totals = Meters()
    for each in meters(db, row["id"]).values():
        totals = totals.plus(each)
    full = figures(db, row["id"], (row["lines"], row["coins"]))
    rate = full.top_award_rate if full else None
    one_in = row["jackpot_one_in"] or (1 / rate if rate else None)
    return SlotMachine(
        id=row["id"],
        name=row["name"],
        hopper_cents=Ledger(db).balance(row["account_id"]),
        price_cents=row["price_cents"],
        jackpot=Prize(row["jackpot_cents"] or None, one_in, totals.jackpots),
        regular=Prize(row["regular_cents"], row["regular_one_in"], totals.regular_wins),
        odds=odds_in(row),
        scheduled=bool(row["scheduled"]),
        meters=totals,
        figures=full,
    )


def odds_in(row: Row) -> Odds | None:
    odds = [row[f"{win}_{part}"] for win in ("jackpot", "regular") for part in ("cents", "one_in")]
    return None if None in odds else Odds(*odds)


def meters(db: Connection, machine_id: int) -> dict[BetKey, Meters]:
    """For each bet that has been played: theory expects something different of each."""
    rows = db.execute("SELECT * FROM meters WHERE machine_id = ?", (machine_id,))
    return {(row["lines"], row["coins"]): Meters(*row[3:]) for row in rows}


def advance_meters(db: Connection, machine_id: int, bet: BetKey, by: Meters) -> None:
    key = (machine_id, *bet)
    row = db.execute("SELECT * FROM meters WHERE (machine_id, lines, coins) = (?, ?, ?)", key)
    totals = by.plus(Meters(*before[3:])) if (before := row.fetchone()) else by
    db.execute("REPLACE INTO meters VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", (*key, *totals))


def figures(db: Connection, machine_id: int, bet: BetKey) -> Figures | None:
    sql = "SELECT * FROM figures WHERE (machine_id, lines, coins) = (?, ?, ?)"
    if (row := db.execute(sql, (machine_id, *bet)).fetchone()) is None:
        return None
    rtp = Fraction(row["rtp"]) if intact(row)["method"] == "exact" else float(row["rtp"])
    return Figures(row["method"], rtp, row["sd"], row["top_award_rate"])


def keep_figures(db: Connection, machine_id: int, bet: BetKey, found: Figures) -> None:
    values = vars(found) | {"rtp": str(found.rtp if found.method == "exact" else float(found.rtp))}
    append(db, "figures", machine_id=machine_id, lines=bet[0], coins=bet[1], **values)
