"""Questions asked a line at a time. A wrong answer repeats that one question."""

import re
import sys
from collections.abc import Callable, Mapping
from typing import TypeVar

from onearm.errors import OnearmError
from onearm.text import fold, printable, quoted

T = TypeVar("T")

_ONE_IN = re.compile(
    r"(?:(?:(?:1|one|once) )?in |1 ?/ ?)?([0-9]{1,3}(?:,[0-9]{3}){1,5}|[0-9]{1,18})"
)


def ask(question: str, understand: Callable[[str], T]) -> T:
    """`understand` turns an answer into a value, or raises why it cannot."""
    while True:
        answer = input(f"{question} ").replace("\ufeff", "").strip()
        if not sys.stdin.isatty():  # Nobody typed it, so the transcript would lack it.
            print(printable(answer))
        try:
            return understand(answer)
        except OnearmError as error:
            print(error)


def choose(question: str, names: Mapping[int, str]) -> int:
    """One of a numbered list, by its number, its name, or the start of its name."""

    def understand(answer: str) -> int:
        typed = fold(" ".join(answer.split()))
        tests: list[Callable[[int, str], bool]] = [
            lambda number, _: typed.removesuffix(".") in (str(number), f"{number:02}"),
            lambda _, name: name == typed,
            lambda _, name: typed[:1].isalpha() and name.startswith(typed),
            lambda _, name: len(typed) > 2 and typed in name,
        ]
        for test in tests:
            fits = [number for number, name in names.items() if test(number, fold(name))]
            if len(fits) == 1:
                return fits[0]
            if fits:
                cause = f"{quoted(answer)} fits numbers {', '.join(map(str, fits))}"
                raise OnearmError(cause, "Type the number.")
        fix = f"Type a number from {min(names)} to {max(names)}, or a name."
        cause = f"{quoted(answer)} is not on the list" if answer else "nothing was chosen"
        raise OnearmError(cause, fix)

    return ask(question, understand)


def confirm(question: str, *, default: bool, no: tuple[str, ...] = ()) -> bool:
    """Yes or no. `no` has more ways to say it."""

    def understand(answer: str) -> bool:
        meanings = {"": default, "y": True, "yes": True} | dict.fromkeys(("n", "no", *no), False)
        if fold(answer) not in meanings:
            raise OnearmError(f"{quoted(answer)} is neither yes nor no", "Type y or n.")
        return meanings[fold(answer)]

    return ask(f"{question} [{'Y/n' if default else 'y/N'}]", understand)


def parse_one_in(answer: str) -> int:
    """The N of `10,000`, `1 in 10000` or `1/10000`."""
    if found := _ONE_IN.fullmatch(fold(" ".join(answer.split()))):
        return int(found[1].replace(",", ""))
    raise OnearmError(f"{quoted(answer)} is not a whole number of plays", "Type it as in 10,000.")
