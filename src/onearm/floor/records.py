"""What the floor hands out: frozen records, true when they were read."""

from dataclasses import dataclass
from datetime import datetime
from fractions import Fraction
from typing import NamedTuple

from onearm.floor.dates import Date
from onearm.floor.figures import Figures
from onearm.floor.names import Name
from onearm.floor.odds import Odds
from onearm.rules import Round


@dataclass(frozen=True)
class Player:
    id: int
    name: Name
    born: Date
    balance_cents: int


class Meters(NamedTuple):
    """Running totals. What players have won is coin out and hand pays together."""

    plays: int = 0
    coin_in_cents: int = 0
    coin_out_cents: int = 0  # paid by the hopper
    hand_pay_cents: int = 0  # paid by the house, when the hopper ran dry
    jackpots: int = 0
    regular_wins: int = 0

    def plus(self, other: "Meters") -> "Meters":
        return Meters(*map(sum, zip(self, other, strict=True)))


@dataclass(frozen=True)
class Prize:
    """A jackpot or a regular win, at the full bet. None: it varies, or is not known."""

    size_cents: int | None
    one_in: int | float | None
    paid: int


@dataclass(frozen=True)
class SlotMachine:
    """On a machine installed from a game file, the jackpot is the paid spin's top award."""

    id: int
    name: str
    hopper_cents: int
    price_cents: int  # of a play at the full bet
    jackpot: Prize
    regular: Prize
    odds: Odds | None  # where two wins are the whole game
    scheduled: bool  # whether "once in N" is literal
    meters: Meters
    figures: Figures | None  # at the full bet; None if the game has not been measured

    @property
    def rtp(self) -> Fraction | float | None:
        return self.figures.rtp if self.figures else None


class Offer(NamedTuple):
    """A bet that a machine takes, and what it costs."""

    lines: int
    coins: int
    stake_cents: int


@dataclass(frozen=True)
class Play:
    """One play. The balances are those just after it, even when it is recalled much later."""

    id: int
    request_id: str
    time: datetime
    player_id: int
    machine_id: int
    round: Round
    stake_cents: int
    win_cents: int
    hand_pay_cents: int  # the part of the win that the hopper could not cover
    jackpot: bool
    balance_cents: int
    hopper_cents: int
