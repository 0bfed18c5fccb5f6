"""Words that the page and the workbook share, beyond those of every view."""

from collections.abc import Iterable
from itertools import groupby

from onearm.figures import Figure
from onearm.game import Bet, Game, Mode
from onearm.reports.par.wording import accuracy
from onearm.reports.words import award_name, number
from onearm.rules import Award, pay_table
from onearm.sheet import ParSheet
from onearm.sheet.figures import Histogram
from onearm.tables import has_closed_form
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
