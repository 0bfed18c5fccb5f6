"""The balance as play goes on, as a box plot for each stage, drawn in characters."""

from collections.abc import Mapping, Sequence

from rich.console import Console
from rich.text import Text

from onearm.bankroll import Outlook
from onearm.bankroll.outlook import Stage
from onearm.money import format_money
from onearm.reports.terminal import Cells, heading, note, show_table, table
from onearm.reports.words import number

WIDTH, MOST_ROWS = 40, 10


def show_charts(out: Console, outlooks: Mapping[str, Outlook]) -> None:
    """One for each named outlook, all on one scale."""
    highs = [stage.balance_cents[95] for each in outlooks.values() for stage in _shown(each)]
    top_cents = max(1, *highs, *(each.plan.start_cents for each in outlooks.values()))
    for name, outlook in outlooks.items():
        _chart(out, name, outlook, top_cents)
    whiskers, box, median = _glyphs(out)
    note(out, f"{median} median   {box} the middle half of visits   {whiskers} nine in ten")


def _shown(outlook: Outlook) -> Sequence[Stage]:
    """Up to the first at which nearly every visit has ended."""
    live = sum(stage.playing > 0.01 for stage in outlook.stages)
    return outlook.stages[: live + 1][-MOST_ROWS:]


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
    headers = ["round", "still going", "median", "$0".ljust(WIDTH - len(end)) + end]
    show_table(out, table(headers, rows, text_columns=0))


def _box(out: Console, stage: Stage, top_cents: int) -> Text:
    cells = ["·" if not out.options.ascii_only else "."] * WIDTH
    for glyph, low, high in zip(_glyphs(out), (5, 25, 50), (95, 75, 50), strict=True):
        first, last = (stage.balance_cents[at] * (WIDTH - 1) // top_cents for at in (low, high))
        cells[first : last + 1] = glyph * (last + 1 - first)
    drawn = Text("".join(cells), style="cyan")
    drawn.highlight_regex(r"[·.]+", "dim default")
    return drawn


def _glyphs(out: Console) -> tuple[str, str, str]:
    return ("-", "=", "#") if out.options.ascii_only else ("░", "▒", "█")
