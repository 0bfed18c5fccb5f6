from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from onearm.cli.brief import TARGETS, Brief, option, takes_brief, tune_and_advise
from onearm.cli.options import parse_percent
from onearm.cli.shell import DESIGN, Seed, app, warn
from onearm.errors import OnearmError
from onearm.reports.commands import command_line
from onearm.text import printable

if TYPE_CHECKING:
    from onearm.game import Source


def _cells(text: str) -> Any:
    panel = "Where the spreadsheet is ambiguous: a sheet, its cells, or none"
    return typer.Option(metavar="CELLS", help=text, rich_help_panel=panel)


@app.command(rich_help_panel=DESIGN)
@takes_brief
def new(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The game file to make.")],
    model: Annotated[
        str | None,
        typer.Option(
            "--from",
            metavar="SOURCE",
            help="A bundled game to copy, or your spreadsheet: book.xlsx, or with the cells of the "
            "base strips, book.xlsx#Base!B2:F60.",
            show_default="windlass",
        ),
    ] = None,
    free_reels: Annotated[str | None, _cells("The free spins' strips, as in Free!B2:F60.")] = None,
    pays: Annotated[list[str] | None, _cells("A pay table, with its headings. Repeatable.")] = None,
    paylines: Annotated[str | None, _cells("The lines, listed or drawn.")] = None,
    counts: Annotated[
        str | None,
        typer.Option(
            metavar="TEXT",
            help='Lay out well-spaced strips from symbol counts, as in "wild=0/2/2/2/0 A=4 K=6".',
        ),
    ] = None,
    rtp: Annotated[
        str | None, option(TARGETS, "PERCENT", "Tune it to this return, as in 96%.")
    ] = None,
    *,
    brief: Brief,
    seed: Seed = 0,
) -> None:
    """Start a game of your own: from your spreadsheet, symbol counts or a bundled game."""
    if brief and rtp is None:
        raise OnearmError("a brief needs a return", "Add one, as in --rtp 96%.")
    brief |= {"rtp": None if rtp is None else parse_percent(rtp, "--rtp"), "seed": seed}
    model = "windlass" if model is None and counts is None else model
    from onearm.game import find, read
    from onearm.game.doubts import doubts
    from onearm.game.starter import start_game
    from onearm.game.starter.book import Ambiguous
    from onearm.game.starter.findings import Ranges

    try:
        ranges = Ranges(free_reels, pays or (), paylines)
        path, remarks = start_game(file, model, ranges, counts, partial(_to_brief, brief))
    except Ambiguous as ambiguous:
        given = {
            "--from": [model] if model else [],
            "--free-reels": [free_reels] if free_reels else [],
            "--pays": pays or [],
            "--paylines": [paylines] if paylines else [],
        }
        commands = " or ".join(_command(file, given | way) for way in ambiguous.ways)
        raise OnearmError(ambiguous.cause, f"Say which, with: {commands}") from None
    print(printable(f"Made {path} from {model or 'these counts'}."))
    for remark in remarks:
        print(f"  {printable(remark)}")
    with suppress(OnearmError):  # A draft may be past a limit, which `check` will explain.
        for doubt in doubts(read(find(path))):
            warn(doubt)
    print(f"Edit it, then try: {command_line('check', str(path))}")


def _to_brief(brief: Brief, source: "Source") -> str:
    if brief["rtp"] is None:
        return source.text
    from onearm.reports.terminal import console
    from onearm.reports.tuning.as_text import show_tuning
    from onearm.sheet import load_source

    result, remedies = tune_and_advise(load_source(source), brief)
    show_tuning(console(), result, None, remedies)
    if not result.reached:
        raise typer.Exit(1)
    print()
    return result.text


def _command(file: Path, options: dict[str, list[str]]) -> str:
    words = (word for flag, values in options.items() for value in values for word in (flag, value))
    return command_line("new", str(file), *words)
