import re
from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from typing import Annotated

import typer

from onearm.cli.brief import TARGETS, Brief, option, takes_brief, tune_and_advise
from onearm.cli.options import parse_percent
from onearm.cli.shell import (
    DESIGN,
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
from onearm.errors import OnearmError
from onearm.text import printable, quoted


@app.command(rich_help_panel=DESIGN)
@takes_brief
def tune(
    name: GameName,
    rtp: Annotated[
        str, option(TARGETS, "PERCENT", "The return, as in 96%; or a family: 88,92,94,96.")
    ],
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help="The game file to write.")
    ],
    brief: Brief,
    lines: Lines = None,
    coins: Coins = None,
    bet_mode: BetMode = None,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Change a game a little, so that it meets a return and any other targets."""
    brief |= {"bet_mode": bet_mode, "lines": lines, "coins": coins, "seed": seed}
    returns = _returns(rtp)
    from onearm import tuning
    from onearm.reports.par.wording import warnings
    from onearm.reports.terminal import console
    from onearm.reports.tuning.as_json import tuning_json
    from onearm.reports.tuning.as_text import show_family, show_tuning, show_way_back
    from onearm.tuning.targets import check_target

    game = load_to_measure(name)
    paths = [output]
    if len(returns) > 1:
        paths = [
            output.parent / f"{output.stem}-{float(100 * each):.10g}{output.suffix}"
            for each in returns
        ]
    for each, path in zip(returns, paths, strict=True):
        check_target("rtp", each)
        tuning.check_savable(game, path)

    out, shown = console(), [printable(str(path)) for path in paths]
    results: list[tuning.Tuning] = []
    advice = []
    for each, path, label in zip(returns, paths, shown, strict=True):
        result, remedies = tune_and_advise(game, brief | {"rtp": each})
        if result.reached:
            result.save(path)
            # How the figures were found is in the report, so only the return needs a warning.
            for warning in warnings(replace(result.after, rounds=None, unsolved=None)):
                warn(warning)
        if not as_json:
            out.line(len(results) > 0)
            show_tuning(out, result, label, remedies)
        results.append(result)
        advice.append(remedies)
    if as_json:
        print_json({"versions": list(map(tuning_json, results, map(str, paths), advice))})
    else:
        if len(results) > 1:
            show_family(out, results, shown)
        show_way_back(out, results, paths)
    if not all(result.reached for result in results):
        raise typer.Exit(1)


def _returns(text: str) -> list[Fraction]:
    found = re.fullmatch(r"([0-9]{1,3}),([0-9]{1,3}) ?%?", text.strip())
    if found and not 0 < int(found[1]) <= int(found[2]) + 15:
        cause = f"{quoted(text)} could be one return, with a decimal comma, or two"
        fix = f"Write {found[1]}.{found[2]} for one, or {found[1]}%,{found[2]}% for two."
        raise OnearmError(cause, fix, "--rtp")
    return list(dict.fromkeys(parse_percent(each, "--rtp") for each in text.split(",")))
