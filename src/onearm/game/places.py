"""Finding a key in a game file's text, so that a message can name its line."""

import re
import tomllib
from collections import Counter
from functools import lru_cache
from typing import Any

from onearm.game import limits
from onearm.game.source import Source
from onearm.text import fold

Key = tuple[str | int, ...]  # A path into the file. An int is an index into a list.

# A string with no end counts as a word too, so that no text is searched twice.
_WORD = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"?+|'[^'\n]*+'?+)"""
_PART = rf"(?:[ \t]*+\.[ \t]*+{_WORD})"
_DOTTED = rf"{_WORD}{_PART}{{0,{limits.KEY_PARTS - 1}}}+"
_PROSE = r"""\#.*|\"{3}(?:[^"\\]|\\[\s\S]|"(?!""))*+"{0,5}|'{3}(?:[^']|'(?!''))*+'{0,5}"""
_TOKEN = re.compile(rf"{_PROSE}|{_DOTTED}(?P<more>{_PART})?")
_HEADER_OR_KEY = re.compile(
    rf"\s*(?:\[\[?\s*(?P<header>{_DOTTED})\s*\](?P<item>\])?\s*(?:#|$)|(?P<key>{_DOTTED})\s*=)"
)
_DEEPEST = 16  # No key of the format has more parts.
_ITEMS = {"reels": "reel", "rows": "reel", "paths": "line"}


class Fault(ValueError):
    """Something wrong at a key. `read` turns it into a `GameError` that names the place."""

    def __init__(self, cause: str, fix: str, key: Key = ()) -> None:
        super().__init__(cause)
        self.cause, self.fix, self.key = cause, fix, key


class within:
    """Faults that are raised inside lie below this key. A generator would slow every load."""

    def __init__(self, *key: str | int) -> None:
        self._key = key

    def __enter__(self) -> None:
        pass

    def __exit__(self, _kind: object, fault: BaseException | None, _trace: object) -> None:
        if isinstance(fault, Fault):
            raise Fault(fault.cause, fault.fix, (*self._key, *fault.key)) from None


def place(source: Source, key: Key) -> str:
    """`orchard.toml, line 21, lines.runs.A`."""
    line = line_of(source.text, key)
    return ", ".join(filter(None, [source.name, f"line {line}" if line else "", spell(key)]))


def overlong_key(text: str) -> int:
    """The first line whose key has too many dotted parts, or 0."""
    found = next((token for token in _TOKEN.finditer(text) if token["more"]), None)
    return text.count("\n", 0, found.start()) + 1 if found else 0


def spell(key: Key) -> str:
    text = ""
    for before, part in zip(("", *key), key, strict=False):
        if isinstance(part, int):
            text += f" ({_ITEMS.get(str(before), 'item')} {part + 1})"
        else:
            word = part if re.fullmatch(r"[\w-]+", part) else f'"{part[:60]}"'
            text += f".{word}" if text else word
    return text


def line_of(text: str, key: Key) -> int:
    """The first line that defines the most of the key, or 0."""
    lines = _first_lines(text)
    key = tuple(fold(part) if isinstance(part, str) else part for part in key)
    return next((lines[key[:n]] for n in range(len(key), 0, -1) if key[:n] in lines), 0)


@lru_cache(maxsize=1)
def _first_lines(text: str) -> dict[Key, int]:
    """Where each key and each of its tables is first written. `tomllib` keeps no positions."""
    lines: dict[Key, int] = {}
    items: Counter[Key] = Counter()  # of each [[list]] so far
    table: Key = ()
    for number, line in enumerate(text.split("\n"), 1):
        if not (found := _HEADER_OR_KEY.match(line)):
            continue
        if found["header"]:
            table = tuple(_parts(found["header"]))
        if found["item"]:
            items[table] += 1
            table = (*table, items[table] - 1)
        key = (*table, *_parts(found["key"])) if found["key"] else table
        for length in range(1, min(len(key), _DEEPEST) + 1):
            lines.setdefault(key[:length], number)
    return lines


def _parts(dotted: str) -> list[str]:
    if re.fullmatch(r"[\w.-]+", dotted):
        return fold(dotted).split(".")
    try:
        nest: Any = tomllib.loads(f"{dotted} = 0")
    except tomllib.TOMLDecodeError:  # It only looked like a key: it is inside a long string.
        return [dotted]
    parts = []
    while nest:
        ((name, nest),) = nest.items()
        parts.append(fold(name))
    return parts
