"""All that each reel can show in one spin. Reels that land independently are what a sweep needs.

Heights, values, independent cells and held cells change only their own reel's list. A mystery, or
a wild that covers other reels, ties reels together: so a spin is a mixture of cases, one for each
way that those can fall.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property
from itertools import product, repeat
from math import gcd, lcm, prod
from typing import Any, NamedTuple, Self

from onearm.errors import BeyondReach
from onearm.game import Column, Mode, Reel, Weighted, WeightTable
from onearm.game.mechanics import CLASSIC, require_known
from onearm.game.model import every_draw
from onearm.rules import Held, Tile
from onearm.rules.judge import under
from onearm.rules.matching import Matcher, plain

MOST_LANDINGS = 100_000  # of one reel

# A tile whose value is left undrawn has its weight table for a value.
Tiles = tuple[Tile, ...]
Pattern = tuple[Tile | None, ...]  # the held cells of one reel
Shares = dict[tuple[Tiles, Column], tuple[int, int]]  # tiles and forms -> a chance, as a ratio

_OF_STRIPS = CLASSIC | {
    "Mode.wild_multipliers=sum",
    "Mode.counts",
    "Entry.awards",
    "Pattern.awards",
}
KNOWN = _OF_STRIPS | {
    *("Mode.heights", "Mode.independent", "Mode.mystery", "Mode.values", "Mode.hold"),
    *("Wild.values", "Wild.covers", "Wild.spares"),
}


@dataclass(frozen=True, eq=False)
class Landings(Weighted):
    """Of one reel."""

    weights: tuple[int, ...]
    shown: list[Column]
    judged: list[Column]
    symbols: tuple[str, ...]  # all that could be judged there, in any case and whatever is held
    _tiles: list[Tiles] | None = None
    held: list[Pattern] | None = None  # over each

    @classmethod
    def of_strip(cls, reel: Reel, mode: Mode) -> Self:
        """One for each stop."""
        judged = shown = mode.columns(reel)
        if any(wild.expands for wild in mode.wilds):
            judged = list(map(Matcher(mode).expand, shown))
        return cls(reel.weights, shown, judged, tuple(dict.fromkeys(reel.symbols)))

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        """End to end. Weights mean nothing from one part to another."""

        def each(field: str) -> list[Any]:
            return [item for part in parts for item in getattr(part, field)]

        weights, symbols = tuple(each("weights")), parts[0].symbols
        return cls(weights, each("shown"), each("judged"), symbols, each("tiles"), each("held"))

    @cached_property
    def rows(self) -> list[tuple[int, ...]]:
        """What each row is judged as in each, by its place in `symbols`."""
        places = {symbol: place for place, symbol in enumerate(self.symbols)}
        return [tuple(map(places.__getitem__, row)) for row in zip(*self.judged, strict=True)]

    @cached_property
    def views(self) -> list[tuple[Tiles, Pattern]]:
        """All that a count can see of each."""
        return list(zip(self.tiles, self.held or repeat(()), strict=False))

    @cached_property
    def tiles(self) -> list[Tiles]:
        tiles = {symbol: Tile(symbol) for symbol in self.symbols}
        return self._tiles or [tuple(map(tiles.__getitem__, column)) for column in self.shown]


class Case(NamedTuple):
    chance: Fraction
    reels: list[Landings]


class Lander:
    """Lists one mode's landings. The values of `undrawn` symbols are left for later."""

    def __init__(self, mode: Mode, undrawn: frozenset[str] = frozenset()) -> None:
        self._is_of_strips = require_known(KNOWN, mode) <= _OF_STRIPS
        self.mode, self._undrawn, self._matcher = mode, undrawn, Matcher(mode)
        self._covering = {w.symbol for w in mode.wilds if any(right for right, _ in w.covers)}
        self._spreads = any(wild.covers for wild in mode.wilds)
        self._shares: dict[object, Shares] = {}
        self._landed: dict[object, Landings] = {}
        self._ways = cache(self._ways_of)

    def mysteries(self) -> Iterator[tuple[Fraction, dict[str, str]]]:
        """Each way that the mystery symbols can be revealed."""
        mystery = self.mode.mystery
        for drawn, chance in every_draw(table for _, table in mystery):
            both = zip(mystery, drawn, strict=True)
            yield chance, {name: table.options[place] for (name, table), place in both}

    def count_cases(self) -> int:
        """Near enough to judge the work by."""
        mode, reels = self.mode, range(len(self.mode.reels))
        cases = prod(len(table) for _, table in mode.mystery)
        if self._covering:
            revealed = next(self.mysteries())[1]
            cases *= prod(len(self._by_cover(self.shares(reel, revealed))) for reel in reels)
        return cases

    def cases(self, held: Held = ()) -> Iterator[Case]:
        mode = self.mode
        if self._is_of_strips:
            yield Case(Fraction(1), [Landings.of_strip(reel, mode) for reel in mode.reels])
            return
        patterns = list(enumerate(held or [()] * len(mode.reels)))
        for chance, revealed in self.mysteries():
            if not self._spreads:
                yield Case(chance, [self.landings(reel, revealed, it) for reel, it in patterns])
                continue
            reels = [self._by_cover(self.shares(reel, revealed, it)) for reel, it in patterns]
            for parts in product(*reels):
                others = [next(iter(part))[1] for part in parts]
                landings = [self._listed(reel, parts[reel], it, others) for reel, it in patterns]
                yield Case(chance * prod(map(_chance, parts)), landings)

    def _key(self, reel: int, revealed: Mapping[str, str], held: Pattern) -> object:
        """All that one reel's landings depend on."""
        strip = self.mode.reels[reel].symbols
        return reel, held, *(symbol for name, symbol in revealed.items() if name in strip)

    def landings(self, reel: int, revealed: Mapping[str, str], held: Pattern = ()) -> Landings:
        """Where no wild covers other cells."""
        if (key := self._key(reel, revealed, held)) not in self._landed:
            self._landed[key] = self._listed(reel, self.shares(reel, revealed, held), held)
        return self._landed[key]

    def shares(self, reel: int, revealed: Mapping[str, str], held: Pattern = ()) -> Shares:
        if (key := self._key(reel, revealed, held)) not in self._shares:
            shares: defaultdict[tuple[Tiles, Column], list[tuple[int, int]]] = defaultdict(list)
            for column, weight, total in self._columns(reel, revealed, held):
                cells = [self._ways(tile) for tile in column]
                _require_few(len(shares) + prod(map(len, cells)))
                for drawn in product(*cells):
                    tiles, forms, weights, totals = zip(*drawn, strict=True)
                    shares[tiles, forms].append((weight * prod(weights), total * prod(totals)))
            self._shares[key] = {each: _sum(ratios) for each, ratios in shares.items()}
        return self._shares[key]

    def _listed(
        self, reel: int, shares: Shares, held: Pattern, others: Sequence[Column] = ()
    ) -> Landings:
        """`others` are the forms on each reel, where wilds on them may cover this one."""
        matcher, total = self._matcher, lcm(*(total for _, total in shares.values()))
        if total >= 2**62:
            raise BeyondReach("a reel can land in too many ways to count them all")
        judged = [forms for _, forms in shares]
        if self._spreads:
            grids = ([*others[:reel], forms, *others[reel + 1 :]] for forms in judged)
            judged = [matcher.spread(grid[reel], reel, matcher.covering(grid)) for grid in grids]
        else:
            judged = list(map(matcher.expand, judged))
        return Landings(
            tuple(weight * (total // own) for weight, own in shares.values()),
            [tuple(tile.symbol for tile in tiles) for tiles, _ in shares],
            judged,
            self._symbols[reel],
            [tiles for tiles, _ in shares],
            [held] * len(shares),
        )

    @cached_property
    def _symbols(self) -> list[tuple[str, ...]]:
        mode = self.mode
        anywhere = [*mode.hold, *(wild.symbol for wild in mode.wilds if wild.covers)]
        reveals = {name: table.options for name, table in mode.mystery}
        on_reels = (
            {*anywhere, *(it for each in set(reel.symbols) for it in reveals.get(each, [each]))}
            for reel in mode.reels
        )
        return [tuple(sorted(self._matcher.with_values(symbols))) for symbols in on_reels]

    def _columns(
        self, index: int, revealed: Mapping[str, str], held: Pattern
    ) -> Iterator[tuple[Tiles, int, int]]:
        """Each with its chance, as a ratio. No value that lands is drawn yet."""
        reel, heights = self.mode.reels[index], self.mode.height(index)
        values: dict[str, Any] = dict(self.mode.values)
        tiles = {
            each: Tile(it := revealed.get(each, each), values.get(it, 0)) for each in reel.symbols
        }
        for rows, often in heights.items():
            cover = held or (None,) * rows
            if self.mode.independent:
                strip = pooled_weights(map(tiles.__getitem__, reel.symbols), reel.weights)
                cells = [[(tile, reel.weight)] if tile else strip.items() for tile in cover]
                _require_few(prod(map(len, cells)))
                for drawn in product(*cells):
                    column, weights = zip(*drawn, strict=True)
                    yield column, often * prod(weights), heights.weight * reel.weight**rows
            else:
                for symbols, weight in pooled_weights(reel.columns(rows), reel.weights).items():
                    column = tuple(map(under, cover, map(tiles.__getitem__, symbols)))
                    yield column, often * weight, heights.weight * reel.weight

    def _ways_of(self, tile: Tile) -> list[tuple[Tile, str, int, int]]:
        """What a cell can be, and be judged as, each with its chance as a ratio."""
        table: object = tile.value
        if not isinstance(table, WeightTable):
            return [(tile, self._matcher.form(tile), 1, 1)]
        is_undrawn = tile.symbol in self._undrawn
        ways = [(tile._replace(value=value), weight) for value, weight in table.items()]
        pooled = pooled_weights(
            ((tile if is_undrawn else each, self._matcher.form(each)) for each, _ in ways),
            table.weights,
        )
        common = gcd(*pooled.values())
        return [(it, form, n // common, table.weight // common) for (it, form), n in pooled.items()]

    def _by_cover(self, shares: Shares) -> list[Shares]:
        """Parted by where the wilds that cover other reels lie."""
        parts: defaultdict[Column, Shares] = defaultdict(dict)
        for (tiles, forms), share in shares.items():
            covering = [form if plain(form) in self._covering else "" for form in forms]
            parts[tuple(covering) if any(covering) else ()][tiles, forms] = share
        return list(parts.values())


def pooled_weights(options: Iterable[Any], weights: Iterable[int]) -> Counter[Any]:
    pooled: Counter[Any] = Counter()
    for option, weight in zip(options, weights, strict=True):
        pooled[option] += weight
    return pooled


def _sum(ratios: Sequence[tuple[int, int]]) -> tuple[int, int]:
    if len(ratios) == 1:
        return ratios[0]
    total = lcm(*(total for _, total in ratios))
    return sum(weight * (total // own) for weight, own in ratios), total


def _chance(shares: Shares) -> Fraction:
    return Fraction(*_sum(list(shares.values())))


def _require_few(landings: int) -> None:
    if landings > MOST_LANDINGS:
        raise BeyondReach("a reel can land in too many ways to count them all")
