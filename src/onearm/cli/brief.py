"""A brief on the command line: the options that `tune` and `new` share, and their meaning."""

import re
from collections.abc import Callable
from fractions import Fraction
from functools import wraps
from inspect import Signature, signature
from typing import TYPE_CHECKING, Annotated, Any

import typer

from onearm.cli.options import parse_percent
from onearm.errors import OnearmError
from onearm.text import fold, quoted

if TYPE_CHECKING:
    from onearm.game import Game
    from onearm.tuning import Tuning

TARGETS, KEEP = "Targets", "What may change"

Brief = dict[str, Any]  # keywords of `onearm.tune`
One = str | None
Many = list[str] | None
Parser = Callable[[str, str], Fraction]  # of an option's text, given the option's name


def option(panel: str, metavar: str, text: str, **more: Any) -> Any:
    return typer.Option(metavar=metavar, help=text, rich_help_panel=panel, **more)


def read_brief(
    hit_rate: Annotated[
        One, option(TARGETS, "PERCENT", "How often a paid spin wins, as in 30%.")
    ] = None,
    trigger_rate: Annotated[
        One, option(TARGETS, "ODDS", "How often any feature comes, as in 1/150.")
    ] = None,
    free_share: Annotated[
        One, option(TARGETS, "PERCENT", "The free spins' share of the return.")
    ] = None,
    feature_rate: Annotated[
        Many, option(TARGETS, "NAME=ODDS", "How often one feature comes, as in wheel=1/200.")
    ] = None,
    feature_share: Annotated[
        Many, option(TARGETS, "NAME=PERCENT", "One feature's share of the return, as in wheel=20%.")
    ] = None,
    sd: Annotated[
        float | None,
        option(TARGETS, "BETS", "Volatility: the standard deviation of a round's win."),
    ] = None,
    max_win_rate: Annotated[One, option(TARGETS, "ODDS", "How often max_win is reached.")] = None,
    tolerance: Annotated[
        Many,
        option(
            TARGETS,
            "[TARGET=]POINTS",
            "How near the return must be, in percentage points; or another target, as in "
            "hit-rate=1. For odds and sd it is a percentage of the target. Repeatable.",
            show_default="0.005",
        ),
    ] = None,
    change: Annotated[
        Many,
        option(
            KEEP,
            "KINDS",
            "Any of reels, length, pays, weights, spins and prices.",
            show_default="reels",
        ),
    ] = None,
    pay_grid: Annotated[
        float | None, option(KEEP, "STEP", "A new pay is a multiple of this.")
    ] = None,
    match_bets: Annotated[
        bool,
        typer.Option(
            "--match-bets", help="Tune every bet mode to the same return.", rich_help_panel=KEEP
        ),
    ] = False,
    lock_reel: Annotated[
        Many, option(KEEP, "REELS", "Leave these alone: numbers, base, or a name such as free.")
    ] = None,
    lock_symbol: Annotated[
        Many, option(KEEP, "SYMBOLS", "Leave these symbols or groups alone.")
    ] = None,
    relax: Annotated[
        Many,
        option(KEEP, "RULES", "Let go of rarity, wilds, counts, stacks, spacing, order or range."),
    ] = None,
) -> Brief:
    """The keywords of `onearm.tune` that these options give. The return is not among them."""
    brief: Brief = {
        "hit_rate": _one(hit_rate, parse_percent, "--hit-rate"),
        "trigger_rate": _one(trigger_rate, _odds, "--trigger-rate"),
        "free_share": _one(free_share, parse_percent, "--free-share"),
        "feature_rates": _by_feature(feature_rate, _odds, "--feature-rate"),
        "feature_shares": _by_feature(feature_share, parse_percent, "--feature-share"),
        "sd": sd,
        "max_win_rate": _one(max_win_rate, _odds, "--max-win-rate"),
        "change": _listed(change),
        "pay_grid": pay_grid,
        "match_bets": match_bets or None,
        "lock_reels": _listed(lock_reel),
        "lock_symbols": _listed(lock_symbol),
        "relax": _listed(relax),
    }
    brief["tolerances"] = dict(_tolerance(each, brief) for each in tolerance or ())
    brief["tolerance"] = brief["tolerances"].pop("rtp", None)
    return {name: given for name, given in brief.items() if given not in (None, [], {})}


def takes_brief(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the options of `read_brief`, in place of its argument `brief`."""
    options = signature(read_brief).parameters

    @wraps(command)
    def with_options(**arguments: Any) -> None:
        brief = read_brief(**{name: arguments.pop(name) for name in options})
        command(**arguments, brief=brief)

    parameters = [
        each.replace(kind=each.KEYWORD_ONLY)
        for name, own in signature(command).parameters.items()
        for each in (options.values() if name == "brief" else [own])
    ]
    with_options.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
    return with_options


def tune_and_advise(game: "Game", brief: Brief) -> "tuple[Tuning, list[Brief]]":
    from onearm.reports.terminal import progress_bar
    from onearm.reports.words import percent
    from onearm.tuning import remedies, tune

    with progress_bar(f"Tuning to {percent(brief['rtp'])}") as progress:
        result = tune(game, progress=progress, **brief)
    with progress_bar("Trying what might help") as progress:
        return result, remedies(result, brief, progress)


def _listed(values: Many) -> list[str]:
    """An option may be repeated, or hold several items with commas between."""
    return [item for value in values or () for item in value.replace(",", " ").split()]


def _tolerance(text: str, brief: Brief) -> tuple[str, Fraction]:
    name, _, amount = text.rpartition("=")
    kind, dot, feature = fold(name.strip() or "rtp").partition(".")
    kind = kind.replace("-", "_").removeprefix("feature_")
    share = parse_percent(f"{amount.strip().removesuffix('%')}%", "--tolerance")
    wholes = {name: brief[name] for name in ("sd", "trigger_rate", "max_win_rate")}
    wholes |= {f"rate.{fold(name)}": rate for name, rate in brief["feature_rates"].items()}
    return kind + dot + feature, share * (wholes.get(kind + dot + feature) or 1)


def _one(text: One, parse: Parser, place: str) -> Fraction | None:
    return None if text is None else parse(text, place)


def _by_feature(texts: Many, parse: Parser, place: str) -> dict[str, Fraction]:
    found = {}
    for text in texts or ():
        name, _, value = text.rpartition("=")
        if not name.strip():
            fix = f"Write it as free={value}."
            raise OnearmError(f"{quoted(text)} names no feature", fix, place)
        found[name.strip()] = parse(value, place)
    return found


def _odds(text: str, place: str) -> Fraction:
    found = re.fullmatch(r"1 *(?:/|in|:) *([1-9][0-9]{0,11}(?:\.[0-9]{1,6})?)", text.strip())
    if found:
        return 1 / Fraction(found[1])
    if text.strip().endswith("%") or text.strip().startswith(("0.0", ".0")):
        return parse_percent(text, place)
    fix = "Write odds, as in 1/150, or a percentage with its sign, as in 0.7%."
    raise OnearmError(f"{quoted(text)} is not a rate", fix, place)
