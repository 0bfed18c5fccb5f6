"""Draws first windows from several tilts at once, and finds what each round should count for."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from onearm.jit import Kernel, callee
from onearm.simulation.importance.dealing import Dealer
from onearm.simulation.importance.landings import NOTHING, Landings
from onearm.simulation.importance.tilts import Floats, Name, Tilts
from onearm.simulation.runs.stream import UNDRAWN
from onearm.tables import Ints

Plan = Mapping[Name, float]  # the share of the rounds that each tilt is given

# A plan leaves so many rounds level that none can weigh over 8, whatever its trial missed.
HEAVIEST, LIGHTEST = 8, 2**8  # times heavier, and lighter, than a plain round
RAREST = 1e-20  # A tilt whose total is beyond this would strain a small float, and is left out.
# The cells of a tilt's aim and boost are added up in the halves of one number. Each half starts so
# that its top bit is set once there are enough.
HALF, ENOUGH = 2**15, 2**14
BOTH = ENOUGH * HALF + ENOUGH


class _Tables(NamedTuple):
    factors: NDArray[np.float32]  # [landing, tilt]. The last row changes nothing.
    cells: Ints  # likewise
    starts: Ints  # [tilt] -> of the sum of those cells
    scales: NDArray[np.float32]  # [tilt] -> its share, over its total


class Mixture:
    """The plan must give the level tilt a share, so that no window is ruled out."""

    def __init__(self, landings: Landings, tilts: Tilts, plan: Plan) -> None:
        self._landings, self.names, self._dealers, cells, starts = landings, [], [], [], []
        for name in plan:
            aim, boost = tilt = tilts[name]
            if RAREST < (dealer := Dealer(landings, tilt)).total < 1 / RAREST:
                self.names.append(name)
                self._dealers.append(dealer)
                cells.append(aim.cells * HALF + boost.cells)
                starts.append((ENOUGH - aim.least) * HALF + ENOUGH - boost.least)
        self.shares = np.array([plan[name] for name in self.names])
        self.shares /= self.shares.sum()
        factors = np.column_stack([each.factors for each in self._dealers])
        self._tables = _Tables(
            np.vstack([factors, np.ones_like(factors[0])]),
            np.vstack([np.column_stack(cells), np.zeros(len(cells), int)]).astype(np.int32),
            np.array(starts, np.int32),
            (self.shares / [each.total for each in self._dealers]).astype(np.float32),
        )

    def draw(self, random: np.random.Generator, rounds: Ints) -> Ints:
        """The landings of so many rounds from each tilt, in turn: `[round, choice]`."""
        drawn = np.empty((rounds.sum(), self._landings.width), np.uint32)
        for dealer, part in zip(self._dealers, np.split(drawn, rounds.cumsum()), strict=False):
            dealer.draw(random, part)
        return drawn

    def weights(self, drawn: Ints) -> Floats:
        """Each round's true chance, over that which the whole mixture gives it."""
        weights: Floats = _weigh.compiled(self._tables, drawn, self._tables.factors[:0])
        return weights

    def ratios(self, drawn: Ints) -> Floats:
        """The chance that each tilt gives each round, over its true one: `[round, tilt]`."""
        parts = np.empty((len(drawn), len(self.names)), np.float32)
        _weigh.compiled(self._tables, drawn, parts)
        return np.asarray(parts / self.shares)

    def firsts(self, drawn: Ints) -> Ints:
        """The draws of these landings: `[round, draw]`."""
        firsts = np.full((len(drawn), len(self._landings.order)), UNDRAWN, np.uint16)
        _spell.compiled(drawn, self._landings.draws, self._landings.order, firsts)
        return firsts

    def by_weight(self, random: np.random.Generator, rounds: int) -> Iterator[tuple[int, Ints]]:
        """The first draws of a sample, in classes of one weight, so that each can have a tally.

        A weight is moved to the power of two above it or below it, at odds that keep its mean.
        It is given as a multiple of the lightest. Below that is 0: such a round is not played.
        """
        drawn = self.draw(random, random.multinomial(rounds, self.shares))
        weights, luck = self.weights(drawn) * LIGHTEST, random.random(rounds)
        fractions, powers = np.frexp(weights)
        rounded = np.where(weights < 1, luck < weights, powers + (luck < 2 * fractions - 1))
        classes = rounded.astype(np.uint8)
        firsts = self.firsts(drawn).take(np.argsort(classes, kind="stable"), axis=0)
        for power, part in enumerate(np.split(firsts, np.bincount(classes).cumsum())[1:]):
            if len(part):
                yield 2**power, part


@Kernel
@callee(fastmath={"reassoc"})
def _weigh(tables: _Tables, drawn: Ints, parts: NDArray[np.float32]) -> Floats:
    """Any rows of `parts` get each tilt's. Four choices at a time save loads and stores."""
    factors, cells, starts, scales = tables
    products, sums, weights = scales.copy(), starts.copy(), np.empty(len(drawn))
    own, both = np.full(drawn.shape[1] + 3, len(factors) - 1, np.uint32), np.int32(BOTH)
    for at in range(len(drawn)):
        for place in range(drawn.shape[1]):
            own[place] = drawn[at, place]
        for tilt in range(len(sums)):
            products[tilt], sums[tilt] = scales[tilt], starts[tilt]
        for place in range(0, drawn.shape[1], 4):
            a, b, c, d = own[place], own[place + 1], own[place + 2], own[place + 3]
            for tilt in range(len(sums)):
                products[tilt] *= (
                    factors[a, tilt] * factors[b, tilt] * factors[c, tilt] * factors[d, tilt]
                )
                sums[tilt] += cells[a, tilt] + cells[b, tilt] + cells[c, tilt] + cells[d, tilt]
        whole = np.float32(0)
        for tilt in range(len(sums)):
            products[tilt] *= np.float32(sums[tilt] & both == both)
            whole += products[tilt]
        weights[at] = 1 / whole
        for tilt in range(len(sums) if len(parts) else 0):
            parts[at, tilt] = products[tilt]
    return weights


@Kernel
def _spell(drawn: Ints, draws: Ints, order: Ints, firsts: Ints) -> None:
    for at in range(len(drawn)):
        taken = np.uint64(0)
        for step in range(len(order)):
            draw = draws[drawn[at, order[step, 0]], order[step, 1]]
            firsts[at, taken] = UNDRAWN if draw == NOTHING else draw
            taken += np.uint64(draw != NOTHING)
