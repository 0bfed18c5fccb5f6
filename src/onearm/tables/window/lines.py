"""Lines, judged by the automata that `Trackers` derives from the rules.

Paths that begin alike are joined in a tree, so they are read once, and a losing start dismisses
them all. Which starts lose is a coin toss to the processor, so the trunk is read whole, with no
choice to guess. Past it, a line is left once the reels still unread cannot change its verdict.
"""

from collections import Counter
from statistics import mode as most_common
from typing import NamedTuple, Self

import numpy as np

from onearm.game import Mode
from onearm.jit import inlined
from onearm.rules import Kind, Win
from onearm.rules.lines import LineMachine
from onearm.tables.automaton import Automaton
from onearm.tables.network import Ints
from onearm.tables.trackers import Trackers
from onearm.tables.window.amounts import plus, times
from onearm.tables.window.board import Board, height_of, mark
from onearm.tables.window.scorecard import PRIZE, AwardIndex, Scorecard, enter
from onearm.tables.window.sought import symbol_set

LOSES = -1  # A move is a state, or `~verdict`. Verdict 0 has no wins.
Path = tuple[int, ...]

TRUNK = 3  # reels, which dismiss most lines unless a win can begin on any

# One cell of the tree. It is read in the state that its parent left, plus `root`. Its children run
# from `first` to `end`. Branch 0 is no cell: it is the parent of those on the first reel.
BRANCH = np.dtype(
    [(field, np.uint32) for field in ("cell", "parent", "root", "first", "end", "lines", "reel")]
)


class LineTree(NamedTuple):
    first_fork: int  # The branches of the trunk come first, and of those its last reel's last.
    trunk: int
    branches: Ints
    moves: Ints  # [state, symbol]
    seeks: Ints  # [state] -> the symbols that do not make its usual move
    first_prize: Ints  # [verdict] -> where its wins begin in `prizes`
    prizes: Ints
    takes: Ints  # [verdict, symbol] -> a bit for each reel on which that symbol is in a win

    @classmethod
    def of(cls, trackers: Trackers, numbers: dict[str, int], prizes: AwardIndex) -> Self:
        mode, states = trackers.mode, _States(trackers.mode, numbers, prizes)
        roots = {
            each: states.add(each) for each in dict.fromkeys(t.automaton for t in trackers.lines)
        }
        starts = Counter(
            _Start(reel - _trunk(each.automaton), roots[each.automaton], path[:reel])
            for each in trackers.lines
            for path in [mode.lines.paths[(each.line or 0) - 1]]
            for reel in range(1, len(path) + 1)
        )
        wins = [wins for wins, _ in states.verdicts]
        return cls(
            1 + sum(each.past_trunk < 0 for each in starts),
            1 + sum(each.past_trunk <= 0 for each in starts),
            _branches(starts, height_of(mode)),
            np.array(list(states.moves), np.int32).reshape(-1, len(numbers)),
            np.array(states.seeks, np.int64),
            np.cumsum([0, *map(len, wins)], dtype=np.int64),
            np.array([prize for each in wins for prize in each], PRIZE),
            np.array([takes for _, takes in states.verdicts], np.uint16),
        )


class _Start(NamedTuple):
    """Of some lines. In this order, parents come before their children, who lie side by side."""

    past_trunk: int  # reels
    root: int
    path: Path


def _trunk(automaton: Automaton) -> int:
    wins = (win for each in automaton.wins for win in each)
    begins_late = any(win.from_right or win.award.kind is Kind.LINE_ANYWHERE for win in wins)
    return len(automaton.moves) if begins_late else min(len(automaton.moves), TRUNK)


def _branches(lines: Counter[_Start], height: int) -> Ints:
    places = {start: place for place, start in enumerate(sorted(lines), 1)}
    branches = np.zeros(len(places) + 1, BRANCH)
    for (past_trunk, root, path), place in places.items():
        reel, parent = len(path) - 1, places.get(_Start(past_trunk - 1, root, path[:-1]), 0)
        through = lines[_Start(past_trunk, root, path)]
        branches[place] = reel * height + path[-1], parent, 0 if reel else root, 0, 0, through, reel
        branches["first"][parent] = branches["first"][parent] or place
        branches["end"][parent] = place + 1
    return branches


