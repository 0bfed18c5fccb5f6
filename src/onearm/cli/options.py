"""Values of options, as people type them."""

import re
from fractions import Fraction

from onearm.errors import OnearmError
from onearm.money import parse_money
from onearm.text import quoted

_PERCENT = re.compile(r"([0-9]{1,9}(?:\.[0-9]{0,12})?|\.[0-9]{1,12})\s*(%?)")
_COUNT = re.compile(
    r"(?P<digits>[0-9]{1,3}(?:,[0-9]{3}){1,6}|[0-9]{1,20}(?:_[0-9]{1,20}){0,6})"
    r"(?P<decimals>\.[0-9]{0,20})?(?:e\+?(?P<power>[0-9]{1,2})|\s*(?P<suffix>[kmbgt]))?"
)
_POWERS = {"k": 3, "m": 6, "b": 9, "g": 9, "t": 12}


def parse_amount(text: str, place: str) -> int:
    """Cents."""
    try:
        return parse_money(text)
    except OnearmError as error:
        raise OnearmError(error.cause, error.fix, place) from None


def parse_count(text: str, place: str) -> int:
    """`1e9`, `10M`, `2.5k`, `1_000_000` or `1,000,000`."""
    fix = "Write it as in 5000, 10M, 1e9 or 1_000_000."
    found = _COUNT.fullmatch(text.strip().lower())
    if found is None:
        raise OnearmError(f"{quoted(text)} is not a count", fix, place)
    power = int(found["power"] or _POWERS.get(found["suffix"], 0))
    if not power and len(found["decimals"] or "") == 4:
        raise OnearmError(f"{quoted(text)} has a point that might mark thousands", fix, place)
    count = Fraction(re.sub("[,_]", "", found["digits"]) + (found["decimals"] or "")) * 10**power
    if count < 1 or count.denominator > 1:
        raise OnearmError(f"{quoted(text)} is not a whole number from 1", fix, place)
    return int(count)


def parse_percent(text: str, place: str) -> Fraction:
    """`96%`, `96` and `0.96` are all 24/25."""
    found = _PERCENT.fullmatch(text.strip())
    if found is None:
        raise OnearmError(f"{quoted(text)} is not a percentage", "Write it as in 96.5%.", place)
    value = Fraction(found[1])
    if not found[2] and 1 <= value < 2:
        cause = f"{quoted(text)} could mean {float(value):g}% or {float(value):.4g} times"
        raise OnearmError(cause, "Write it as a percentage, with its % sign.", place)
    return value / 100 if found[2] or value >= 2 else value
