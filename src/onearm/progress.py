"""How long work tells its caller how far it has got."""

from collections.abc import Callable
from contextvars import ContextVar

Progress = Callable[[float], None]  # called with the share done, from 0 to 1

# A solver calls this often, however deep it is. Whoever sets it may cancel the work by raising.
checkpoint: ContextVar[Callable[[], None]] = ContextVar("checkpoint", default=lambda: None)


def part_of(whole: Progress, start: float, end: float) -> Progress:
    """For a piece of work that takes the whole from one share done to another."""
    return lambda done: whole(start + done * (end - start))
