"""Wins as whole numbers of a unit, in arithmetic that cannot wrap.

An amount that is too large for 64 bits, or is not a whole number of units, becomes `OVERFLOW`. So
does all that is made from it, and one look at a spin's total therefore checks every step.
"""

from fractions import Fraction
from math import lcm

from onearm.game import Bet, Mode, Number
from onearm.jit import inlined
from onearm.rules import pay_table
from onearm.tables.units import common_unit, denominator

OVERFLOW = 2**61
HEADROOM = 2**10  # for the many wins of one spin


def unit_of(mode: Mode, bet: Bet) -> Fraction:
    """Credits that divide each pay, after as many fractional wilds as 64 bits have room for."""
    pays = [award.pay for award in pay_table(mode, bet)]
    unit = common_unit(pays)
    parts = {wild: denominator([wild.multiplier, *wild.values]) for wild in mode.wilds}
    fractional = {wild.symbol: wild.strongest for wild in mode.wilds if parts[wild] > 1}
    finer = lcm(*parts.values())
    if mode.wild_multipliers != "product" or not fractional:
        return unit / finer

    reels = sum(not fractional.keys().isdisjoint(reel.symbols) for reel in mode.reels)
    most_wilds = reels * (mode.rows if mode.clusters or mode.anywhere else 1)
    ladder = mode.cascade or (1,)
    largest = max(pays, default=0) / unit * max(ladder) / common_unit(ladder)
    for _ in range(most_wilds):
        largest *= finer * max(fractional.values())
        if largest * HEADROOM > OVERFLOW:
            break
        unit /= finer
    return unit


def checked_units(credits: Number, unit: Fraction) -> int:
    units, rest = divmod(credits.numerator * unit.denominator, credits.denominator * unit.numerator)
    return OVERFLOW if rest else min(units, OVERFLOW)


@inlined
def plus(one: int, other: int) -> int:
    total = one + other
    return total if total < OVERFLOW else OVERFLOW


@inlined
def times(amount: int, factor: int) -> int:
    if not (amount | factor) >> 30:  # as nearly all are, and floats are slow to come and go
        return amount * factor
    return plus(amount * factor, 0) if float(amount) * factor < 2.0 * OVERFLOW else OVERFLOW


@inlined
def times_ratio(amount: int, numerator: int, denominator: int) -> int:
    if denominator > 1:
        if amount == OVERFLOW or amount % denominator:
            return OVERFLOW
        amount //= denominator
    return times(amount, numerator)
