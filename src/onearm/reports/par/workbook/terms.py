"""A formula and its value, built together so that they cannot disagree."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby
from math import prod
from typing import NamedTuple

from onearm.game.reel_files.grid import cell_name
from onearm.reports.words import Real


class Place(NamedTuple):
    tab: str
    row: int
    column: int

    def __str__(self) -> str:
        return f"'{self.tab}'!{cell_name(self.row, self.column)}"

    def to(self, last: "Place") -> str:
        return f"{self}:{cell_name(last.row, last.column)}"


@dataclass(frozen=True)
class Term:
    """No user's text is ever part of a formula: symbols are reached through their cells."""

    formula: str
    value: Real
    place: Place | None = None  # where the formula is one cell
    is_sum: bool = False

    def __add__(self, other: "Term") -> "Term":
        return Term(f"{self.formula}+{other.formula}", self.value + other.value, is_sum=True)

    def __sub__(self, other: "Term") -> "Term":
        return Term(f"{self.formula}-{other.factor}", self.value - other.value, is_sum=True)

    def __mul__(self, other: "Term") -> "Term":
        if ONE in (self, other):
            return other if self == ONE else self
        return Term(f"{self.factor}*{other.factor}", self.value * other.value)

    def __truediv__(self, other: "Term") -> "Term":
        divisor = other.formula if other.place else f"({other.formula})"
        return Term(f"{self.factor}/{divisor}", self.value / Fraction(other.value))

    @property
    def factor(self) -> str:
        return f"({self.formula})" if self.is_sum else self.formula


def literal(value: Real) -> Term:
    return Term(f"{float(value):.15g}", value)


ZERO, ONE = literal(0), literal(1)


def total(terms: Iterable[Term]) -> Term:
    parts = [
        Term(f"SUM({cells})", sum(term.value for term in run)) if cells else run[0]
        for cells, run in _ranges(terms)
    ]
    return sum(parts[1:], parts[0]) if parts else ZERO


def product(terms: Iterable[Term]) -> Term:
    result = ONE
    for cells, run in _ranges(terms):
        result *= Term(f"PRODUCT({cells})", prod(term.value for term in run)) if cells else run[0]
    return result


def cells_of(terms: Sequence[Term]) -> str:
    """The range that holds these neighbouring cells."""
    first, last = terms[0].place, terms[-1].place
    assert first
    assert last
    return first.to(last)


def one_in(chance: Term) -> Term:
    return Term(f'IF({chance.formula}>0,1/({chance.formula}),"")', 1 / Fraction(chance.value))


def _ranges(terms: Iterable[Term]) -> Iterable[tuple[str, list[Term]]]:
    """Terms, with three or more cells in a row or a column taken together as a range."""

    def diagonal(each: tuple[int, Term]) -> object:
        index, term = each
        return (term.place.tab, term.place.row + term.place.column - index) if term.place else index

    for _, group in groupby(enumerate(terms), diagonal):
        run = [term for _, term in group]
        places = [term.place for term in run if term.place]
        in_line = len({p.row for p in places}) == 1 or len({p.column for p in places}) == 1
        if len(run) >= 3 and in_line:
            yield cells_of(run), run
        else:
            yield from (("", [term]) for term in run)
