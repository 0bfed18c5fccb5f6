"""Paid spins by the batch: most are over at their first window, and the rest are set aside."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from onearm.errors import BeyondReach
from onearm.game import Bet, Mode, Spins, Weighted
from onearm.game.mechanics import CLASSIC, require_known
from onearm.game.model import every_draw
from onearm.rules.matching import Matcher
from onearm.simulation.drawing import ReelSet
from onearm.simulation.runs.stream import UNDRAWN
from onearm.simulation.screening.alarms import RINGING, Alarms, of_the_rest, of_wins
from onearm.simulation.sums import times
from onearm.simulation.tracking import TrackingSpinner
from onearm.tables import Ints
from onearm.tables.landings import Landings

KNOWN = CLASSIC | {
    *("Wild.values", "Wild.covers", "Wild.spares", "Entry.awards", "Pattern.awards"),
    *("Mode.wild_multipliers=sum", "Mode.heights", "Mode.mystery", "Mode.values", "Mode.counts"),
    "Spins.variants",
}
MOST_SCREENS, MOST_LANDINGS = 64, 60_000  # Past these, making the tables is the longer wait.


class Screened(NamedTuple):
    """A batch. Of the spins that are listed, those that are set aside pay nothing here."""

    drawn: Ints  # [table, spin] -> the heights that are drawn, and then the stops
    at: Ints  # [hit] -> its place, in rising order
    pays: Ints  # [heading, hit]
    aside: Ints  # their places


class _Case(NamedTuple):
    chance: Fraction
    mode: Mode
    variants: tuple[int, ...]  # the draws that they take
    mysteries: tuple[int, ...]  # the option of each


def screens_of(paid: Spins, bet: Bet, unit: Fraction) -> list["Screen"]:
    """One for each way that the variants and mysteries can fall. May raise `BeyondReach`."""
    require_known(KNOWN, paid)
    cases: list[_Case] = []
    landings, sets = 0, [each.options for each in paid.variants]
    for variants, chance in every_draw(sets):
        mode = paid.stacks[variants]
        for mysteries, often in every_draw(table for _, table in mode.mystery):
            cases.append(_Case(chance * often, mode, _taken(variants, sets), mysteries))
            landings += sum(len(mode.height(at)) * len(reel) for at, reel in enumerate(mode.reels))
            if len(cases) > MOST_SCREENS or landings > MOST_LANDINGS:
                raise BeyondReach("the paid spin can land in too many ways to screen")
    return [Screen(case, bet, unit, len(cases)) for case in cases]


def _taken(options: Sequence[int], tables: Sequence[Weighted]) -> tuple[int, ...]:
    """A table of one option takes no draw."""
    return tuple(option for option, table in zip(options, tables, strict=True) if len(table) > 1)


class Screen:
    """For the paid spins of one case, `among` so many. Pays are in `unit`."""

    def __init__(self, case: _Case, bet: Bet, unit: Fraction, among: int) -> None:
        chance, mode, variants, mysteries = case
        self.chance, self._mode, self._variants = chance, mode, variants
        self._mysteries = _taken(mysteries, [table for _, table in mode.mystery])
        self._uneven = [reel for reel, table in enumerate(mode.heights) if len(table) > 1]
        self._tables = ReelSet([*map(mode.height, self._uneven), *mode.reels])
        self.draws = len(variants) + len(self._uneven) + len(mysteries) + len(mode.reels)

        reels, alarms = list(_landings(mode, mysteries)), list(of_the_rest(mode))
        self._factor = 0  # from the spinner's unit, unless every win is set aside
        if not mode.cascade and not mode.clusters:
            with suppress(BeyondReach):
                self._spinner = TrackingSpinner(mode, bet, reels, among)
                self._factor = 0 if self._spinner.unit % unit else self._spinner.unit // unit
        if not self._factor:
            lines_alone = replace(mode, scatters=(), ways=(), anywhere=())
            self._spinner = TrackingSpinner(lines_alone, bet, reels, among)
            alarms += of_wins(mode, bet)
        self.headings, self._alarms = self._spinner.features, Alarms(alarms, reels)

    def play(self, source: np.random.BitGenerator, spins: int) -> Screened:
        drawn = self._tables.draw(source, spins)
        landed = drawn[len(self._uneven) :].copy() if self._uneven else drawn
        for heights, reel in zip(drawn, self._uneven, strict=False):
            landed[reel] += heights * len(self._mode.reels[reel])
        hits, levels = self._spinner.judge(landed), self._alarms.levels(landed)
        awards = hits.free_spins > 0 if self._factor else True
        levels[hits.at] = own = levels[hits.at] + np.uint8(1) + awards
        pays = hits.pays * (own < RINGING)
        pays = times(pays, self._factor) if self._factor > 1 else pays
        return Screened(drawn, hits.at, pays, np.flatnonzero(levels >= RINGING))

    def firsts(self, drawn: Ints, width: int) -> Ints:
        """A row of first draws for each of these spins, in the order that the rules take them."""
        heights, stops = np.split(drawn, [len(self._uneven)])
        taken = [own for own, reel in zip(stops, self._mode.reels, strict=True) if len(reel) > 1]
        firsts = np.full((drawn.shape[1], width), UNDRAWN, np.uint16)
        for draw, options in enumerate([*self._variants, *heights, *self._mysteries, *taken]):
            firsts[:, draw] = options
        return firsts


def _landings(mode: Mode, mysteries: Sequence[int]) -> Iterator[Landings]:
    """Of each reel: every stop at its first height, then at the next. No wild covers a cell."""
    becomes = {name: table.options for name, table in mode.mystery}
    revealed = {name: becomes[name][at] for name, at in zip(becomes, mysteries, strict=True)}
    expand = Matcher(mode).expand
    for index, reel in enumerate(mode.reels):
        # With all that a mystery could be, the screens share their automata.
        symbols = {each for symbol in reel.symbols for each in becomes.get(symbol, [symbol])}
        strip = replace(reel, symbols=tuple(revealed.get(each, each) for each in reel.symbols))
        heights = mode.height(index)
        shown = [column for rows in heights.options for column in strip.columns(rows)]
        weights = tuple(often * weight for often in heights.weights for weight in reel.weights)
        yield Landings(weights, shown, list(map(expand, shown)), tuple(sorted(symbols)))
