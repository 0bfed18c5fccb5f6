from typing import Annotated

import typer

from onearm.cli.shell import MEASURE, AsJson, Coins, GameName, Lines, app, print_json, warn


@app.command(rich_help_panel=MEASURE)
def par(
    name: GameName,
    lines: Lines = None,
    coins: Coins = None,
    as_json: AsJson = False,
    exact: Annotated[
        bool, typer.Option("--exact", help="Never simulate, however long exact work takes.")
    ] = False,
) -> None:
    """Show a game's PAR sheet: its return, hit rate, volatility and every award."""
    from onearm import sheet
    from onearm.reports.par_json import sheet_json
    from onearm.reports.par_text import show_sheet
    from onearm.reports.par_words import warnings
    from onearm.reports.terminal import console, progress_bar

    game = sheet.load(name)
    with progress_bar("Solving") as progress:
        solved = sheet.par(game, lines, coins, exact=exact, progress=progress)
    for warning in warnings(solved):
        warn(warning)
    if as_json:
        print_json(sheet_json(solved))
    else:
        show_sheet(console(), solved)
