"""The wins of a round, or of the runs of one feature, as something to take distributions of."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Self

from onearm.chain.generating import Below
from onearm.chain.graph import Edge
from onearm.chain.moves import sure
from onearm.chain.odds import RoundOdds
from onearm.chain.spectrum import Reach
from onearm.errors import BeyondReach
from onearm.exact.algebra import Counting, Counts
from onearm.exact.amounts import unit_of
from onearm.rules import Start


@dataclass(frozen=True)
class Wins:
    odds: RoundOdds
    edges: Sequence[Edge]  # Their chances add up to 1.
    feature: str | None = None  # whose runs these are, without those that they start

    @classmethod
    def of_round(cls, odds: RoundOdds) -> Self:
        return cls(odds, odds.first)

    @classmethod
    def of_runs(cls, odds: RoundOdds, feature: str) -> Self:
        visits, runs = odds.solution.visits, odds.totals[feature].runs
        starts = [
            Edge(sure(0, Fraction(visits[number] / runs)), ((number, 1),))
            for number, node in enumerate(odds.graph.nodes)
            if isinstance(node, Start) and node.feature == feature
        ]
        return cls(odds, starts, feature)

    def below(self, edges: Sequence[Edge]) -> Below:
        return Below(self.odds.graph, edges, own_only=self.feature is not None)

    @cached_property
    def whole(self) -> Below:
        return self.below(self.edges)

    @cached_property
    def unit(self) -> Fraction:
        """In credits."""
        return unit_of([payoff.wins for payoff in self.whole.payoffs]) or Fraction(1)

    @cached_property
    def parted(self) -> tuple[Counts, Below | None]:
        """Those that end with their first edge, exactly if that is quick; and all the rest.

        Most rounds do, and numerical error then comes only from the few that go on.
        """
        counting = Counting(self.unit, most=2e6)
        with suppress(BeyondReach):
            plain = [
                (e.payoff.chance, counting.of(e.payoff.wins)) for e in self.edges if not e.children
            ]
            rest = [edge for edge in self.edges if edge.children]
            return counting.mixed(plain), self.below(rest) if rest else None
        return Counts({}, 1), self.whole

    def likely(self, below: Below, spared: float) -> tuple[Below, Reach]:
        """Less nodes that misplace no more chance than `spared`; and how far it goes."""
        odds, runs = self.odds, 1.0
        if self.feature is None:
            steps = sum(each.spins for name, each in odds.totals.items() if name)
            steps, credits = steps + sum(edge.payoff.chance for edge in below.edges), odds.mean
        else:
            totals = odds.totals[self.feature]
            steps, credits, runs = totals.spins, totals.credits, float(totals.runs)
        visits = {node: abs(float(odds.solution.visits[node])) / runs for node in below.nodes}
        likely = below.likely(visits, spared)
        unexplored = float(odds.unexplored) / runs + spared * (likely.size < below.size)
        return likely, Reach(float(steps) / runs, float(credits) / runs, unexplored)
