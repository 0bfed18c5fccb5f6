"""What a PAR sheet says in words, for every view of it."""

from collections.abc import Iterator
from itertools import groupby

from onearm.figures import COUNTS, MULTIPLIERS, Cap, Estimate, Figure, heading, known_only_below
from onearm.reports.par.amounts import (
    Fact,
    accuracy,
    amount_fact,
    chance_fact,
    is_seen,
    odds,
    scaled,
)
from onearm.reports.par.layers import feature_name
from onearm.reports.par.notes import before_cap, stake_unit
from onearm.reports.rule_words.names import Words, listed, title
from onearm.reports.words import award_name, credits, fixed_percent, number, one_in, percent, spans
from onearm.sheet import ParSheet
from onearm.sheet.figures import AwardRow

CAP = "cap"  # beside the keys of `ParSheet.split`
FREE_SPINS, ANY_FEATURE = "Free spins come", "A feature comes"  # names for the trigger rate
_HEADINGS = {COUNTS: "counts that pay", MULTIPLIERS: "counts that multiply"}


def warnings(sheet: ParSheet) -> Iterator[str]:
    if sheet.rtp >= 1:
        yield f"the return is {percent(sheet.rtp)}, so the house does not win."
    elif best := max((each.rtp for each in sheet.bets if each.rtp >= 1), default=None):
        yield f"another bet returns {percent(best)}, so the house does not win at it."
    for name, other in sheet.bet_modes.items():
        if (
            other is not sheet
            and (other.rtp.low if isinstance(other.rtp, Estimate) else other.rtp) >= 1
        ):
            bet = f"the {title(name)} bet" if name else "the plain bet"
            yield f"{bet} returns {percent(other.rtp)}, so the house does not win at it."
    if sheet.game.max_win and sheet.largest_round < sheet.game.max_win:
        most = number(sheet.largest_round)
        yield f"max_win cannot be reached at this bet: no round wins over {most} × bet."
    if sheet.rounds:
        yield f"{_sampled(sheet)} had to be simulated: {sheet.unsolved}."
    elif sheet.unsolved:
        what = "the return and the awards" if sheet.game.is_classic else "means and rates"
        yield f"only {what} are solved: {sheet.unsolved}."


def _sampled(sheet: ParSheet) -> str:
    if isinstance(sheet.rtp, Estimate):
        return "this sheet"
    if sheet.game.is_classic and isinstance(sheet.hit_rate, Estimate):
        return "all but the return and the awards"
    figures = {"the hit rate": sheet.hit_rate, "the standard deviation": sheet.sd}
    names = [name for name, figure in figures.items() if isinstance(figure, Estimate)]
    return listed([*names, "the distribution of wins"])


def headline(sheet: ParSheet) -> Iterator[Fact]:
    has_paid_spin = bool(sheet.game.bet_mode(sheet.bet).spin)
    if sheet.rounds:
        remark = "rounds; each range is a 95% interval"
        if not sheet.game.is_classic and not isinstance(sheet.rtp, Estimate):
            remark = "rounds, for the figures that have a 95% range"
        if sheet.sampling == "importance":
            remark = "rounds, weighted by importance; each range is a 95% interval"
        yield "Simulated", number(sheet.rounds), remark
    yield chance_fact("Return", sheet.rtp, _how_known(sheet))
    yield chance_fact("Hold", sheet.hold, "what the house keeps")
    if sheet.hit_rate is not None and has_paid_spin:
        yield chance_fact("Hit rate", sheet.hit_rate, f"{odds(sheet.hit_rate)} paid spins")
    if (wins := sheet.round_histogram) and (above := above_stake(sheet)) is not None:
        label = f"; {accuracy(wins)}" if wins.error_bound else ""
        yield chance_fact("More than the stake", above, f"{odds(above)} rounds{label}")
    if (sd := sheet.sd) is not None and (index := sheet.volatility_index) is not None:
        label = "; numerical" * (sheet.method == "numerical" and not isinstance(sd, Estimate))
        remark = f"of a round, in {stake_unit(sheet)}{label}"
        yield amount_fact("Standard deviation", sd, "", remark, 4)
        yield amount_fact("Volatility index", index, "", "1.65 × standard deviation", 4)
    if has_paid_spin:
        yield from _paid_spin_facts(sheet)
    yield from _largest_round(sheet)
    if (cap := sheet.cap) and sheet.game.max_win:
        yield "Win cap", f"{number(sheet.game.max_win)} × bet", _cap_remark(cap.chance)
        if is_seen(cap.removed):
            yield chance_fact("  which removes", cap.removed, "from the return")
            if has_paid_spin and sheet.trigger_rate:
                yield from _shares_after_cap(sheet, cap)


