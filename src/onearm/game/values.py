"""The kinds of value in a game file, each as a type that checks itself."""

import re
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from pathlib import PurePosixPath
from typing import Annotated, Literal, NamedTuple, TypeVar

from onearm.game import limits
from onearm.game.model import Awards, CountTable, Number, WeightTable
from onearm.game.places import Fault, within
from onearm.game.sections import require_few
from onearm.text import printable, quoted, suggest

K = TypeVar("K")
T = TypeVar("T")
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


def whole(what: str, most: int, least: int = 1) -> Callable[[object], int]:
    read = number(what, least, most, places=0)
    return lambda value: int(read(value))


def whole_in_text(what: str, text: str, most: int, least: int = 1) -> int:
    """A whole number that TOML gives as text: a table's key, or part of a strip."""
    if not (text.isascii() and text.isdigit() and len(text) <= 20):
        raise Fault(f"{what} is {quoted(text)}", f"Write a whole number from {least} to {most:,}.")
    return int(text) if least <= int(text) <= most else whole(what, most, least)(int(text))


def amount_in_text(text: str) -> Number:
    """A value, level or mark that is a table's key."""
    if not re.fullmatch(r"[0-9]{1,20}(\.[0-9]{1,20})?", text):
        raise Fault(f"{quoted(text)} is not a number", 'Write one, as in 2 or "0.5".')
    return _amount(Decimal(text))


def keyed(
    value: object, noun: str, read_key: Callable[[str], K], read: Callable[[object], T]
) -> dict[K, T]:
    """A table whose keys mean something."""
    if not isinstance(value, dict) or not value:
        cause = "this table is empty" if value == {} else f"this is not a table by {noun}"
        example = {"symbol": "A = 3, K = 1", "feature": "free = 10"}.get(noun, "3 = 5, 4 = 20")
        raise Fault(cause, f"Give each {noun} its number, as in {{ {example} }}.")
    require_few(len(value), limits.ENTRIES)
    table: dict[K, T] = {}
    for text, entry in value.items():
        with within(text):
            if (key := read_key(text)) in table:
                raise Fault(f"{noun} {key} is given twice", "Keep one.")
            decimals = next(iter(entry), "") if isinstance(entry, dict) else ""
            if text.isdigit() and decimals.isdigit():
                fix = f"A {noun} is a whole number."
                if read_key is amount_in_text:
                    fix = f'Put it in quotes, as in "{text}.{decimals}".'
                raise Fault("a key with a decimal point is read as two keys", fix)
            table[key] = read(entry)
    return table


def count_table(
    noun: str, most: int, read: Callable[[object], V], least: int = 1
) -> Callable[[object], CountTable[V]]:
    def read_table(value: object) -> CountTable[V]:
        table = keyed(value, noun, lambda key: whole_in_text(f"the {noun}", key, most, least), read)
        counts = tuple(sorted(table))
        return CountTable(counts, tuple(table[count] for count in counts))

    return read_table


class LinePays(NamedTuple):
    """A count table in which a pay may award features too."""

    pays: CountTable[Number] = CountTable()
    awards: tuple[tuple[int, Awards], ...] = ()  # of the pays that are written as tables


def line_pays(noun: str, most: int) -> Callable[[object], LinePays]:
    def read_table(value: object) -> LinePays:
        table = keyed(value, noun, lambda key: whole_in_text(f"the {noun}", key, most), _line_pay)
        counts = tuple(sorted(table))
        awards = tuple((n, each) for n, (_, each) in table.items() if each is not None)
        return LinePays(CountTable(counts, tuple(table[count][0] for count in counts)), awards)

    return read_table


def _line_pay(value: object) -> tuple[Number, Awards | None]:
    if not isinstance(value, dict):
        return _pay(value), None
    if strange := [key for key in value if key not in ("pays", "awards")]:
        fix = suggest(strange[0], ["pays", "awards"])
        raise Fault(f"{quoted(strange[0])} is not a key here", fix, (strange[0],))
    with within("awards"):
        awards = keyed(value["awards"], "feature", str, _spins) if "awards" in value else {}
    with within("pays"):
        return _pay(value.get("pays", 0)), tuple(awards.items())


def weight_table(noun: str, read_key: Callable[[str], K]) -> Callable[[object], WeightTable[K]]:
    def read_table(value: object) -> WeightTable[K]:
        table = keyed(value, noun, read_key, _weight)
        if sum(table.values()) > limits.REEL_WEIGHT:
            fix = f"Scale them down to a total of at most {limits.REEL_WEIGHT:,}."
            raise Fault("the weights are too large", fix)
        return WeightTable(tuple(table), tuple(table.values()))

    return read_table


