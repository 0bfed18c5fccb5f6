"""The line rules, as a state machine that reads a line's symbols from left to right.

Play runs it on each line, and `tables` derives from it the automaton that the exact solver reads.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from onearm.game import CountTable, Entry, Mode, Number, Pattern
from onearm.rules.matching import NOTHING, Matcher, Matches, Tally
from onearm.rules.records import Award, Kind, Win


@dataclass(frozen=True)
class _Rule:
    """One entry of the pay table, read in one direction."""

    kind: Kind
    name: str
    terms: Sequence[Matches | None]  # what each reel must show; None is a pattern's `*`
    pays: CountTable[Number]  # for the coins bet
    from_right: bool = False


class Reading(NamedTuple):
    """How far a rule has got. Once `ended`, a run takes no more cells."""

    rule: int
    tally: Tally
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
            *(self._by_pattern(each, each.pay(line, coins)) for each in lines.patterns),
            *(self._by_count(Kind.LINE_ANYWHERE, entry, coins) for entry in lines.anywhere),
            *(self._by_count(Kind.RUN, entry, coins, from_right=True) for entry in backward),
        ]
        self._openings = [self._openings_on(reel, mode.symbols) for reel in range(self._reels)]

    def _by_count(self, kind: Kind, entry: Entry, coins: int, from_right: bool = False) -> _Rule:
        pays = CountTable(entry.pays.counts, tuple(pay * coins for pay in entry.pays.values))
        terms = [self._matcher.matches(entry.symbols)] * self._reels
        return _Rule(kind, entry.name, terms, pays, from_right)

    def _by_pattern(self, pattern: Pattern, pay: Number) -> _Rule:
        terms = [self._matcher.matches(term) if term else None for term in pattern.terms]
        cells = sum(term is not None for term in terms)
        return _Rule(Kind.PATTERN, pattern.name, terms, CountTable((cells,), (pay,)))

    def _openings_on(self, reel: int, symbols: Sequence[str]) -> dict[str, list[Reading]]:
        """The readings that each symbol can begin on this reel."""
        openings: dict[str, list[Reading]] = {}
        for index, rule in enumerate(self._rules):
            may_begin = reel == 0 or rule.from_right or rule.kind is Kind.LINE_ANYWHERE
            if may_begin and self._has_room(rule, 0, reel):
                term = rule.terms[reel]
                for symbol, tally in (term or dict.fromkeys(symbols, NOTHING)).items():
                    openings.setdefault(symbol, []).append(Reading(index, tally))
        return openings

    def _has_room(self, rule: _Rule, cells: int, reel: int) -> bool:
        """Whether the reels from this one on could bring `cells` up to a paying count."""
        return cells + self._reels - reel >= rule.pays.counts[0]

    def heeds(self, state: State, reel: int) -> set[str]:
        """The symbols that matter next. All others have one and the same effect."""
        symbols = set(self._openings[reel])
        for index, _, ended in state:
            if not ended:
                symbols.update(self._rules[index].terms[reel] or ())
        return symbols

    def step(self, state: State, reel: int, symbol: str) -> State:
        readings = {each.rule: each for each in self._openings[reel].get(symbol, ())}
        for reading in state:
            index, tally, ended = reading
            rule = self._rules[index]
            term = rule.terms[reel]
            if ended or term is None:
                readings[index] = reading
            elif symbol in term:
                readings[index] = Reading(index, self._matcher.join(tally, term[symbol]))
            elif rule.kind is Kind.LINE_ANYWHERE:
                if self._has_room(rule, tally.cells, reel + 1):
                    readings[index] = reading
            elif rule.kind is Kind.RUN and not rule.from_right and _pay(rule, tally):
                readings[index] = Reading(index, tally, ended=True)
        return tuple(sorted(readings.values()))

    def awards(self, state: State) -> list[Win]:
        """What the line pays, once every reel has been read."""
        left: list[Win] = []
        right: list[Win] = []
        for index, tally, _ in state:
            rule = self._rules[index]
            if pay := _pay(rule, tally):
                award = Award(rule.kind, rule.name, rule.pays.step(tally.cells), pay)
                win = Win(award, tally.cells, tally.multiplier, from_right=rule.from_right)
                (right if rule.from_right else left).append(win)
        if self._best_only:
            left, right = _best(left), _best(right)
        return left if any(win.size == self._reels for win in left) else left + right

    def judge(self, symbols: Sequence[str]) -> list[tuple[Win, Sequence[int]]]:
        """Each win on a line, with the reels that take part in it."""
        state = self.start
        for reel, symbol in enumerate(symbols):
            state = self.step(state, reel, symbol)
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
        right = tuple(each for each in state if self._rules[each.rule].from_right)
        return right if all(each.ended or each in right for each in state) else state

    def awards(self, state: State) -> list[Win]:
        return [win for win in super().awards(state) if win.from_right]


def line_machines(
    mode: Mode, lines: int, coins: int, make: type[LineMachine] = LineMachine
) -> list[LineMachine]:
    """A machine for each line played. Lines that pay alike share one."""
    special = {line for pattern in mode.lines.patterns for line, _ in pattern.on_line}
    kinds = [line if line in special else 0 for line in range(1, len(mode.lines.paths[:lines]) + 1)]
    machines = {kind: make(mode, kind, coins) for kind in set(kinds)}
    return [machines[kind] for kind in kinds]


def _pay(rule: _Rule, tally: Tally) -> Number:
    return rule.pays.at(tally.cells) if tally.natural else 0


def _best(wins: list[Win]) -> list[Win]:
    """The highest pay; on a tie the most cells, and then the first entry."""
    return [max(wins, key=lambda win: (win.credits, win.size))] if len(wins) > 1 else wins
