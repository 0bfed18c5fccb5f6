"""The distribution of a round's win, or of a run's, by generating functions.

A node's function is the sum over its edges of that of the edge's win, times those of its children.
That is solved a component at a time: exactly where there are no cycles, or else at many points.
"""

from bisect import bisect
from collections.abc import Callable, Container, Mapping, Sequence
from fractions import Fraction
from functools import reduce
from itertools import accumulate, chain
from math import inf, prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from onearm.chain.graph import Children, Edge, Graph
from onearm.chain.linear import MOST_BITS
from onearm.chain.moves import Payoff
from onearm.errors import BeyondReach
from onearm.exact.algebra import Counting, Counts
from onearm.exact.amounts import Amount
from onearm.exact.budget import Budget
from onearm.game import Number

Floats = NDArray[Any]

MOST_BYTES = 200_000_000  # of the nodes' values at once
NEWTON_STEPS = 60  # From zero, it gains at least a bit each step.
CALL_SECONDS, POINT_SECONDS = 1e-6, 1e-10  # for each byte


class Below:
    """The nodes below some edges. With `own_only`, the runs that a run starts are left out.

    `visits` say how often those edges lead to each node. The `rare` ones are taken to win nothing.
    """

    def __init__(
        self,
        graph: Graph,
        edges: Sequence[Edge],
        own_only: bool = False,
        visits: Mapping[int, float] = {},
        rare: Container[int] = (),
    ) -> None:
        self.graph, self.edges, self._own_only, self.visits = graph, edges, own_only, visits
        roots = dict.fromkeys(child for edge in edges for child, _ in self.children(edge))
        self.components = graph.components(roots, own_only, rare)
        self.cycles = [it[0] not in rare and graph.is_cycle(it, own_only) for it in self.components]
        self.nodes = [node for component in self.components for node in component]
        self.edges_of = {node: [] if node in rare else graph.edges[node] for node in self.nodes}
        every = [*edges, *chain.from_iterable(self.edges_of.values())]
        self.payoffs, self.size = list(dict.fromkeys(edge.payoff for edge in every)), len(every)

    def likely(self, visits: Mapping[int, float], spared: float) -> "Below":
        """Less the rarest nodes, which between them are visited no more often than `spared`."""
        nodes = sorted(self.nodes, key=visits.__getitem__)
        rare = bisect(list(accumulate(map(visits.__getitem__, nodes))), spared)
        return Below(self.graph, self.edges, self._own_only, visits, set(nodes[:rare]))

    def children(self, edge: Edge) -> Children:
        return edge.own if self._own_only else edge.children

    def exactly(self, counting: Counting) -> list[Counts]:
        """For each edge, what follows it. Raises `BeyondReach`."""
        if any(self.cycles) or not self.graph.frontier.keys().isdisjoint(self.nodes):
            raise BeyondReach("a round can go on for any number of spins")
        powers: dict[int, list[Counts]] = {}

        def after(edge: Edge) -> Counts:
            factors = []
            for child, copies in self.children(edge):
                known = powers[child]
                if copies * known[0].total.bit_length() > MOST_BITS:
                    raise BeyondReach("the exact odds of a round are too long to write")
                while len(known) < copies:
                    counting.require(
                        len(known[-1].counts) * len(known[0].counts) * (copies - len(known))
                    )
                    known.append(counting.added(known[-1], known[0]))
                factors.append(known[copies - 1])
            return reduce(counting.added, factors) if factors else Counts({0: 1}, 1)

        for node in self.nodes:
            edges = self.graph.edges[node]
            parts = [
                (e.payoff.chance, counting.added(counting.of(e.payoff.wins), after(e)))
                for e in edges
            ]
            powers[node] = [counting.mixed(parts)]
        return list(map(after, self.edges))

    def at_points(
        self, real: Callable[[Number], Any], function: Callable[[Amount], Floats], budget: Budget
    ) -> tuple[Floats, float]:
        """The sum over the edges, and the most by which any cycle missed its fixed point.

        With `visits`, the miss of a node that is rarer than the average counts for so much less.
        Unexplored nodes win nothing. Points are taken so many at a time, to bound the memory.
        """
        functions = {wins: function(wins) for wins in dict.fromkeys(p.wins for p in self.payoffs)}
        chances = {payoff: real(payoff.chance) for payoff in self.payoffs}
        example = next(iter(functions.values()))
        budget.require(3 * self.size * POINT_SECONDS * example.nbytes)
        width = max(MOST_BYTES // (example.itemsize * (len(self.nodes) + 1)), 1)
        parts, missed = [], 0.0
        for first in range(0, len(example), width):
            some = {wins: each[first : first + width] for wins, each in functions.items()}
            points = _Points(self, {p: (chances[p], some[p.wins]) for p in self.payoffs}, budget)
            for component, is_cycle in zip(self.components, self.cycles, strict=True):
                missed = max(missed, points.settle(component, is_cycle))
            parts.append(points.sum(self.edges)[0])
        return np.concatenate(parts), missed


class _Points:
    """The value of each node at some points."""

    def __init__(
        self, below: Below, payoffs: dict[Payoff, tuple[Any, Floats]], budget: Budget
    ) -> None:
        self._below, self._payoffs, self._budget = below, payoffs, budget
        self._one = np.ones_like(next(iter(payoffs.values()))[1])
        self._values: dict[int, Floats] = {}
        self._usual = sum(below.visits.get(node, 1) for node in below.nodes) / (
            len(below.nodes) or 1
        )

    def settle(self, component: list[int], is_cycle: bool) -> float:
        """By Newton's method on each node's own loop, and Gauss–Seidel's among them."""
        values, edges, visits = self._values, self._below.edges_of, self._below.visits
        if not is_cycle:
            (node,) = component
            values[node] = self.sum(edges[node])[0] if edges[node] else self._one
            return 0
        values.update(dict.fromkeys(component, 0 * self._one))
        # A run mostly goes on to have fewer spins left, so one pass in this order follows it far.
        component = sorted(
            component, key=lambda it: getattr(self._below.graph.nodes[it], "left", 0)
        )
        for _ in range(NEWTON_STEPS * (1 if len(component) == 1 else 100)):
            missed = 0.0
            for node in component:
                value, slope = self.sum(edges[node], node)
                change = value - values[node]
                miss = float(np.abs(change).max()) * min(visits.get(node, 1) / self._usual, 1)
                if np.ndim(slope):
                    value = values[node] + change / (1 - slope)
                if not miss < inf or (np.ndim(slope) and np.abs(slope).max() >= 1):
                    return inf  # There is no fixed point.
                values[node], missed = value, max(missed, miss)
            if missed < 8 * np.finfo(self._one.real.dtype).eps:
                break
        return missed

    def sum(self, edges: Sequence[Edge], node: int = -1) -> tuple[Any, Any]:
        """And its slope in the value of `node`."""
        values = self._values
        total: Any = 0
        slope: Any = 0
        for edge in edges:
            chance, wins = self._payoffs[edge.payoff]
            term, loops = chance * wins, 0
            for child, copies in self._below.children(edge):
                if child == node:
                    loops, copies = copies, copies - 1
                if copies:
                    term *= values[child] if copies == 1 else values[child] ** copies
            if loops:
                slope, term = slope + loops * term, term * values[node]
            term += total
            total = term
        self._budget.spend(3 * len(edges) * (CALL_SECONDS + POINT_SECONDS * self._one.nbytes))
        return total, slope


def largest(below: Below) -> tuple[Fraction | float, Fraction | None]:
    """The most that can be won, and its chance unless a cycle has a part in it."""
    graph, most = below.graph, dict[int, Any]()

    def through(edge: Edge) -> Any:
        return edge.payoff.wins.top.most + sum(most[child] * n for child, n in edge.children)

    for component, is_cycle in zip(below.components, below.cycles, strict=True):
        most.update(dict.fromkeys(component, -inf))
        for _ in range(min(len(component), 20) + 2 if is_cycle else 1):
            before = [most[node] for node in component]
            for node in component:
                most[node] = max(map(through, graph.edges[node]), default=inf)
        if is_cycle and before != [most[node] for node in component]:
            return inf, None
    top = max(map(through, below.edges))
    if top == inf:
        return inf, None

    def best(edges: Sequence[Edge], total: Any) -> list[Edge]:
        return [edge for edge in edges if through(edge) == total]

    needed = {child for edge in best(below.edges, top) for child, _ in edge.children}
    for node in reversed(below.nodes):
        if node in needed:
            needed |= {c for edge in best(graph.edges[node], most[node]) for c, _ in edge.children}
    chances: dict[int, Fraction] = {}

    def chance(edges: Sequence[Edge], total: Any) -> Fraction:
        found = Fraction(0)
        for edge in best(edges, total):
            after = prod(chances[child] ** copies for child, copies in edge.children)
            found += edge.payoff.chance * edge.payoff.wins.top.chance * after
        return found

    for component, is_cycle in zip(below.components, below.cycles, strict=True):
        for node in needed.intersection(component):
            if not most[node]:
                chances[node] = Fraction(1)
            elif is_cycle:
                return Fraction(top), None
            else:
                chances[node] = chance(graph.edges[node], most[node])
    return Fraction(top), chance(below.edges, top)
