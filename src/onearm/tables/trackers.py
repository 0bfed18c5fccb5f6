"""A window's rules as trackers: automata that each read one thing from every reel."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from onearm.game import Bet, Column, Lines, Mode
from onearm.rules import Judge
from onearm.rules.lines import LineMachine, RightHalf, line_machines
from onearm.tables.automaton import Automaton, Machine, derive

Channel = tuple[int, ...]  # the automaton's input at each stop of one reel


@dataclass(frozen=True)
class Tracker:
    automaton: Automaton
    channels: tuple[Channel, ...]  # one for each reel
    line: int | None = None


class Trackers:
    """All that one window pays, clusters aside. Each part is derived when it is first asked for."""

    def __init__(self, mode: Mode, bet: Bet) -> None:
        self.mode, self.bet = mode, bet
        self.judge = Judge(replace(mode, lines=Lines()), bet)
        self.shown = [mode.columns(reel) for reel in mode.reels]
        self.judged = self.shown
        if any(wild.expands for wild in mode.wilds):
            self.judged = [list(map(self.judge.matcher.expand, reel)) for reel in self.shown]

    @property
    def all(self) -> list[Tracker]:
        return self.lines + self.ways + self.anywhere + self.scatters

    @cached_property
    def lines(self) -> list[Tracker]:
        inputs = [_numbered(reel.symbols) for reel in self.mode.reels]
        rows = [
            [tuple(map(numbers.__getitem__, row)) for row in zip(*columns, strict=True)]
            for numbers, columns in zip(inputs, self.judged, strict=True)
        ]
        trackers = []
        for lines, make in _parts(self.mode):
            machines = line_machines(
                replace(self.mode, lines=lines), self.bet.lines, self.bet.coins, make
            )
            symbols = [list(numbers) for numbers in inputs]
            automata = {each: derive(each, symbols, each.heeds) for each in set(machines)}
            for line, (machine, path) in enumerate(zip(machines, lines.paths, strict=False), 1):
                channels = tuple(rows[reel][row] for reel, row in enumerate(path))
                trackers.append(Tracker(automata[machine], channels, line))
        return trackers

    @cached_property
    def ways(self) -> list[Tracker]:
        return [_across(each, each.weighs, self.judged) for each in self.judge.ways]

    @cached_property
    def anywhere(self) -> list[Tracker]:
        return [_across(each, each.sees, self.judged) for each in self.judge.anywhere]

    @cached_property
    def scatters(self) -> list[Tracker]:
        return [_across(each, each.sees, self.shown) for each in self.judge.scatters]


def _parts(mode: Mode) -> Iterator[tuple[Lines, type[LineMachine]]]:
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


def _across(
    machine: Machine, sees: Callable[[Column], Hashable], reels: list[list[Column]]
) -> Tracker:
    seen = [list(map(sees, reel)) for reel in reels]
    inputs = [_numbered(reel) for reel in seen]
    channels = tuple(
        tuple(map(numbers.__getitem__, reel)) for numbers, reel in zip(inputs, seen, strict=True)
    )
    return Tracker(derive(machine, [list(numbers) for numbers in inputs]), channels)


def _numbered(values: Sequence[Hashable]) -> dict[Hashable, int]:
    return {value: number for number, value in enumerate(dict.fromkeys(values))}
