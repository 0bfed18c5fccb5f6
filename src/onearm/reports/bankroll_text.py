"""A forecast of a purse or a hopper, as the terminal shows it."""

from collections.abc import Callable, Iterator, Sequence

from rich.console import Console
from rich.text import Text

from onearm.bankroll import Forecast, Outlook, Plan
from onearm.bankroll.outlook import PERCENTILES, Stage
from onearm.bankroll.plans import WHOLE
from onearm.money import format_money
from onearm.reports.terminal import Cells, heading, note, show_table, table
from onearm.reports.words import describe_bet, number, percent
from onearm.sheet import ParSheet
from onearm.tables.figures import Estimate
from onearm.text import counted

CHART_WIDTH = 40
CHART_ROWS = 10

Row = tuple[str, Callable[[Outlook], str]]


def show_forecast(out: Console, found: Forecast, sheet: ParSheet | None) -> None:
    first = found.outlooks[0]
    plan, rounds = first.plan, counted(found.rounds, "round")
    subject = "how long the hopper lasts" if plan.house else "how a purse fares"
    goal = f", or until it reaches {format_money(plan.goal_cents)}" if plan.goal_cents else ""
    out.print(f"{found.game.name}: {subject}", style="bold")
    start, stake = format_money(plan.start_cents), format_money(plan.stake_cents)
    note(out, f"From {start}, at {stake} a round, for up to {rounds}{goal}")
    note(out, f"Played at {describe_bet(found.bet)}")
    if found.seed is None:
        note(out, "This machine pays on a schedule, so nothing is left to chance.\n")
        ending = f"runs dry at round {first.rounds[50]:,}" if first.ruin else f"lasts all {rounds}"
        out.print(f"The hopper {ending}.")
    else:
        note(
            out,
            f"Sampled from {counted(found.visits, 'visit')}, with seed {found.seed}.",
        )
        out.print()
        rows = _hopper_rows(found.rounds) if plan.house else _purse_rows(plan)
        cells = [[name, *map(cell, found.outlooks)] for name, cell in rows]
        headers = ["", *(_name(each.plan) for each in found.outlooks)]
        show_table(out, table(headers, cells))
        note(out, "In brackets: the 95% interval.\n")
        for paragraph in _lessons(found, sheet):
            out.print(paragraph)
    top = max(stage.balance_cents[95] for each in found.outlooks for stage in _shown(each))
    for outlook in found.outlooks:
        _chart(out, outlook, max(top, plan.start_cents, 1))
    whiskers, box, median = _glyphs(out)
    note(out, f"{median} median   {box} the middle half of visits   {whiskers} nine in ten")


def _name(plan: Plan) -> str:
    return "the hopper" if plan.house else "the tip" if plan.rise else "flat betting"


def _purse_rows(plan: Plan) -> Iterator[Row]:
    yield "Ruined", lambda each: _chance(each.ruin)
    if plan.goal_cents:
        yield "Reach the goal", lambda each: _chance(each.goal) if each.goal is not None else ""
    yield "Leave ahead", lambda each: _chance(each.ahead)
    yield "Rounds played: median", lambda each: number(each.rounds[50])
    yield "  mean", lambda each: _ranged(each.mean_rounds, lambda value: number(value, 1))
    yield from _final_rows("Final balance")
    yield "Staked in all: mean", lambda each: format_money(each.mean_staked_cents)
    yield "Lost for each $1 staked", lambda each: _ranged(each.hold, _cents)


def _hopper_rows(most: int) -> Iterator[Row]:
    def dry_by(percentile: int) -> Callable[[Outlook], str]:
        never = f"not within {most:,}"
        return lambda each: (
            f"round {each.rounds[percentile]:,}" if each.ruin >= percentile / 100 else never
        )

    yield "Runs dry", lambda each: _chance(each.ruin)
    for percentile in PERCENTILES:
        yield f"  in {percentile}% of cases by", dry_by(percentile)
    yield "Rounds played: mean", lambda each: _ranged(each.mean_rounds, lambda n: number(n, 0))
    yield "Ends fuller than it began", lambda each: _chance(each.ahead)
    yield from _final_rows("Final content")
    yield "Kept of each $1 staked", lambda each: _ranged(each.hold, _cents)


