"""Dates of birth, as people type them."""

import calendar
import datetime
import re
import unicodedata
from dataclasses import dataclass
from typing import Self

from onearm.errors import OnearmError
from onearm.text import quoted, suggest

MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July"),
    *("August", "September", "October", "November", "December"),
)
_DAY, _YEAR = r"(?P<day>[0-9]{1,2})(?:st|nd|rd|th)?", r"(?P<year>[0-9]{1,6})"
_NUMBER, _WORD, _GAP = r"(?P<month>[0-9]{1,2})", r"(?P<month>[^\W\d_]+)", r"[-–/., ]+"
_FORMS = [
    re.compile(_GAP.join(parts), re.IGNORECASE)
    for parts in [
        (_NUMBER, _DAY, _YEAR),
        (r"(?P<year>[0-9]{4})", _NUMBER, _DAY),
        (_WORD, _DAY, _YEAR),
        (_DAY, _WORD, _YEAR),
    ]
]


@dataclass(frozen=True)
class Date:
    """A day that the calendar has."""

    month: int
    day: int
    year: int

    def __post_init__(self) -> None:
        if not 1000 <= self.year <= 9999:
            raise OnearmError(f"the year {self.year} is out of range", "Write it as in 1950.")
        if not 1 <= self.month <= 12:
            fix = "Months run from 1 to 12."
            if 1 <= self.day <= 12 < self.month <= 31:
                fix = f"The month comes first: did you mean {self.day}/{self.month}/{self.year}?"
            raise OnearmError(f"there is no month {self.month}", fix)
        days = calendar.monthrange(self.year, self.month)[1]
        if not 1 <= self.day <= days:
            cause = f"{MONTHS[self.month - 1]} {self.year} has no day {self.day}"
            leap = f"{self.year} is not a leap year. " if (self.month, self.day) == (2, 29) else ""
            raise OnearmError(cause, f"{leap}Its days run from 1 to {days}.")

    @classmethod
    def parse(cls, text: str) -> Self:
        """From `3/4/1950`, `03-04-1950`, `1950-03-04` or `March 4, 1950`; never the future."""
        plain = " ".join(unicodedata.normalize("NFKC", text).split())
        found = next(filter(None, (form.fullmatch(plain) for form in _FORMS)), None)
        if found is None:
            fix = "Give the month, day and year, as in 3/4/1950 or March 4, 1950."
            raise OnearmError(f"{quoted(text)} is not a date", fix)
        if len(found["year"]) <= 2:
            cause = f"{quoted(plain)} has a two-digit year, which could be in any century"
            raise OnearmError(cause, "Write all four digits, as in 1950.")
        date = cls(_month(found["month"]), int(found["day"]), int(found["year"]))
        date.refuse_future()
        return date

    def refuse_future(self) -> None:
        """Apart from the other checks, so that a wrong clock cannot make a stored date invalid."""
        if datetime.date(self.year, self.month, self.day) > datetime.date.today():
            raise OnearmError(f"{self} is in the future", "Give a date of birth up to today.")

    def isoformat(self) -> str:
        return f"{self.year}-{self.month:02}-{self.day:02}"

    def __str__(self) -> str:
        return f"{MONTHS[self.month - 1]} {self.day}, {self.year}"


def _month(text: str) -> int:
    if text.isdecimal():
        return int(text)
    for number, name in enumerate(MONTHS, 1):
        if len(text) >= 3 and name.startswith(text.capitalize()):
            return number
    raise OnearmError(f"{quoted(text)} is not a month", suggest(text, MONTHS))
