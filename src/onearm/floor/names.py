"""What people and machines are called."""

import unicodedata
from dataclasses import dataclass

from onearm.errors import OnearmError
from onearm.game.limits import NAME_LENGTH
from onearm.text import printable, quoted


@dataclass(frozen=True)
class Name:
    """`Name("cHARLIE", "q.", "BROWN")` is Charlie Q. Brown. The initial may be empty."""

    first: str
    initial: str
    last: str

    def __post_init__(self) -> None:
        object.__setattr__(self, "first", name_part(self.first, "first name"))
        object.__setattr__(self, "initial", middle_initial(self.initial))
        object.__setattr__(self, "last", name_part(self.last, "last name"))

    def __str__(self) -> str:
        return " ".join(filter(None, [self.first, self.initial and f"{self.initial}.", self.last]))


def name_part(text: str, what: str) -> str:
    """A first or last name, in sentence case."""
    part = one_line(text, what)
    if not any(map(str.isalpha, part)):
        raise OnearmError(f"the {what} {quoted(part)} has no letter", "Type it in letters.")
    return one_line(_sentence_case(part), what)  # Again: a capital can be longer, as ß is Ss.


def middle_initial(text: str) -> str:
    """One capital with its accents and without its full stop, or nothing."""
    if not text.strip():
        return ""
    letter = one_line(text, "middle initial").removesuffix(".").rstrip()
    marks = all(unicodedata.category(each).startswith("M") for each in letter[1:])
    if not letter[:1].isalpha() or not marks:
        raise OnearmError(f"{quoted(text)} is not an initial", "Type one letter, or nothing.")
    has_capital = sum(map(str.isalpha, letter.title())) == 1  # That of ß is two letters.
    return _sentence_case(letter) if has_capital else letter


def one_line(text: str, what: str) -> str:
    """The text with single spaces and composed accents, if it can safely be shown in a list."""
    line = unicodedata.normalize("NFC", " ".join(text.split()))
    if not line:
        raise OnearmError(f"the {what} is empty", "Type one.")
    if len(line) > NAME_LENGTH:
        raise OnearmError(f"the {what} is too long", f"The limit is {NAME_LENGTH} characters.")
    if printable(line) != line or "\ufffd" in line:
        cause = f"the {what} {quoted(line)} holds a control code or an unreadable character"
        raise OnearmError(cause, "Type it again, in UTF-8 if it comes from a file.")
    return line


def _sentence_case(text: str) -> str:
    # Python lowers the Turkish İ to an i with a second dot.
    return unicodedata.normalize("NFC", text.capitalize().replace("i\u0307", "i"))