def _final_rows(name: str) -> Iterator[Row]:
    def at(percentile: int) -> Callable[[Outlook], str]:
        return lambda each: format_money(each.final_cents[percentile])

    yield f"{name}: mean", lambda each: format_money(each.mean_final_cents)
    for percentile in PERCENTILES:
        yield "  median" if percentile == 50 else f"  {percentile}th percentile", at(percentile)


def _ranged(figure: Estimate, style: Callable[[float], str]) -> str:
    return f"{style(figure)} ({style(figure.low)} to {style(figure.high)})"


def _chance(figure: Estimate) -> str:
    return _ranged(figure, lambda value: percent(value, 1 if 0.01 < value < 0.99 else 3))


def _cents(hold: float) -> str:
    return f"{hold * 100:,.2f}¢"


def _lessons(found: Forecast, sheet: ParSheet | None) -> Iterator[str]:
    plan = found.outlooks[-1].plan
    if plan.rise:
        rise, fall = percent(plan.rise / WHOLE), percent(plan.fall / WHOLE)
        yield (
            f"The tip doubles the bet when the balance is up over {rise} since the last change, "
            f"and halves it when down over {fall}. It changes how much is staked, and how "
            "visits end. It cannot change the loss on each dollar staked, because no round "
            "knows what came before."
        )
    if sheet:
        side, amount = "keeps" if sheet.hold >= 0 else "loses", _cents(abs(float(sheet.hold)))
        yield f"In the long run the house {side} {amount} of each $1 staked ({sheet.method})."
    if sheet and plan.rise:
        flat, tip = (round(sheet.hold * each.mean_staked_cents) for each in found.outlooks)
        yield (
            f"On what they stake here, flat betting expects to lose {format_money(flat)} a visit "
            f"and the tip {format_money(tip)}. The tip's sampled means rest on a few visits with "
            "huge bets, so they swing widely around that, and may even show it ahead."
        )
    if plan.rise:
        yield "Rounding is the one exception: wins are cut to whole cents, so tiny bets lose more."


def _shown(outlook: Outlook) -> Sequence[Stage]:
    """Up to the first at which nearly every visit has ended."""
    live = sum(stage.playing > 0.01 for stage in outlook.stages)
    return outlook.stages[: live + 1][-CHART_ROWS:]


def _chart(out: Console, outlook: Outlook, top_cents: int) -> None:
    heading(out, f"Balance as play goes on: {_name(outlook.plan)}")
    end = format_money(top_cents)
    rows: list[Cells] = [
        [
            number(stage.rounds),
            f"{stage.playing:.1%}",
            format_money(stage.balance_cents[50]),
            _box(out, stage, top_cents),
        ]
        for stage in _shown(outlook)
    ]
    headers = ["round", "still going", "median", "$0".ljust(CHART_WIDTH - len(end)) + end]
    show_table(out, table(headers, rows, text_columns=0))


def _box(out: Console, stage: Stage, top_cents: int) -> Text:
    cells = ["·" if not out.options.ascii_only else "."] * CHART_WIDTH
    for glyph, low, high in zip(_glyphs(out), (5, 25, 50), (95, 75, 50), strict=True):
        first, last = (
            stage.balance_cents[at] * (CHART_WIDTH - 1) // top_cents for at in (low, high)
        )
        cells[first : last + 1] = glyph * (last + 1 - first)
    drawn = Text("".join(cells), style="cyan")
    drawn.highlight_regex(r"[·.]+", "dim default")
    return drawn


def _glyphs(out: Console) -> tuple[str, str, str]:
    return ("-", "=", "#") if out.options.ascii_only else ("░", "▒", "█")
