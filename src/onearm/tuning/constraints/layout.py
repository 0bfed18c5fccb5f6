"""The look of a strip: its stacks, the spacing of its scatters, and what is locked on it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from onearm.game import Reel
from onearm.tuning.constraints.rules import Leeway, Rule, Terms
from onearm.tuning.knobs import Knobs, Strip

LONE_SCATTER_SHARE = 4  # With no spacing to go by, scatters keep one part in this of a reel apart.


def stacks(reel: Reel) -> list[list[int]]:
    """The stops of each run of one symbol, lone stops too. A run may wrap round."""
    runs = [list(run) for _, run in groupby(range(len(reel)), reel.symbols.__getitem__)]
    if len(runs) > 1 and reel.symbols[0] == reel.symbols[-1]:
        runs[0] = runs.pop() + runs[0]
    return runs


def _gaps(reel: Reel, scatters: frozenset[str]) -> Iterator[int]:
    """From each scatter to the next. The stops of one stack count as one scatter."""
    runs = [run for run in stacks(reel) if reel.symbols[run[0]] in scatters]
    for run, following in zip(runs, runs[1:] + runs[:1], strict=True):
        if run is not following:
            yield (following[0] - run[-1]) % len(reel)


class StripShape:
    """Judges changes to one strip, given the set of reels that it came from."""

    def __init__(
        self, knobs: Knobs, strip: Strip, strips: Sequence[Strip], terms: Terms, leeway: Leeway
    ) -> None:
        reel, reels = strip.written, [each.written for each in strips]
        self._original, self._terms, self._loose = strip.original, terms, leeway.shape
        self._stack = {stop: run for run in stacks(strip.original) if len(run) > 1 for stop in run}
        self._scatters, special = knobs.scatters, knobs.special

        heights = defaultdict(list)
        for each in reels:
            for run in stacks(each):
                heights[each.symbols[run[0]]].append(len(run))
        self._heights = {}
        for symbol, seen in heights.items():
            tallest = max(seen)
            if symbol not in special and (leeway.shape or tallest > 1):
                tallest += max(1, tallest // 2) if leeway.shape else 1
            self._heights[symbol] = range(min(*seen, 2), tallest + 1)

        others = [gap for each in reels for gap in _gaps(each, self._scatters)]
        usual = max(knobs.game.base.rows, min(others, default=len(reel) // LONE_SCATTER_SHARE))
        self._spacing = min(_gaps(reel, self._scatters), default=usual)

    def broken(self, reel: Reel, stops: Iterable[int]) -> Rule | None:
        """The rule that `reel` breaks at one of these stops, if any."""
        for stop in stops:
            was, symbol = self._original.symbols[stop], reel.symbols[stop]
            if was in self._terms.locked_symbols or symbol in self._terms.locked_symbols:
                return Rule.LOCKS
            if Rule.STACKS not in self._terms.relaxed and not self._keeps_stacks(reel, stop):
                return Rule.STACKS
            if (
                symbol in self._scatters
                and Rule.SPACING not in self._terms.relaxed
                and min(_gaps(reel, self._scatters), default=self._spacing) < self._spacing
            ):
                return Rule.SPACING
        return None

    def _keeps_stacks(self, reel: Reel, stop: int) -> bool:
        symbols = reel.symbols
        if stack := self._stack.get(stop):
            symbol = self._original.symbols[stop]
            kept = [place for place, each in enumerate(stack) if symbols[each] == symbol]
            least = max(2, (len(stack) + 1) // 2 if self._loose else len(stack) - 1)
            if len(kept) < least or kept[-1] - kept[0] >= len(kept):
                return False
        height = 1
        for way in 1, -1:
            step = way
            while height < len(symbols) and symbols[(stop + step) % len(symbols)] == symbols[stop]:
                height, step = height + 1, step + way
        return height in self._heights[symbols[stop]]