def _height(value: object) -> WeightTable[int]:
    if isinstance(value, dict):
        return weight_table("height", lambda key: whole_in_text("the height", key, limits.ROWS))(
            value
        )
    return WeightTable((whole("the number of rows", limits.ROWS)(value),), (1,))


def _rows(value: object) -> WeightTable[int] | tuple[WeightTable[int], ...]:
    if not isinstance(value, list):
        return _height(value)
    heights = []
    for index, each in enumerate(value):
        with within(index):
            heights.append(_height(each))
    return tuple(heights)


def _free_spins(value: object) -> CountTable[int]:
    """A 0 only stops an award from reaching upward, so it cannot be all that there is."""
    awards_any = isinstance(value, dict) and any(value.values())
    return count_table("count", CELLS, _spins_or_none if awards_any else _spins)(value)


def _table_or_word(value: object) -> CountTable[Number] | str:
    return value if isinstance(value, str) else count_table("count", limits.PAY, _amount, 0)(value)


def _table_or_count(value: object) -> CountTable[Number] | str:
    if isinstance(value, str) and value != "count":
        raise Fault(f"this cannot be {quoted(value)}", 'Use "count", or a table as in { 3 = 5 }.')
    return _table_or_word(value)


def _wild_multiplier(value: object) -> Number | str:
    if isinstance(value, str) and value != "value":
        raise Fault(f"this cannot be {quoted(value)}", 'Use "value", or a number with no quotes.')
    return value if isinstance(value, str) else _multiplier(value)


def _offset(value: object) -> tuple[int, int]:
    if not isinstance(value, list) or len(value) != 2:
        raise Fault("this is not a pair", "Give reels to the right and rows down, as in [1, 0].")
    return _across(value[0]), whole("the distance", limits.ROWS, -limits.ROWS)(value[1])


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


CELLS = limits.REELS * limits.ROWS
_LEAST = Decimal(10) ** -limits.DECIMALS
_pay = number("the pay", 0, limits.PAY, limits.DECIMALS)
_amount = number("this", 0, limits.PAY, limits.DECIMALS)
_multiplier = number("the multiplier", 1, limits.MULTIPLIER, limits.DECIMALS)
_spins = whole("the number of spins", limits.FREE_SPINS)
_spins_or_none = whole("the number of spins", limits.FREE_SPINS, 0)
_weight = whole("the weight", limits.REEL_WEIGHT)
_across = whole("the distance", limits.REELS, -limits.REELS)

Pay = Annotated[Number, _pay]
Amount = Annotated[Number, _amount]
Positive = Annotated[Number, number("this", _LEAST, limits.PAY, limits.DECIMALS)]
Share = Annotated[Number, number("the share", 0, 1, limits.DECIMALS)]
Multiplier = Annotated[Number, _multiplier]
WildMultiplier = Annotated[Number | Literal["value"], _wild_multiplier]
Rows = Annotated[WeightTable[int] | tuple[WeightTable[int], ...], _rows]
Row = Annotated[int, whole("the row", limits.ROWS)]
ReelNumber = Annotated[int, whole("the reel", limits.REELS)]
Across = Annotated[int, _across]
Offset = Annotated[tuple[int, int], _offset]
Format = Annotated[int, whole("the format", 2**63)]
Coins = Annotated[int, whole("the number of coins", limits.COINS)]
Weight = Annotated[int, _weight]
Spins = Annotated[int, _spins]
Pays = Annotated[CountTable[Number], count_table("count", CELLS, _pay)]
ByCount = Annotated[LinePays, line_pays("count", CELLS)]
ByLine = Annotated[LinePays, line_pays("line", limits.LINES)]
ByCoins = Annotated[LinePays, line_pays("coin", limits.COINS)]
FreeSpins = Annotated[CountTable[int], _free_spins]
ScatterSpins = Annotated[CountTable[int], count_table("count", CELLS, _spins_or_none)]
CountSpins = Annotated[CountTable[int], count_table("count", limits.PAY, _spins_or_none, 0)]
Marks = Annotated[dict[Number, int], lambda it: keyed(it, "mark", amount_in_text, _spins)]
TableOrCount = Annotated[CountTable[Number] | str, _table_or_count]
TableOrWord = Annotated[CountTable[Number] | str, _table_or_word]
Symbols = Annotated[WeightTable[str], weight_table("symbol", check_name)]
Values = Annotated[WeightTable[Number], weight_table("value", amount_in_text)]
Title = Annotated[str, _title]
Prose = Annotated[str, _prose]
Color = Annotated[str, _color]
Image = Annotated[str, _image]
