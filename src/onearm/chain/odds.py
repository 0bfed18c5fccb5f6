"""The odds of a round at one bet, before any cap: its graph, explored and solved."""

from collections import defaultdict
from fractions import Fraction
from functools import cached_property
from itertools import chain
from math import inf
from typing import NoReturn

from onearm.chain.graph import ROOT, Edge, Graph, State
from onearm.chain.held import HeldRuns, Patterns
from onearm.chain.held.patterns import TOO_MANY
from onearm.chain.linear import Endless, Real, Solution, solve
from onearm.chain.moves import Memory, Payoff, SpinMoves
from onearm.chain.spins import SpinLibrary
from onearm.chain.totals import Totals, refuse
from onearm.errors import BeyondReach
from onearm.exact.amounts import Mixture
from onearm.exact.spins import Depth
from onearm.game import Bet, Spins, limits
from onearm.game.model import spins_of
from onearm.rules import Start

FIRST_NODES = 3_000  # A graph that is no larger is explored to its end, however rare its states.
WANTED_ERROR, MOST_ERROR = 1e-12, 1e-9  # in the return, from states that are left unexplored
RICHER = 10  # Such a state is taken to be worth at most so many times the richest that is explored.
NEGLIGIBLE = 1e-19
MOST_TURNS = 300  # between large features and the runs that they award


