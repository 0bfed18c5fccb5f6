"""A game's odds, worded as the page shows them, beside those of the saved version."""

from collections import OrderedDict
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from math import inf, isclose
from threading import Lock
from typing import NamedTuple

from onearm.errors import OnearmError
from onearm.figures import Estimate, Figure, known_only_below
from onearm.game import Bet, Game
from onearm.game.writing import Data
from onearm.histogram import LABELS
from onearm.progress import Progress
from onearm.reports.versions import change_words, shown
from onearm.reports.words import describe_bet, one_in, percent
from onearm.sheet import ParSheet
from onearm.sheet.ending import check_ends
from onearm.sheet.headline import figure_words, main_figures
from onearm.sheet.sampling import narrowing
from onearm.sheet.solving import QUICK, attempt, counted_return

MOST_KEPT = 6


def improving_sheets(game: Game, bet: Bet, progress: Progress | None = None) -> Iterator[ParSheet]:
    """The quickest first. A game that is slow to solve is sampled meanwhile."""
    if counted := counted_return(game, bet):
        yield counted
    known, reason = attempt(game, bet, progress, QUICK)
    if reason:
        yield from narrowing(game, bet, known, reason.cause, progress)
        known, reason = attempt(game, bet, progress)
    if known and not reason:
        yield known


class _Kept(NamedTuple):
    sheet: ParSheet
    is_final: bool = False


class Sheets:
    """The latest few, so that the saved version is solved once and an undo is instant."""

    def __init__(self) -> None:
        self._kept: OrderedDict[tuple[Game, str | None], _Kept] = OrderedDict()
        self._lock = Lock()

    def improving(self, game: Game, mode: str | None, progress: Progress) -> Iterator[ParSheet]:
        """The best that is known, and then each better one."""
        key = game, mode
        if best := self._kept.get(key):
            yield self._keep(key, best).sheet
            if best.is_final:
                return
        check_ends(game)
        for sheet in improving_sheets(game, game.bet(bet_mode=mode), progress):
            if not best or _detail(sheet) >= _detail(best.sheet):
                best = self._keep(key, _Kept(sheet))
                yield sheet
        assert best
        self._keep(key, best._replace(is_final=True))

    def _keep(self, key: tuple[Game, str | None], kept: _Kept) -> _Kept:
        with self._lock:
            self._kept[key] = kept
            self._kept.move_to_end(key)
            if len(self._kept) > MOST_KEPT:
                self._kept.popitem(last=False)
        return kept


def _detail(sheet: ParSheet) -> float:
    """The return alone is least, then samples by their size, and a whole solution is most."""
    return 0 if sheet.sd is None else sheet.rounds or inf


def figures(
    game: Game, mode: str | None, saved: Game | None, sheets: Sheets, progress: Progress
) -> Iterator[Data]:
    """The saved version is worked on only as far as it takes to keep up with this one."""

    def saved_sheets() -> Iterator[ParSheet]:
        with suppress(OnearmError):  # A fault of the saved version is none of this one.
            if saved and saved != game:
                yield from sheets.improving(saved, mode, lambda _: progress(0))

    older, before = saved_sheets(), None
    for sheet in sheets.improving(game, mode, progress):
        before = sheet if saved == game else before or next(older, None)
        yield from _reports(sheet, before)
        while before and _detail(before) < _detail(sheet) and (better := next(older, None)):
            yield from _reports(sheet, before := better)
    if sheet.sd is None:
        yield side_by_side(sheet, before) | {"is_whole": True, "chart": _chart(sheet, before)}


def _reports(sheet: ParSheet, before: ParSheet | None) -> Iterator[Data]:
    """A chart can take longer than all the figures, so they do not wait for it."""
    yield (found := side_by_side(sheet, before))
    if found["is_whole"]:
        yield found | {"chart": _chart(sheet, before)}


def side_by_side(sheet: ParSheet, before: ParSheet | None) -> Data:
    old = main_figures(before) if before else {}
    rows = [
        {
            "name": name,
            "label": label(name),
            "value": float(now),
            "text": shown(name, now),
            "was": shown(name, old[name]) if name in old else "",
            "change": change_words(name, old[name], now) if _differ(old.get(name), now) else "",
        }
        for name, now in main_figures(sheet).items()
    ]
    note = f"The return is {sheet.method}"
    if sheet.method == "numerical" and sheet.error_bound:
        note += f", to within {percent(sheet.error_bound)}"
    if sheet.rounds:
        note += f". A ± is the 95% interval from {sheet.rounds:,} rounds"
    return {
        "rows": rows,
        "note": f"{note}. The bet is {describe_bet(sheet.bet)}.",
        "is_whole": sheet.sd is not None,
    }


def label(name: str) -> str:
    return {"sd": "volatility (SD)", "max_win_rate": "maximum win"}.get(name) or figure_words(name)


def _differ(was: Figure | None, now: Figure) -> bool:
    """Two routes to one numerical figure may part in its last digits."""
    if isinstance(was, Fraction) and isinstance(now, Fraction):
        return was != now
    return was is not None and not isclose(was, now)


def _chart(sheet: ParSheet, before: ParSheet | None) -> Data:
    if not (now := sheet.round_histogram):
        return {"method": "out of reach", "bins": []}
    old = before.round_histogram if before and before is not sheet else None
    bins = [
        {
            "label": title,
            "chance": _height(chance),
            "text": _chance_words(chance),
            "was": _height(old.chances[index]) if old else None,
        }
        for index, (title, chance) in enumerate(zip(LABELS, now.chances, strict=True))
    ]
    return {"method": now.method, "bins": bins}


def _height(chance: Figure) -> float:
    """What is only the error of a numerical method gets no bar."""
    return 0 if known_only_below(chance) else float(chance)


def _chance_words(chance: Figure) -> str:
    if isinstance(chance, Estimate):
        return f"{percent(chance, 2)} ±{percent(chance.margin, 2).removesuffix('%')}"
    if known_only_below(chance):
        return "≈ 0"
    return f"1 in {one_in(chance)}" if 0 < chance < 0.01 else percent(chance, 2)
