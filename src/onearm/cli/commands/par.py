from pathlib import Path
from typing import Annotated

import typer

from onearm.cli.shell import (
    MEASURE,
    AsJson,
    BetMode,
    Coins,
    GameName,
    Lines,
    app,
    load_to_measure,
    print_json,
    warn,
)
from onearm.text import printable


@app.command(rich_help_panel=MEASURE)
def par(
    name: GameName,
    lines: Lines = None,
    coins: Coins = None,
    bet_mode: BetMode = None,
    as_json: AsJson = False,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            metavar="FILE",
            help="Write it to an .html, .xlsx, .json or .txt file.",
        ),
    ] = None,
    exact: Annotated[
        bool, typer.Option("--exact", help="Never simulate, however long exact work takes.")
    ] = False,
) -> None:
    """Show a game's PAR sheet: its return, hit rate, volatility and every award."""
    from onearm import sheet
    from onearm.reports.par.as_text import show_sheet
    from onearm.reports.par.wording import warnings
    from onearm.reports.terminal import console, progress_bar

    game = load_to_measure(name)
    if output:
        from onearm.files import write_whole
        from onearm.reports.par.files import report_maker

        make_report = report_maker(output, game)
    with progress_bar("Solving") as progress:
        solved = sheet.par(game, lines, coins, bet_mode=bet_mode, exact=exact, progress=progress)
    with progress_bar("Measuring the other bet modes") as progress:
        solved.measure_bet_modes(progress)
    with progress_bar("Adding up the wins") as progress:
        # Each is found when it is first asked for, which would be a silent wait.
        sheets = list(solved.bet_modes.values()) or [solved]
        for done, each in enumerate(sheets, 1):
            _ = each.round_histogram
            progress(done / (len(sheets) + 1))
        _ = solved.feature_histograms
    for warning in warnings(solved):
        warn(warning)
    if output:
        write_whole(output, make_report(solved))
    if as_json:
        from onearm.reports.par.as_json import sheet_json

        print_json(sheet_json(solved))
    elif output:
        print(f"Wrote the PAR sheet of {game.name} to {printable(str(output))}.")
    else:
        show_sheet(console(), solved)
