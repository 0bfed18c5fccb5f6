"""What `onearm check` says of a game's figures."""

from collections.abc import Iterator
from fractions import Fraction

from onearm.figures import COUNTS, Figure
from onearm.game import Bet, Game, Jackpot, Prizes
from onearm.game.bounds import round_ceiling
from onearm.game.doubts import Advice
from onearm.game.places import place
from onearm.reports.rule_words.names import Words, jackpot_name, listed, title
from onearm.reports.words import award_name, credits, number, one_in, percent
from onearm.rules import Award, Kind
from onearm.sheet.rarity import Bonus, Rarity
from onearm.sheet.standards import LEAST_RETURN, LONGEST_ODDS, Expectation, Review
from onearm.text import counted

MOST_LISTED = 5  # of the awards that are too rare
_SLOW = "which would take too long here"


def generosity(game: Game, review: Review) -> Iterator[str]:
    """A warning, if the player has the edge at some bet."""
    if review.returns and max(review.returns.values()) >= 1:
        best = max(review.returns, key=lambda bet: (review.returns[bet], bet.lines, bet.coins))
        found = _return(review.returns[best]) + _at(game, review, best)
        yield f"the return is {found}, so the house does not win."
        yield from _pays_meant_as_credits(game, review)


def _pays_meant_as_credits(game: Game, review: Review) -> Iterator[str]:
    """Where counts and scatters give away the game alone, but would not if they paid credits."""
    bet = game.bet()
    split = review.sheets[bet].split if bet in review.sheets else {}
    share = split.get(COUNTS, 0) + split.get(Kind.SCATTER.feature, 0)
    if 1 <= share < Fraction(bet.total, bet.coins):
        yield (
            f"counts and scatters alone return {percent(share)}. Their pays are in total bets, "
            f"not credits: a pay of 1 is {credits(Fraction(bet.total, bet.coins))} a coin."
        )


def idle_cap(game: Game, review: Review) -> Iterator[str]:
    """A warning, if no round can reach `max_win`."""
    if not game.max_win:
        return
    most, bets = review.largest_round, ""
    if review.unchecked and (ceiling := round_ceiling(game)) < game.max_win:
        most = ceiling
    elif review.unchecked:
        bets = " at the bets that were checked"
    if most < game.max_win:
        cause = f"the cap cannot be reached{bets}: no round wins over {number(most)} × bet"
        yield str(Advice(place(game.source, ("max_win",)), cause, "Lower it, or remove it."))


def rules_of_thumb(game: Game, review: Review) -> Iterator[str]:
    yield "Rules of thumb from GLI-19. They are advice, and no certificate."
    yield f"  A return of at least {percent(LEAST_RETURN)} at every bet: {_returns(game, review)}."
    verdict, *grounds = _odds_rule(game, review)
    yield f"  No award rarer than 1 in {LONGEST_ODDS:,}: {verdict}"
    yield from (f"    {each}" for each in grounds)
    if review.unchecked:
        yield '"onearm par" measures any one bet, and simulates it if it must.'


def _returns(game: Game, review: Review) -> str:
    returns, low, unchecked = review.returns, review.too_low, review.unchecked
    if not returns:
        return f"not checked. It needs the return, {_SLOW}"
    worst = min(returns, key=lambda bet: (returns[bet], bet.lines, bet.coins))
    verdict = "NOT MET" if low else "met as far as checked" if unchecked else "met"
    if len(set(returns.values())) == 1 and not unchecked:
        return f"{verdict}. It is {_return(returns[worst])}"
    text = f"{verdict}. The lowest is {_return(returns[worst])}{_at(game, review, worst)}"
    if len(low) > 1:
        text += f", one of {len(low):,} that fall short"
    if unchecked:
        text += (
            f". Not checked: {counted(len(unchecked), 'other bet')}{_in(game, unchecked)}, {_SLOW}"
        )
    return text


def _odds_rule(game: Game, review: Review) -> Iterator[str]:
    """The verdict, and then what it rests on."""
    awards, rare, in_doubt = review.awards, review.too_rare, review.in_doubt
    if not awards:
        why = "The game has no awards" if game.is_classic else "It has only the pays of counts"
        yield f"not checked. {f'It needs exact odds, {_SLOW}' if review.unjudged else why}."
        return
    is_cut = bool(game.max_win) and review.leans_on_features
    is_partial = review.unjudged or is_cut or in_doubt
    yield "NOT MET." if rare else "met as far as checked." if is_partial else "met."
    for each in rare[:MOST_LISTED]:
        yield f"{_rarity(game, each)}."
    if len(rare) > MOST_LISTED:
        yield f"And {counted(len(rare) - MOST_LISTED, 'more award')}."
    judged = [each for each in awards if each not in in_doubt]
    if judged and not rare:
        yield f"The rarest: {_rarity(game, judged[0])}."
    yield from _scope(game, review, judged)
    if is_cut:
        what = "Free spins" if game.is_classic else "Features"
        yield f"{what} are counted as if max_win never cut them short."


