"""A play in the file: one row, its transfers and its meters, all in one transaction."""

from datetime import datetime
from sqlite3 import Connection, Row
from typing import NamedTuple

from onearm.floor import machines
from onearm.floor.errors import NotEnoughMoney
from onearm.floor.ledger import HOUSE, Ledger, Reason, Transfer
from onearm.floor.mechanism import Mechanism, stops_text
from onearm.floor.odds import ScheduledStops
from onearm.floor.records import Meters, Play
from onearm.floor.rows import append, find, intact
from onearm.game import Bet
from onearm.money import format_money
from onearm.rules import Round, StopSource, play_round


class Settlement(NamedTuple):
    """What a round comes to in money. Play writes it, and the audit works it out again."""

    stake_cents: int
    win_cents: int
    hand_pay_cents: int
    jackpot: int
    balance_cents: int
    hopper_cents: int

    def transfers(self, player: int, hopper: int) -> list[Transfer]:
        moves = [
            Transfer(Reason.STAKE, player, hopper, self.stake_cents),
            Transfer(Reason.WIN, hopper, player, self.win_cents - self.hand_pay_cents),
            Transfer(Reason.HAND_PAY, HOUSE, player, self.hand_pay_cents),
        ]
        return [move for move in moves if move.amount_cents]

    @property
    def meters(self) -> Meters:
        coin_out = self.win_cents - self.hand_pay_cents
        regular = int(self.win_cents > 0 and not self.jackpot)
        return Meters(1, self.stake_cents, coin_out, self.hand_pay_cents, self.jackpot, regular)


def settle(machine: Mechanism, played: Round, balance_cents: int, hopper_cents: int) -> Settlement:
    """The stake goes into the hopper first. The hopper pays what it holds, the house the rest."""
    stake = machine.stake_cents(played.bet)
    win = played.win_cents(stake)
    left = hopper_cents + stake - win
    jackpot = int(win > 0 and machine.is_jackpot(played))
    return Settlement(stake, win, max(-left, 0), jackpot, balance_cents - stake + win, max(left, 0))


def make(
    db: Connection, request_id: str, player_id: int, machine: Mechanism, bet: Bet, stops: StopSource
) -> Play:
    ledger, key = Ledger(db), (bet.lines, bet.coins)
    account = find(db, "players", player_id)["account_id"]
    balance, stake = ledger.balance(account), machine.stake_cents(bet)
    if balance < stake:
        cause = f"a play costs {format_money(stake)}, and the balance is {format_money(balance)}"
        raise NotEnoughMoney(cause, "Add funds first.")
    if machine.schedule:
        so_far = machines.meters(db, machine.id).get(key, Meters())
        stops = ScheduledStops(machine.schedule, so_far.plays + 1)

    played = play_round(machine.game, bet, stops)
    money = settle(machine, played, balance, ledger.balance(machine.account_id))
    play_id = append(
        db,
        "plays",
        request_id=request_id,
        time=ledger.time,
        player_id=player_id,
        machine_id=machine.id,
        lines=bet.lines,
        coins=bet.coins,
        stops=stops_text(played),
        **money._asdict(),
    )
    for transfer in money.transfers(account, machine.account_id):
        ledger.post(transfer, play_id)
    machines.advance_meters(db, machine.id, key, money.meters)
    return _play(play_id, request_id, ledger.time, player_id, machine.id, played, money)


def requested(db: Connection, request_id: str) -> Row | None:
    row = db.execute("SELECT * FROM plays WHERE request_id = ?", (request_id,)).fetchone()
    return intact(row) if row else None


def latest(db: Connection, most: int, player_id: int | None, machine_id: int | None) -> list[Row]:
    sql = """SELECT * FROM plays
        WHERE player_id = coalesce(?, player_id) AND machine_id = coalesce(?, machine_id)
        ORDER BY id DESC LIMIT ?"""
    return [intact(row) for row in db.execute(sql, (player_id, machine_id, max(most, 0)))]


def settlement_in(row: Row) -> Settlement:
    return Settlement(*(row[column] for column in Settlement._fields))


def recall(row: Row, machine: Mechanism) -> Play:
    played = machine.replay(row["lines"], row["coins"], row["stops"])
    who = row["id"], row["request_id"], row["time"], row["player_id"], machine.id
    return _play(*who, played, settlement_in(row))


def _play(
    play_id: int,
    request_id: str,
    time: str,
    player_id: int,
    machine_id: int,
    played: Round,
    money: Settlement,
) -> Play:
    amounts = money._asdict() | {"jackpot": bool(money.jackpot)}
    when = datetime.fromisoformat(time)
    return Play(play_id, request_id, when, player_id, machine_id, played, **amounts)
