"""Values of options, as people type them."""

import re
from fractions import Fraction

from onearm.errors import OnearmError
from onearm.text import quoted

_PERCENT = re.compile(r"([0-9]{1,9}(?:\.[0-9]{0,12})?|\.[0-9]{1,12})\s*(%?)")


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
