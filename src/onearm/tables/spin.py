"""One whole spin of any mode, cascades included, for kernels: `exact` and `simulation` share it.

    spin = compile_spin(mode, bet)  # once; `spin.tables` is never written, and may be shared
    scratch = spin.scratch()  # one for each thread

    result = play_spin(spin.tables, scratch, stops)  # in a kernel; it allocates nothing
    result.win  # in units of `spin.unit` credits, every multiplier included
    scratch.features[i]  # the part of the win that goes under `FEATURES[i]`
    scratch.paid[: result.windows]  # the part that each winning window paid

A win that 64 bits cannot hold exactly comes back as `OVERFLOW`. The caller must look for that, and
then ask `rules` or raise `overflow_error()`. Tables have the same type for every game, so a kernel
is compiled once. `play_spin` is large and is inlined: call it from one place in a kernel.
"""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from onearm.errors import BeyondReach
from onearm.game import Bet, Mode
from onearm.game.limits import WINDOWS
from onearm.jit import inlined, pointed, words_of
from onearm.rules import Award, Kind
from onearm.rules.lines import BLANK
from onearm.tables.network import Ints
from onearm.tables.trackers import Trackers
from onearm.tables.units import common_unit
from onearm.tables.window.amounts import OVERFLOW, checked_units, plus, unit_of
from onearm.tables.window.board import (
    BAND,
    EVERY_SYMBOL,
    Board,
    Geometry,
    clear_bands,
    copy_window,
    drop,
    first_of,
    past_reel,
    showing,
    top_of,
)
from onearm.tables.window.clusters import judge_clusters
from onearm.tables.window.entries import Entries, draw_members, judge_anywhere
from onearm.tables.window.lines import LineTree, judge_lines
from onearm.tables.window.scatters import Scatters, judge_scatters
from onearm.tables.window.scorecard import AwardIndex, Scorecard, clear
from onearm.tables.window.ways import judge_ways

__all__ = [
    "FEATURES",
    "OVERFLOW",
    "CompiledSpin",
    "Scratch",
    "SpinResult",
    "SpinTables",
    "compile_spin",
    "overflow_error",
    "play_spin",
]

FEATURES = tuple(dict.fromkeys(kind.feature for kind in Kind))
LINES, WAYS, CLUSTERS, ANYWHERE, SCATTERS = (
    FEATURES.index(kind.feature)
    for kind in (Kind.RUN, Kind.WAYS, Kind.CLUSTER, Kind.ANYWHERE, Kind.SCATTER)
)


class SpinTables(NamedTuple):
    layout: Geometry
    lines: LineTree
    entries: Entries
    scatters: Scatters
    ladder: Ints  # a whole multiplier for each window that can be judged


class Scratch(NamedTuple):
    """Room to work in. It describes the last spin until the next is played."""

    features: Ints
    paid: Ints
    tops: Ints  # [reel] -> how far its strip has come down, as a stop
    shown: Ints  # [cell] -> symbol
    judged: Ints  # with wilds expanded; the very same array as `shown` if none can expand
    card: Scorecard
    board: Board


class SpinResult(NamedTuple):
    win: int
    free_spins: int
    windows: int  # those that won, if only free spins


@dataclass(frozen=True)
class CompiledSpin:
    tables: SpinTables
    unit: Fraction  # credits
    awards: tuple[tuple[Award, bool], ...]  # (award, from the right), as the scorecard numbers them

    def scratch(self) -> Scratch:
        layout, lines, entries, *_ = self.tables
        shown = np.zeros(layout.bands * BAND, np.uint8)
        return Scratch(
            features=np.zeros(len(FEATURES), np.int64),
            paid=np.zeros(WINDOWS, np.int64),
            tops=np.zeros(layout.reels, np.int64),
            shown=shown,
            judged=shown.copy() if len(layout.expanding) else shown,
            card=Scorecard.empty(len(self.awards)),
            board=Board.empty(layout, len(entries.members), len(lines.branches), seeks=True),
        )


