"""A game, frozen and resolved: groups are sets of symbols and `[free]` is a whole second mode.

Symbols are strings, spelt as the reels first spell them. Reels, rows and stops count from 0 here;
lines count from 1, as they do on the glass.
"""

from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, chain
from math import prod
from typing import Generic, Literal, TypeVar

from onearm.errors import OnearmError
from onearm.game.source import Source
from onearm.text import counted, quoted

Number = int | Fraction  # Exact. Whole numbers stay `int`, which is many times faster.
Column = tuple[str, ...]  # What one reel shows, from the top.
V = TypeVar("V", bound=Number, covariant=True)


@dataclass(frozen=True)
class Reel:
    symbols: tuple[str, ...]
    weights: tuple[int, ...]

    def __len__(self) -> int:
        return len(self.symbols)

    @cached_property
    def bounds(self) -> tuple[int, ...]:
        """The running total of the weights."""
        return tuple(accumulate(self.weights))

    @property
    def weight(self) -> int:
        return self.bounds[-1]

    def stop_at(self, ticket: int) -> int:
        """The stop that holds one of the reel's `weight` equally likely tickets."""
        return bisect_right(self.bounds, ticket)

    def section(self, first: int, length: int) -> Column:
        """`length` symbols from stop `first` down, wrapping round."""
        symbols = self.symbols
        if 0 <= first <= len(symbols) - length:
            return symbols[first : first + length]
        section = symbols[first % len(symbols) :][:length]
        while len(section) < length:
            section += symbols[: length - len(section)]
        return section


@dataclass(frozen=True)
class CountTable(Generic[V]):
    """`{ 3 = 5, 5 = 100 }`: a count earns the entry with the largest count not above it."""

    counts: tuple[int, ...] = ()
    values: tuple[V, ...] = ()

    def step(self, count: int) -> int:
        """The count of the entry that `count` earns, or 0."""
        index = bisect_right(self.counts, count)
        return self.counts[index - 1] if index else 0

    def at(self, count: int) -> V | Literal[0]:
        index = bisect_right(self.counts, count)
        return self.values[index - 1] if index else 0

    def items(self) -> list[tuple[int, V]]:
        return list(zip(self.counts, self.values, strict=True))


@dataclass(frozen=True)
class Wild:
    symbol: str
    stands_for: frozenset[str]
    multiplier: Number
    expands: bool


@dataclass(frozen=True)
class Scatter:
    symbol: str
    pays: CountTable[Number]  # in total bets
    free_spins: CountTable[int]


@dataclass(frozen=True)
class Entry:
    """A symbol or group, and its pays in credits by count."""

    name: str
    symbols: frozenset[str]
    pays: CountTable[Number]


@dataclass(frozen=True)
class Pattern:
    name: str
    terms: tuple[frozenset[str] | None, ...]  # None is `*`
    pays: Number
    on_line: tuple[tuple[int, Number], ...] = ()
    at_coins: tuple[tuple[int, Number], ...] = ()

    def pay(self, line: int, coins: int) -> Number:
        """Credits in all, for this many coins on this line."""
        return dict(self.at_coins).get(coins, dict(self.on_line).get(line, self.pays) * coins)


@dataclass(frozen=True)
class Lines:
    paths: tuple[tuple[int, ...], ...] = ()
    wins: Literal["best", "all"] = "best"
    direction: Literal["left", "both"] = "left"
    runs: tuple[Entry, ...] = ()
    patterns: tuple[Pattern, ...] = ()
    anywhere: tuple[Entry, ...] = ()


