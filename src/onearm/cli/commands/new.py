from pathlib import Path
from typing import Annotated

import typer

from onearm.cli.shell import DESIGN, app
from onearm.reports.commands import command_line
from onearm.text import printable


@app.command(rich_help_panel=DESIGN)
def new(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The game file to make.")],
    model: Annotated[
        str,
        typer.Option(
            "--from",
            metavar="SOURCE",
            help="A spreadsheet of your strips, or a bundled game to copy.",
        ),
    ] = "windlass",
) -> None:
    """Start a game of your own, from your spreadsheet or from a bundled game."""
    from onearm.game.starter import start_game

    path, remarks = start_game(file, model)
    print(printable(f"Made {path} from {model}."))
    for remark in remarks:
        print(f"  {printable(remark)}")
    print(f"Edit it, then try: {command_line('check', str(path))}")
