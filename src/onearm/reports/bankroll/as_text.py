"""A forecast of a purse or a hopper, as the terminal shows it."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from rich.console import Console
from rich.text import Text

from onearm.bankroll import Forecast, Outlook, Plan
from onearm.bankroll.outlook import PERCENTILES, Stage
from onearm.bankroll.plans import WHOLE
from onearm.figures import Estimate, Figure
from onearm.money import format_money
from onearm.reports.terminal import Cells, heading, note, show_table, table
from onearm.reports.words import describe_bet, number, percent
from onearm.sheet import ParSheet
from onearm.text import counted

CHART_WIDTH, CHART_ROWS = 40, 10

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
        note(out, f"Sampled from {counted(found.visits, 'visit')}, with seed {found.seed}\n")
        _show_sample(out, found, sheet)
    _charts(out, {_name(each.plan): each for each in found.outlooks})


def _show_sample(out: Console, found: Forecast, sheet: ParSheet | None) -> None:
    plan = found.outlooks[-1].plan
    if sheet:
        side, amount = "keeps" if sheet.hold >= 0 else "loses", _cents(abs(float(sheet.hold)))
        moral = f"In the long run the house {side} {amount} of each $1 staked ({sheet.method})."
        out.print(f"{moral}\n", style="bold")
    if found.pot_share:
        out.print(f"{_without_pots(found)}\n")
    if plan.rise:
        out.print(
            'Flat betting never changes the bet. "The tip" is a well-known system: double the bet '
            f"when the balance is up over {percent(plan.rise / WHOLE)} since the last change, and "
            f"halve it when down over {percent(plan.fall / WHOLE)}.\n"
        )
    hold = sheet.hold + found.pot_share if sheet else None
    rows = _hopper_rows(found.rounds) if plan.house else _purse_rows(plan, hold)
    cells = [[name, *map(cell, found.outlooks)] for name, cell in rows]
    show_table(out, table(["", *(_name(each.plan) for each in found.outlooks)], cells))
    note(out, "In brackets: the 95% interval.")
    if plan.rise:
        out.print(
            "\nThe tip changes how much is staked, and how visits end. It cannot change the loss "
            "on each dollar staked, because no round knows what came before, except that tiny "
            "bets lose more when wins are cut to whole cents. A few visits with huge bets can "
            "swing its sampled means widely, and may even show it ahead."
        )


def _without_pots(found: Forecast) -> str:
    share = f"{_cents(float(found.pot_share))} of each $1 staked goes into a progressive pot"
    if found.outlooks[0].plan.house:
        return (
            f"{share}. The figures below leave that in the hopper, so a real one runs dry sooner."
        )
    return (
        f"{share}, for whoever wins its jackpot. The figures below leave the pot out: they pay the "
        "jackpot alone, and count that share as lost."
    )


def _name(plan: Plan) -> str:
    return "the hopper" if plan.house else "the tip" if plan.rise else "flat betting"


def _purse_rows(plan: Plan, hold: Figure | None) -> Iterator[Row]:
    yield "Ruined", lambda each: _chance(each.ruin)
    if plan.goal_cents:
        yield "Reach the goal", lambda each: _chance(each.goal) if each.goal is not None else ""
    yield "Leave ahead", lambda each: _chance(each.ahead)
    yield "Rounds played: median", lambda each: number(each.rounds[50])
    yield "  mean", lambda each: _ranged(each.mean_rounds, lambda value: number(value, 1))
    yield from _final_rows("Final balance")
    yield "Staked in all: mean", lambda each: format_money(each.mean_staked_cents)
    if hold is not None:
        name = f"  expected {'loss' if hold >= 0 else 'gain'} on it"
        yield name, lambda each: format_money(abs(round(hold * each.mean_staked_cents)))
    yield from _hold_rows("Lost for each $1 staked")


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
    yield from _hold_rows("Kept of each $1 staked")


def _final_rows(name: str) -> Iterator[Row]:
    def at(percentile: int) -> Callable[[Outlook], str]:
        return lambda each: format_money(each.final_cents[percentile])

    yield f"{name}: mean", lambda each: format_money(each.mean_final_cents)
    for percentile in PERCENTILES:
        yield "  median" if percentile == 50 else f"  {percentile}th percentile", at(percentile)


def _hold_rows(name: str) -> Iterator[Row]:
    """A jackpot makes this interval wide, so it has a row of its own."""
    yield name, lambda each: _cents(each.hold)
    yield "", lambda each: _interval(each.hold, _cents)


def _interval(figure: Estimate, style: Callable[[float], str]) -> str:
    return f"({style(figure.low)} to {style(figure.high)})"


def _ranged(figure: Estimate, style: Callable[[float], str]) -> str:
    return f"{style(figure)} {_interval(figure, style)}"


def _chance(figure: Estimate) -> str:
    return _ranged(
        figure, lambda value: f"{value:.1%}" if 0.01 < value < 0.99 else percent(value, 3)
    )


def _cents(hold: float) -> str:
    return f"{hold * 100:,.2f}¢"


def _charts(out: Console, outlooks: Mapping[str, Outlook]) -> None:
    """The balance as play goes on, as box plots: a chart for each outlook, all on one scale."""
    highs = [stage.balance_cents[95] for each in outlooks.values() for stage in _shown(each)]
    top_cents = max(1, *highs, *(each.plan.start_cents for each in outlooks.values()))
    for name, outlook in outlooks.items():
        _chart(out, name, outlook, top_cents)
    whiskers, box, median = _glyphs(out)
    note(out, f"{median} median   {box} the middle half of visits   {whiskers} nine in ten")


def _shown(outlook: Outlook) -> Sequence[Stage]:
    """Up to the first at which nearly every visit has ended."""
    live = sum(stage.playing > 0.01 for stage in outlook.stages)
    return outlook.stages[: live + 1][-CHART_ROWS:]


def _chart(out: Console, name: str, outlook: Outlook, top_cents: int) -> None:
    heading(out, f"Balance as play goes on: {name}")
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
