"""What the heading of a column says that it holds."""

import re
from enum import Enum
from typing import NamedTuple

from onearm.text import fold


class Role(Enum):
    REEL = "reel"
    SYMBOL = "symbol"  # a reel, unless other columns are headed as reels
    WEIGHT = "weight"
    STOP = "stop"  # stop numbers
    OTHER = "other"


class Heading(NamedTuple):
    role: Role
    number: int | None = None  # of its reel


_REEL = {"reel", "reelstrip", "strip", "wheel", "drum", "walze", "rolle", "rouleau", "rodillo"}
_NUMBERED_REEL = {"r", "rl", "col", "column"}
_WEIGHT = {"weight", "weights", "weighting", "wt", "wts", "wgt", "gewicht", "poids", "peso"}
_STOP = {"stop", "stops", "pos", "position", "line", "index", "idx", "row", "no", "nr", "#"}
_SYMBOL = {"symbol", "symbols", "sym"}
_ASIDES = {
    "base",
    "free",
    "bonus",
    "game",
    "bg",
    "fg",
    "fs",
    "id",
    "number",
    "st",
    "nd",
    "rd",
    "th",
}


def read_heading(text: str) -> Heading:
    """`Reel 1`, `R1`, `reel_1 weight`, `W1`, `Stop`."""
    parts = re.findall(r"[^\W\d_]+|[0-9]{1,9}|#", fold(text[:100]))
    numbers = [int(part) for part in parts if part.isascii() and part.isdigit()]
    words = {part for part in parts if not part.isdigit()} - _ASIDES
    number = numbers[0] if numbers else None
    reel = _REEL | _NUMBERED_REEL if numbers else _REEL
    if len(numbers) > 1 or not words <= reel | _WEIGHT | _STOP | _SYMBOL | {"w"}:
        return Heading(Role.OTHER)
    if words & _WEIGHT or "w" in words:
        return Heading(Role.WEIGHT, number)
    if words & reel and not words & _STOP - {"#", "no", "nr"}:
        return Heading(Role.REEL, number)
    if words & _SYMBOL:
        return Heading(Role.REEL if numbers else Role.SYMBOL, number)
    if words:
        return Heading(Role.STOP, number)
    return Heading(Role.REEL, number) if numbers and text.isdigit() else Heading(Role.OTHER)
