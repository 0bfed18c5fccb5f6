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
# The cells of a tilt's aim and boost are added up in the two bytes of one number. Each byte starts
# so that its top bit is set once there are enough.
BYTE, ENOUGH = 2**8, 2**7
BOTH = ENOUGH * BYTE + ENOUGH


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
            dealer, own = Dealer(landings, tilt), [it.cells.clip(0, it.least) for it in tilt]
            if RAREST < dealer.total < 1 / RAREST and np.max(own) * landings.width < ENOUGH:
                self.names.append(name)
                self._dealers.append(dealer)
                cells.append(own[0] * BYTE + own[1])
                starts.append(BOTH - aim.least * BYTE - boost.least)
        self.shares = np.array([plan[name] for name in self.names])
        self.shares /= self.shares.sum()
        factors = np.column_stack([each.factors for each in self._dealers])
        self._tables = _Tables(
            np.vstack([factors, np.ones_like(factors[0])]),
            np.vstack([np.column_stack(cells), np.zeros(len(cells), int)]).astype(np.uint16),
            np.array(starts, np.uint16),
            (self.shares / [each.total for each in self._dealers]).astype(np.float32),
        )

    def draw(self, random: np.random.Generator, rounds: Ints) -> Ints:
        """The landings of so many rounds from each tilt, in turn: `[round, choice]`."""
        return np.concatenate(list(self._draws(random, rounds)))

    def _draws(self, random: np.random.Generator, rounds: Ints) -> Iterator[Ints]:
        return (each.draw(random, n) for each, n in zip(self._dealers, rounds, strict=True))

    def weights(self, drawn: Ints) -> Floats:
        """Each round's true chance, over that which the whole mixture gives it."""
        weights: Floats = _weigh.compiled(self._tables, drawn)
        return weights

    def ratios(self, drawn: Ints) -> Floats:
        """The chance that each tilt gives each round, over its true one: `[round, tilt]`."""
        factors, cells, starts, scales = self._tables
        parts, sums = np.tile(scales, (len(drawn), 1)), np.tile(starts, (len(drawn), 1))
        for landed in drawn.T:
            parts *= factors[landed]
            sums += cells[landed]
        return np.asarray(parts * (sums & BOTH == BOTH) / self.shares)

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
        spelt, rounded = [], []
        for drawn in self._draws(random, random.multinomial(rounds, self.shares)):
            weights, luck = self.weights(drawn) * LIGHTEST, random.random(len(drawn))
            fractions, powers = np.frexp(weights)
            powers = np.where(weights < 1, luck < weights, powers + (luck < 2 * fractions - 1))
            rounded.append(powers.astype(np.uint8))
            spelt.append(self.firsts(drawn))
        classes = np.concatenate(rounded)
        firsts = np.concatenate(spelt).take(np.argsort(classes, kind="stable"), axis=0)
        for power, part in enumerate(np.split(firsts, np.bincount(classes).cumsum())[1:]):
            if len(part):
                yield 2**power, part


@Kernel
@callee(fastmath={"reassoc"})
def _weigh(tables: _Tables, drawn: Ints) -> Floats:
    """The twin of `Mixture.ratios`. Eight choices are spelt out, which halves its time."""
    factors, cells, starts, scales = tables
    products, sums, weights = scales.copy(), starts.copy(), np.empty(len(drawn))
    width, own = drawn.shape[1], np.full(8, len(factors) - 1, np.uint32)
    for at in range(len(drawn)):
        for tilt in range(len(sums) if width > 8 else 0):
            products[tilt], sums[tilt] = scales[tilt], starts[tilt]
        for place in range(8, width):
            landing = drawn[at, place]
            for tilt in range(len(sums)):
                products[tilt] *= factors[landing, tilt]
                sums[tilt] += cells[landing, tilt]
        for place in range(min(width, 8)):
            own[place] = drawn[at, place]
        a, b, c, d, e, f, g, h = own[0], own[1], own[2], own[3], own[4], own[5], own[6], own[7]
        whole = np.float32(0)
        for t in range(len(sums)):
            part = products[t] * factors[a, t] * factors[b, t] * factors[c, t] * factors[d, t]
            part *= factors[e, t] * factors[f, t] * factors[g, t] * factors[h, t]
            total = sums[t] + cells[a, t] + cells[b, t] + cells[c, t] + cells[d, t]
            total += cells[e, t] + cells[f, t] + cells[g, t] + cells[h, t]
            whole += part * np.float32(np.uint16(total & BOTH) == BOTH)
        weights[at] = 1 / whole
    return weights


@Kernel
def _spell(drawn: Ints, draws: Ints, order: Ints, firsts: Ints) -> None:
    for at in range(len(drawn)):
        taken = np.uint64(0)
        for step in range(len(order)):
            draw = draws[drawn[at, order[step, 0]], order[step, 1]]
            firsts[at, taken] = UNDRAWN if draw == NOTHING else draw
            taken += np.uint64(draw != NOTHING)
