"""The line rules, as a state machine that reads a line's symbols from left to right.

Play runs it on each line, and `tables` derives from it the automaton that the exact solver reads.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from onearm.game import Awards, Entry, Mode, Number, Pattern
from onearm.rules.matching import NOTHING, Match, Matcher, Matches
from onearm.rules.records import Award, Kind, Win

BLANK = ""  # a symbol that matches nothing


class _Rule(NamedTuple):
    """One entry of the pay table, read in one direction."""

    kind: Kind
    name: str
    terms: Sequence[Matches | None]  # what each reel must show; None is a pattern's `*`
    least: int  # the fewest cells that its table names
    awards: Sequence[Award | None]  # for each number of cells, at the coins bet
    from_right: bool = False


class Reading(NamedTuple):
    """How far a rule has got. Once `ended`, a run takes no more cells."""

    rule: int
    match: Match
    ended: bool = False


State = tuple[Reading, ...]  # the rules that have matched something and may yet pay


class LineMachine:
    start: State = ()

    def __init__(self, mode: Mode, line: int, coins: int) -> None:
        self._matcher, self._reels = Matcher(mode), len(mode.reels)
        self._best_only = mode.lines.wins == "best"
        lines = mode.lines
        backward = lines.runs if lines.direction == "both" else ()
        self._rules = [  # in the order that breaks ties
            *(self._by_count(Kind.RUN, entry, coins) for entry in lines.runs),
            *(self._by_pattern(each, line, coins) for each in lines.patterns),
            *(self._by_count(Kind.LINE_ANYWHERE, entry, coins) for entry in lines.anywhere),
            *(self._by_count(Kind.RUN, entry, coins, from_right=True) for entry in backward),
        ]
        self._first_from_right = len(self._rules) - len(backward)
        self._terms = [[rule.terms[reel] for rule in self._rules] for reel in range(self._reels)]
        self._longer = cache(self._extended)  # Few readings recur in a great many states.
        symbols = self._matcher.with_values(mode.symbols)
        self.openings = [self._openings_on(reel, symbols) for reel in range(self._reels)]

    def _by_count(self, kind: Kind, entry: Entry, coins: int, from_right: bool = False) -> _Rule:
        awards = dict(entry.awards)
        pays = [(size, pay * coins, awards.get(size, ())) for size, pay in entry.pays.items()]
        terms = [self._matcher.matches(entry.symbols)] * self._reels
        return _rule(kind, entry.name, terms, pays, from_right)

    def _by_pattern(self, pattern: Pattern, line: int, coins: int) -> _Rule:
        terms = [self._matcher.matches(term) if term else None for term in pattern.terms]
        cells = sum(term is not None for term in terms)
        pay = cells, pattern.pay(line, coins), pattern.awarded(line, coins)
        return _rule(Kind.PATTERN, pattern.name, terms, [pay])

    def _openings_on(self, reel: int, symbols: Sequence[str]) -> dict[str, dict[int, Reading]]:
        """The readings that each symbol can begin on this reel, by their rules."""
        openings: dict[str, dict[int, Reading]] = {}
        for index, rule in enumerate(self._rules):
            may_begin = reel == 0 or rule.from_right or rule.kind is Kind.LINE_ANYWHERE
            if may_begin and self._has_room(rule, 0, reel):
                term = rule.terms[reel]
                for symbol, match in (term or dict.fromkeys(symbols, NOTHING)).items():
                    openings.setdefault(symbol, {})[index] = Reading(index, match)
        return openings

    def _has_room(self, rule: _Rule, cells: int, reel: int) -> bool:
        """Whether the reels from this one on could bring `cells` up to a paying count."""
        return cells + self._reels - reel >= rule.least

    def _extended(self, reading: Reading, cell: Match) -> Reading:
        return Reading(reading.rule, self._matcher.join(reading.match, cell))

    def _broken(self, reading: Reading, reel: int) -> Reading | None:
        """What a symbol that does not match leaves of a reading from the left."""
        rule = self._rules[reading.rule]
        if rule.kind is Kind.LINE_ANYWHERE and self._has_room(rule, reading.match.cells, reel + 1):
            return reading
        if rule.kind is Kind.RUN and _award(rule, reading.match):
            return Reading(reading.rule, reading.match, ended=True)
        return None

    def wanted(self, state: State, reel: int) -> set[str]:
        """The symbols that take one of its readings further. To those, any other is a `BLANK`."""
        terms = self._terms[reel]
        return set().union(*[terms[index] or () for index, _, ended in state if not ended])

    def step(self, state: State, reel: int, symbol: str) -> State:
        readings, terms = {**self.openings[reel].get(symbol, {})}, self._terms[reel]
        for reading in state:
            index = reading.rule
            if reading.ended or (term := terms[index]) is None:
                readings[index] = reading
            elif symbol in term:
                readings[index] = self._longer(reading, term[symbol])
            elif index < self._first_from_right and (rest := self._broken(reading, reel)):
                readings[index] = rest
        return tuple(sorted(readings.values()))

    def awards(self, state: State) -> list[Win]:
        """What the line pays, once every reel has been read."""
        left: list[Win] = []
        right: list[Win] = []
        for index, match, _ in state:
            rule = self._rules[index]
            if award := _award(rule, match):
                win = Win(award, match.cells, match.multiplier, from_right=rule.from_right)
                (right if rule.from_right else left).append(win)
        if self._best_only:
            left, right = _best(left), _best(right)
        return left + right if right and all(win.size < self._reels for win in left) else left

    def judge(self, symbols: Sequence[str]) -> list[tuple[Win, Sequence[int]]]:
        """Each win on a line, with the reels that take part in it."""
        state = self.start
        for reel, symbol in enumerate(symbols):
            state = self.step(state, reel, symbol)
            if not state and not any(self.openings[reel + 1 :]):
                return []
        return [(win, self.reels_in(win, symbols)) for win in self.awards(state)]

    def reels_in(self, win: Win, symbols: Sequence[str]) -> Sequence[int]:
        """The reels whose cells take part in a win on a line of these symbols."""
        reels = range(self._reels)
        if win.award.kind is Kind.RUN:
            return reels[-win.size :] if win.from_right else reels[: win.size]
        terms = next(rule.terms for rule in self._rules if (rule.kind, rule.name) == win.award[:2])
        return [reel for reel in reels if symbols[reel] in (terms[reel] or ())]


class RightHalf(LineMachine):
    """Only the wins from the right. It forgets the left once no run can take in every reel."""

    def step(self, state: State, reel: int, symbol: str) -> State:
        state = super().step(state, reel, symbol)
        for place, (index, _, ended) in enumerate(state):
            if index >= self._first_from_right:
                return state[place:]
            if not ended:
                return state
        return ()

    def awards(self, state: State) -> list[Win]:
        return [win for win in super().awards(state) if win.from_right]


def line_kinds(mode: Mode, lines: int) -> list[int]:
    """For each line played, its number if a pattern pays it apart from the rest, or else 0."""
    special = {line for pattern in mode.lines.patterns for line, _ in pattern.on_line}
    return [line if line in special else 0 for line in range(1, len(mode.lines.paths[:lines]) + 1)]


def line_machines(mode: Mode, lines: int, coins: int) -> list[LineMachine]:
    """A machine for each line played. Lines that pay alike share one."""
    kinds = line_kinds(mode, lines)
    machines = {kind: LineMachine(mode, kind, coins) for kind in set(kinds)}
    return [machines[kind] for kind in kinds]


def _rule(
    kind: Kind,
    name: str,
    terms: Sequence[Matches | None],
    pays: list[tuple[int, Number, Awards]],
    from_right: bool = False,
) -> _Rule:
    awards: list[Award | None] = [None] * (len(terms) + 1)
    for size, pay, features in pays:  # Each count earns the largest size that is not above it.
        award = Award(kind, name, size, pay, features) if pay or features else None
        awards[size:] = [award] * len(awards[size:])
    return _Rule(kind, name, terms, pays[0][0], awards, from_right)


def _award(rule: _Rule, match: Match) -> Award | None:
    return rule.awards[match.cells] if match.natural else None


def _best(wins: list[Win]) -> list[Win]:
    """The highest pay; on a tie the most cells, and then the first entry."""
    return [max(wins, key=lambda win: (win.credits, win.size))] if len(wins) > 1 else wins