class RoundOdds:
    """Amounts are in credits. With only the mean of wins asked for, only means are right."""

    def __init__(self, library: SpinLibrary, bet: Bet, wins: Depth = "all") -> None:
        self.library, self.game, self.bet, self.wins = library, library.game, bet, wins
        self.graph = graph = Graph(library, bet, wins)
        self.totals: defaultdict[str, Totals] = defaultdict(Totals)
        self.unexplored: Real = 0  # the visits to the frontier
        self._error = 0.0
        spins = [each for each in graph.movers.values() if isinstance(each, SpinMoves)]
        asked = {mover.asked(stack) for mover in spins for stack in mover.feature.stacks}
        library.budget.plan(sum({odds: odds.seconds(each) for odds, each in asked}.values()))
        holding = [Patterns(each, spins) for each in spins if each.feature.hold]
        large = {each.feature.name: each for each in holding if each.is_large}
        if large and wins == "all":
            raise BeyondReach(TOO_MANY)
        self._large = {name: HeldRuns(each, self.totals[name]) for name, each in large.items()}
        graph.closed = self._large.keys()
        self.solution = self._solve()
        self._add_up()
        self._check_lengths(self.totals)

    @property
    def is_exact(self) -> bool:
        return self.solution.is_exact

    @cached_property
    def mean(self) -> Real:
        return sum((each.credits for each in self.totals.values()), Fraction(0))

    @property
    def error(self) -> float | None:
        """A bound on that of the mean."""
        if self.is_exact:
            return None
        longest = max(
            (each.spins / each.runs for each in self.totals.values() if each.runs), default=1
        )
        left_out = self._error + sum(each.error for each in self._large.values())
        return float(left_out + 1e-15 * (100 + 10 * longest) * self.mean)

    @cached_property
    def square(self) -> Real:
        """The mean square of the win. Runs share nothing, but a spin's win goes with its awards."""
        _, worths, visits, is_exact = self.solution
        total: Real = 0
        for edges, often in zip(self.graph.edges, visits, strict=True):
            here: Real = 0
            for edge in edges:
                chance, mean, square = edge.payoff.exact if is_exact else edge.payoff.floats
                here += square
                if children := edge.children:
                    after = sum(worths[child] * copies for child, copies in children)
                    here += 2 * mean * after
                    if len(children) > 1 or children[0][1] > 1:
                        alone = sum(worths[child] ** 2 * copies for child, copies in children)
                        here += chance * (after**2 - alone)
            total += often * here
        return total

    @property
    def first(self) -> list[Edge]:
        """The edges of the paid spin."""
        return self.graph.edges[ROOT]

    @cached_property
    def paid_wins(self) -> Mixture:
        return Mixture([(edge.payoff.chance, edge.payoff.wins) for edge in self.first])

    @property
    def trigger_rate(self) -> Fraction:
        return sum((edge.payoff.chance for edge in self.first if edge.others), Fraction(0))

    def _solve(self) -> Solution:
        """Large features are played apart, and the runs that they award come back as sources."""
        graph, sources = self.graph, defaultdict[int, Real](int, {ROOT: Fraction(1)})
        played: dict[int, Real] = {}
        for _ in range(MOST_TURNS):
            solution = self._explore(sources)
            waiting: defaultdict[str, dict[Start, float]] = defaultdict(dict)
            for number, node in enumerate(graph.nodes) if self._large else ():
                if isinstance(node, Start) and node.feature in self._large:
                    often = solution.visits[number]
                    waiting[node.feature][node] = float(often - played.get(number, 0))
                    played[number] = often
            if sum(sum(each.values()) for each in waiting.values()) < 1e-15:
                return solution
            for name, starts in waiting.items():
                for start, often in self._large[name].play(starts).items():
                    sources[graph.number(start)] += often
        return refuse(self.game, next(iter(waiting)))

    def _explore(self, sources: dict[int, Real]) -> Solution:
        graph, stalled = self.graph, inf
        first = FIRST_NODES // (30 if self.wins == "none" else 1)  # Ending needs no exact figure.
        while graph.frontier and len(graph.nodes) - len(graph.frontier) < first:
            graph.open(next(iter(graph.frontier)))
        while True:
            try:
                is_whole = not graph.frontier and not self._large
                exactly = is_whole and (self.wins != "none" or len(graph.nodes) <= first)
                solution = solve(graph, sources, exactly=exactly)
            except Endless as endless:
                self._refuse_at(endless.node)
            cut = {node: float(solution.visits[node]) for node in graph.frontier}
            self.unexplored = sum(cut.values())
            error = self.unexplored * RICHER * float(max(solution.worths) + self.bet.cost)
            if error <= WANTED_ERROR * self.bet.cost:
                self._error = error
                return solution
            self._check_frontier(solution, cut, stalled)
            stalled = 0.99 * self.unexplored
            try:
                self._grow(cut, most=2 * len(graph.nodes))
            except BeyondReach:
                if error > MOST_ERROR * self.bet.cost / 2:
                    raise
                self._error = error
                return solve(graph, sources, exactly=False)

    def _grow(self, layer: dict[int, float], most: int) -> None:
        """Open the frontier where rounds come most, a layer at a time."""
        graph = self.graph
        least = min(NEGLIGIBLE, max(layer.values()) / 1e3)
        while layer and len(graph.nodes) < most:
            onward: defaultdict[int, float] = defaultdict(float)
            for node, often in layer.items():
                for edge in graph.open(node) if often > least and node in graph.frontier else ():
                    for child, copies in edge.children:
                        if child in graph.frontier:
                            onward[child] += often * edge.payoff.floats[0] * copies
            layer = onward

    def _check_frontier(self, solution: Solution, cut: dict[int, float], stalled: float) -> None:
        """A run that never ends keeps its weight on the frontier, however far that is pushed."""
        graph, lengths = self.graph, defaultdict[str, Totals](Totals)
        for node, often in zip(graph.nodes, solution.visits, strict=True):
            lengths[node.feature].runs += often * isinstance(node, Start)
            lengths[node.feature].spins += often * isinstance(node, State)
        deepest = max(cut, key=cut.__getitem__)
        feature = self.game.features[graph.nodes[deepest].feature]
        awards = [spins for each in self.game.spins for _, spins in each.awards]
        is_bounded = isinstance(feature, Spins) and feature.most_spins
        is_deep = graph.depths[deepest] > 2 * limits.MEAN_FREE_SPINS + max(awards, default=0)
        if self.unexplored > stalled and is_deep and not is_bounded:
            refuse(self.game, feature.name)
        self._check_lengths(lengths, " or more")

    def _refuse_at(self, number: int) -> NoReturn:
        node, how = self.graph.nodes[number], ""
        if isinstance(node, State) and not node.left:
            edges = self.graph.edges[number]
            if (again := sum(e.payoff.chance * copies for e in edges for _, copies in e.own)) >= 1:
                how = f": each spin awards {float(again):.3g} more"
        refuse(self.game, node.feature, how=how)

    def _check_lengths(self, totals: dict[str, Totals], how: str = "") -> None:
        for name, each in totals.items():
            if name in self.graph.movers and each.spins > limits.MEAN_FREE_SPINS * each.runs > 0:
                refuse(self.game, name, each.spins / each.runs, how)

    def _add_up(self) -> None:
        graph, (gains, _, visits, _) = self.graph, self.solution
        memories: defaultdict[tuple[str, Memory], Real] = defaultdict(int)
        for node, edges, gain, often in zip(graph.nodes, graph.edges, gains, visits, strict=True):
            totals = self.totals[node.feature]
            if not edges:
                continue
            totals.credits += often * gain
            if isinstance(node, Start):
                totals.runs += often
                totals.awarded += often * node.spins
                totals.spins += 0 if node.feature in graph.movers else often * node.spins
                continue
            memories[node.feature, node.memory] += often
            for edge in edges if node.memory.held else ():
                if edge.move and not edge.own:
                    cells = sum(map(bool, chain(*edge.move.memory.held)))
                    totals.held[cells] += often * self._real(edge.payoff)
        for (name, before), often in memories.items():
            totals, feature = self.totals[name], graph.movers[name].feature
            totals.spins += often
            totals.memories[before] += often
            for move in graph.moves[name, before]:
                if spins_of(move.step.awards, name):
                    totals.retriggers += often * self._real(move.payoff)
                if isinstance(feature, Spins) and move.memory.meters != before.meters:
                    rises = often * self._real(move.payoff)
                    totals.note_rise(feature, before.meters, move.memory.meters, rises)
        for name, totals in self.totals.items():
            if isinstance(each := self.game.features.get(name), Spins):
                totals.note_rise(each, None, tuple(m.start for m in each.meters), totals.runs)

    def _real(self, payoff: Payoff) -> Real:
        return payoff.chance if self.is_exact else payoff.floats[0]
