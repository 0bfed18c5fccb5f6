"""Words that the page and the workbook share, beyond those of every view."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from onearm.game import Bet, Game, Mode
from onearm.reports.par_words import accuracy
from onearm.reports.words import award_name, number
from onearm.rules import Award, pay_table
from onearm.sheet import ParSheet
from onearm.sheet.figures import Histogram
from onearm.sheet.spins import has_closed_form
from onearm.tables.figures import Figure
from onearm.text import counted

BANDS = (
    "Nine times in ten, the return over so many rounds falls in this band. It follows the normal "
    "law, which is rough until the rare awards have had time to come."
)
ROUNDING = "All figures are before a win is rounded down to a cent."


def basis(sheet: ParSheet, figures: Iterable[Figure]) -> str:
    """How these figures are known. Only an exact one is a `Fraction`."""
    if not any(isinstance(each, float) for each in figures):
        return "exact"
    return f"sampled from {sheet.rounds:,} rounds" if sheet.rounds else "numerical"


def histogram_basis(sheet: ParSheet, wins: Histogram) -> str:
    return basis(sheet, wins.chances) if wins.method == "simulated" else accuracy(wins)


def bands_basis(sheet: ParSheet) -> str:
    return "approximate, from sampled figures" if sheet.rounds else "approximate"


def hits_note(mode: Mode) -> str:
    cycle = f"Hits and totals are for a cycle of {mode.cycle:,}"
    if not has_closed_form(mode):
        return f"{cycle}, with all of a spin's windows and lines together."
    where = ", on one line" if mode.lines.paths else ""
    return f"{cycle}{where}. A reel's count is its stops that serve the award."


def mode_name(game: Game, mode: Mode) -> str:
    return "Base game" if mode is game.base else "Free spins"


def reel_sets(game: Game) -> list[Mode]:
    """The modes that have strips of their own."""
    return [mode for mode in game.modes if mode is game.base or mode.reels != game.base.reels]


def pays_by_entry(mode: Mode, bet: Bet) -> list[tuple[str, list[Award]]]:
    """The pay table under headings such as `bell` and `gem in a cluster`."""
    entries = groupby(pay_table(mode, bet), lambda award: award_name(award).rpartition(" × ")[2])
    return [(name, list(awards)) for name, awards in entries]


def prize(award: Award) -> str:
    """`40`, or `40 and 10 free spins`."""
    spins = award.free_spins and counted(award.free_spins, "free spin")
    return " and ".join(each for each in (award.pay and number(award.pay), spins) if each)


def mode_rules(game: Game, mode: Mode) -> Iterator[str]:
    """The rules that no table shows. Of free spins, only those that differ."""
    known = () if mode is game.base else tuple(_rules(game, game.base))
    return (rule for rule in _rules(game, mode) if rule not in known)


def _rules(game: Game, mode: Mode) -> Iterator[str]:
    for name, members in mode.groups:
        yield f"{name} is any of {', '.join(s for s in game.symbols if s in members)}."
    for wild in mode.wilds:
        others = [symbol for symbol in game.symbols if symbol != wild.symbol]
        served = [symbol for symbol in others if symbol in wild.stands_for]
        left_out = [symbol for symbol in others if symbol not in wild.stands_for]
        whom = f"all but {', '.join(left_out)}" if left_out else "every symbol"
        whom = ", ".join(served) or "nothing" if len(served) <= len(left_out) else whom
        boost = f", and multiplies by {number(wild.multiplier)}" if wild.multiplier != 1 else ""
        yield f"{wild.symbol} stands in for {whom}{boost}."
        if wild.expands:
            yield f"{wild.symbol} expands to fill its reel."
    if any(wild.multiplier != 1 for wild in mode.wilds):
        yield f"Of several multiplying wilds in one win, the {mode.wild_multipliers} counts."
    if mode.cascade:
        yield "Winning cells vanish, the rest fall, and the new window is judged."
    if set(mode.cascade) - {1}:
        yield f"A spin's windows are multiplied by {', '.join(map(number, mode.cascade))} in turn."
    if mode.multiplier != 1:
        yield f"Every win is multiplied by {number(mode.multiplier)}."
    if mode is not game.base:
        yield f"Free spins {'can' if mode.awards_free_spins else 'cannot'} award more."
