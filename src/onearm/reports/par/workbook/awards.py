"""A row for each award, from its counts to its share of the return."""

from collections import defaultdict

from onearm.game import Mode
from onearm.reports.par.notes import hits_note
from onearm.reports.par.wording import row_name
from onearm.reports.par.workbook.hits import HitFormulas
from onearm.reports.par.workbook.reels import ReelTabs, tab_name
from onearm.reports.par.workbook.tabs import Book
from onearm.reports.par.workbook.terms import ONE, Term, one_in, total
from onearm.reports.words import award_name
from onearm.rules import pay_table
from onearm.sheet import ParSheet
from onearm.sheet.figures import AwardRow
from onearm.tables import has_closed_form

_COLUMNS = ("Hits", "Multiplied", "Pay", "Total", "Lines", "Free spins", "1 in", "Return")
_NOTES = (
    "Multiplied counts a hit once for each way and each multiplier. Pays are in credits.",
    "Blue hits are no product of counts. They come from onearm, and do not follow the strips.",
)


def write_awards(book: Book, sheet: ParSheet, reels: list[ReelTabs]) -> dict[str, Term]:
    """Returns each feature's part of the return, under its key in `ParSheet.split`."""
    paid, *free = sheet.game.modes
    if not sheet.awards:
        _write_pays(book, sheet)
        return {}
    base = _AwardTab(book, sheet, paid, reels[0])
    returns = base.write_returns(ONE)
    for mode in free:
        tab = _AwardTab(book, sheet, mode, reels[-1])
        if base.spins_awarded.value:
            spins = base.spins_awarded / (ONE - tab.spins_awarded)
        else:
            spins = base.spins_awarded
        returns["free_spins"] = [
            each for part in tab.write_returns(spins).values() for each in part
        ]
    return {feature: total(parts) for feature, parts in returns.items()}


def _write_pays(book: Book, sheet: ParSheet) -> None:
    tab = book.tab("Awards")
    tab.widths(14, 36, 14, 12)
    row = tab.title("Awards", "Their hits are not known for this game. Pays are in credits.")
    tab.header(row, ["Spin", "Award", "Pay", "Free spins"], left=2, freeze=True)
    for mode in sheet.game.modes:
        for award in pay_table(mode, sheet.bet):
            row += 1
            tab.text(row, 0, "paid" if mode is sheet.game.base else "free")
            tab.text(row, 1, award_name(award))
            tab.put(row, 2, award.pay)
            if award.free_spins:
                tab.put(row, 3, award.free_spins)


class _AwardTab:
    def __init__(self, book: Book, sheet: ParSheet, mode: Mode, reels: ReelTabs) -> None:
        is_free = mode is not sheet.game.base
        self._rows = [row for row in sheet.awards if row.free == is_free]
        self._tab = tab = book.tab(tab_name("Awards", is_free))
        title = "Awards in free spins" if is_free else "Awards"
        title += ", before the cap" if sheet.cap else ""
        self._top = top = tab.title(title, hits_note(mode), *_NOTES)
        self._at = at = {name: n for n, name in enumerate(_COLUMNS, len(mode.reels) + 1)}
        tab.header(top, ["Award", *reels.headings, *_COLUMNS], freeze=True)
        long = max(12, len(f"{mode.cycle:,}") + 2)
        counts = [max(8, len(f"{reel.weight:,}") + 2) for reel in mode.reels]
        tab.widths(40, *counts, long, long, 11, long + 5, 7, 11, long + 3, 12)

        self._foot = foot = top + len(self._rows) + 3
        labels = ["Cycle", "Total bet", "Free spins that a spin awards", "Such spins in a round"]
        for number, label in enumerate(labels, foot):
            tab.text(number, 0, label)
        self._cycle = tab.put(foot, at["Hits"], reels.cycle)
        self._bet = tab.put(foot + 1, at["Hits"], sheet.bet.total)

        self._credits: list[Term] = []  # in a cycle, on all lines
        spins = []
        for number, row in enumerate(self._rows, top + 1):
            tab.text(number, 0, row_name(row, sheet))
            hits, multiplied = self._write_hits(number, row, mode, reels)
            pay = tab.put(number, at["Pay"], row.award.pay)
            credits = tab.put(number, at["Total"], multiplied * pay)
            lines = tab.put(number, at["Lines"], len(row.lines)) if row.lines else ONE
            if row.award.free_spins:
                spins.append(hits * tab.put(number, at["Free spins"], row.award.free_spins))
            tab.put(number, at["1 in"], one_in(hits * lines / self._cycle), "odds")
            self._credits.append(credits * lines)
        self.spins_awarded = tab.put(foot + 2, at["Hits"], total(spins) / self._cycle, "decimal")

    def _write_hits(self, at: int, row: AwardRow, mode: Mode, reels: ReelTabs) -> tuple[Term, Term]:
        tab, column = self._tab, self._at["Hits"]
        if not has_closed_form(mode):
            multiplied = row.total / row.award.pay if row.award.pay else row.hits
            return tab.put(at, column, row.hits), tab.put(at, column + 1, multiplied)
        formulas = HitFormulas(row, mode, reels)
        factors = [tab.put(at, reel, each) for reel, each in enumerate(formulas.factors(), 1)]
        hits = tab.put(at, column, formulas.hits(factors))
        return hits, tab.put(at, column + 1, formulas.multiplied(factors, hits))

    def write_returns(self, spins_a_round: Term) -> dict[str, list[Term]]:
        tab, column = self._tab, self._at["Return"]
        spins = tab.put(self._foot + 3, self._at["Hits"], spins_a_round, "decimal")
        returns: defaultdict[str, list[Term]] = defaultdict(list)
        for index, (row, credits) in enumerate(zip(self._rows, self._credits, strict=True)):
            rtp = credits / self._cycle / self._bet * spins
            returns[row.award.kind.feature].append(
                tab.put(self._top + 1 + index, column, rtp, "percent")
            )
        for at in range(column):
            tab.text(self._foot - 2, at, "" if at else "Total", "total")
        parts = total(each for part in returns.values() for each in part)
        tab.put(self._foot - 2, column, parts, "percent total")
        return dict(returns)
