"""What an export tells its user: the deck beside the sheet, and each of Stake Engine's verdicts."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from decimal import Decimal

from rich.console import Console
from rich.text import Text

from onearm.export.deck import Odds
from onearm.export.deck.weights import is_sharp
from onearm.export.stake import Published
from onearm.export.stake.admission import BASE
from onearm.figures import Estimate
from onearm.reports.terminal import heading, note, show_table, table
from onearm.reports.words import Real, fixed_percent, number, one_in, percent
from onearm.text import counted

_STYLES = {"pass": "green", "FAIL": "bold red", "note": "yellow"}


def show_stake(out: Console, modes: list[Published]) -> None:
    for mode in modes:
        heading(out, f"Mode {mode.table.name}: {counted(mode.odds.rounds, 'book')}")
        read = mode.table
        show_odds(out, mode.odds if read.faults else replace(mode.odds, rtp=read.rtp, sd=read.sd))
        out.print()
        rows = [
            (each.check, Text(each.result, _STYLES[each.result]), f"{each.found}. {each.fix}")
            for each in mode.verdicts
        ]
        show_table(out, table(["Stake's check", "Verdict", "As read back"], rows, text_columns=3))
    out.print()
    failed = sum(each.result == "FAIL" for mode in modes for each in mode.verdicts)
    out.print(f"{counted(failed, 'check')} failed." if failed else "No check failed.")
    note(out, "These are Stake Engine's published checks. Nothing was tried on its server.")


def show_demo(out: Console, modes: list[Odds]) -> None:
    out.print("Put the folder on any static host, or run python3 -m http.server in it.")
    for odds in modes:
        heading(
            out, f"Mode {odds.sheet.bet.mode or BASE}: {odds.rounds:,} rounds, played beforehand"
        )
        show_odds(out, odds)


def show_odds(out: Console, odds: Odds) -> None:
    show_table(out, table(["", "Table", "PAR sheet", "Apart"], _rows(odds)))
    sheet = odds.sheet
    note(
        out,
        f"The rounds were taken by strata from {odds.surveyed:,}, and from a search for rare wins. "
        f"To match the sheet, no weight was moved by more than {percent(odds.moved, 2)} of itself.",
    )
    if sheet.rounds:
        within = (
            f" Its return is {_interval(sheet.rtp)}." if isinstance(sheet.rtp, Estimate) else ""
        )
        note(
            out, f"The sheet's figures marked ~ are sampled, from {sheet.rounds:,} rounds.{within}"
        )
    most, chance = sheet.top_round or (None, None)
    if most != odds.top or not is_sharp(chance):
        note(
            out,
            "The odds of the largest win are the table's own. The game's are only estimated, by "
            "the search: as a rule to within half or double, and less well for the very rarest.",
        )
    if not most or most > odds.top:
        rarer = "" if sheet.game.max_win else " That win also takes the chance of any larger."
        note(out, f"The table ends at {number(odds.top)}×.{rarer}")


def _interval(figure: Estimate) -> str:
    return f"from {fixed_percent(figure.low)} to {fixed_percent(figure.high)}, with 95% confidence"


def _rows(odds: Odds) -> Iterator[tuple[str, str, str, str]]:
    sheet = odds.sheet
    apart = f"{abs(float(odds.rtp - sheet.rtp)) * 100:.6f} points"
    yield *_row("Return", odds.rtp, sheet.rtp, lambda it: fixed_percent(it, 6))[:3], apart
    if sheet.game.bet_mode(sheet.bet).spin:
        yield _row("Hit rate", odds.hit_rate, sheet.hit_rate, fixed_percent)
        if odds.trigger_rate or sheet.trigger_rate:
            yield _row("Trigger rate", odds.trigger_rate, sheet.trigger_rate, fixed_percent)
    yield _row("Standard deviation", odds.sd, sheet.sd, lambda it: f"{it:,.4f}")
    most, chance = sheet.top_round or (None, None)
    yield *_row("Largest win", odds.top, most, lambda it: f"{number(it)}×")[:3], ""
    yield *_row("  comes 1 in", odds.top_chance, chance, _odds)[:3], ""


def _odds(chance: Real) -> str:
    """The top win of a long feature can have odds of a hundred digits."""
    return (
        text
        if len(text := one_in(chance)) < 20
        else f"{Decimal(text.split()[-1].replace(',', '')):.1e}"
    )


def _row(
    name: str, ours: Real, true: Real | None, word: Callable[[Real], str]
) -> tuple[str, str, str, str]:
    if true is None or (isinstance(true, Estimate) and not true):
        return name, word(ours), "unknown", ""
    apart = fixed_percent(abs(float(ours / true) - 1), 2) if true else ""
    return name, word(ours), "~" * isinstance(true, Estimate) + word(true), apart
