from pathlib import Path
from typing import Annotated

import typer

from onearm.cli.shell import DESIGN, app
from onearm.text import printable


@app.command(rich_help_panel=DESIGN)
def new(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The game file to make.")],
    model: Annotated[
        str, typer.Option("--from", metavar="GAME", help="The bundled game to start from.")
    ] = "windlass",
) -> None:
    """Start a game of your own, as a commented copy of a bundled one."""
    from onearm.game.starter import start_game

    path, art = start_game(file, model)
    shown = printable(str(path))
    pictures = f", with its pictures in {printable(str(art))}" if art else ""
    typed = f'"{shown}"' if " " in shown else shown
    print(f"Made {shown} from {model}{pictures}.\nEdit it, then try: onearm check {typed}")
