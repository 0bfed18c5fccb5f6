"""What happened in a round: frozen records, enough to show it or to replay it."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from onearm.game import Bet, Column, Number

Cell = tuple[int, int]  # reel and row, from 0
Grid = tuple[Column, ...]  # a column for each reel
Stops = tuple[int, ...]


class Kind(StrEnum):
    """The table of the game file that an award comes from."""

    RUN = "run"
    PATTERN = "pattern"
    LINE_ANYWHERE = "line_anywhere"
    WAYS = "ways"
    CLUSTER = "cluster"
    ANYWHERE = "anywhere"
    SCATTER = "scatter"

    @property
    def feature(self) -> str:
        """The heading that its share of the return goes under."""
        return _FEATURES.get(self, "lines")


_FEATURES = {
    Kind.WAYS: "ways",
    Kind.CLUSTER: "clusters",
    Kind.ANYWHERE: "anywhere",
    Kind.SCATTER: "scatters",
}


class Award(NamedTuple):
    """One row of the pay table, at one bet."""

    kind: Kind
    name: str  # the symbol, group or pattern
    size: int  # the count that the row names; a longer run may earn it too
    pay: Number  # credits for the coins bet, before any multiplier
    free_spins: int = 0


class Win(NamedTuple):
    """An award earned. Ways with different multipliers are separate wins."""

    award: Award
    size: int  # the count reached
    multiplier: Number = 1  # of its wilds, its window and its mode together
    ways: int = 1
    from_right: bool = False
    line: int | None = None
    cells: tuple[Cell, ...] = ()

    @property
    def credits(self) -> Number:
        return self.award.pay * self.multiplier * self.ways


@dataclass(frozen=True)
class Window:
    """One window and its judgement."""

    shown: Grid
    judged: Grid  # with wilds expanded
    multiplier: Number  # of its place in the cascade and its mode; already in each win
    wins: tuple[Win, ...]

    @property
    def credits(self) -> Number:
        return sum(win.credits for win in self.wins)

    @property
    def free_spins(self) -> int:
        return sum(win.award.free_spins for win in self.wins)

    @property
    def winning_cells(self) -> frozenset[Cell]:
        return frozenset(cell for win in self.wins for cell in win.cells)


@dataclass(frozen=True)
class Spin:
    """One stop of the reels: its window, then those that cascade from it."""

    stops: Stops
    windows: tuple[Window, ...]

    @property
    def credits(self) -> Number:
        return sum(window.credits for window in self.windows)

    @property
    def free_spins(self) -> int:
        return sum(window.free_spins for window in self.windows)


@dataclass(frozen=True)
class Round:
    """The paid spin, then every free spin that it led to."""

    bet: Bet
    spins: tuple[Spin, ...]
    credits: Number  # the win, after any cap
    capped: bool  # whether it reached the game's `max_win`

    @property
    def stops(self) -> tuple[Stops, ...]:
        return tuple(spin.stops for spin in self.spins)

    def win_cents(self, stake_cents: int) -> int:
        """The win in money: rounded down to a cent, once."""
        return self.credits * stake_cents // self.bet.total
