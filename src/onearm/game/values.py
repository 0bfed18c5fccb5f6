"""The kinds of value in a game file, each as a type that checks itself."""

import re
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from pathlib import PurePosixPath
from typing import Annotated, TypeVar

from pydantic import PlainValidator

from onearm.game import limits
from onearm.game.model import CountTable, Number
from onearm.game.places import Fault
from onearm.text import printable, quoted

V = TypeVar("V", bound=Number)
IMAGE_TYPES = (".svg", ".png", ".jpg", ".jpeg", ".gif", ".webp")
_NOT_IN_NAMES = re.compile(r"[\s:|*!@(),]")


def number(
    what: str, least: Number | Decimal, most: int, places: int
) -> Callable[[object], Number]:
    kind = f"a number with up to {places} decimals" if places else "a whole number"
    fix = f"Write {kind} from {least} to {most:,}."

    def read(value: object) -> Number:
        if type(value) is int and least <= value <= most:
            return value
        if isinstance(value, str):
            raise Fault(f"{what} is the text {quoted(value)}", f"{fix} Use no quotes.")
        if isinstance(value, bool) or not isinstance(value, int | Decimal):
            raise Fault(f"{what} is not a number", fix)
        if isinstance(value, Decimal) and not value.is_finite():
            raise Fault(f"{what} is {str(value).lower()}, which is not a number", fix)
        if value > most:
            raise Fault(f"{what} is over the limit", fix)
        if value < least:
            raise Fault(f"{what} is {'negative' if value < 0 else value}", fix)
        if value != round(value, places):
            raise Fault(f"{what} has {'too many decimals' if places else 'a fraction'}", fix)
        return int(value) if value == int(value) else Fraction(value)

    return read


def whole(what: str, most: int) -> Callable[[object], int]:
    read = number(what, 1, most, places=0)
    return lambda value: int(read(value))


def whole_in_text(what: str, text: str, most: int) -> int:
    """A whole number that TOML gives as text: a table's key, or part of a strip."""
    if not (text.isascii() and text.isdigit() and len(text) <= 20):
        raise Fault(f"{what} is {quoted(text)}", f"Write a whole number from 1 to {most:,}.")
    return int(text) if 1 <= int(text) <= most else whole(what, most)(int(text))


def count_table(
    keys: str, most: int, read: Callable[[object], V]
) -> Callable[[object], CountTable[V]]:
    def read_table(value: object) -> CountTable[V]:
        if not isinstance(value, dict) or not value:
            cause = "this table is empty" if value == {} else f"this is not a table by {keys}"
            raise Fault(cause, f"Give each {keys} its value, as in {{ 3 = 5, 4 = 20 }}.")
        table: dict[int, V] = {}
        for key, entry in value.items():
            try:
                count = whole_in_text(f"the {keys}", key, most)
                if count in table:
                    raise Fault(f"{keys} {count} is given twice", "Keep one.")
                table[count] = read(entry)
            except Fault as fault:
                raise Fault(fault.cause, fault.fix, (key,)) from None
        counts = tuple(sorted(table))
        return CountTable(counts, tuple(table[count] for count in counts))

    return read_table


def check_name(name: str) -> str:
    """A symbol's or a group's name."""
    if not name or len(name) > limits.NAME_LENGTH:
        fix = f"Use from 1 to {limits.NAME_LENGTH} characters."
        raise Fault(f"the name {quoted(name)} is {'too long' if name else 'empty'}", fix)
    if banned := _NOT_IN_NAMES.search(name):
        fix = "A name holds no white space and none of : | * ! @ ( ) ,"
        if banned[0] == ",":
            fix = "Separate a strip's symbols with spaces, not commas."
        raise Fault(f"the name {quoted(name)} holds {quoted(banned[0])}", fix)
    if printable(name) != name:
        raise Fault(f"the name {quoted(name)} holds a control character", "Type it again.")
    return name


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise Fault("this is not text", "Put it in quotes.")
    return value


def _title(value: object) -> str:
    title = printable(_text(value).strip())
    if not 0 < len(title) <= limits.NAME_LENGTH:
        cause = "this is too long" if title else "this is empty"
        raise Fault(cause, f"Use from 1 to {limits.NAME_LENGTH} characters.")
    return title


def _prose(value: object) -> str:
    return printable(" ".join(_text(value).split()))


def _color(value: object) -> str:
    if not re.fullmatch("#[0-9a-fA-F]{6}", color := _text(value)):
        raise Fault(f"{quoted(color)} is not a colour", 'Write it as in "#c0392b".')
    return color.lower()


def _image(value: object) -> str:
    path = PurePosixPath(_text(value).replace("\\", "/"))
    if path.is_absolute() or ".." in path.parts or ":" in str(path):
        fix = "Put the image beside the game file, or in a folder below it."
        raise Fault(f"{quoted(value)} is outside the game's folder", fix)
    if path.suffix.lower() not in IMAGE_TYPES:
        raise Fault(f"{quoted(value)} is not an image", f"Use one of: {', '.join(IMAGE_TYPES)}.")
    return str(path)


_CELLS = limits.REELS * limits.ROWS
_LEAST = Decimal(10) ** -limits.DECIMALS
_pay = number("the pay", 0, limits.PAY, limits.DECIMALS)
_spins = whole("the number of spins", limits.FREE_SPINS)

Pay = Annotated[Number, PlainValidator(_pay)]
Positive = Annotated[Number, PlainValidator(number("this", _LEAST, limits.PAY, limits.DECIMALS))]
Multiplier = Annotated[
    Number, PlainValidator(number("the multiplier", 1, limits.MULTIPLIER, limits.DECIMALS))
]
Rows = Annotated[int, PlainValidator(whole("the number of rows", limits.ROWS))]
Row = Annotated[int, PlainValidator(whole("the row", limits.ROWS))]
Coins = Annotated[int, PlainValidator(whole("the number of coins", limits.COINS))]
Pays = Annotated[CountTable[Number], PlainValidator(count_table("count", _CELLS, _pay))]
Spins = Annotated[CountTable[int], PlainValidator(count_table("count", _CELLS, _spins))]
ByLine = Annotated[CountTable[Number], PlainValidator(count_table("line", limits.LINES, _pay))]
ByCoins = Annotated[CountTable[Number], PlainValidator(count_table("coin", limits.COINS, _pay))]
Title = Annotated[str, PlainValidator(_title)]
Prose = Annotated[str, PlainValidator(_prose)]
Color = Annotated[str, PlainValidator(_color)]
Image = Annotated[str, PlainValidator(_image)]
