"""Blanks that may be mistakes. They change every figure, so each command that measures warns."""

import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import product

from onearm.game.game import Game
from onearm.game.model import Mode
from onearm.game.origins import Laid, Written, reel_sets
from onearm.game.places import Key, place
from onearm.text import fold, nearest, printable, quoted

Found = Iterator[tuple[Key, str, str]]  # where, the cause and the fix

# Digits, and then Cyrillic and Greek letters, that pass for Latin ones.
_LOOKALIKES = str.maketrans(
    "01i5" + "авекмнорстухѕіј" + "αβεζηικμνορτυχ",
    "olls" + "abekmhopctyxslj" + "abezhlkmnoptyx",
)


@dataclass(frozen=True)
class Advice:
    place: str
    cause: str
    fix: str

    def __str__(self) -> str:
        return printable(f"{self.place}: {self.cause}. {self.fix}")


def placed(game: Game, found: Iterable[tuple[Key, str, str]]) -> list[Advice]:
    return [Advice(place(game.source, key), cause, fix) for key, cause, fix in dict.fromkeys(found)]


def doubts(game: Game) -> list[Advice]:
    named = {symbol for mode in game.modes for symbol in _named(mode, with_unpaid=True)}
    # A draft gives pays of 0 to every symbol that it has none for, slips included.
    paying = {symbol for mode in game.modes for symbol in _named(mode, with_unpaid=False)}
    written = Written(game)
    return placed(game, [*_blank_reels(written, named), *_misspelt_blanks(written, paying)])


def _named(mode: Mode, with_unpaid: bool) -> Iterator[str]:
    """The symbols that are not blanks."""
    yield from (each.symbol for each in mode.wilds)
    yield from (each.symbol for each in mode.scatters)
    yield from (symbol for symbol, _ in (*mode.mystery, *mode.values))
    yield from (symbol for count in mode.counts for symbol in count.gauge.of)
    yield from mode.hold
    for entry in *mode.lines.runs, *mode.lines.anywhere, *mode.ways, *mode.clusters, *mode.anywhere:
        yield from entry.symbols if with_unpaid or any(entry.pays.values) or entry.awards else ()
    for pattern in mode.lines.patterns:
        yield from (symbol for term in pattern.terms for symbol in term or ())


def _reels(written: Written) -> Iterator[tuple[Laid, int, tuple[str, ...]]]:
    """Each reel that is written out: where it is first laid, its place and its symbols."""
    for laid in reel_sets(written.stacks):
        yield from ((laid, index, reel.symbols) for index, reel in enumerate(laid.mode.reels))


def _blank_reels(written: Written, named: set[str]) -> Found:
    for laid, index, symbols in _reels(written) if named else ():
        if named.isdisjoint(symbols):
            cause = f"no table names anything on this reel, which begins {quoted(symbols[0])}"
            fix = "If it is a column of notes, remove it, or head the reels' columns."
            yield written.where(laid, "reels", index), cause, fix


def _misspelt_blanks(written: Written, named: set[str]) -> Found:
    symbols, reels = written.game.symbols, list(_reels(written))
    paying = [symbol for symbol in symbols if symbol in named]
    for blank in (symbol for symbol in symbols if symbol not in named):
        stops = sum(strip.count(blank) for _, _, strip in reels)
        if meant := _looks_like(blank, paying, is_rare=stops <= 2):
            cause = f"{quoted(blank)} is a blank, but it looks like {quoted(meant)}"
            fix = "Correct it if it is a typo."
            if not blank.isascii() and meant.isascii():
                fix = "It holds a character that only looks the same, or is invisible: retype it."
            yield next(_places_of(written, blank)), cause, fix


def _places_of(written: Written, symbol: str) -> Iterator[Key]:
    for laid, index, strip in _reels(written):
        if symbol in strip:
            yield written.where(laid, "reels", index)
    for laid in written.stacks:
        for name, table in laid.mode.mystery:
            if symbol in table.options:
                yield written.where(laid, "mystery", name)


def _looks_like(blank: str, paying: list[str], is_rare: bool) -> str | None:
    outline = _outline(blank)
    if same := next((symbol for symbol in paying if _outline(symbol) == outline), None):
        return same
    plain = unicodedata.normalize("NFKC", blank)
    if close := nearest(plain, paying, likeness=0.75):
        return close
    joined = (f"{a} {b}" for a, b in product(paying, repeat=2) if fold(a + b) == fold(plain))
    return (next(joined, None) or nearest(plain, paying, likeness=0.65)) if is_rare else None


def _outline(name: str) -> list[str]:
    """A name's letters in any order, whatever their width, accents or the punctuation around."""
    plain = fold(unicodedata.normalize("NFKD", name)).translate(_LOOKALIKES)
    parts = unicodedata.normalize("NFD", plain)
    return sorted(c for c in parts if unicodedata.category(c)[0] in "LNS") or [name]
