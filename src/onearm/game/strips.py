"""Strips as a game file writes them: `A K*3 Q:10`."""

import re
from collections.abc import Sequence
from functools import lru_cache

from onearm.game import limits
from onearm.game.model import Reel
from onearm.game.places import Fault
from onearm.game.values import check_name, whole_in_text
from onearm.text import quoted

_STOP = re.compile(r"([^*:]+)(?:\*([^*:]*))?(?::([^*:]*))?")
_TOO_LONG = f"The limit is {limits.STOPS:,}. For a likelier stop use a weight, as in A:500."


def read_strip(text: str) -> Reel:
    symbols: list[str] = []
    weights: list[int] = []
    for word in text.split():
        symbol, stack, weight = read_stop(word)
        if len(symbols) + stack > limits.STOPS:
            raise Fault("the reel has too many stops", _TOO_LONG)
        symbols += [symbol] * stack
        weights += [weight] * stack
    return make_reel(symbols, weights)


@lru_cache(maxsize=1024)
def read_stop(word: str) -> tuple[str, int, int]:
    """The symbol, the height of its stack and the weight of each stop."""
    found = _STOP.fullmatch(word)
    if found is None:
        fix = "Write A for a stop, A*3 for a stack, A:3 for a weight or A*3:2 for both."
        raise Fault(f"{quoted(word)} is not a stop", fix)
    symbol, stack, weight = found.groups("1")
    return (
        check_name(symbol),
        whole_in_text(f"the stack in {quoted(word)}", stack, limits.STOPS),
        whole_in_text(f"the weight in {quoted(word)}", weight, limits.REEL_WEIGHT),
    )


def make_reel(symbols: Sequence[str], weights: Sequence[int]) -> Reel:
    if not symbols:
        raise Fault("the reel is empty", 'List its symbols, as in "A K Q".')
    if len(symbols) > limits.STOPS:
        raise Fault("the reel has too many stops", _TOO_LONG)
    if sum(weights) > limits.REEL_WEIGHT:
        fix = f"Scale them down to a total of at most {limits.REEL_WEIGHT:,}."
        raise Fault("the reel's weights are too large", fix)
    return Reel(tuple(symbols), tuple(weights))
