"""The states of every run in a round, and the edges between them, found as they are reached."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator
from math import inf
from typing import NamedTuple

from onearm.chain.moves import Memory, Move, Payoff, SpinMoves, sure
from onearm.chain.prizes import PrizeMoves
from onearm.chain.spins import SpinLibrary
from onearm.errors import BeyondReach
from onearm.exact.spins import Depth
from onearm.game import Bet, Jackpot, Prizes, Spins
from onearm.game.mechanics import require_known
from onearm.game.model import spins_of
from onearm.rules import Start, steps
from onearm.tables import landings

EDGE_SECONDS = 2e-5  # to find it, and to solve for it
MOST_EDGES = 1_500_000  # some 500 MB

Children = tuple[tuple[int, int], ...]  # nodes, and how many of each
ROOT = 0
KNOWN = landings.KNOWN | {
    *("Spins.variants", "Spins.start_variants", "Spins.meters", "Spins.resets"),
    *("Spins.most_spins", "Spins.from_trigger", "Spins.moves"),
}


class State(NamedTuple):
    """A run, before one of its spins."""

    feature: str
    memory: Memory
    left: int  # 0 where its spins renew: then it is one spin, and all that this awards of itself
    played: int = 0  # if `most_spins` needs it


class Edge(NamedTuple):
    payoff: Payoff
    own: Children = ()  # the rest of the same run
    others: Children = ()  # the runs that it starts
    move: Move | None = None

    @property
    def children(self) -> Children:
        return self.own + self.others


class Graph:
    """The root is the paid spin, or the purchase of features. Runs of `closed` are not opened."""

    def __init__(self, library: SpinLibrary, bet: Bet, wins: Depth) -> None:
        self.game, self.bet, self.budget = library.game, bet, library.budget
        require_known(KNOWN, *self.game.features_at(bet), self.game.bet_mode(bet))
        self.mode = self.game.bet_mode(bet)
        self.movers: dict[str, SpinMoves | PrizeMoves] = {}
        for each in *filter(None, [self.mode.spin]), *self.game.features_at(bet):
            if isinstance(each, Spins):
                self.movers[each.name] = SpinMoves(each, library, bet, wins)
            elif isinstance(each, Prizes):
                self.movers[each.name] = PrizeMoves(each, library, bet, wins)
        self.closed: Container[str] = ()
        self.nodes: list[Start | State] = []
        self.edges: list[list[Edge]] = []
        self.depths: list[int] = []  # the steps by which each node was first reached
        self.frontier: dict[int, None] = {}  # nodes whose edges are not known yet, oldest first
        self.moves: dict[tuple[str, Memory], list[Move]] = {}
        self.size = 0  # in edges
        self._numbers: dict[Start | State, int] = {}
        self._started: dict[tuple[Start, ...], Children] = {}
        self._depth = 0
        self.number(State("", Memory(), 0) if self.mode.spin else Start("", 0))

    def number(self, node: Start | State) -> int:
        if (number := self._numbers.setdefault(node, len(self.nodes))) == len(self.nodes):
            self.nodes.append(node)
            self.edges.append([])
            self.depths.append(self._depth)
            if node.feature not in self.closed:
                self.frontier[number] = None
        return number

    def open(self, number: int) -> list[Edge]:
        del self.frontier[number]
        node, self._depth = self.nodes[number], self.depths[number] + 1
        edges = self.edges[number] = list(
            self._opening(node) if isinstance(node, Start) else self._steps(node)
        )
        self.size += len(edges)
        self.budget.spend(EDGE_SECONDS * len(edges))
        if self.size > MOST_EDGES * self.budget.effort:
            raise BeyondReach("its features can be in too many states to follow them all")
        return edges

    def _children(self, starts: tuple[Start, ...]) -> Children:
        if starts not in self._started:
            self._started[starts] = tuple(Counter(map(self.number, starts)).items())
        return self._started[starts]

    def _opening(self, start: Start) -> Iterator[Edge]:
        if not start.feature:
            runs = steps.runs_started(self.game, self.mode.bought)
            yield Edge(sure(), others=self._children(tuple(Start(*run) for run in runs)))
        elif isinstance(jackpot := self.game.features[start.feature], Jackpot):
            yield Edge(sure(start.spins * jackpot.pays * self.bet.total))
        else:
            for memory, chance in self.movers[start.feature].openings(start.held):
                yield Edge(sure(0, chance), self._rest(State(start.feature, memory, start.spins)))

    def _rest(self, state: State) -> Children:
        """The rest of a run. Where its spins renew, that is so many copies of one."""
        if self.movers[state.feature].renews(state.memory):
            return ((self.number(state._replace(left=0)), state.left),)
        return ((self.number(state), 1),)

    def _steps(self, state: State) -> Iterator[Edge]:
        name, mover = state.feature, self.movers[state.feature]
        if (moves := self.moves.get(key := (name, state.memory))) is None:
            moves = self.moves[key] = mover.moves(state.memory)
        played, renews = state.played + 1, mover.renews(state.memory)
        for move in moves:
            own: Children = ()
            if renews:
                if again := spins_of(move.step.awards, name):
                    own = ((self.number(state), again),)
            elif left := steps.left_after(mover.feature, move.step, state.left, played):
                own = self._rest(State(name, move.memory, left, played * mover.counts_spins))
            if own:
                yield Edge(move.payoff, own, self._children(move.starts), move)
            else:
                yield Edge(move.last_payoff, (), self._children(move.last_starts), move)

    def components(
        self, roots: Iterable[int], own_only: bool = False, leaves: Container[int] = ()
    ) -> list[list[int]]:
        """The strongly connected parts from `roots` to `leaves`, each after all that it leads to.

        This is Tarjan's method. SciPy takes longer to import than most sheets take to solve.
        """
        found: list[list[int]] = []
        lows: dict[int, float] = {}
        waiting: list[int] = []
        path: list[tuple[int, Iterator[int], int]] = [(-1, iter(roots), -1)]
        while path:
            node, children, place = path[-1]
            if (child := next(children, None)) is None:
                path.pop()
                if node >= 0 and lows[node] == place:
                    found.append(waiting[place:][::-1])
                    lows.update(dict.fromkeys(waiting[place:], inf))
                    del waiting[place:]
                child, node = node, path[-1][0] if path else -1
            elif child not in lows:
                lows[child] = len(waiting)
                onward = () if child in leaves else self.children(child, own_only)
                path.append((child, iter(onward), len(waiting)))
                waiting.append(child)
                continue
            if node >= 0:
                lows[node] = min(lows[node], lows[child])
        return found

    def children(self, node: int, own_only: bool = False) -> dict[int, None]:
        edges = self.edges[node]
        return {child: None for e in edges for child, _ in (e.own if own_only else e.children)}

    def is_cycle(self, component: list[int], own_only: bool = False) -> bool:
        return len(component) > 1 or component[0] in self.children(component[0], own_only)