@dataclass(frozen=True)
class Mode:
    """All that decides one spin: the base game, or the free spins."""

    reels: tuple[Reel, ...]
    rows: int
    wilds: tuple[Wild, ...]
    wild_multipliers: Literal["highest", "product"]
    scatters: tuple[Scatter, ...]
    lines: Lines
    ways: tuple[Entry, ...]
    clusters: tuple[Entry, ...]
    anywhere: tuple[Entry, ...]
    cascade: tuple[Number, ...]  # each window's multiplier; empty where nothing cascades
    multiplier: Number
    groups: tuple[tuple[str, frozenset[str]], ...]

    @property
    def cycle(self) -> int:
        """The number of equally likely ways that the reels can stop."""
        return prod(reel.weight for reel in self.reels)

    @property
    def stop_sets(self) -> int:
        """The different ways that the reels can stop, whatever their weights."""
        return prod(map(len, self.reels))

    @cached_property
    def symbols(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(chain.from_iterable(reel.symbols for reel in self.reels)))

    @property
    def awards_free_spins(self) -> bool:
        return any(scatter.free_spins.counts for scatter in self.scatters)

    def top(self, stop: int) -> int:
        """The stop on the top row: a stop lands on the middle row, or the upper of two."""
        return stop - (self.rows - 1) // 2

    def columns(self, reel: Reel) -> list[Column]:
        """What the reel shows at each of its stops."""
        strip = reel.section(self.top(0), len(reel) + self.rows - 1)
        return list(zip(*(strip[row:] for row in range(self.rows)), strict=False))


@dataclass(frozen=True)
class Face:
    """How a symbol is drawn. `image` names a file beside the game's."""

    label: str | None = None
    image: str | None = None
    color: str | None = None


@dataclass(frozen=True)
class Looks:
    color: str | None = None
    backdrop: str | None = None
    symbols: Mapping[str, Face] = field(default_factory=dict, hash=False)

    @property
    def images(self) -> tuple[str, ...]:
        names = [self.backdrop, *(face.image for face in self.symbols.values())]
        return tuple(dict.fromkeys(name for name in names if name))


@dataclass(frozen=True)
class Bet:
    """Make one with `Game.bet`. `total` is the total bet, in credits."""

    lines: int
    coins: int
    total: Number


@dataclass(frozen=True)
class Game:
    name: str
    description: str
    base: Mode
    free: Mode | None  # None where no scatter awards free spins
    coins: int
    cost: Number | None  # None where it is the lines played
    max_win: Number | None  # in total bets
    looks: Looks
    source: Source = field(compare=False, repr=False)

    @property
    def modes(self) -> tuple[Mode, ...]:
        return (self.base, self.free) if self.free else (self.base,)

    @property
    def lines(self) -> int:
        return max(len(mode.lines.paths) for mode in self.modes)

    @property
    def symbols(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(symbol for mode in self.modes for symbol in mode.symbols))

    @property
    def line_choices(self) -> range:
        """The numbers of lines that may be bet."""
        return range(1 if self.lines and self.cost is None else self.lines, self.lines + 1)

    @property
    def coin_groups(self) -> list[tuple[int, ...]]:
        """The numbers of coins, with those that give the same odds together."""
        patterns = [pattern for mode in self.modes for pattern in mode.lines.patterns]
        special = {coins for pattern in patterns for coins, _ in pattern.at_coins}
        plain = tuple(coins for coins in range(1, self.coins + 1) if coins not in special)
        return sorted(filter(None, [plain, *((coins,) for coins in special)]))

    def bet(self, lines: int | None = None, coins: int | None = None) -> Bet:
        """The bet of so many lines and coins on each; of all of them by default."""
        lines = self.lines if lines is None else lines
        coins = self.coins if coins is None else coins
        self._offers(lines, self.line_choices, "line")
        self._offers(coins, range(1, self.coins + 1), "coin")
        return Bet(lines, coins, (self.cost or lines or 1) * coins)

    def _offers(self, asked: int, choices: range, noun: str) -> None:
        if type(asked) is int and asked in choices:
            return
        most = counted(choices[-1], noun)
        if len(choices) > 1:
            fix = f"Bet from 1 to {most}."
        else:
            fix = f"It always plays {most}." if choices[0] else f"It has no {noun}s to choose."
        raise OnearmError(f"{noun}s cannot be {asked!r} in this game", fix, self.source.name)


def require_game(game: object) -> None:
    """For the library's ways in, where a name in place of a game is an easy slip."""
    if not isinstance(game, Game):
        fix = 'Load one first, as in onearm.load("bertha").'
        raise OnearmError(f"{quoted(game)} is not a loaded game", fix)