def _scope(game: Game, review: Review, judged: list[Rarity]) -> Iterator[str]:
    """What the rule on odds has been tried on, and what it has not."""
    bonuses = [each.award for each in judged if isinstance(each.award, Bonus)]
    wholes = [game.features[it.feature] for it in bonuses if it == Bonus(it.feature)]
    jackpots = sum(isinstance(each, Jackpot) for each in wholes)
    table = f"the pay table's {counted(len(judged) - len(bonuses), 'award')},"
    if any(each.name for each in game.spins):
        table += (
            f" in paid {'and free spins' if game.is_classic else 'spins and features'} together,"
        )
    others = {
        "feature": len(wholes) - jackpots,
        "prize": len(bonuses) - len(wholes),
        "jackpot": jackpots,
    }
    if more := listed(counted(count, noun) for noun, count in others.items() if count):
        table += f" as well as {more},"
    bets = "at every bet that can win each"
    if unjudged := review.unjudged:
        bets = f"at all but {counted(len(unjudged), 'bet')}{_in(game, unjudged)}, {_SLOW}"
    yield f"Judged: {table} {bets}."
    yield "Not judged: wins made by multipliers or by several awards at once."
    has_marks = any(meter.marks for each in game.spins for meter in each.meters)
    parts = ["pay or award of a count"] * any(mode.counts for mode in game.modes)
    if parts := parts + ["mark of a meter"] * has_marks:
        yield f"Nor each {listed(parts, 'or')}, though any feature that it leads to is."
    if in_doubt := review.in_doubt:
        names = listed(_name(game, each.award) for each in in_doubt[:MOST_LISTED]).rstrip(",")
        yield (
            f"Nor {counted(len(in_doubt), 'award')} whose hits with held cells, or after a first "
            f"pick, are not counted, and which would be too rare without those: {names}"
            + (", and others." if len(in_doubt) > MOST_LISTED else ".")
        )


def _name(game: Game, award: Award | Bonus) -> str:
    if isinstance(award, Award):
        return award_name(award)
    feature = game.features[award.feature]
    if isinstance(feature, Jackpot):
        return f"the {jackpot_name(feature)}"
    return (
        f"{'the feature' if award == Bonus(award.feature) else 'a prize of'} {title(feature.name)}"
    )


def _prize(game: Game, award: Award | Bonus) -> str:
    feature = game.features[award.feature] if isinstance(award, Bonus) else None
    in_bets = isinstance(feature, Prizes) and not feature.in_credits
    pay = f"{number(award.pay)} × bet" if in_bets else credits(award.pay)
    return listed([pay] * bool(award.pay) + [Words(game).award(*each) for each in award.features])


def _rarity(game: Game, rarity: Rarity) -> str:
    award = rarity.award
    name = _name(game, award) + (f", for {prize}," if (prize := _prize(game, award)) else "")
    if not rarity.rate:
        return f"{name} never comes"
    where = ""
    if isinstance(award, Award) and not rarity.paid_rate:
        where = f", only in {'free spins' if game.is_classic else 'features'}"
    often = "at least once" if rarity.at_least else "once"
    return f"{name} comes {often} in {one_in(rarity.rate)} rounds{_bet(game, rarity.bet)}{where}"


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


def _at(game: Game, review: Review, bet: Bet) -> str:
    """The bet, where it makes a difference."""
    if len(set(review.returns.values())) == 1 and not review.unchecked:
        return ""
    return _bet(game, bet)


def _bet(game: Game, bet: Bet) -> str:
    parts = [counted(bet.lines, "line")] * (len(game.line_choices) > 1)
    parts += [counted(bet.coins, "coin")] * (game.coins > 1)
    parts += [_mode(bet)] * bool(game.bet_modes)
    return f" at {', '.join(parts)}" if parts else ""


def _in(game: Game, bets: list[Bet]) -> str:
    """The bet modes of some bets, if the game has any."""
    modes = list(dict.fromkeys(map(_mode, bets)))
    named = modes[:MOST_LISTED] + ["others"] * (len(modes) > MOST_LISTED)
    return f" (of {listed(named)})" if game.bet_modes else ""


def _mode(bet: Bet) -> str:
    return f"bet mode {bet.mode}" if bet.mode else "the plain bet"
