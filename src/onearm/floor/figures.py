"""What theory expects of a machine: the few figures of its PAR sheet that the floor keeps."""

from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING

from onearm.errors import BeyondReach
from onearm.game import Bet, Game, Number
from onearm.progress import Progress
from onearm.rules import pay_table

if TYPE_CHECKING:
    from onearm.sheet.figures import Method


@dataclass(frozen=True)
class Figures:
    """At one bet. `rtp` is a `Fraction` when it is exact."""

    method: "Method"
    rtp: Fraction | float
    sd: float | None  # of a round's win, in stakes
    top_award_rate: float | None  # a paid spin


def measure(game: Game, bet: Bet, progress: Progress | None = None) -> Figures | None:
    """None for a game that no method reaches: it can be played all the same."""
    from onearm.sheet import par  # Here, so that opening a floor does not wait for NumPy.

    try:
        sheet = par(game, bet.lines, bet.coins, progress=progress)
    except BeyondReach:
        return None
    paid = [row for row in sheet.awards if not row.free]
    pay = top_pay(game, bet.coins)
    rate = sum(row.rate for row in paid if row.award.pay == pay)
    rtp = sheet.rtp if isinstance(sheet.rtp, Fraction) else float(sheet.rtp)
    sd = None if sheet.sd is None else float(sheet.sd)
    return Figures(sheet.method, rtp, sd, float(rate) if paid else None)


def standard_bet(game: Game, bet: Bet) -> Bet:
    """The bet whose figures serve for this one."""
    return game.bet(bet.lines, next(each[-1] for each in game.coin_groups if bet.coins in each))


def top_pay(game: Game, coins: int) -> Number:
    """The largest award of the paid spin with every line played, in credits: the jackpot."""
    return max((award.pay for award in pay_table(game.base, game.bet(coins=coins))), default=0)
