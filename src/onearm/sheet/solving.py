"""Picks the method for a game, and fills in its sheet."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from math import sqrt

from onearm.errors import BeyondReach
from onearm.exact import award_odds, sweep
from onearm.game import Game
from onearm.sheet import returns
from onearm.sheet.cap import apply_cap
from onearm.sheet.ending import check_outcomes
from onearm.sheet.figures import Cap, Figure
from onearm.sheet.par_sheet import ParSheet
from onearm.sheet.round_odds import RoundOdds
from onearm.tables import Trackers


def rtp(game: Game, lines: int | None = None, coins: int | None = None) -> Figure:
    """The return alone, by the fastest route. It is a `Fraction` when it is exact."""
    if game.max_win or not all(map(returns.has_closed_form, game.modes)):
        return par(game, lines, coins).rtp
    bet = game.bet(lines, coins)
    return sum(returns.split(game, bet, returns.closed_form(game, bet)).values(), Fraction(0))


def par(
    game: Game,
    lines: int | None = None,
    coins: int | None = None,
    *,
    exact: bool = False,
    progress: Callable[[float], None] | None = None,
) -> ParSheet:
    """The PAR sheet, at the full bet by default."""
    bet = game.bet(lines, coins)
    if not all(map(returns.has_closed_form, game.modes)):
        raise BeyondReach("games with [cascade] or [clusters] cannot be measured yet")
    twin = game.free if returns.plays_as_base(game) else None
    trackers = [Trackers(mode, bet) for mode in game.modes if mode is not twin]
    awards = [award_odds(each) for each in trackers]
    if twin:
        awards.append(returns.multiplied(awards[0], twin.multiplier))
    split = returns.split(game, bet, awards)
    sheet = ParSheet(game, bet, "exact", sum(split.values(), Fraction(0)), split=split)
    sheet = replace(sheet, _awards=awards)

    try:
        outcomes = [sweep(each) for each in trackers]
    except BeyondReach as reason:
        if game.max_win:
            raise
        return replace(sheet, unsolved=reason.cause)
    if twin:
        outcomes.append(outcomes[0].times(twin.multiplier))
    if game.free:
        check_outcomes(game, *outcomes)
    return _with_rounds(sheet, RoundOdds.join(bet, *outcomes))


def _with_rounds(sheet: ParSheet, odds: RoundOdds) -> ParSheet:
    mean: Figure
    square: Figure
    mean, square = odds.moments
    if max_win := sheet.game.max_win:
        capped = apply_cap(odds, max_win)
        sheet = replace(
            sheet,
            method="exact" if capped.error_bound is None else "numerical",
            rtp=capped.mean,
            error_bound=capped.error_bound,
            cap=Cap(capped.chance, removed=max(mean, capped.mean) - capped.mean),
        )
        mean, square = capped.mean, capped.square
    return replace(
        sheet,
        sd=sqrt(max(square - mean**2, 0)),
        hit_rate=odds.hit_rate,
        trigger_rate=odds.trigger_rate,
        free_spins=odds.free_spins,
        _odds=odds,
    )


def quick_par(game: Game, lines: int | None = None, coins: int | None = None) -> ParSheet | None:
    """The sheet, if a few seconds give it without sampling."""
    try:
        return par(game, lines, coins)
    except BeyondReach:
        return None
