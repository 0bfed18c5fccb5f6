"""A window's rules as trackers: automata that each read one thing from every reel."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache
from itertools import zip_longest
from math import prod

from onearm.game import Bet, Column, Lines, Mode, Reel
from onearm.rules import Judge
from onearm.rules.lines import BLANK, LineMachine, RightHalf, line_kinds
from onearm.tables.automaton import Automaton, Machine, derive, derive_line
from onearm.tables.landings import Landings

_Maker = Callable[[Mode, int, int], LineMachine]
Channel = tuple[int, ...]  # the automaton's input at each stop of one reel


@dataclass(frozen=True, eq=False)
class Tracker:
    automaton: Automaton
    channels: tuple[Channel, ...]  # one for each reel
    line: int | None = None


def has_closed_form(mode: Mode) -> bool:
    """Whether the mode's awards follow from per-reel counts."""
    return not mode.cascade and not mode.clusters


class Trackers:
    """All that one window pays, clusters aside. Each part is derived when it is first asked for."""

    def __init__(
        self, mode: Mode, bet: Bet, ways_effort: float = 1, reels: list[Landings] | None = None
    ) -> None:
        """Of the plain strips by default. `ways_effort` scales the limit on automata of ways."""
        self.mode, self.bet, self._ways_effort = mode, bet, ways_effort
        self.judge = Judge(replace(mode, lines=Lines()), bet)
        self.reels = reels or [Landings.of_strip(reel, mode) for reel in mode.reels]
        self.shown = [reel.shown for reel in self.reels]
        self.judged = [reel.judged for reel in self.reels]

    @property
    def cycle(self) -> int:
        return prod(reel.weight for reel in self.reels)

    @property
    def all(self) -> list[Tracker]:
        return self.lines + self.ways + self.anywhere + self.scatters

    @cached_property
    def lines(self) -> list[Tracker]:
        if not self.mode.lines.paths:
            return []
        kinds, trackers = line_kinds(self.mode, self.bet.lines), []
        rows, inputs = [it.rows for it in self.reels], tuple(it.symbols for it in self.reels)
        for lines, make in _parts(self.mode):
            rules = _line_rules(self.mode, lines, self.reels)
            automata = {
                kind: _reordered(_line_automaton(rules, make, kind, self.bet.coins), inputs)
                for kind in set(kinds)
            }
            for line, (kind, path) in enumerate(zip(kinds, lines.paths, strict=False), 1):
                channels = tuple([rows[reel][row] for reel, row in enumerate(path)])
                trackers.append(Tracker(automata[kind], channels, line))
        return trackers

    @cached_property
    def ways(self) -> list[Tracker]:
        machines, effort = self.judge.ways, self._ways_effort
        return [self._across(m, m.weighs, m.matches, self.judged, effort) for m in machines]

    @cached_property
    def anywhere(self) -> list[Tracker]:
        return [self._across(m, m.sees, m.matches, self.judged) for m in self.judge.anywhere]

    @cached_property
    def scatters(self) -> list[Tracker]:
        machines = self.judge.scatters
        return [self._across(m, m.sees, [m.scatter.symbol], self.shown) for m in machines]

    def _across(
        self,
        machine: Machine,
        sees: Callable[[Column], Hashable],
        symbols: Iterable[str],
        reels: list[list[Column]],
        effort: float = 1,
    ) -> Tracker:
        """With all but the machine's own symbols blanked out, few columns differ."""
        blanked = defaultdict(lambda: BLANK, {each: each for each in symbols})
        inputs, channels, see = [], [], cache(sees)
        for reel in reels:
            rows = [map(blanked.__getitem__, row) for row in zip_longest(*reel, fillvalue=BLANK)]
            columns = list(zip(*rows, strict=True))
            seen: dict[Hashable, int] = {}
            numbers = {
                each: seen.setdefault(see(each), len(seen)) for each in dict.fromkeys(columns)
            }
            inputs.append(list(seen))
            channels.append(tuple(map(numbers.__getitem__, columns)))
        return Tracker(derive(machine, inputs, effort), tuple(channels))


def _parts(mode: Mode) -> Iterator[tuple[Lines, _Maker]]:
    """Wins that add up can be tracked apart, by small automata in place of one vast one."""
    lines = mode.lines
    if lines.direction == "both":
        yield replace(lines, direction="left"), LineMachine
        yield lines, RightHalf
    elif lines.wins == "all":
        yield replace(lines, anywhere=()), LineMachine
        yield from ((Lines(lines.paths, anywhere=(each,)), LineMachine) for each in lines.anywhere)
    else:
        yield lines, LineMachine


def _line_rules(mode: Mode, lines: Lines, landings: list[Landings]) -> Mode:
    """The mode less all that its lines' automata do not depend on, such as the order of a strip."""
    reels = tuple(Reel(tuple(sorted(it.symbols)), (1,) * len(it.symbols)) for it in landings)
    wilds = tuple(replace(wild, expands=False) for wild in mode.wilds)
    bare = replace(mode, scatters=(), multiplier=1, mystery=(), values=(), counts=())
    return replace(bare, reels=reels, wilds=wilds, lines=lines, hold=frozenset())


@lru_cache(maxsize=32)  # Free spins mostly share the base game's, and a tuned game its original's.
def _line_automaton(rules: Mode, make: _Maker, line: int, coins: int) -> Automaton:
    return derive_line(make(rules, line, coins), [reel.symbols for reel in rules.reels])


@lru_cache(maxsize=32)
def _reordered(automaton: Automaton, inputs: tuple[tuple[str, ...], ...]) -> Automaton:
    """The same automaton, with its inputs in the order that the strips first show them."""
    moves = []
    for rows, symbols in zip(automaton.moves, inputs, strict=True):
        by_symbol = dict(zip(sorted(symbols), zip(*rows, strict=True), strict=True))
        moves.append(list(zip(*map(by_symbol.__getitem__, symbols), strict=True)))
    return Automaton(moves, automaton.wins)
