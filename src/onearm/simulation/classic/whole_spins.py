"""Judges for the modes that trackers cannot follow: the compiled spin, and last the rules."""

from collections import defaultdict
from dataclasses import replace
from fractions import Fraction

import numpy as np

from onearm.game import Bet, Mode, Number
from onearm.game.limits import WINDOWS
from onearm.jit import Kernel, pointed
from onearm.rules import Judge
from onearm.simulation.spinner import Hits
from onearm.simulation.sums import Sums
from onearm.tables import Ints
from onearm.tables.spin import FEATURES, OVERFLOW, Scratch, SpinTables, compile_spin, play_spin

UNJUDGED = -1  # in place of the free spins of a spin whose win 64 bits cannot hold


class RulesSpinner:
    """Right for every mode, and a thousand times slower than the others."""

    batch = 2**8
    features = FEATURES

    def __init__(self, mode: Mode, bet: Bet, unit: Fraction = Fraction(1)) -> None:
        self._mode, self._bet, self.unit = mode, bet, unit

    def judge(self, stops: Ints) -> Hits:
        judge = Judge(self._mode, self._bet)
        spins = [judge.spin(tuple(each)) for each in stops.T.tolist()]
        at = [index for index, spin in enumerate(spins) if spin.windows[0].wins]
        pays = np.zeros((len(FEATURES), len(at)), object)
        paid: defaultdict[int, list[Number]] = defaultdict(list)
        for hit, index in enumerate(at):
            for depth, window in enumerate(spins[index].windows):
                for win in window.wins:
                    pays[FEATURES.index(win.award.kind.feature), hit] += win.credits / self.unit
                if window.wins and self._mode.cascade:
                    paid[depth].append(window.credits / self.unit)
        free_spins = np.array([spins[index].free_spins for index in at], np.int64)
        windows = {depth: _windows(np.array(each, object)) for depth, each in paid.items()}
        return Hits(np.array(at, np.int64), pays, free_spins, windows)


class CompiledSpinner:
    """For cascades and clusters. It leaves to the rules any spin that is too large for it."""

    def __init__(self, mode: Mode, bet: Bet) -> None:
        self._spin, self._cascades = compile_spin(mode, bet), bool(mode.cascade)
        self.unit = self._spin.unit
        self.batch = min(2**22 // (len(mode.reels) * mode.rows), 2**17)
        self._rules = RulesSpinner(mode, bet, self.unit)
        self.features = tuple(dict.fromkeys(award.kind.feature for award, _ in self._spin.awards))
        self._rows = np.array([FEATURES.index(each) for each in self.features], np.uint64)

    def judge(self, stops: Ints) -> Hits:
        spins = stops.shape[1]
        found = np.empty((len(self.features) + 2, spins), np.int64)
        paid, reached = np.empty((WINDOWS, spins), np.int64), np.zeros(WINDOWS, np.int64)
        tables, scratch = self._spin.tables, self._spin.scratch()
        count = _play_spins.compiled(stops, tables, scratch, self._rows, found, paid, reached)
        depths = np.flatnonzero(reached).tolist() if self._cascades else []
        windows = {depth: _windows(paid[depth, : reached[depth]]) for depth in depths}
        hits = Hits(found[-1, :count], found[:-2, :count], found[-2, :count], windows)
        return self._finish(hits, stops) if UNJUDGED in hits.free_spins else hits

    def _finish(self, hits: Hits, stops: Ints) -> Hits:
        unjudged = hits.free_spins == UNJUDGED
        rest = self._rules.judge(stops[:, hits.at[unjudged]])
        pays, windows = hits.pays.astype(object), dict(hits.windows)
        pays[:, unjudged], hits.free_spins[unjudged] = rest.pays[self._rows], rest.free_spins
        for depth, sums in rest.windows.items():
            windows[depth] = windows.get(depth, Sums()) + sums
        return replace(hits, pays=pays, windows=windows)


def _windows(paid: Ints) -> Sums:
    """A window that wins only free spins is counted too."""
    return replace(Sums.of(paid), count=len(paid))


@Kernel
def _play_spins(
    stops: Ints,
    tables: SpinTables,
    scratch: Scratch,
    rows: Ints,
    found: Ints,
    paid: Ints,
    reached: Ints,
) -> int:
    """Each hit fills a column of `found`: its pays, free spins and place. Gives their number.

    `paid` lists the wins at each depth, and `reached` counts them.
    """
    tables, scratch = pointed(tables), pointed(scratch)
    landed = np.empty(len(stops), np.int64)
    hits = 0
    for spin in range(stops.shape[1]):
        for reel in range(len(stops)):
            landed[reel] = stops[reel, spin]
        result = play_spin(tables, scratch, landed)
        if not result.windows:
            continue
        for row in range(len(rows)):
            found[row, hits] = scratch.features[rows[row]]
        found[-2, hits], found[-1, hits] = result.free_spins, spin
        if result.win == OVERFLOW:
            found[-2, hits] = UNJUDGED
        else:
            for depth in range(result.windows):
                paid[depth, reached[depth]] = scratch.paid[depth]
                reached[depth] += 1
        hits += 1
    return hits
