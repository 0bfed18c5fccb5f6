"""The numbers of a game file that a tuning may change: pays, weights, spins and prices."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import permutations, product
from math import floor, gcd, log10
from typing import Any, Literal, NamedTuple

from onearm.game import FREE, Game, Reel, Spins, limits
from onearm.game.places import Key
from onearm.text import fold
from onearm.tuning.moves import Edit, Move

Kind = Literal["reels", "length", "pays", "weights", "spins", "prices"]

FINEST = Fraction(1, 10**limits.DECIMALS)
# The factor by which a number may grow or shrink.
RANGE: dict[Kind, int] = {"pays": 3, "weights": 3, "spins": 2, "prices": 100}
PAY_STEPS = 4  # round figures on offer each side of a pay


class Cell(NamedTuple):
    """A number's place. Those that share a row, or a column, keep their order."""

    kind: Kind
    table: Key
    row: object
    column: object = ""


@dataclass(frozen=True)
class Table:
    """Numbers that belong together. Its setting is a `Reel` whose weights count `unit`s."""

    kind: Kind
    layer: Key
    values: tuple[Fraction, ...]
    cells: tuple[dict[Key, Cell], ...]  # of each value; equal pays in a column move as one
    grid: Fraction  # a new value is a multiple of it

    @cached_property
    def unit(self) -> Fraction:
        return FINEST * gcd(*(int(each / FINEST) for each in (*self.values, self.grid)))

    @cached_property
    def original(self) -> Reel:
        names = tuple(map(str, range(len(self.values))))
        return Reel(names, tuple(int(value / self.unit) for value in self.values))

    @property
    def order(self) -> Iterator[tuple[int, int]]:
        """Pairs of a lesser and a greater."""
        for low, high in permutations(range(len(self.values)), 2):
            pairs = product(self.cells[low].values(), self.cells[high].values())
            in_line = any(
                one.row == other.row or one.column == other.column for one, other in pairs
            )
            if in_line and self.values[low] < self.values[high]:
                yield low, high

    def row(self, at: int) -> object:
        return next(iter(self.cells[at].values())).row

    def allows(self, at: int, units: int) -> bool:
        value = units * self.unit
        is_round = self.kind != "pays" or (value > 0 and not value % _round_step(value))
        return value == self.values[at] or (is_round and not value % self.grid)

    def moves(self, knob: int, now: Reel) -> Iterator[Move]:
        for at, units in enumerate(now.weights):
            gains = self._pay_gains(at, units) if self.kind == "pays" else self._gains(units)
            for gain in dict.fromkeys([*gains, self.original.weights[at] - units]):
                if gain and units + gain > 0:
                    yield Move(knob, (Edit(at, now.symbols[at], gain),))

    def _gains(self, units: int) -> list[int]:
        digits = range(1, 10) if self.kind == "prices" else (1, 2, 3, 5)
        sizes = [digit * 10**power for power in range(len(str(units))) for digit in digits]
        return [way * size for size in sizes if size <= max(units / 2, 1) for way in (1, -1)]

    def _pay_gains(self, at: int, units: int) -> list[int]:
        pay = units * self.unit
        steps = {_round_step(pay / 2), _round_step(pay), _round_step(pay * 2), self.grid}
        near = {(pay // step + n) * step for step in steps for n in range(-6, 8)}
        gains = [int(each / self.unit) - units for each in near if not each % self.unit]
        fit = sorted((gain for gain in gains if self.allows(at, units + gain)), key=abs)
        return [n for n in fit if n > 0][:PAY_STEPS] + [n for n in fit if n < 0][:PAY_STEPS]


def _round_step(pay: Fraction) -> Fraction:
    """Round figures run 10, 11 ... 19, 20, 25 ... 95, 100, 110, and likewise in each decade."""
    decade = Fraction(10) ** floor(log10(pay))
    return decade / (10 if pay < 2 * decade else 2)


def tables_in(
    game: Game, layers: Iterable[tuple[Key, dict[str, Any]]], pay_grid: Fraction | None
) -> Iterator[Table]:
    found: defaultdict[tuple[Kind, Key], dict[object, dict[Key, Cell]]] = defaultdict(dict)
    values: dict[Key, Fraction] = {}
    homes: dict[Key, Key] = {}
    for layer, written in layers:
        for path, value in _numbers(_with_defaults(layer, written)):
            if value > 0 and (cell := _cell(game, layer, path, value)):
                values[key := (*layer, *path)] = value
                homes.setdefault(cell.table, layer)
                twins = key if cell.kind == "weights" else (cell.column, value)
                found[cell.kind, cell.table].setdefault(twins, {})[key] = cell
    for (kind, table), cells in found.items():
        amounts = tuple(values[next(iter(each))] for each in cells.values())
        grid = FINEST if kind == "prices" else Fraction(1)
        if kind == "pays":
            is_whole = all(each.denominator == 1 for each in amounts)
            grid = pay_grid or Fraction(1, 1 if is_whole else 20)
        if kind != "weights" or len(amounts) > 1:
            yield Table(kind, homes[table], amounts, tuple(cells.values()), grid)


def _with_defaults(layer: Key, written: dict[str, Any]) -> dict[str, Any]:
    """A weight that is not written is 1."""
    if {"variants", "start_variants"} & set(layer[-3:-2]):
        return {"weight": 1} | written
    prizes = (x if isinstance(x, dict) else {"pays": x} for x in written.get("prizes", ()))
    return written | {"prizes": [{"weight": 1} | each for each in prizes]}


def _numbers(value: Any, path: Key = ()) -> Iterator[tuple[Key, Fraction]]:
    if isinstance(value, dict | list):
        for name, each in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _numbers(each, (*path, name))
    elif not isinstance(value, str | bool):
        yield path, Fraction(value)


def _cell(game: Game, layer: Key, path: Key, value: Fraction) -> Cell | None:
    """What a number is, by where it is written in its layer."""
    match path:
        case ("ways" | "clusters" | "anywhere" as table, row, count):
            return Cell("pays", (*layer, table), row, count)
        case ("lines", "runs" | "anywhere" as table, row, count, *rest) if rest in ([], ["pays"]):
            return Cell("pays", (*layer, "lines", table), row, count)
        case ("lines", "patterns", row, *rest) if "awards" not in rest:
            column = tuple(each for each in rest if each != "pays")
            return Cell("pays", (*layer, "lines", "patterns"), row, column)
        case ("scatters" | "counts" as table, row, "pays", count):
            return Cell("pays", (*layer, table, row), row, count)
        case ("prizes", row, "pays") | ("jackpot" as row,):
            return Cell("pays", layer, row)
        case ("prizes", row, "weight"):
            return Cell("weights", layer, row)
        case ("values" | "mystery" as table, symbol, option):
            return Cell("weights", (*layer, table, symbol), option)
        case ("rows", *reel, str(height)):
            return Cell("weights", (*layer, "rows", *reel), height)
        case ("weight",):
            return Cell("weights", layer[:-1], layer[-1])
        case ("price",):
            return Cell("prices", layer, "price")
        case ("scatters", row, "free_spins", count):
            return _spins(game, FREE, value, (*layer, *path[:-1]), count)
        case ("scatters" | "counts" | "meters", _, "awards", str(feature), count):
            return _spins(game, feature, value, (*layer, *path[:-1]), count)
        case ("prizes" | "lines" as table, *row, "awards", str(feature)):
            return _spins(game, feature, value, (*layer, table, feature), tuple(row))
        case ("awards", str(feature)):
            return _spins(game, feature, value, (*layer, *path), "")
    return None


def _spins(game: Game, name: str, spins: Fraction, table: Key, row: object) -> Cell | None:
    """One respin, or the three that a hold-and-win goes back to, is a rule and no amount."""
    feature = next((each for each in game.features.values() if fold(each.name) == fold(name)), None)
    is_amount = isinstance(feature, Spins) and not feature.resets and spins > 1
    return Cell("spins", table, row) if is_amount else None
