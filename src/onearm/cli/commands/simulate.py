import logging
from contextlib import suppress
from typing import Annotated

import typer

from onearm.cli.options import parse_count, parse_percent
from onearm.cli.shell import (
    MEASURE,
    AsJson,
    BetMode,
    Coins,
    GameName,
    Lines,
    Seed,
    app,
    load_to_measure,
    print_json,
    warn,
)

INTERRUPTED = 130  # the exit code that shells give to Ctrl-C


@app.command(rich_help_panel=MEASURE)
def simulate(
    name: GameName,
    rounds: Annotated[
        str | None,
        typer.Option(
            metavar="N", help="Rounds to play, as in 5000, 10M or 1e9.", show_default="10M"
        ),
    ] = None,
    precision: Annotated[
        str | None,
        typer.Option(metavar="PERCENT", help="Play until the return is known to within this."),
    ] = None,
    lines: Lines = None,
    coins: Coins = None,
    bet_mode: BetMode = None,
    seed: Seed = None,
    workers: Annotated[
        int | None, typer.Option(help="Cores to play on.", show_default="all")
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask cluster.")
    ] = None,
    compare: Annotated[
        bool, typer.Option(help="Set the exact figures beside the sampled ones, or skip them.")
    ] = True,
    as_json: AsJson = False,
) -> None:
    """Play a game millions of times, and check the result against its exact figures."""
    from onearm import sheet, simulation
    from onearm.reports.simulation.as_json import simulation_json
    from onearm.reports.simulation.as_text import show_simulation
    from onearm.reports.simulation.comparison import Comparison
    from onearm.reports.terminal import console, progress_bar

    count = None if rounds is None else parse_count(rounds, "--rounds")
    margin = None if precision is None else float(parse_percent(precision, "--precision"))
    game = load_to_measure(name)
    logging.getLogger("distributed.client").disabled = True  # It logs tracebacks of what it raises.
    ending: Exception | None = None
    try:
        with progress_bar("Simulating") as progress:
            result = simulation.simulate(
                game,
                count,
                seed,
                workers,
                lines=lines,
                coins=coins,
                bet_mode=bet_mode,
                precision=margin,
                scheduler=scheduler,
                progress=progress,
            )
    except simulation.Interrupted as interrupted:
        result, ending = interrupted.result, typer.Exit(INTERRUPTED)
    except simulation.ClusterFailed as failure:
        if failure.result is None:
            raise
        result, ending = failure.result, failure
    except KeyboardInterrupt:
        warn("stopped before any rounds were finished.")
        raise typer.Exit(INTERRUPTED) from None

    comparison = Comparison.of(result, None)
    if compare and not result.partial:
        with suppress(KeyboardInterrupt):  # A long run is not to be lost for want of a comparison.
            comparison = Comparison.of(result, sheet.quick_par(game, lines, coins, bet_mode))
    if result.partial:
        warn(f"this is a partial result, from {result.rounds:,} rounds.")
    elif margin and result.rtp_without_pots.margin > margin:
        warn("the rounds ran out before that precision was reached.")
    if as_json:
        print_json(simulation_json(result, comparison))
    else:
        show_simulation(console(), result, comparison)
    if ending:
        raise ending
