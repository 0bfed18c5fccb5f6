"""The floor in words, the same in every view."""

from collections.abc import Iterator

from onearm.floor import Hold, Play, SlotMachine
from onearm.money import format_money
from onearm.reports.words import Real, number, percent

UNKNOWN = "-"
BAND_NOTE = (
    "Chance keeps the actual hold within its band 19 times in 20. The band is a normal "
    "approximation, and rough until a machine has had time to pay several jackpots."
)


def labelled(share: Real | None, method: str | None) -> str:
    """`98.9%` if it is exact, and otherwise `96.02% (simulated)`."""
    if share is None:
        return "unknown"
    return percent(share) if method == "exact" else f"{percent(share, 2)} ({method})"


def machine_return(machine: SlotMachine) -> str:
    return labelled(machine.rtp, machine.figures.method if machine.figures else None)


def machine_warnings(machine: SlotMachine) -> Iterator[str]:
    if machine.rtp is not None and machine.rtp >= 1:
        yield f"{machine.name} returns {machine_return(machine)}, so the house does not win."
    if (jackpot := machine.jackpot.size_cents or 0) > machine.hopper_cents:
        yield (
            f"the jackpot of {machine.name}, {format_money(jackpot)}, exceeds its hopper, "
            f"{format_money(machine.hopper_cents)}. The house would pay the rest by hand."
        )


def hold_band(machine: SlotMachine, hold: Hold) -> str:
    if hold.band is None:
        return "on a schedule" if machine.scheduled else UNKNOWN
    low, high = (f"{number(end * 100, 1)}%" for end in hold.band)
    return f"{low} to {high}{'' if hold.within_band else ' (outside)'}"


def play_result(play: Play) -> str:
    if not play.win_cents:
        return "No win."
    won = format_money(play.win_cents)
    result = f"JACKPOT! You have won {won}." if play.jackpot else f"You have won {won}."
    if play.hand_pay_cents:
        by_hand = format_money(play.hand_pay_cents)
        result += f" The hopper ran dry, so the house paid {by_hand} of it by hand."
    return result
