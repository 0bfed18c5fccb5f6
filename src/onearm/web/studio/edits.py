"""What is typed in the grids, as a new game whose text keeps its comments and layout."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from itertools import accumulate, pairwise
from typing import Any

from onearm.errors import OnearmError
from onearm.game import Game, Reel, read
from onearm.game.places import Fault, Key, spell
from onearm.game.strip_text import strip_text
from onearm.game.strips import read_strip
from onearm.game.writing import Data, at, is_strip, rewritten
from onearm.text import quoted

MOST_STOPS = 500  # that a new count may add or remove

_NUMBER = re.compile(r"-?([0-9]{1,15}|[0-9]{1,3}(,[0-9]{3}){1,4})?(\.[0-9]{1,15})?")

Stops = list[tuple[str, int]]  # symbols and weights


def edited(game: Game, changes: Iterable[tuple[Key, str]]) -> Game:
    """A change's key is that of a number or a strip; or a strip's and a symbol, for its count."""
    data = game.to_dict()
    for key, typed in changes:
        place = key[:-1] if is_strip(key[:-1]) else key
        was = value_at(data, place)
        try:
            value = _value(key, was, typed)
        except Fault as fault:
            raise OnearmError(fault.cause, fault.fix, spell(place)) from None
        at(data, place[:-1])[place[-1]] = value
    return read(replace(game.source, text=rewritten(game.source, data)))


def value_at(data: Data, key: Key) -> Any:
    with suppress(LookupError, TypeError):
        return at(data, key)
    raise OnearmError("the game has no such key", "Reload the page.", spell(key))


def is_number(value: object) -> bool:
    return type(value) in (int, float)


def _value(key: Key, was: object, typed: str) -> str | int | float:
    if is_strip(key[:-1]) and isinstance(was, str):
        if not re.fullmatch("[0-9]{1,13}", typed.strip()):
            raise Fault(f"{quoted(typed)} is not a count", "Write a whole number, from 0.")
        reel = recounted(read_strip(was), str(key[-1]), int(typed))
        return strip_text(reel, stacked="*" in was)
    if is_strip(key) and isinstance(was, str):
        return strip_text(read_strip(typed), stacked="*" in was + typed)
    if not is_number(was) or is_strip(key[:-1]):
        raise Fault("this is neither a strip nor a number", "Edit the text.")
    if not (_NUMBER.fullmatch(typed := typed.strip()) and typed.strip("-")):
        raise Fault(f"{quoted(typed)} is not a number", "Write 1000 or 2.5.")
    digits = typed.replace(",", "")
    return float(digits) if "." in digits else int(digits)


def recounted(reel: Reel, symbol: str, count: int) -> Reel:
    """A weighted reel changes its weights where it can. Any other gains or loses stops."""
    stops, had = list(zip(reel.symbols, reel.weights, strict=True)), reel.symbols.count(symbol)
    wanted = min(count, had or 1) if max(reel.weights) > 1 else count
    if abs(wanted - had) > MOST_STOPS:
        raise Fault("that is too great a change", f"Add or remove up to {MOST_STOPS:,} stops.")
    for _ in range(wanted - had):
        stops.insert(_roomiest(stops, symbol), (symbol, 1))
    for _ in range(had - wanted):
        del stops[_most_crowded(stops, symbol)]

    # Each stop keeps a weight of 1. The rest is shared as it was, or else evenly.
    places = _places(stops, symbol)
    shares = list(accumulate(stops[place][1] - 1 for place in places))
    shares = shares if any(shares) else list(range(1, wanted + 1))
    totals = [0, *(round((count - wanted) * share / shares[-1]) for share in shares)]
    for place, (before, after) in zip(places, pairwise(totals), strict=True):
        stops[place] = symbol, 1 + after - before
    return Reel(tuple(each for each, _ in stops), tuple(weight for _, weight in stops))


def _places(stops: Stops, symbol: str) -> list[int]:
    return [place for place, (each, _) in enumerate(stops) if each == symbol]


def _roomiest(stops: Stops, symbol: str) -> int:
    """Where to add one: farthest from its like, but never inside a stack of another symbol."""
    size, places = len(stops), _places(stops, symbol) or [0]

    def room(place: int, above: int, below: int) -> tuple[bool, int, int]:
        splits = symbol != stops[place % size][0] == stops[(place - 1) % size][0]
        return not splits, min(place - above, below + 1 - place), below - above

    rooms = {
        place % size: room(place, above, below)
        for above, below in pairwise([*places, places[0] + size])
        for place in range(above + 1, below + 1)
    }
    return max(rooms, key=rooms.__getitem__)


def _most_crowded(stops: Stops, symbol: str) -> int:
    """The one nearest to its like. A stop that stands alone goes before any stack is cut."""
    size, places = len(stops), _places(stops, symbol)
    ring = [places[-1] - size, *places, places[0] + size]

    def harm(index: int) -> tuple[bool, int]:
        above, place, below = ring[index : index + 3]
        return 1 in (place - above, below - place), below - above

    return places[min(range(len(places)), key=harm)]
