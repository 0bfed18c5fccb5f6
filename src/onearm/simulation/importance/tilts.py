"""Guesses at where a game's large wins lie. A trial decides which are good: see `fitting`.

A tilt joins an *aim*, such as eight of one symbol, to a *boost*, such as four scatters in the
window or just above it.
"""

from collections.abc import Callable, Hashable, Iterator
from functools import partial
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from onearm.game import Mode
from onearm.simulation.importance.landings import NEAR, NOTHING, Landings
from onearm.tables import Ints

Floats = NDArray[np.float64]
Name = tuple[Hashable, Hashable]  # of an aim and a boost

DEPTHS = 0, 2, 5  # cells that may come down, after those that the aim's own win brings
MOST_CELLS = 16  # that a tilt may ask for


class Lean(NamedTuple):
    """Windows whose `cells` add up to `least` or more, at their chances times the `factors`."""

    factors: Floats
    cells: Ints
    least: int = 0


class Tilt(NamedTuple):
    aim: Lean
    boost: Lean


class Tilts:
    """A boost is made from its aim's cells, which are those that the win takes away."""

    def __init__(self, landings: Landings) -> None:
        self._landings = landings
        self._level = Lean(np.ones(len(landings.chances)), np.zeros(len(landings.chances), int))
        self._aims: dict[Hashable, Lean] = {None: self._level}
        self._boosts: dict[Hashable, Callable[[Ints], Lean]] = {None: lambda _: self._level}
        # A large win is rare enough already. So only each least win is tried with rare boosts.
        self._large: set[Hashable] = set()
        self._rare: set[Hashable] = set()
        for number, mode in enumerate({id(each): each for each in landings.modes}.values()):
            self._add_wins(mode)
            self._add_specials(mode)
            self._add_sizes(mode)
            if number:  # A rare variant may pay far more than the others.
                self._aims[number] = self._by_case([each is mode for each in landings.modes])

    @property
    def names(self) -> list[Name]:
        """The level one comes first, and then the simplest."""
        pairs = product(self._aims, self._boosts)
        names = [it for it in pairs if it[0] not in self._large or it[1] not in self._rare]
        return sorted(names, key=lambda name: -name.count(None))

    def __getitem__(self, name: Name) -> Tilt:
        """A name from another version of the game may mean nothing in this one."""
        aim = self._aims.get(name[0], self._level)
        return Tilt(aim, self._boosts.get(name[1], self._boosts[None])(aim.cells))

    def _add_wins(self, mode: Mode) -> None:
        reels, in_runs = self._landings.reels, (*mode.ways, *mode.lines.runs)
        for entry in (*in_runs, *mode.lines.anywhere, *mode.clusters, *mode.anywhere):
            wilds = {wild.symbol for wild in mode.wilds if wild.stands_for & entry.symbols}
            cells = self._among(entry.symbols | wilds)[self._landings.shown].sum(axis=1)
            for step, count in enumerate(entry.pays.counts):
                aim = self._level._replace(cells=cells, least=min(count, MOST_CELLS))
                if entry in in_runs:  # It pays by the product of its reels' cells, more or less.
                    in_run = (reels != NOTHING) & (reels < count)
                    factors = 1.0 + cells if mode.independent else cells
                    least = count if mode.independent else 0
                    aim = Lean(np.where(in_run, factors, 1), cells * in_run, least)
                self._aims[entry.name, count] = aim
                if step:
                    self._large.add((entry.name, count))

    def _add_specials(self, mode: Mode) -> None:
        """About as many of each as it takes for them to act."""
        depths = DEPTHS if self._landings.near.max() != NOTHING else (0,)
        for symbols, first in _specials(mode):
            for depth, least in product(depths, range(max(first - 2, 1), first + 2)):
                name = tuple(sorted(symbols)), depth, least
                self._boosts[name] = partial(self._coming, self._among(symbols), depth, least)
                self._rare.add(name)

    def _add_values(self, mode: Mode) -> None:
        """A large value: in the first window, or on a symbol that is about to come down."""
        landings, valued = self._landings, self._among(frozenset(dict(mode.values)))
        shown, is_spare = valued[landings.shown].sum(axis=1), landings.places == landings.spare
        first, later = (np.where(own, landings.worths, 1) for own in (~is_spare, is_spare))

        def spare(depth: int, falls: Ints) -> Lean:
            return Lean(later, self._coming(valued, depth, 1, falls).cells - shown, 1)

        self._boosts["values"] = lambda _: Lean(first, shown, 1)
        for depth in DEPTHS if is_spare.any() else ():
            self._boosts["spare", depth] = partial(spare, depth)

    def _add_sizes(self, mode: Mode) -> None:
        """What makes any win larger."""
        landings, level = self._landings, self._level
        if mode.values:
            self._add_values(mode)
        if mode.shape is None:
            heights = np.maximum((landings.shown != NOTHING).sum(axis=1), 1.0)
            self._boosts["heights"] = lambda _: level._replace(factors=heights)
        if mode.multiplier != landings.modes[0].multiplier:
            by_multiplier = self._by_case([float(each.multiplier) for each in landings.modes])
            self._boosts["multiplier"] = lambda _: by_multiplier

    def _coming(self, among: Ints, depth: int, least: int, falls: Ints) -> Lean:
        """These symbols, in the window or so little above it."""
        landings = self._landings
        near = among[landings.near] * (np.arange(NEAR) < falls[:, None] + depth)
        cells = among[landings.shown].sum(axis=1) + near.sum(axis=1)
        return self._level._replace(cells=cells, least=least)

    def _by_case(self, factors: list[float]) -> Lean:
        return self._level._replace(factors=np.r_[factors, self._level.factors[len(factors) :]])

    def _among(self, symbols: frozenset[str]) -> Ints:
        """1 or 0 for each symbol, and last for no cell."""
        return np.array([*(each in symbols for each in self._landings.symbols), 0], np.int64)


def _specials(mode: Mode) -> Iterator[tuple[frozenset[str], int]]:
    """The symbols that do more than pay, and the least number of them that their tables name."""
    for scatter in mode.scatters:
        yield frozenset([scatter.symbol]), min([*scatter.counts, MOST_CELLS])
    for count in mode.counts:
        tables = filter(None, [count.pays, count.multiplies, *dict(count.awards).values()])
        named = (each for table in tables for each in table.counts if 0 < each <= MOST_CELLS)
        yield count.gauge.of, min(named, default=1)
    if mode.wilds:
        yield frozenset(wild.symbol for wild in mode.wilds), 1
