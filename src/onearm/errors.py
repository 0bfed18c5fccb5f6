"""Every refusal is an `OnearmError`: where, what is wrong, and what to do about it."""

from onearm.text import printable


class OnearmError(Exception):
    """`cause` is a clause with no full stop; `fix` is a sentence; `place` may be empty."""

    def __init__(self, cause: str, fix: str = "", place: str = "") -> None:
        super().__init__(cause, fix, place)
        self.cause, self.fix, self.place = cause, fix, place

    def __str__(self) -> str:
        problem = f"{self.place}: {self.cause}" if self.place else self.cause
        return printable(f"{problem}. {self.fix}".rstrip())


class GameError(OnearmError):
    """A game file that cannot be played as written."""


class BeyondReach(OnearmError):
    """A sound game that is too large for the method asked of it."""
