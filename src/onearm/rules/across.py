"""Wins across the window: ways, pay-anywhere, scatters and clusters.

Like the line rules, each but clusters is a small state machine that reads a reel at a time. `sees`
reduces a column to what matters in it.
"""

from abc import ABC, abstractmethod
from collections.abc import Container, Iterable, Sequence
from typing import Any, NamedTuple

from onearm.game import Bet, Column, Entry, Mode, Scatter
from onearm.game.model import awards_at
from onearm.rules.matching import NOTHING, Match, Matcher
from onearm.rules.records import Award, Cell, Grid, Kind, Win

Choices = tuple[tuple[Match, int], ...]  # each kind of way (or cell), and how many there are


class EntryRule(ABC):
    """An entry of `[ways]`, `[clusters]` or `[anywhere]`, at a bet."""

    kind: Kind

    def __init__(self, mode: Mode, entry: Entry, bet: Bet) -> None:
        self.entry, self._coins = entry, bet.coins
        self.matcher = Matcher(mode)
        self.matches = self.matcher.matches(entry.symbols)

    @abstractmethod
    def judge(self, grid: Grid) -> list[Win]:
        """This entry's wins in a window, with their cells."""

    def wins(self, match: Match, ways: int = 1) -> list[Win]:
        """The win that these cells earn, if they earn one."""
        pays = self.entry.pays
        if not match.natural or not (pay := pays.at(match.cells)):
            return []
        award = Award(self.kind, self.entry.name, pays.step(match.cells), pay * self._coins)
        return [Win(award, match.cells, match.multiplier, ways)]

    def cells(self, grid: Grid) -> list[Cell]:
        return cells_showing(grid, self.matches)


class Ways(NamedTuple):
    ways: Choices
    ended: bool = False


class WaysMachine(EntryRule):
    kind = Kind.WAYS
    start = Ways(((NOTHING, 1),))

    def sees(self, column: Column) -> Choices:
        cells = sorted(self.matches[symbol] for symbol in column if symbol in self.matches)
        return tuple((cell, cells.count(cell)) for cell in dict.fromkeys(cells))

    def weighs(self, column: Column) -> Choices:
        """As `sees`, for when only the total pay matters, with far fewer states to follow.

        Where multipliers form a product, a wild that triples is worth three plain wilds.
        """
        if not self.matcher.multiplies_out:
            return self.sees(column)
        worth: dict[Match, Any] = {}
        for cell, cells in self.sees(column):
            plain = Match(1, cell.natural)
            worth[plain] = worth.get(plain, 0) + cells * cell.multiplier
        return tuple(worth.items())

    def step(self, state: Ways, reel: int, seen: Choices) -> Ways:
        if state.ended:
            return state
        if not seen:
            return Ways(state.ways if self.awards(state) else (), ended=True)
        longer: dict[Match, int] = {}
        for match, ways in state.ways:
            for cell, cells in seen:
                joined = self.matcher.join(match, cell)
                longer[joined] = longer.get(joined, 0) + ways * cells
        return Ways(tuple(sorted(longer.items())))

    def awards(self, state: Ways) -> list[Win]:
        return [win for match, ways in state.ways for win in self.wins(match, ways)]

    def judge(self, grid: Grid) -> list[Win]:
        seen = [self.sees(column) for column in grid]
        wins = self._read(seen)
        cells: dict[object, list[Cell]] = {win.multiplier: [] for win in wins}
        for reel, row in self.cells(grid[: wins[0].size]) if wins else ():
            # A cell takes part in the wins that remain when it is its reel's only choice.
            for win in self._read(
                [*seen[:reel], self.sees(grid[reel][row:][:1]), *seen[reel + 1 :]]
            ):
                cells[win.multiplier].append((reel, row))
        return [win._replace(cells=tuple(cells[win.multiplier])) for win in wins]

    def _read(self, seen: Sequence[Choices]) -> list[Win]:
        state = self.start
        for reel, choices in enumerate(seen):
            state = self.step(state, reel, choices)
        return self.awards(state)


class AnywhereMachine(EntryRule):
    kind = Kind.ANYWHERE
    start = NOTHING

    def sees(self, column: Iterable[str]) -> Match:
        return self.matcher.among(self.matches, column)

    def step(self, state: Match, reel: int, seen: Match) -> Match:
        return self.matcher.join(state, seen)

    def awards(self, state: Match) -> list[Win]:
        return self.wins(state)

    def judge(self, grid: Grid) -> list[Win]:
        wins = self.awards(self.sees(symbol for column in grid for symbol in column))
        return [win._replace(cells=tuple(self.cells(grid))) for win in wins]


class ScatterMachine:
    """Reads the window as it is shown: an expanding wild hides no scatter."""

    start = 0

    def __init__(self, scatter: Scatter, bet: Bet) -> None:
        self.scatter, self._total_bet = scatter, bet.total

    def sees(self, column: Column) -> int:
        return column.count(self.scatter.symbol)

    def step(self, state: int, reel: int, seen: int) -> int:
        return state + seen

    def awards(self, state: int) -> list[Win]:
        scatter = self.scatter
        pay, features = scatter.pays.at(state) * self._total_bet, awards_at(scatter.awards, state)
        if not pay and not features:
            return []
        count = max(each for each in scatter.counts if each <= state)
        return [Win(Award(Kind.SCATTER, scatter.symbol, count, pay, features), state)]

    def judge(self, grid: Grid) -> list[Win]:
        cells = tuple(cells_showing(grid, [self.scatter.symbol]))
        return [win._replace(cells=cells) for win in self.awards(len(cells))]


def cells_showing(grid: Grid, symbols: Container[str]) -> list[Cell]:
    return [
        (reel, row)
        for reel, column in enumerate(grid)
        for row, symbol in enumerate(column)
        if symbol in symbols
    ]


class ClusterRule(EntryRule):
    """Matching cells that are joined side to side or top to bottom."""

    kind = Kind.CLUSTER

    def judge(self, grid: Grid) -> list[Win]:
        wins = []
        cells = self.cells(grid)
        unclaimed = set(cells)
        for seed in cells:
            if seed in unclaimed:
                cluster = _claim(seed, unclaimed)
                match = self.matcher.among(self.matches, (grid[reel][row] for reel, row in cluster))
                wins += [win._replace(cells=cluster) for win in self.wins(match)]
        return wins


def _claim(seed: Cell, unclaimed: set[Cell]) -> tuple[Cell, ...]:
    """Take from `unclaimed` every cell that is joined to `seed`."""
    unclaimed.remove(seed)
    cluster = [seed]
    for reel, row in cluster:
        for beside in (reel - 1, row), (reel + 1, row), (reel, row - 1), (reel, row + 1):
            if beside in unclaimed:
                unclaimed.remove(beside)
                cluster.append(beside)
    return tuple(sorted(cluster))