@lru_cache(maxsize=4)
def compile_spin(mode: Mode, bet: Bet) -> CompiledSpin:
    """Needs no Numba. Raises `BeyondReach` if the line rules are too many to tabulate."""
    trackers = Trackers(mode, bet)
    numbers = {symbol: number for number, symbol in enumerate([BLANK, *mode.symbols])}
    prizes = AwardIndex(unit_of(mode, bet))
    rungs = (mode.cascade + mode.cascade[-1:] * WINDOWS)[:WINDOWS] or (1,)
    step = common_unit(rungs)
    tables = SpinTables(
        Geometry.of(mode, numbers),
        LineTree.of(trackers, numbers, prizes),
        Entries.of(trackers.judge, numbers, prizes),
        Scatters.of(trackers, numbers, prizes),
        np.array([checked_units(rung, step) for rung in rungs], np.int64),
    )
    unit = prizes.unit * step * mode.multiplier
    return CompiledSpin(tables, unit, tuple(prizes.awards))


def overflow_error() -> BeyondReach:
    return BeyondReach(
        "the multipliers of one spin come to a win too large, or too finely divided, to count",
        'Use smaller or whole multipliers, or wild_multipliers = "highest".',
    )


@inlined
def play_spin(tables: SpinTables, scratch: Scratch, stops: Ints) -> SpinResult:
    """`stops` has a stop for each reel, and is neither checked nor changed."""
    tables, scratch = pointed(tables), pointed(scratch)
    layout, entries, shown, judged = tables.layout, tables.entries, scratch.shown, scratch.judged
    board, card, features = scratch.board, scratch.card, scratch.features
    for feature in range(len(FEATURES)):
        features[feature] = 0
    clear(card)
    _show(layout, scratch, stops)
    win = free_spins = windows = 0

    while True:
        rung = tables.ladder[windows]
        clear_bands(board.gone)
        scatters, spins = judge_scatters(tables.scatters, layout, board, shown, card, rung)
        if len(layout.expanding):
            _expand(layout, shown, judged)
        lines = judge_lines(tables.lines, board, judged, card, rung, len(tables.ladder) > 1)
        ways = clusters = anywhere = 0
        if len(entries.entries):
            draw_members(entries, layout, board, judged)
            ways = judge_ways(entries, layout, board, card, rung)
            clusters = judge_clusters(entries, layout, board, card, rung)
            anywhere = judge_anywhere(entries, layout, board, card, rung)
        if not lines | ways | clusters | anywhere | scatters | spins:
            break

        paid = add_share(features, LINES, lines, 0)
        paid = add_share(features, WAYS, ways, paid)
        paid = add_share(features, CLUSTERS, clusters, paid)
        paid = add_share(features, ANYWHERE, anywhere, paid)
        scratch.paid[windows] = paid = add_share(features, SCATTERS, scatters, paid)
        win, free_spins, windows = plus(win, paid), free_spins + spins, windows + 1
        if windows == len(tables.ladder):
            break
        _fall(layout, scratch)
    return SpinResult(win, free_spins, windows)


@inlined
def _show(layout: Geometry, scratch: Scratch, stops: Ints) -> None:
    words, each = words_of(scratch.shown), layout.columns.shape[2]
    for reel in range(layout.reels):
        scratch.tops[reel] = stop = stops[reel]
        words[reel * each] = layout.columns[reel, stop, 0]
        if each > 1:
            words[reel * each + 1] = layout.columns[reel, stop, 1]


@inlined
def _expand(layout: Geometry, shown: Ints, judged: Ints) -> None:
    """Of two wilds on a reel, the upper rules."""
    copy_window(layout, shown, judged)
    for band in range(layout.bands):
        wilds = 0
        for index in range(len(layout.expanding)):
            wilds |= showing(shown, band, layout.expanding[index])
        while wilds:
            cell = band * BAND + first_of(wilds)
            for row in range(layout.rows):
                judged[top_of(layout, cell) + row] = shown[cell]
            wilds = past_reel(layout, wilds, cell)


@inlined
def _fall(layout: Geometry, scratch: Scratch) -> None:
    """The cells that are gone vanish, the rest fall, and the strip comes down after them."""
    for band in range(layout.bands):
        gone = scratch.board.gone[band]
        while gone:
            cell, gone = band * BAND + first_of(gone), gone & gone - 1
            reel = cell >> layout.shift
            scratch.board.sought_on[reel] = EVERY_SYMBOL
            scratch.tops[reel] = top = (scratch.tops[reel] or layout.lengths[reel]) - 1
            drop(layout, scratch.shown, cell, layout.columns[reel, top, 0] & 0xFF)


@inlined
def add_share(features: Ints, feature: int, units: int, paid: int) -> int:
    features[feature] = plus(features[feature], units)
    return plus(paid, units)
