"""Strips as text: written afresh, or with only the words of changed stops replaced."""

import json
import re
import textwrap
import tomllib
from collections.abc import Iterator
from itertools import groupby

from onearm.game.model import Reel
from onearm.game.places import Fault
from onearm.game.strips import read_stop, read_strip
from onearm.text import fold

WIDTH = 100  # of the lines of a strip that is written out afresh
# Between a basic string's words: white space, its escapes, or a backslash that ends a line.
_BASIC_WORD = re.compile(r"(?:\\[^tnrf\s]|[^\s\\])+|(?P<gap>\\.)", re.DOTALL)
_LITERAL_WORD = re.compile(r"\S+|(?P<gap>$^)")


def strip_text(reel: Reel, stacked: bool = True) -> str:
    """`A K*3 Q:10`."""
    return " ".join(_words(reel, range(len(reel)), stacked))


def strip_literal(strip: str) -> str:
    """The text in quotes, on several lines if it is long."""
    text = _escaped(strip)
    lines = textwrap.wrap(text, WIDTH - 5, break_long_words=False, break_on_hyphens=False)
    return f'"{text}"' if len(lines) < 2 else "\n  ".join(['"""', *lines, '"""'])


def same_strip(one: str, other: str) -> bool:
    try:
        return read_strip(fold(one)) == read_strip(fold(other))
    except Fault:
        return False


def restrung(literal: str, strip: str) -> str:
    """A strip as its file quotes it, changed as little as will make it this other."""
    try:
        was, reel = read_strip(_unquoted(literal)), read_strip(strip)
    except Fault:  # Loading will say what is wrong with it, and where.
        return strip_literal(strip)
    return (len(was) == len(reel) and _edited(literal, was, reel)) or strip_literal(strip)


def _edited(literal: str, was: Reel, reel: Reel) -> str | None:
    """The string as its file quotes it, with only the words of changed stops replaced."""
    quote = literal[:3] if literal[:3] in ('"""', "'''") else literal[0]
    body = literal[len(quote) : -len(quote)]
    pattern = _BASIC_WORD if quote[0] == '"' else _LITERAL_WORD
    words = [found for found in pattern.finditer(body) if found["gap"] is None]
    meanings = _unquoted(literal).split()
    if len(words) != len(meanings):  # An escape joins two words, or parts one.
        return None

    stacked = any("*" in word for word in meanings)
    spans: list[tuple[int, int, range]] = []  # in the text, and on the reel
    stop = 0
    for word, meaning in zip(words, meanings, strict=True):
        stops = range(stop, stop := stop + read_stop(meaning)[1])
        start = word.start()
        if stacked and spans and _joins(was, reel, stops[0]) and body[spans[-1][1] : start] == " ":
            start, _, earlier = spans.pop()
            stops = range(earlier.start, stop)
        spans.append((start, word.end(), stops))
    for start, end, stops in reversed(spans):
        if _differ(was, reel, stops):
            new = " ".join(_words(reel, stops, stacked))
            body = body[:start] + (_escaped(new) if quote[0] == '"' else new) + body[end:]
    edited = quote + body + quote
    return edited if quote[0] == '"' or body.count("'") == 0 else None


def _stop(reel: Reel, stop: int) -> tuple[str, int]:
    return reel.symbols[stop], reel.weights[stop]


def _differ(was: Reel, reel: Reel, stops: range) -> bool:
    return any(
        fold(was.symbols[each]) != fold(reel.symbols[each])
        or was.weights[each] != reel.weights[each]
        for each in stops
    )


def _joins(was: Reel, reel: Reel, stop: int) -> bool:
    """Whether a change has made this stop one stack with the stop above."""
    return _differ(was, reel, range(stop - 1, stop + 1)) and _stop(reel, stop - 1) == _stop(
        reel, stop
    )


def _words(reel: Reel, stops: range, stacked: bool) -> Iterator[str]:
    for (symbol, weight), run in groupby(_stop(reel, stop) for stop in stops):
        height, weighted = len(list(run)), f":{weight}" if weight > 1 else ""
        if stacked and height > 1:
            yield f"{symbol}*{height}{weighted}"
        else:
            yield from [symbol + weighted] * height


def _escaped(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)[1:-1]


def _unquoted(literal: str) -> str:
    return str(tomllib.loads(f"text = {literal}")["text"])
