"""One mode of a game, from its sections: names resolved, and each part checked against the rest."""

from dataclasses import dataclass

from onearm.game.model import CountTable, Entry, Lines, Mode, Number, Pattern, Reel, Scatter, Wild
from onearm.game.names import Names
from onearm.game.places import Fault, Key
from onearm.game.schema import GameFile, LinesSection, ModeSection, PatternPay, tidy_key
from onearm.text import counted


@dataclass(frozen=True)
class ModeBuilder:
    file: GameFile
    section: ModeSection
    reels: tuple[Reel, ...]
    names: Names

    def build(self) -> Mode:
        section = self.section
        scatters = tuple(
            Scatter(self.names.symbol(name, ("scatters", name)), each.pays, each.free_spins)
            for name, each in section.scatters.items()
        )
        return Mode(
            reels=self.reels,
            rows=self.file.rows,
            wilds=self._wilds({scatter.symbol for scatter in scatters}),
            wild_multipliers=self.file.wild_multipliers,
            scatters=scatters,
            lines=self._lines(section.lines) if section.lines else Lines(),
            ways=self._entries(section.ways, ("ways",)),
            clusters=self._entries(section.clusters, ("clusters",)),
            anywhere=self._entries(section.anywhere, ("anywhere",)),
            cascade=tuple(section.cascade.multipliers) if section.cascade else (),
            multiplier=1,
            groups=tuple(self.names.groups.items()),
        )

    def _wilds(self, scatters: set[str]) -> tuple[Wild, ...]:
        names = self.names
        symbols = {name: names.symbol(name, ("wilds", name)) for name in self.section.wilds}
        ordinary = frozenset(names.symbols.values()) - scatters - set(symbols.values())
        wilds = []
        for name, wild in self.section.wilds.items():
            if wild.only:
                stands_for = names.members(wild.only, ("wilds", name, "only"))
            else:
                stands_for = ordinary - names.members(wild.except_ or (), ("wilds", name, "except"))
            wilds.append(Wild(symbols[name], stands_for, wild.multiplier, wild.expands))
        return tuple(wilds)

    def _entries(self, table: dict[str, CountTable[Number]], key: Key) -> tuple[Entry, ...]:
        return tuple(
            Entry(self.names.spelling(name, (*key, name)), self.names.members([name], key), pays)
            for name, pays in table.items()
        )

    def _lines(self, lines: LinesSection) -> Lines:
        if lines.direction == "both" and (lines.patterns or lines.anywhere):
            fix = "Remove it, or remove [lines.patterns] and [lines.anywhere]."
            raise Fault('"both" goes with [lines.runs] alone', fix, ("lines", "direction"))
        middle = [(self.file.rows + 1) // 2] * len(self.reels)
        paths = tuple(self._path(index, path) for index, path in enumerate(lines.paths or [middle]))
        return Lines(
            paths=paths,
            wins=lines.wins,
            direction=lines.direction,
            runs=self._entries(lines.runs, ("lines", "runs")),
            patterns=tuple(self._pattern(*each, len(paths)) for each in lines.patterns.items()),
            anywhere=self._entries(lines.anywhere, ("lines", "anywhere")),
        )

    def _path(self, index: int, path: list[int]) -> tuple[int, ...]:
        key, rows = ("lines", "paths", index), self.file.rows
        self._one_a_reel(len(path), "row", key)
        if max(path) > rows:
            cause = f"row {max(path)} is outside a window of {counted(rows, 'row')}"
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
            (pay.on_line, lines, "line"),
            (pay.at_coins, self.file.coins, "coin"),
        ):
            if table.counts and table.counts[-1] > most:
                cause = f"this pays on {noun} {table.counts[-1]}, but the game has {most}"
                raise Fault(cause, f"Use a {noun} from 1 to {most}, or add more {noun}s.", key)
        on_line, at_coins = tuple(pay.on_line.items()), tuple(pay.at_coins.items())
        return Pattern(name, tuple(terms), pay.pays, on_line, at_coins)

    def _one_a_reel(self, items: int, noun: str, key: Key) -> None:
        if items != len(self.reels):
            cause = f"it has {counted(items, noun)} for {counted(len(self.reels), 'reel')}"
            raise Fault(cause, f"Give one {noun} for each reel.", key)
