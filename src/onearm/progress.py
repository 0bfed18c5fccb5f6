"""How long work tells its caller how far it has got."""

from collections.abc import Callable

Progress = Callable[[float], None]  # called with the share done, from 0 to 1