class _States:
    """The states of every automaton in one table, with those that act alike merged."""

    def __init__(self, mode: Mode, numbers: dict[str, int], prizes: AwardIndex) -> None:
        self.numbers, self.prizes = numbers, prizes
        self.machine = LineMachine(mode, 0, 1)
        self.examples = {  # of a line that each pattern matches
            each.name: [min(term or [""]) for term in each.terms] for each in mode.lines.patterns
        }
        self.inputs = [[numbers[s] for s in dict.fromkeys(reel.symbols)] for reel in mode.reels]
        self.moves: dict[tuple[int, ...], int] = {}
        self.seeks: list[int] = []
        self.verdicts: list[tuple[tuple[tuple[int, int, int], ...], list[int]]] = []
        self._known: dict[tuple[Win, ...], int] = {}
        self._verdict([])

    def add(self, automaton: Automaton) -> int:
        """Returns its first state."""
        later = [~self._verdict(wins) for wins in automaton.wins]
        trunk = _trunk(automaton)
        for reel, rows in reversed(list(enumerate(automaton.moves))):
            later = [self._state(reel, [later[at] for at in row], reel >= trunk) for row in rows]
        return later[0]

    def _verdict(self, wins: list[Win]) -> int:
        verdict = self._known.setdefault(tuple(wins), len(self._known))
        if verdict == len(self.verdicts):
            takes = np.zeros(len(self.numbers), np.uint16)
            for win in wins:
                takes |= np.array(self._reels_taken(win), np.uint16)
            self.verdicts.append((tuple(map(self.prizes.of, wins)), takes.tolist()))
        return verdict

    def _reels_taken(self, win: Win) -> list[int]:
        """A bit for each reel. Only an anywhere win needs a mask for each symbol."""
        reels = len(self.inputs)
        lines = [self.examples.get(win.award.name, [""] * reels)]
        if win.award.kind is Kind.LINE_ANYWHERE:
            lines = [[symbol] * reels for symbol in self.numbers]
        return [sum(1 << reel for reel in self.machine.reels_in(win, line)) for line in lines]

    def _state(self, reel: int, moves: list[int], may_leave: bool) -> int:
        if may_leave and moves[0] < 0 and len(set(moves)) == 1:
            _, takes = self.verdicts[~moves[0]]
            if not any(takes[symbol] >> reel & 1 for symbol in self.inputs[reel]):
                return moves[0]
        by_symbol = dict(zip(self.inputs[reel], moves, strict=True))
        usual = most_common(moves)
        row = tuple(by_symbol.get(symbol, usual) for symbol in self.numbers.values())
        if row not in self.moves:
            self.moves[row] = len(self.moves)
            self.seeks.append(symbol_set(s for s, move in by_symbol.items() if move != usual))
        return self.moves[row]


@inlined
def judge_lines(
    tree: LineTree, board: Board, judged: Ints, card: Scorecard, rung: int, cascades: bool
) -> int:
    won = 0
    for at in range(1, tree.trunk):
        _read(tree, board, judged, at)
    for fork in range(tree.first_fork, tree.trunk):
        live = int(board.line_states[fork] != LOSES)
        board.live[0] = fork
        while live:
            live -= 1
            at = board.live[live]
            branch, move = tree.branches[at], board.line_states[at]
            if move < 0:
                won = plus(won, _pay(tree, card, ~move, int(branch["lines"]), rung))
                if cascades:
                    _mark_gone(tree, board, judged, at, ~move)
                continue
            for child in range(branch["first"], branch["end"]):
                if _read(tree, board, judged, child) != LOSES:
                    board.live[live] = child
                    live += 1
    return won


@inlined
def _mark_gone(tree: LineTree, board: Board, judged: Ints, at: int, verdict: int) -> None:
    while at:
        branch = tree.branches[at]
        takes = int(tree.takes[verdict, judged[branch["cell"]]]) >> int(branch["reel"])
        mark(board.gone, int(branch["cell"]), takes & 1)
        at = int(branch["parent"])


@inlined
def _read(tree: LineTree, board: Board, judged: Ints, at: int) -> int:
    branch = tree.branches[at]
    state = board.line_states[branch["parent"]] + branch["root"]
    if len(board.sought_at):
        board.sought_at[branch["cell"]] |= tree.seeks[state]
    move: int = tree.moves[state, judged[branch["cell"]]]
    board.line_states[at] = move
    return move


@inlined
def _pay(tree: LineTree, card: Scorecard, verdict: int, lines: int, rung: int) -> int:
    won = 0
    for at in range(tree.first_prize[verdict], tree.first_prize[verdict + 1]):
        units = times(times(tree.prizes[at]["units"], lines), rung)
        enter(card, tree.prizes[at]["award"], lines, units)
        won = plus(won, units)
    return won
