"""The rules that no pay table shows, in words: for the sheet, the workbook and the glass."""

from collections.abc import Callable, Iterator

from onearm.game import Game, Mode, Wild
from onearm.reports.words import number

Label = Callable[[str], str]  # the words for a symbol


def game_rules(game: Game, label: Label = str) -> Iterator[str]:
    yield from mode_rules(game, game.base, label)
    if game.free:
        yield f"In free spins: {' '.join(mode_rules(game, game.free, label))}"
    if game.max_win:
        yield f"A round wins at most {number(game.max_win)} times the bet."


def mode_rules(game: Game, mode: Mode, label: Label = str) -> list[str]:
    """Of free spins, only those that differ."""
    known = () if mode is game.base else tuple(_rules(game, game.base, label))
    return [rule for rule in _rules(game, mode, label) if rule not in known]


def _rules(game: Game, mode: Mode, label: Label) -> Iterator[str]:
    lines = mode.lines
    if lines.wins == "all":
        yield "Every award that matches a line is paid, so overlapping rows add up."
    elif len(lines.runs + lines.patterns + lines.anywhere) > 1:
        yield "A line pays only its best award."
    if lines.direction == "both":
        yield "Runs pay from the right as well as from the left."
    elif game.base.lines.direction == "both":
        yield "Runs pay from the left alone."
    for name, members in mode.groups:
        yield f"{name} is any of {', '.join(map(label, sorted(members)))}."
    yield from (_wild(mode, wild, label) for wild in mode.wilds if wild.symbol in mode.symbols)
    if any(wild.multiplier != 1 for wild in mode.wilds):
        yield f"Of several multiplying wilds in one win, the {mode.wild_multipliers} counts."
    if mode.cascade:
        ladder = ", ".join(f"×{number(rung)}" for rung in mode.cascade)
        paying = f", paying {ladder} in turn" if max(mode.cascade) > 1 else ""
        yield f"Winning symbols vanish and others fall in{paying}."
    if mode.multiplier != 1:
        yield f"Every win is multiplied by {number(mode.multiplier)}."
    if mode is not game.base:
        if mode.reels != game.base.reels:
            yield "The reels are different."
        yield f"More free spins {'can' if mode.awards_free_spins else 'cannot'} be won."


def _wild(mode: Mode, wild: Wild, label: Label) -> str:
    others = [symbol for symbol in sorted(mode.symbols) if symbol != wild.symbol]
    wilds = {each.symbol for each in mode.wilds}.intersection(others)
    served = [label(symbol) for symbol in others if symbol in wild.stands_for]
    barred = [symbol for symbol in others if symbol not in wild.stands_for]
    if wilds and wilds <= set(barred):
        named = [*(label(symbol) for symbol in barred if symbol not in wilds), "other wilds"]
    else:
        named = [label(symbol) for symbol in barred]
    if len(served) <= len(named):
        deeds = [f"stands in for {_listed(served) or 'nothing'}"]
    else:
        deeds = [f"stands in for all but {_listed(named)}" if named else "stands in for all"]
    if wild.expands:
        deeds.append("expands over its reel")
    if wild.multiplier != 1:
        deeds.append(f"multiplies the win by {number(wild.multiplier)}")
    return f"{label(wild.symbol)} {', and '.join(deeds)}."


def _listed(names: list[str]) -> str:
    """`A, B and C`."""
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
