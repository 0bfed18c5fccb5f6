"""What a spin leaves besides its win: the numbers of its counts, and the cells that it holds.

Each is read by notes: trackers that pay nothing, and whose last states have labels.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from typing import Any, NamedTuple

from onearm.game import Gauge, Mode, Number, WeightTable
from onearm.rules import Held, Tile
from onearm.rules.counts import number_of, share_of
from onearm.rules.holding import fitted, held_on
from onearm.tables.automaton import Automaton, unroll
from onearm.tables.landings import Landings, Pattern, Tiles
from onearm.tables.trackers import Tracker

Labels = Sequence[Any]  # one for each of some notes
Pool = tuple[int, ...]  # reels within which a cell's place does not matter
Pooled = tuple[tuple[tuple[Pool, Tile], int], ...]  # how many of each tile each pool holds


class Note(NamedTuple):
    tracker: Tracker
    labels: list[Any]  # of each last state


class Undrawn(NamedTuple):
    """A sum of values, some of which are still to be drawn."""

    drawn: Number
    cells: tuple[tuple[WeightTable[Number], int], ...]  # for each table


@dataclass(frozen=True)
class Measure:
    """A count's number. Where only `steps` matter, it is rounded down to one of them."""

    gauge: Gauge
    steps: tuple[Number, ...] | None  # rising, from 0

    def rounded(self, number: Number) -> Number:
        return number if self.steps is None else max(s for s in self.steps if s <= number)

    def notes(
        self, reels: Sequence[Landings]
    ) -> tuple[list[Note], Callable[[Labels], Number | Undrawn]]:
        """And how to read their labels."""
        gauge = self.gauge
        if self.steps == (0,):
            return [], lambda _: 0
        tables: list[Any] = []
        if gauge.by == "values":
            tiles = (tile for reel in gauge.on for column in reels[reel].tiles for tile in column)
            values = dict.fromkeys(tile.value for tile in tiles if tile.symbol in gauge.of)
            tables = [value for value in values if isinstance(value, WeightTable)]

        def sees(table: object, reel: int, column: Tiles, held: Pattern) -> Number:
            if reel not in gauge.on:
                return 0
            if tables:
                column = tuple(tile._replace(value=_part(tile.value, table)) for tile in column)
            return share_of(gauge, column, held)

        def read(labels: Labels) -> Number | Undrawn:
            cells = tuple(each for each in zip(tables, labels[1:], strict=True) if each[1])
            return Undrawn(labels[0], cells) if cells else labels[0]

        def label(shares: Sequence[Number]) -> Number:
            return self.rounded(number_of(gauge, [shares[reel] for reel in gauge.on]))

        if gauge.by == "run":
            return [
                _note(reels, partial(sees, None), (), lambda so_far, it: (*so_far, it), label)
            ], read
        most = self.steps[-1] if self.steps else None
        return [_total(reels, partial(sees, t), most, self.rounded) for t in (None, *tables)], read


def _part(value: object, table: object) -> Any:
    """What a value adds to the sum of those that are drawn, or to the cells of one table."""
    if table is None:
        return 0 if isinstance(value, WeightTable) else value
    return int(value == table)


@dataclass(frozen=True)
class Keeping:
    """The cells that a feature's next spin begins with, less all that makes no difference to it."""

    hold: frozenset[str]
    valued: frozenset[str]  # the symbols whose values it looks at
    moves: int
    shape: tuple[int, ...]
    pools: tuple[Pool, ...]  # none where places matter

    def pattern(self, mode: Mode, reel: int, column: Tiles) -> Pattern:
        """What one reel leaves, on the reel that it moves to."""
        if not 0 <= reel + self.moves < len(self.shape):
            return ()
        kept = held_on(column, self.hold, mode)
        kept = tuple(it and (it if it.symbol in self.valued else Tile(it.symbol)) for it in kept)
        return fitted(kept, self.shape[reel + self.moves])

    def of(self, mode: Mode, tiles: Sequence[Tiles]) -> Held:
        patterns = [self.pattern(mode, *each) for each in enumerate(tiles)]
        if not self.pools:
            return self._moved(patterns)
        cells = Counter((pool, it) for pool in self.pools for r in pool for it in patterns[r] if it)
        return self._packed(tuple(cells.items()))

    def notes(
        self, mode: Mode, reels: Sequence[Landings]
    ) -> tuple[list[Note], Callable[[Labels], Held]]:
        """And how to read their labels."""
        pattern = cache(partial(self.pattern, mode))
        if not self.pools:

            def only(own: int, reel: int, column: Tiles, _: Pattern) -> Pattern:
                return pattern(reel, column) if reel == own else ()

            notes = [
                _note(reels, partial(only, own), (), lambda so_far, it: so_far + it)
                for own in range(len(reels))
            ]
            return notes, self._moved

        kinds = [
            (pool, tile)
            for pool in self.pools
            for tile in dict.fromkeys(
                t for r in pool for c in reels[r].tiles for t in pattern(r, c)
            )
            if tile
        ]

        def sees(pool: Pool, tile: Tile, reel: int, column: Tiles, _: Pattern) -> int:
            return pattern(reel, column).count(tile) if reel in pool else 0

        def read(labels: Labels) -> Held:
            return self._packed(tuple(zip(kinds, labels, strict=True)))

        return [_total(reels, partial(sees, *kind)) for kind in kinds], read

    def _moved(self, patterns: Sequence[Pattern]) -> Held:
        return tuple(
            patterns[reel - self.moves]
            if 0 <= reel - self.moves < len(patterns)
            else (None,) * rows
            for reel, rows in enumerate(self.shape)
        )

    def _packed(self, cells: Pooled) -> Held:
        return _packed(tuple(each for each in cells if each[1]), self.pools, self.shape)


@lru_cache(maxsize=4096)
def _packed(cells: Pooled, pools: tuple[Pool, ...], shape: tuple[int, ...]) -> Held:
    """Each pool's cells, in order from its first."""
    held, ordered = {}, sorted(cells, key=lambda each: repr(each[0][1]))
    for pool in pools:
        tiles: Pattern = tuple(it for (own, it), n in ordered if own == pool for _ in range(n))
        for reel in pool:
            held[reel], tiles = fitted(tiles, shape[reel]), tiles[shape[reel] :]
    return tuple(held[reel] for reel in range(len(shape)))


def _total(
    reels: Sequence[Landings],
    sees: Callable[[int, Tiles, Pattern], Number],
    most: Number | None = None,
    label: Callable[[Number], Number] = lambda total: total,
) -> Note:
    def add(so_far: Number, share: Number) -> Number:
        return so_far + share if most is None else min(so_far + share, most)

    return _note(reels, sees, 0, add, label)


def _note(
    reels: Sequence[Landings],
    sees: Callable[[int, Tiles, Pattern], Hashable],
    start: Hashable,
    step: Callable[[Any, Any], Hashable],
    label: Callable[[Any], Hashable] = lambda state: state,
) -> Note:
    inputs, channels = [], []
    for reel, landings in enumerate(reels):
        seen: dict[Hashable, int] = {}
        numbers = {
            each: seen.setdefault(sees(reel, *each), len(seen))
            for each in dict.fromkeys(landings.views)
        }
        inputs.append(list(seen))
        channels.append(tuple(map(numbers.__getitem__, landings.views)))
    moves, states = unroll(start, lambda state, _, seen: step(state, seen), inputs)
    automaton = Automaton(moves, [[] for _ in states])
    return Note(Tracker(automaton, tuple(channels)), list(map(label, states)))
