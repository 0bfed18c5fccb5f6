"""The pay table at one bet, in the words that go on the glass."""

from collections.abc import Iterator
from itertools import groupby

from onearm.game import Bet, Entry, Game, Mode, Pattern, Wild
from onearm.money import format_money
from onearm.reports.par_words import rule_notes
from onearm.reports.words import credits, number, spans
from onearm.rules import Award, Kind, pay_table
from onearm.rules.awards import entry_tables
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
        return [sorted(term or ()) for term in _pattern(mode, award).terms]
    return [sorted(_entry(mode, award).symbols)]


def _pattern(mode: Mode, award: Award) -> Pattern:
    return next(each for each in mode.lines.patterns if each.name == award.name)


def _entry(mode: Mode, award: Award) -> Entry:
    return next(each for each in entry_tables(mode)[award.kind] if each.name == award.name)


def pay_view(game: Game, bet: Bet, stake_cents: int) -> messages.PayTable:
    label = Labels(game)
    base, *free = (list(_entries(mode, bet, label)) for mode in game.modes)
    return messages.PayTable(
        stake_cents=stake_cents,
        unit=f"Pays are in credits: {format_money(stake_cents)} buys {credits(bet.total)}.",
        base=base,
        free=free[0] if free and free[0] != base else None,
        notes=list(_notes(game, label)),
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
        pattern = _pattern(mode, award)
        lines = [n for n in range(1, bet.lines + 1) if pattern.pay(n, bet.coins) == award.pay]
        plural = "s" if len(lines) > 1 else ""
        return f"line{plural} {spans(lines)}" if len(lines) < bet.lines else ""
    if award.kind is Kind.SCATTER:
        scatter = next(each for each in mode.scatters if each.symbol == award.name)
        counts = scatter.pays.counts + scatter.free_spins.counts
    else:
        counts = _entry(mode, award).pays.counts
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


def _notes(game: Game, label: Labels) -> Iterator[str]:
    yield from rule_notes(game)
    base, free = game.base, game.free
    yield from (_wild_note(base, wild, label) for wild in base.wilds)
    if base.cascade:
        yield _cascade_note(base)
    if free:
        changes = [_wild_note(free, wild, label) for wild in free.wilds if wild not in base.wilds]
        if free.multiplier != 1:
            changes.append(f"Every win is multiplied by {number(free.multiplier)}.")
        if free.cascade and free.cascade != base.cascade:
            changes.append(_cascade_note(free))
        if free.reels != base.reels:
            changes.append("The reels are different.")
        if changes:
            yield f"In free spins: {' '.join(changes)}"
        yield f"Free spins {'can' if free.awards_free_spins else 'cannot'} win more free spins."
    if game.max_win:
        yield f"A round wins at most {number(game.max_win)} times the bet."


def _wild_note(mode: Mode, wild: Wild, label: Labels) -> str:
    others = [symbol for symbol in mode.symbols if symbol != wild.symbol]
    served = [label(symbol) for symbol in others if symbol in wild.stands_for]
    barred = [label(symbol) for symbol in others if symbol not in wild.stands_for]
    if len(served) <= len(barred):
        deeds = [f"stands in for {', '.join(served) or 'nothing'}"]
    else:
        deeds = [f"stands in for all but {', '.join(barred)}" if barred else "stands in for all"]
    if wild.expands:
        deeds.append("expands over its reel")
    if wild.multiplier != 1:
        deeds.append(f"multiplies the win by {number(wild.multiplier)}")
    return f"{label(wild.symbol)} {', and '.join(deeds)}."


def _cascade_note(mode: Mode) -> str:
    note = "Winning symbols burst and new ones fall in"
    if set(mode.cascade) == {1}:
        return f"{note}."
    return f"{note}, paying {', '.join(f'×{number(rung)}' for rung in mode.cascade)} in turn."
