"""Whose money is followed, how it is staked, and when play stops."""

from fractions import Fraction
from typing import NamedTuple

from onearm.errors import OnearmError
from onearm.money import format_money

WHOLE = 10_000  # `rise` and `fall` are parts of this
MOST_RISE = 10
TABLE_LIMIT = 1024  # times the first stake
NO_GOAL = 0


class Plan(NamedTuple):
    start_cents: int
    stake_cents: int  # the first
    goal_cents: int = NO_GOAL
    rise: int = 0  # in the balance since the last change, past which the stake doubles; 0 is flat
    fall: int = 0  # past which it halves
    house: bool = False  # whether the money is the hopper's, which gains what the player loses


def flat(purse_cents: int, stake_cents: int, goal_cents: int | None = None) -> Plan:
    """The same stake, until the purse cannot cover it."""
    if not 0 < stake_cents <= purse_cents:
        fix = f"Bet from $0.01 to the purse, {format_money(purse_cents)}."
        cause = f"the bet cannot be {format_money(stake_cents)}"
        raise OnearmError(cause, fix if purse_cents else "Put some money in the purse.")
    if goal_cents is not None and goal_cents <= purse_cents:
        fix = f"Give the balance to stop at: more than {format_money(purse_cents)}."
        raise OnearmError("the goal is reached before play begins", fix)
    return Plan(purse_cents, stake_cents, goal_cents or NO_GOAL)


def tip(plan: Plan, rise: Fraction, fall: Fraction) -> Plan:
    """Double the stake past a winning threshold, halve it past a losing one, and move both."""
    up, down = round(rise * WHOLE), round(fall * WHOLE)
    if not 0 < up <= MOST_RISE * WHOLE:
        raise OnearmError("the rise is out of range", f"Give from 0.01% to {MOST_RISE:.0%}.")
    if not 0 < down < WHOLE:
        raise OnearmError("the fall is out of range", "Give from 0.01% to 99.99%.")
    return plan._replace(rise=up, fall=down)


def hopper(hopper_cents: int, stake_cents: int) -> Plan:
    """Each stake goes in and each win comes out, until a win leaves nothing."""
    if stake_cents <= 0:
        raise OnearmError(f"the bet cannot be {format_money(stake_cents)}", "Bet $0.01 or more.")
    return Plan(hopper_cents, stake_cents, house=True)
