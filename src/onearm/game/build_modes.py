"""One mode, from its flattened sections: names resolved, and each part checked against the rest."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar

from onearm.game.build_counts import CountBuilder
from onearm.game.model import (
    Awards,
    AwardTables,
    Count,
    CountTable,
    Entry,
    Lines,
    Mode,
    Number,
    Pattern,
    Reel,
    Scatter,
    WeightTable,
    Wild,
)
from onearm.game.names import Names, carried
from onearm.game.places import Fault, Key
from onearm.game.schema import GameFile, LinesSection, ModeSection, PatternPay, ScatterSection
from onearm.game.sections import tidy_key
from onearm.game.values import LinePays
from onearm.text import counted, fold, quoted

T = TypeVar("T")


@dataclass(frozen=True)
class Setting:
    """What a mode needs to know of the game and the feature that it is part of."""

    file: GameFile
    symbols: tuple[str, ...]
    values: Mapping[str, tuple[Number, ...]]  # all that each symbol has in any layer
    awarded: Callable[[str, Key], str | None]  # the feature that a name awards, unless it is struck
    feature: str = ""  # none for a paid spin
    meters: tuple[str, ...] = ()
    hold: frozenset[str] = frozenset()
    _made: dict[tuple[int, ...], Any] = field(default_factory=dict, init=False)

    def once(self, make: Callable[[], T], *sources: object) -> T:
        """Thousands of stacks may inherit one large table, which need be built just once."""
        if (key := tuple(map(id, sources))) not in self._made:
            self._made[key] = make(), sources  # Keeping them keeps their ids from being reused.
        return self._made[key][0]  # type: ignore[no-any-return]


@dataclass(frozen=True)
class ModeBuilder:
    setting: Setting
    section: ModeSection
    reels: tuple[Reel, ...]

    @cached_property
    def names(self) -> Names:
        groups = self.section.groups
        return self.setting.once(lambda: Names(self.setting.symbols, groups), groups)

    def build(self, multiplier: Number) -> Mode:
        section, heights = self.section, self._heights
        scatters = tuple(self._scatter(*each) for each in section.scatters.items())
        rows = max(height for table in heights for height in table.options)
        return carried(
            Mode,
            section,
            (),
            self.names,
            reels=self.reels,
            rows=rows,
            wilds=self._wilds({scatter.symbol for scatter in scatters}),
            scatters=scatters,
            lines=self._lines(section.lines) if section.lines else Lines(),
            ways=self._entries(section.ways, "ways"),
            clusters=self._entries(section.clusters, "clusters"),
            anywhere=self._entries(section.anywhere, "anywhere"),
            cascade=tuple(section.cascade.multipliers) if section.cascade else (),
            multiplier=multiplier,
            groups=tuple(self.names.groups.items()),
            wild_multipliers=self.setting.file.wild_multipliers,
            heights=() if all(table.options == (rows,) for table in heights) else heights,
            mystery=self.setting.once(self._mystery, section.mystery, self.names, self.reels),
            values=self.setting.once(self._values, section.values, section.mystery, self.names),
            counts=self.setting.once(self._counts, section.counts, self.names),
            hold=self.setting.hold,
        )

    @cached_property
    def _heights(self) -> tuple[WeightTable[int], ...]:
        if isinstance(rows := self.section.rows, WeightTable):
            return (rows,) * len(self.reels)
        self._one_a_reel(len(rows), "height", ("rows",))
        return rows

    def _mystery(self) -> tuple[tuple[str, WeightTable[str]], ...]:
        tables = []
        for name, table in self.section.mystery.items():
            key = ("mystery", name)
            for option in table.options:
                self._not_a_mystery(option, "Name the symbols that it becomes.", key)
            options = tuple(self.names.symbol(each, key) for each in table.options)
            if len(set(options)) < len(options):
                raise Fault("it names a symbol twice", "Keep one: names ignore letter case.", key)
            tables.append((self.names.symbol(name, key), WeightTable(options, table.weights)))
        on_reels = set().union(*(reel.symbols for reel in self.reels if tables))
        return tuple(each for each in tables if each[0] in on_reels)

    def _values(self) -> tuple[tuple[str, WeightTable[Number]], ...]:
        tables = []
        for name, table in self.section.values.items():
            self._not_a_mystery(name, "Give values to what it becomes.", ("values", name))
            tables.append((self.names.symbol(name, ("values", name)), table))
        return tuple(tables)

    def _not_a_mystery(self, name: str, fix: str, key: Key) -> None:
        if fold(name) in map(fold, self.section.mystery):
            raise Fault(f"{quoted(name)} is a mystery symbol", fix, key)

    def _scatter(self, name: str, scatter: ScatterSection) -> Scatter:
        key = ("scatters", name)
        symbol, awards = self.names.symbol(name, key), self._award_tables(scatter.awards, key)
        return carried(Scatter, scatter, key, self.names, symbol=symbol, awards=awards)

    def _wilds(self, scatters: set[str]) -> tuple[Wild, ...]:
        names = self.names
        symbols = {name: names.symbol(name, ("wilds", name)) for name in self.section.wilds}
        ordinary = frozenset(names.symbols.values()) - scatters - set(symbols.values())
        wilds = []
        for name, wild in self.section.wilds.items():
            key, symbol = ("wilds", name), symbols[name]
            if wild.only:
                stands_for = names.members(wild.only, (*key, "only"))
            else:
                stands_for = ordinary - names.members(wild.except_ or (), (*key, "except"))
            multiplier: Number = 1
            values: tuple[Number, ...] = ()
            if not isinstance(wild.multiplier, str):
                multiplier = wild.multiplier
            elif min(values := self.setting.values.get(symbol, ()), default=0) < 1:
                cause = f'a multiplier of "value" needs values of 1 or more for {quoted(symbol)}'
                fix = f"Give them under [values], as in {symbol} = {{ 2 = 3, 5 = 1 }}."
                raise Fault(cause, fix, (*key, "multiplier"))
            built = carried(
                Wild,
                wild,
                key,
                names,
                symbol=symbol,
                stands_for=stands_for,
                multiplier=multiplier,
                values=values,
                covers=tuple(dict.fromkeys(wild.covers)),
            )
            wilds.append(built)
        return tuple(wilds)

    def _awards(self, awards: Iterable[tuple[str, int]], key: Key) -> Awards:
        features = [(self.setting.awarded(name, key), spins) for name, spins in awards]
        return tuple((feature, spins) for feature, spins in features if feature)

    def _award_tables(self, tables: dict[str, CountTable[int]], key: Key) -> AwardTables:
        """In a copy, two names can mean the one feature. Their tables then add up."""
        by_feature: dict[str, list[CountTable[int]]] = {}
        for name, table in tables.items():
            if feature := self.setting.awarded(name, (*key, "awards", name)):
                by_feature.setdefault(feature, []).append(table)
        return tuple((feature, _added(same)) for feature, same in by_feature.items())

    def _entries(
        self, table: Mapping[str, CountTable[Number] | LinePays], *key: str
    ) -> tuple[Entry, ...]:
        entries = (self._entry(name, pays, (*key, name)) for name, pays in table.items())
        return self.setting.once(lambda: tuple(entries), table, self.names) if table else ()

    def _entry(self, name: str, written: CountTable[Number] | LinePays, key: Key) -> Entry:
        pays, awards = written if isinstance(written, LinePays) else (written, ())
        by_count = [(count, self._awards(each, key)) for count, each in sorted(awards)]
        spelling, symbols = self.names.spelling(name, key), self.names.members([name], key)
        return Entry(spelling, symbols, pays, tuple(each for each in by_count if each[1]))

    def _lines(self, lines: LinesSection) -> Lines:
        if lines.direction == "both" and (lines.patterns or lines.anywhere):
            fix = "Remove it, or remove [lines.patterns] and [lines.anywhere]."
            raise Fault('"both" goes with [lines.runs] alone', fix, ("lines", "direction"))
        if any(len(table) > 1 for table in self._heights):
            fix = "Give each reel one height, or pay by [ways] with lines = false."
            raise Fault("with [lines], heights cannot be drawn", fix, ("rows",))
        rows = [table.options[0] for table in self._heights]
        if not lines.paths and len(set(rows)) > 1:
            cause = "reels of uneven heights have no middle row for a line"
            raise Fault(cause, "Give paths under [lines].", ("rows",))
        written = lines.paths or [[(height + 1) // 2 for height in rows]]
        each_path = (self._path(index, path, rows) for index, path in enumerate(written))
        paths = self.setting.once(lambda: tuple(each_path), written, self.section.rows)
        return carried(
            Lines,
            lines,
            ("lines",),
            self.names,
            paths=paths,
            runs=self._entries(lines.runs, "lines", "runs"),
            patterns=tuple(self._pattern(*each, len(paths)) for each in lines.patterns.items()),
            anywhere=self._entries(lines.anywhere, "lines", "anywhere"),
        )

    def _path(self, index: int, path: list[int], heights: list[int]) -> tuple[int, ...]:
        key = ("lines", "paths", index)
        self._one_a_reel(len(path), "row", key)
        for reel, (row, rows) in enumerate(zip(path, heights, strict=True), 1):
            if row > rows:
                where = "a window" if len(set(heights)) == 1 else f"reel {reel},"
                cause = f"row {row} is outside {where} of {counted(rows, 'row')}"
                raise Fault(cause, f"Use rows from 1 to {rows}, or raise rows.", key)
        return tuple(row - 1 for row in path)

    def _pattern(self, text: str, pay: PatternPay, lines: int) -> Pattern:
        key, name = ("lines", "patterns", text), tidy_key(text)
        words = name.split()
        self._one_a_reel(len(words), "term", key)
        terms = [
            None if word == "*" else self.names.members(word.split("|"), key) for word in words
        ]
        if not any(terms):
            raise Fault("a pattern of * alone matches nothing", "Name a symbol in it.", key)
        for table, most, noun in (
            (pay.on_line.pays, lines, "line"),
            (pay.at_coins.pays, self.setting.file.coins, "coin"),
        ):
            if table.counts and table.counts[-1] > most:
                cause = f"this pays on {noun} {table.counts[-1]}, but the game has {most}"
                raise Fault(cause, f"Use a {noun} from 1 to {most}, or add more {noun}s.", key)
        written = [(0, tuple(pay.awards.items())), *pay.on_line.awards, *pay.at_coins.awards]
        awards = tuple((at, self._awards(each, key)) for at, each in written)
        return Pattern(
            name,
            tuple(terms),
            pay.pays,
            tuple(pay.on_line.pays.items()),
            tuple(pay.at_coins.pays.items()),
            awards if any(each for _, each in awards) else (),
        )

    def _counts(self) -> tuple[Count, ...]:
        setting, counts = self.setting, self.section.counts
        builder = CountBuilder(counts, self.names, len(self.reels), setting.feature, setting.meters)
        return tuple(
            builder.build(name, self._award_tables(count.awards, ("counts", name)))
            for name, count in counts.items()
        )

    def _one_a_reel(self, items: int, noun: str, key: Key) -> None:
        if items != len(self.reels):
            cause = f"it has {counted(items, noun)} for {counted(len(self.reels), 'reel')}"
            raise Fault(cause, f"Give one {noun} for each reel.", key)


def _added(tables: list[CountTable[int]]) -> CountTable[int]:
    counts = tuple(sorted({count for table in tables for count in table.counts}))
    return CountTable(counts, tuple(sum(table.at(count) for table in tables) for count in counts))
