from typing import Annotated

import typer

from onearm.cli.options import parse_amount
from onearm.cli.shell import PLAY, Coins, GameName, Lines, Seed, app
from onearm.errors import OnearmError
from onearm.money import format_money

STARTING_BALANCE_CENTS = 1000


@app.command(rich_help_panel=PLAY)
def play(
    name: GameName,
    stops: Annotated[
        list[int] | None,
        typer.Argument(
            metavar="STOP", help="Script the reels: a stop for each, from 0, for each spin."
        ),
    ] = None,
    lines: Lines = None,
    coins: Coins = None,
    seed: Seed = None,
    balance: Annotated[
        str, typer.Option(metavar="AMOUNT", help="The money to start with.")
    ] = format_money(STARTING_BALANCE_CENTS),
) -> None:
    """Play a game in the terminal.

    Type a bet, then Enter alone to make it again. A bet of 0 cashes out.
    """
    from onearm.cli.session import play_session
    from onearm.rules import RandomStops, ScriptedStops
    from onearm.sheet import load

    if stops and seed is not None:
        raise OnearmError("scripted stops leave nothing to chance", "Give stops or --seed.")
    balance_cents = parse_amount(balance, "--balance")
    game = load(name)
    source = ScriptedStops(game, stops) if stops else RandomStops(seed)
    play_session(game, game.bet(lines, coins), source, balance_cents)
