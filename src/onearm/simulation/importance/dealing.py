"""Draws first windows from one tilt, at its exact odds and with no rejections.

The *state* is the cells that the aim and the boost have had so far, and a landing's *kind* is those
that it brings. Going back from the last choice gives each state's chance of ending with enough.
Each choice then draws a kind for its state, and a landing of that kind.
"""

from typing import NamedTuple

import numpy as np

from onearm.jit import Kernel
from onearm.simulation.importance.landings import Landings
from onearm.simulation.importance.tilts import Floats, Tilt
from onearm.tables import Ints


class _Tables(NamedTuple):
    bounds: Floats  # [choice, state, kind] -> the chance of the kinds before it; and last, 1
    after: Ints  # [state, kind] -> state
    groups: Ints  # [choice, kind] -> the number of those landings' group
    members: Ints  # the landings, by group
    ends: Floats  # for each member: its group's number, plus its share and those before it there
    guides: Ints  # [group, part of it] -> the first member that might be there


class Dealer:
    """A window's chance is multiplied by its landings' `factors`, over `total`."""

    def __init__(self, landings: Landings, tilt: Tilt) -> None:
        (aim, boost), cases, self._width = tilt, len(landings.modes), landings.width
        self.factors = (aim.factors * boost.factors).astype(np.float32)
        chances = landings.chances * self.factors

        def state(aimed: Ints, boosted: Ints) -> Ints:
            return np.asarray(aimed.clip(0, aim.least) * side + boosted.clip(0, boost.least))

        side = boost.least + 1
        states, brought = np.arange((aim.least + 1) * side)[:, None], state(aim.cells, boost.cells)
        kinds = np.flatnonzero(np.bincount(brought))
        after = state(states // side + kinds // side, states % side + kinds % side)
        places = landings.choices * len(kinds) + np.searchsorted(kinds, brought)
        shape = landings.choices[-1] + 1, len(kinds)
        masses = np.bincount(places, chances, shape[0] * shape[1]).reshape(shape)

        odds = np.zeros((shape[0], len(states), 1 + len(kinds)))
        reach = np.tile(len(states) - 1 == states.T, (cases, 1))
        for place in range(self._width - 1, 0, -1):
            own = slice(place, None, self._width - 1)  # this choice, in each case
            odds[own, :, 1:] = masses[own, None] * reach[:, after]
            reach = odds[own].sum(axis=2)
        chances[:cases] *= reach[:, 0]
        self.total = odds[0, 0, 1] = masses[0, 0] = chances[:cases].sum()
        bounds = odds.cumsum(axis=2)
        bounds /= np.where(bounds[..., -1:], bounds[..., -1:], 1)
        if self.total:
            self._tables = _Tables(bounds, after, *_grouped(chances, places, masses))

    def draw(self, random: np.random.Generator, rounds: int) -> Ints:
        """Their landings: `[round, choice]`."""
        drawn = np.zeros((rounds, self._width), np.uint32)
        _draw.compiled(self._tables, random.random(drawn.shape), drawn)
        return drawn


def _grouped(chances: Floats, places: Ints, masses: Floats) -> tuple[Ints, Ints, Floats, Ints]:
    members = np.flatnonzero(chances)
    members = members[np.argsort(places[members], kind="stable")]
    groups = np.cumsum(masses > 0) - 1
    own = groups[places[members]]
    ends = np.minimum(np.cumsum(chances[members] / masses.flat[places[members]]), own + 1)
    ends[np.diff(own, append=-1) != 0] = np.arange(own[-1] + 1) + 1  # whatever the rounding
    parts = 2 ** int(4 * len(members) // (own[-1] + 1)).bit_length()
    guides = np.bincount(np.ceil(ends * parts).astype(int)).cumsum()[:-1]
    return groups.reshape(masses.shape), members, ends, guides.reshape(-1, parts).astype(np.uint32)


@Kernel
def _draw(tables: _Tables, luck: Floats, drawn: Ints) -> None:
    """A choice at a time, as no round then waits for the one before."""
    bounds, after, groups, members, ends, guides = tables
    states, width = np.zeros(len(drawn), np.uint32), drawn.shape[1]
    for place in range(int(len(bounds) == width), width):  # A lone case needs no draw.
        for at in range(len(drawn)):
            choice = np.uint64(drawn[at, 0] * (width - 1) + place if place else 0)
            state, chance, kind = states[at], luck[at, place], np.uint64(0)
            for later in range(1, after.shape[1]):
                kind += np.uint64(bounds[choice, state, later] <= chance)
            low, high = bounds[choice, state, kind], bounds[choice, state, kind + np.uint64(1)]
            rest, group = (
                min((chance - low) / (high - low), 1 - 1e-10),
                np.uint64(groups[choice, kind]),
            )
            member = np.uint64(guides[group, np.uint64(rest * guides.shape[1])])
            while ends[member] <= group + rest:
                member += np.uint64(1)
            drawn[at, place], states[at] = members[member], after[state, kind]
