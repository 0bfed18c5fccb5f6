import sys
from typing import Annotated

import typer

from onearm.cli.commands.floor import Db, tell_if_new
from onearm.cli.shell import PLAY, app
from onearm.errors import OnearmError
from onearm.money import format_money
from onearm.text import printable, quoted

Port = Annotated[
    int | None,
    typer.Option(
        min=0,
        max=65535,
        help="The port, on this computer only.",
        show_default="7770, or any that is free",
    ),
]
NoBrowser = Annotated[
    bool, typer.Option("--no-browser", help="Print the address, and open nothing.")
]


def open_browser(url: str) -> None:
    """In a thread, since some browsers do not return until they are closed."""
    import webbrowser
    from threading import Thread

    Thread(target=webbrowser.open, args=[url], daemon=True).start()


# Extra arguments are let through so that `--stops 7 3 3` needs no quotes.
@app.command(rich_help_panel=PLAY, context_settings={"allow_extra_args": True})
def cabinet(
    context: typer.Context,
    name: Annotated[
        str | None,
        typer.Argument(
            metavar="GAME",
            help="A game file, or a bundled game such as bertha.",
            show_default="the lobby",
        ),
    ] = None,
    db: Db = None,
    port: Port = None,
    no_browser: NoBrowser = False,
    stops: Annotated[
        str | None,
        typer.Option(
            metavar="STOP ...",
            help="Script a guest's reels: a stop for each, from 0, for each spin.",
        ),
    ] = None,
) -> None:
    """Play in the browser: one game as a guest, or the lobby and the casino floor."""
    from onearm.rules import ScriptedStops
    from onearm.sheet import load
    from onearm.web.casino import Casino, FeaturedGame
    from onearm.web.server import Server

    script = _parse_stops(stops, context.args)
    if name is None:
        if script:
            fix = "Name the game, as in: onearm cabinet bertha --stops 0 0 0."
            raise OnearmError("only a guest's game can be scripted", fix, "--stops")
        casino = Casino(db=db)
        # A floor that cannot be opened is better refused here than in the page.
        tell_if_new(casino.floor())
        title, way_out = "The lobby", "Ctrl-C closes it."
    else:
        game = load(name)
        if script:
            ScriptedStops(game, script)
        casino = Casino(FeaturedGame(name, game, script), db)
        title, way_out = printable(game.name), "Esc in the page, or Ctrl-C here, leaves."

    server = Server(casino, port)
    print(f"{title} is at {server.url}", flush=True)
    print(way_out, file=sys.stderr)
    if not no_browser:
        open_browser(server.url)
    server.run()
    if tally := casino.result():
        print(f"Overall winnings = {format_money(tally.net_cents)}")
        print(f"Cashing out {format_money(tally.balance_cents)}")


def _parse_stops(first: str | None, rest: list[str]) -> list[int]:
    if first is None:
        if rest:
            fix = "Name one game. Stops go after --stops."
            raise OnearmError(f"{quoted(rest[0])} is one argument too many", fix)
        return []
    words = " ".join([first, *rest]).replace(",", " ").split()
    for word in words or [first]:
        if not (word.isascii() and word.isdigit() and len(word) < 10):
            fix = "Give whole numbers from 0, as in --stops 7 3 3."
            raise OnearmError(f"{quoted(word)} is not a stop", fix, "--stops")
    return [int(word) for word in words]
