"""The kernel's diary of a batch of rounds, as arrays with an item for each entry.

A round's entries are a tree. Each run is `OPENED` and `CLOSED`, and between those lie its steps,
each `SPUN` after its `WINDOW`s or the prize that it `PICKED`, and the runs that they award.
"""

import numpy as np

from onearm.simulation.runs.diary import CLOSED, FEATURE, KIND, LEFT, MODE, OPENED, VALUE, Diary
from onearm.tables import Ints


class Entries:
    """Its methods take and give the places of entries."""

    def __init__(self, diary: Diary) -> None:
        self.size = size = int(diary.size[0])
        fields = diary.entries[:size].T[[KIND, VALUE, FEATURE, MODE, LEFT]]
        self.kind, self.value, self.feature, self.mode, self.left = fields
        self.columns, self.readings = diary.columns[:size], diary.readings[:size]
        opens, closes = self.kind == OPENED, self.kind == CLOSED
        self.depth = np.cumsum(opens) - np.cumsum(closes) + closes - 1  # The paid spin's is 0.
        self.firsts = np.flatnonzero(opens & (self.depth == 0))  # of each round
        self.round = np.cumsum(opens & (self.depth == 0)) - 1
        # In the order of these keys, the entries of each run lie together.
        self._keys = self.depth * size + np.arange(size)
        self.run = self.latest(self.of(OPENED), np.arange(size))  # by the entry that opened it

    def of(self, *kinds: int) -> Ints:
        return np.flatnonzero(np.isin(self.kind, kinds))

    def latest(self, among: Ints, at: Ints, runs_out: int = 0) -> Ints:
        """The last of some entries, up to each of these: in its own run, or one that holds it."""
        keys = np.sort(self._keys[among])
        found = np.searchsorted(keys, self._keys[at] - runs_out * self.size, "right")
        places: Ints = keys[found - 1] % self.size
        return places

    def earlier(self, among: Ints, at: Ints) -> Ints:
        """How many of some entries come before each of these, in its own run."""
        keys = np.sort(self._keys[among])
        here, at_opening = np.searchsorted(keys, self._keys[np.stack([at, self.run[at]])])
        return np.asarray(here - at_opening)
