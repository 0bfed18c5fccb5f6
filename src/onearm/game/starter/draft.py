"""A game file around a spreadsheet. What the sheets do not say is guessed, and marked as that."""

import os
import re
from collections.abc import Iterator, Mapping
from decimal import Decimal
from pathlib import Path

import tomlkit

from onearm.errors import GameError
from onearm.game.places import Fault
from onearm.game.reading import read
from onearm.game.reel_files.address import read_address
from onearm.game.source import bundled
from onearm.game.starter.findings import Findings, look_through
from onearm.text import counted, fold

_WILD = re.compile(r"(.*_)?wild.*|w|wd|wl|joker")
_SCATTER = re.compile(r"scatter.*|bonus.*|s|sc|scat|bn|fs")
_BLANK = re.compile(r"blank|bl|empty|space|ghost|-+")
_USUAL_LINES = {3: "bertha", 5: "windlass"}  # for each number of reels, the game that lends them

_LINES = """\
# Each line's row on each reel, with 1 at the top.
# For a game of ways, delete this section, rename [lines.runs] to [ways], and at the top of the
# file give the credits that a spin costs, as in cost = 25.
[lines]"""
_OTHER_PAYS = """\
# Other kinds of pay on a line:
# [lines.patterns]
# "bar1|bar2 bar1|bar2 bar1|bar2" = 5
# [lines.anywhere]
# cherry = { 1 = 2, 2 = 5 }"""


def draft_around(spreadsheet: str, title: str, folder: Path) -> tuple[str, list[str]]:
    """The text of a game file for `folder`, and what was found and what was guessed."""
    try:
        draft = _Draft(look_through(spreadsheet), folder)
    except Fault as fault:
        raise GameError(fault.cause, fault.fix) from None
    return "\n\n".join(draft.sections(title)) + "\n", list(draft.remarks())


class _Draft:
    def __init__(self, found: Findings, folder: Path) -> None:
        self._found, self._folder, self._reels = found, folder, found.base[1]
        self._pays = found.pays.pays if found.pays else {}
        order = {symbol: rank for rank, symbol in enumerate(self._pays)}
        symbols = sorted(found.symbols, key=lambda each: order.get(fold(each), len(order)))
        self._wilds = [each for each in symbols if _WILD.fullmatch(fold(each))]
        self._scatters = [each for each in symbols if _SCATTER.fullmatch(fold(each))]
        unpaid = self._wilds + [each for each in symbols if _BLANK.fullmatch(fold(each))]
        on_lines = [each for each in symbols if each not in self._scatters]
        self._paying = [each for each in on_lines if fold(each) in self._pays or each not in unpaid]
        self._paths = found.paths[1] if found.paths else self._usual_paths()
        self._rows = max(map(max, self._paths), default=1)

    def sections(self, title: str) -> Iterator[str]:
        found, guess = self._found, "" if self._found.paths else " # a guess"
        yield "# A draft. Check each line that is marked as a guess, and fill in any pay of 0."
        yield (
            f"format = 1\nname = {_text(title)}\nrows = {self._rows}{guess}\n"
            f"reels = {self._address(found.base[0])}"
        )
        for wild in self._wilds:
            yield f"[wilds.{_key(wild)}] # a guess, from its name"
        for scatter in self._scatters:
            pays = self._pays.get(fold(scatter))
            yield (
                f"[scatters.{_key(scatter)}] # a guess, from its name\n"
                + (f"pays = {_table(pays)}" if pays else "# pays = { 3 = 2 }")
                + " # in total bets\nfree_spins = { 3 = 10 } # a guess"
            )
        if self._paths:
            paths = list(map(str, self._paths))
            rows = (f"  {', '.join(paths[n : n + 5])},\n" for n in range(0, len(paths), 5))
            yield f"{_LINES}\npaths = [{guess}\n{''.join(rows)}]"
        reels = len(self._reels)
        unpaid = dict.fromkeys(range(min(3, reels), reels + 1), Decimal(0))
        runs = (f"{_key(s)} = {_table(self._pays.get(fold(s), unpaid))}" for s in self._paying)
        yield "\n".join(
            ["# Symbols in a row from the left = the pay, in credits.\n[lines.runs]", *runs]
        )
        if self._rows == 1:
            yield _OTHER_PAYS
        if found.free or self._scatters:
            own = f"\nreels = {self._address(found.free[0])}" if found.free else ""
            yield f"[free]{own}\nmultiplier = 1 # a guess"

    def remarks(self) -> Iterator[str]:
        found = self._found
        for what, each in ("Reels", found.base), ("Free spins' reels", found.free):
            if each:
                stops = ", ".join(str(len(reel)) for reel in each[1])
                yield f"{what}: {each[0]}, with {stops} stops."
        lines = counted(len(self._paths) or 1, "line")
        if found.paths:
            yield f"Lines: {found.paths[0]}, with {lines}."
        if found.pays:
            yield f"Pays: {found.pays.sheet}, from cell {found.pays.cell}."
        yield from (f"Not used: {each}." for each in found.passed_over)
        guesses = [] if found.paths else [f"{counted(self._rows, 'row')} and {lines}"]
        guesses += [f"{each} is wild" for each in self._wilds]
        guesses += [f"3 of {each} win 10 free spins" for each in self._scatters]
        if guesses:
            yield f"Guesses, to check: {'; '.join(guesses)}."
        if unpaid := [each for each in self._paying if fold(each) not in self._pays]:
            yield f"Pays to fill in: {', '.join(unpaid)}."

    def _usual_paths(self) -> list[list[int]]:
        if any(max(reel.weights) > 1 for reel in self._reels):  # a stepper, with its one line
            return []
        if model := _USUAL_LINES.get(len(self._reels)):
            paths = read(bundled(model)).base.lines.paths
            return [[row + 1 for row in path] for path in paths]
        return [[row] * len(self._reels) for row in (2, 1, 3)]

    def _address(self, name: str) -> str:
        """From the game file's folder, and with slashes that every system reads."""
        path = read_address(name).path
        try:
            there = Path(os.path.relpath(Path(path).resolve(), self._folder.resolve()))
        except ValueError:  # It is on another drive.
            there = Path(path).resolve()
        return _text(there.as_posix() + name.strip()[len(path) :])


def _text(text: str) -> str:
    return tomlkit.string(text).as_string()


def _key(name: str) -> str:
    return tomlkit.key(name).as_string()


def _table(pays: Mapping[int, Decimal]) -> str:
    return f"{{ {', '.join(f'{count} = {pay}' for count, pay in pays.items())} }}"
