"""The pay table at one bet, in the words that go on the glass."""

from collections.abc import Iterator
from itertools import groupby

from onearm.game import Bet, Game, Mode
from onearm.money import format_money
from onearm.reports.rule_words import game_rules
from onearm.reports.words import credits, number, spans
from onearm.rules import Award, Kind, pay_table
from onearm.rules.awards import entry_of, pattern_of
from onearm.text import counted, fold
from onearm.web import messages

_HEADINGS = {
    Kind.RUN: "In a row on a line",
    Kind.PATTERN: "On a line",
    Kind.LINE_ANYWHERE: "Anywhere on a line",
    Kind.WAYS: "For each way, from the left",
    Kind.CLUSTER: "In a cluster",
    Kind.ANYWHERE: "Anywhere in the window",
    Kind.SCATTER: "Scattered",
}


def award_key(award: Award) -> str:
    return f"{award.kind}:{award.name}:{award.size}:{award.pay}"


class Labels:
    """Symbols by their labels, where the game gives them any."""

    def __init__(self, game: Game) -> None:
        faces = game.looks.symbols.items()
        self._labels = {fold(symbol): face.label for symbol, face in faces if face.label}

    def __call__(self, name: str) -> str:
        """A symbol, a group, or a pattern of them."""
        terms = (term.replace("*", "any").split("|") for term in name.split())
        words = [" or ".join(self._labels.get(fold(each), each) for each in t) for t in terms]
        if len(words) > 1 and len(set(words)) == 1:
            return f"{len(words)} × {words[0]}"
        return ", ".join(words)


def terms_of(mode: Mode, award: Award) -> list[list[str]]:
    if award.kind is Kind.SCATTER:
        return [[award.name]]
    if award.kind is Kind.PATTERN:
        return [sorted(term or ()) for term in pattern_of(mode, award).terms]
    return [sorted(entry_of(mode, award).symbols)]


def pay_view(game: Game, bet: Bet, stake_cents: int) -> messages.PayTable:
    label = Labels(game)
    base, *free = (list(_entries(mode, bet, label)) for mode in game.modes)
    return messages.PayTable(
        stake_cents=stake_cents,
        unit=f"Pays are in credits: {format_money(stake_cents)} buys {credits(bet.total)}.",
        base=base,
        free=free[0] if free and free[0] != base else None,
        notes=list(game_rules(game, label)),
    )


def _entries(mode: Mode, bet: Bet, label: Labels) -> Iterator[messages.Entry]:
    for (kind, name), same in groupby(pay_table(mode, bet), lambda award: award[:2]):
        awards = list(same)
        yield messages.Entry(
            kind=kind,
            heading=_HEADINGS[kind],
            name=label(name),
            terms=terms_of(mode, awards[0]),
            prizes=[
                messages.Prize(award=award_key(each), when=_when(mode, bet, each), pays=_pays(each))
                for each in awards
            ],
        )


def _when(mode: Mode, bet: Bet, award: Award) -> str:
    """The counts that earn an award or, for a pattern that pays by line, the lines."""
    if award.kind is Kind.PATTERN:
        pattern = pattern_of(mode, award)
        lines = [n for n in range(1, bet.lines + 1) if pattern.pay(n, bet.coins) == award.pay]
        plural = "s" if len(lines) > 1 else ""
        return f"line{plural} {spans(lines)}" if len(lines) < bet.lines else ""
    if award.kind is Kind.SCATTER:
        scatter = next(each for each in mode.scatters if each.symbol == award.name)
        counts = scatter.pays.counts + scatter.free_spins.counts
    else:
        counts = entry_of(mode, award).pays.counts
    if larger := [count for count in counts if count > award.size]:
        return spans(range(award.size, min(larger)))
    by_reel = award.kind in (Kind.RUN, Kind.LINE_ANYWHERE, Kind.WAYS)
    most = len(mode.reels) * (1 if by_reel else mode.rows)
    return f"{award.size}{'+' if award.size < most else ''}"


def _pays(award: Award) -> str:
    prizes = {
        number(award.pay): award.pay,
        counted(award.free_spins, "free spin"): award.free_spins,
    }
    return " + ".join(text for text, amount in prizes.items() if amount)