def above_stake(sheet: ParSheet) -> Figure | None:
    if not (wins := sheet.round_histogram):
        return None
    if wins.method == "simulated":
        return Estimate(float(wins.above_stake), *sheet.intervals["above_stake_rate"])
    return wins.above_stake


def _paid_spin_facts(sheet: ParSheet) -> Iterator[Fact]:
    game, rate = sheet.game, sheet.trigger_rate
    if top := sheet.top_award:
        # Elsewhere, counts and features may pay more than the paid spin's tables.
        name = "Top award" if game.is_classic else "Top table award"
        yield (
            name,
            credits(top.award.pay),
            f"{row_name(top, sheet)}; once in {one_in(top.rate)} spins",
        )
    if largest := sheet.largest_spin:
        remark = f"1 in {one_in(largest[1])}" if game.is_classic else odds(largest[1])
        yield "Largest paid spin", f"{number(largest[0], 2)} × bet", remark + before_cap(sheet)
    if rate and not game.is_classic:
        yield chance_fact(ANY_FEATURE, rate, f"{odds(rate)} paid spins")
    elif rate and (free := sheet.free_spins):
        mean = f"on average{before_cap(sheet)}"
        first = f"{number(free.awarded, 2)} at first"
        yield chance_fact(FREE_SPINS, rate, f"{odds(rate)} rounds")
        yield amount_fact("  and last", free.length, " spins", f"{mean}; {first}")
        yield amount_fact("  and pay", free.win, " × bet", mean)


def _largest_round(sheet: ParSheet) -> Iterator[Fact]:
    """Unless the paid spin or the cap has told it."""
    game, top = sheet.game, sheet.top_round
    if not sheet.features or (top and top[0] == game.max_win):
        return
    if top is None and sheet.unsolved:
        yield "Largest round", "not solved", ""
    elif top is None:
        yield "Largest round", "no limit", "is known, as features can go on and on"
    else:
        remark = "its odds are not solved" if top[1] is None else odds(top[1])
        pots = ", besides any pot" * bool(game.pots(sheet.bet))
        yield "Largest round", f"{number(top[0], 2)} × bet", remark + pots


def _shares_after_cap(sheet: ParSheet, cap: Cap[Figure]) -> Iterator[Fact]:
    later = "free spins" if sheet.game.is_classic else "features"
    parts = [("  and leaves", cap.base, "paid spins"), ("  and", cap.free_spins, later)]
    for name, part, source in parts:
        yield chance_fact(name, part, f"from {source}, {share(part, sheet)} of the return")


def share(part: Figure, sheet: ParSheet) -> str:
    return fixed_percent(part / (sheet.rtp or 1), 1)


def _cap_remark(chance: Figure) -> str:
    if isinstance(chance, Estimate):
        if not chance:
            return f"never reached in the sample; rarer than {odds(chance.high)}"
        return f"reached in {odds(chance)} rounds ({one_in(chance.high)} to {one_in(chance.low)})"
    if most := known_only_below(chance):
        return f"reached with a chance under {most:.1e}"
    return f"reached in {odds(chance)} rounds" if chance else "cannot be reached"


def _how_known(sheet: ParSheet) -> str:
    if sheet.error_bound is not None:
        return f"numerical, within {sheet.error_bound:.1e}"
    if (fraction := sheet.rtp_fraction) is None:
        return "sampled"
    return f"exact: {fraction}" if len(fraction) <= 38 else "exact"


def split_rows(sheet: ParSheet) -> list[tuple[str, str, Figure]]:
    """The parts that add up to the return, each with its key and its name."""
    features = sheet.game.features.items()
    names = _HEADINGS | {heading(name): feature_name(each) for name, each in features}
    rows = [(key, names.get(key, key), part) for key, part in sheet.split.items()]
    if sheet.cap and is_seen(sheet.cap.removed):
        rows.append((CAP, "removed by the cap", scaled(sheet.cap.removed, -1)))
    return rows


def row_name(row: AwardRow, sheet: ParSheet) -> str:
    name = award_name(row.award, row.from_right)
    if 0 < len(row.lines) < sheet.bet.lines:
        name += f" (line{'s' if len(row.lines) > 1 else ''} {spans(row.lines)})"
    if row.award.features:
        name += f" ({Words(sheet.game, running=row.feature).awards(row.award.features)})"
    return name


def bet_rows(sheet: ParSheet) -> list[tuple[str, str, Figure]]:
    """Lines, coins and return, with neighbours that agree on one row. Empty where all agree."""
    if len({each.rtp for each in sheet.bets}) <= 1:
        return []
    return [
        (spans(each.lines for each in same), spans(coins), rtp)
        for (coins, rtp), same in groupby(sheet.bets, lambda each: (each.coins, each.rtp))
    ]
