"""The fast judge of lines, ways, pay-anywhere and scatters, derived from their trackers.

As many trackers as fit are joined in a `graph`, and the rest go through the `sieve`.
"""

from contextlib import suppress

import numpy as np

from onearm.errors import BeyondReach
from onearm.game import Bet, Mode
from onearm.simulation.spinner import Hits
from onearm.simulation.tracking.graph import graph_of
from onearm.simulation.tracking.kernel import judge_spins
from onearm.simulation.tracking.packing import Packing
from onearm.simulation.tracking.sieve import Sifter
from onearm.tables import Ints, Tracker, Trackers
from onearm.tables.landings import Landings

WAYS_EFFORT = 0.1  # Past this, tall reels take longer to tabulate than the table would ever save.
BATCH_WORDS = 4_000_000  # of results. Allocators give larger blocks back, to be faulted in afresh.
WORTH_SIFTING = 0.4  # A tracker that passes the sieve more often is cheaper in the graph.


class TrackingSpinner:
    """Judges one window, but for clusters, of the strips or of `reels`. May raise `BeyondReach`."""

    def __init__(
        self, mode: Mode, bet: Bet, reels: list[Landings] | None = None, among: int = 1
    ) -> None:
        derived = Trackers(mode, bet, WAYS_EFFORT / max(len(mode.ways), 1), reels)
        trackers = [each for each in derived.all if any(each.automaton.wins)]
        packing, sifter = Packing(trackers), Sifter(trackers, derived.reels)
        self.unit, self.features = packing.unit * mode.multiplier, packing.features
        self.batch = BATCH_WORDS // max(len(self.features) + 2, 4) // (1 + len(trackers) // 64)

        common = [each for each in trackers if sifter.passes[each] > WORTH_SIFTING]
        scatters = [each for each in common if each in derived.scatters]
        joined: list[Tracker] = []
        graph = np.zeros(0, np.uint64)
        for choice in filter(None, [trackers, common, scatters]):
            with suppress(BeyondReach):
                joined, graph = choice, graph_of(choice, packing.pays, derived.reels, among)
                break
        sifted = [each for each in trackers if each not in joined]
        self._tables = graph, *sifter.tables(sifted, packing.pays), packing.fields

    def judge(self, stops: Ints) -> Hits:
        found = np.empty((len(self.features) + 2, stops.shape[1]), np.int64)
        hits = judge_spins.compiled(stops, *self._tables, found)
        return Hits(found[-1, :hits], found[:-2, :hits], found[-2, :hits])
