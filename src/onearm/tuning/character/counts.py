"""How many of each symbol each strip holds, and the linear limits on those counts."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, pairwise, product
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from onearm.game import Game
from onearm.tuning.character.rules import Leeway, Rule, Terms
from onearm.tuning.moves import Move, Strips, strips_of
from onearm.tuning.targets import Floats

Limit = tuple[Rule, dict[int, float], float]  # a weighted sum of counts is at most so much
Sparse = Any  # SciPy's arrays have a type for each shape and format.

# A set of reels may gain half as many wilds again, and no more than one stop in 200 (or two stops).
MORE_WILDS, WILD_SHARE = 0.5, 1 / 200
DRIFT, LOOSE_DRIFT = 2, 3  # the factor by which a symbol's count on a reel may grow or shrink


class CountLimits:
    """Counts are weights, in one array with a place for each symbol on each strip."""

    def __init__(self, game: Game, terms: Terms, leeway: Leeway) -> None:
        self._strips, self._leeway, self._unranked = strips_of(game), leeway, terms.unranked
        pairs = ((strip, each) for strip, reel in enumerate(self._strips) for each in reel.symbols)
        self.places = {pair: place for place, pair in enumerate(dict.fromkeys(pairs))}
        self.original = self.count(self._strips)
        self._wilds = {wild.symbol for mode in game.modes for wild in mode.wilds}
        self.special = self._wilds | {each.symbol for mode in game.modes for each in mode.scatters}

        reels = len(game.base.reels)
        sets = [range(first, first + reels) for first in range(0, len(self._strips), reels)]
        every = [*self._on_each_reel(), *(limit for each in sets for limit in self._on_set(each))]
        limits = [limit for limit in every if limit[0] not in terms.relaxed]
        limits.sort(key=lambda limit: list(Rule).index(limit[0]))
        self.rules = [rule for rule, _, _ in limits]
        self.sums = self._matrix([factors for _, factors, _ in limits])
        rounding = 1e-14 * self.original.sum()
        self._most = np.array([most for _, _, most in limits]) + rounding

    def count(self, strips: Strips) -> Floats:
        places = [self.places[n, each] for n, reel in enumerate(strips) for each in reel.symbols]
        weights = [weight for reel in strips for weight in reel.weights]
        return np.bincount(places, weights, len(self.places)).astype(float)

    def shifts(self, strips: Strips, moves: Sequence[Move]) -> Sparse:
        """[move, place] -> the change in that count."""
        rows = []
        for strip, edits in moves:
            reel, row = strips[strip], defaultdict[int, float](float)
            for stop, symbol, gain in edits:
                row[self.places[strip, reel.symbols[stop]]] -= reel.weights[stop]
                row[self.places[strip, symbol]] += reel.weights[stop] + gain
            rows.append(row)
        return self._matrix(rows)

    def slack(self, counts: Floats) -> Floats:
        """How far each limit is from being broken."""
        slack: Floats = self._most - self.sums @ counts
        return slack

    def _matrix(self, rows: Sequence[Mapping[int, float]]) -> Sparse:
        starts = np.cumsum([0, *map(len, rows)])
        values = np.array([value for row in rows for value in row.values()], float)
        places = np.array([place for row in rows for place in row], int)
        return csr_array((values, places, starts), shape=(len(rows), len(self.places)))

    def _on_each_reel(self) -> Iterator[Limit]:
        for (_, symbol), place in self.places.items():
            count, drift = self.original[place], LOOSE_DRIFT if self._leeway.shape else DRIFT
            if symbol in self.special and not self._leeway.features:
                drift = 1
            rule = Rule.WILDS if symbol in self._wilds else Rule.COUNTS
            yield Rule.PRESENCE, {place: -1}, -1
            yield Rule.COUNTS, {place: -1}, -(count // drift)
            yield rule, {place: 1}, count * drift
        if not self._leeway.shape:
            for strip in range(len(self._strips)):
                yield from self._rarity({strip: 1})

    def _on_set(self, strips: range) -> Iterator[Limit]:
        totals = {strip: self._strips[strip].weight for strip in strips}
        yield from self._rarity(dict.fromkeys(strips, 1), lead=1)
        if len(set(totals.values())) > 1:  # The order by chance may differ from that by count.
            yield from self._rarity({n: max(totals.values()) / each for n, each in totals.items()})
        wilds = [at for (n, each), at in self.places.items() if n in strips and each in self._wilds]
        held = self.original[wilds].sum()
        more = min(max(1, held * MORE_WILDS), max(2, sum(totals.values()) * WILD_SHARE))
        yield Rule.WILDS, dict.fromkeys(wilds, 1), held + int(more)

    def _rarity(self, factors: Mapping[int, float], lead: int = 0) -> Iterator[Limit]:
        """A commoner symbol stays at least `lead` ahead of a rarer one. Equals may part."""
        sums: defaultdict[str, dict[int, float]] = defaultdict(dict)
        for (strip, symbol), place in self.places.items():
            if strip in factors and symbol not in self._unranked:
                sums[symbol][place] = factors[strip]

        def rank(symbol: str) -> float:
            return float(f"{sum(self.original[at] * f for at, f in sums[symbol].items()):.14g}")

        ranks = [list(equals) for _, equals in groupby(sorted(sums, key=rank), rank)]
        for rarer, commoner in pairwise(ranks):
            for one, other in product(rarer, commoner):
                yield (
                    Rule.RARITY,
                    sums[one] | {at: -each for at, each in sums[other].items()},
                    -lead,
                )
