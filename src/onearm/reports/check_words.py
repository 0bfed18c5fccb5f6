"""What `onearm check` says of a game's figures."""

from collections.abc import Iterator
from fractions import Fraction

from onearm.figures import Figure
from onearm.game import Game
from onearm.reports.words import award_name, number, one_in, percent
from onearm.sheet.standards import LEAST_RETURN, LONGEST_ODDS, Expectation, Review, Setting
from onearm.text import counted

_SLOW = "which would take too long here"


def generosity(game: Game, review: Review) -> Iterator[str]:
    """A warning, if the player has the edge at some bet."""
    if review.returns and max(review.returns.values()) >= 1:
        best = max(review.returns, key=lambda setting: (review.returns[setting], setting))
        found = _return(review.returns[best]) + _at(game, review, best)
        yield f"the return is {found}, so the house does not win."


def rules_of_thumb(game: Game, review: Review) -> Iterator[str]:
    yield "Rules of thumb from GLI-19. They are advice, and no certificate."
    yield f"  A return of at least {percent(LEAST_RETURN)} at every bet: {_returns(game, review)}."
    yield f"  A top award no rarer than 1 in {LONGEST_ODDS:,}: {_top_award(review)}."
    if review.unchecked:
        yield '"onearm par" measures any one bet, and simulates it if it must.'


def _returns(game: Game, review: Review) -> str:
    returns, low = review.returns, review.too_low
    if not returns:
        return f"not checked. It needs the return, {_SLOW}"
    worst = min(returns, key=lambda setting: (returns[setting], setting))
    verdict = "NOT MET" if low else "met as far as checked" if review.unchecked else "met"
    if len(set(returns.values())) == 1 and not review.unchecked:
        return f"{verdict}. It is {_return(returns[worst])}"
    text = f"{verdict}. The lowest is {_return(returns[worst])}{_at(game, review, worst)}"
    if len(low) > 1:
        text += f", one of {len(low):,} that fall short"
    if review.unchecked:
        text += f". Not checked: {counted(review.unchecked, 'other bet')}, {_SLOW}"
    return text


def _top_award(review: Review) -> str:
    if not review.knows_awards:
        return f"not checked. It needs exact odds, {_SLOW}"
    if (top := review.top_award) is None:
        return "not checked. No paid spin wins an award"
    verdict = "NOT MET" if review.top_is_too_rare else "met"
    name = award_name(top.award, top.from_right)
    return f"{verdict}. At the full bet, {name} comes once in {one_in(top.rate)} spins"


def expectation(found: Expectation) -> str:
    wanted = f"{percent(found.target, 6)} ± {number(found.tolerance * 100, 6)} points"
    if found.rounds:
        spread = f"{percent(found.low, 3)} to {percent(found.high, 3)}"
        figure = f"{percent(found.rtp, 3)} ({found.rounds:,} rounds sampled; 99.9% from {spread})"
    else:
        figure = _return(found.rtp, 6)
    if found.is_missed:
        return f"MISSED: the return is {figure}, not the expected {wanted}."
    if found.is_proved:
        return f"As expected: the return is {figure}, within {wanted}."
    return f"No miss shown: the return is {figure}, which is too rough to confirm {wanted}."


def _return(rtp: Figure, places: int = 4) -> str:
    return percent(rtp, places) + ("" if isinstance(rtp, Fraction) else " (numerical)")


def _at(game: Game, review: Review, setting: Setting) -> str:
    """The bet, where it makes a difference."""
    if len(set(review.returns.values())) == 1 and not review.unchecked:
        return ""
    lines, coins = setting
    parts = [counted(lines, "line")] * (len(game.line_choices) > 1)
    parts += [counted(coins, "coin")] * (game.coins > 1)
    return f" at {', '.join(parts)}"
