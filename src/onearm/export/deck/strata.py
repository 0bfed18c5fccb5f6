"""Divides a survey of rounds by feature and size of win, and takes some rounds from each part."""

import numpy as np

from onearm.errors import OnearmError
from onearm.export.deck.player import Outcomes
from onearm.simulation.runs.diary import BITS
from onearm.tables import Ints

BY_RETURN = 0.25  # of the rounds go by what a stratum pays, and the rest by its chance
FINENESS = 8, 4, 2, 1, 0  # strata to each doubling of the win


def stratified(survey: Outcomes, edges: Ints, rounds: int) -> tuple[Ints, Ints]:
    """The places of so many rounds, and how many of the survey's each stands for.

    No stratum crosses one of the `edges`, which are wins.
    """
    kinds = _rarest_feature(survey.features) * 2 + survey.hits
    order = np.lexsort((survey.wins, kinds))
    wins, kinds = survey.wins[order], kinds[order]

    changes = np.flatnonzero(np.r_[True, (wins[1:] != wins[:-1]) | (kinds[1:] != kinds[:-1])])
    for fineness in FINENESS:
        sizes = np.floor(np.log2(wins[changes] + 1.0) * fineness)
        keys = np.stack([kinds[changes], np.searchsorted(edges, wins[changes], "right"), sizes])
        firsts = changes[np.r_[True, np.diff(keys).any(axis=0)]]
        if len(firsts) <= rounds // 4:
            break
    if len(firsts) > rounds:
        cause = f"{rounds:,} rounds are too few to show each feature and size of win"
        raise OnearmError(cause, f"Ask for {2 * len(firsts):,} or more.")

    found = np.diff(np.r_[firsts, len(wins)])
    paid = np.add.reduceat(wins, firsts, dtype=float)
    shares = (1 - BY_RETURN) * found / found.sum() + BY_RETURN * paid / max(paid.sum(), 1)
    taken = _shared_out(rounds, shares, found)
    # Even steps through a stratum, in the order of its wins, keep its mean better than chance does.
    steps = found / taken
    places = [
        first + ((np.arange(count) + 0.5) * step).astype(np.int64)
        for first, count, step in zip(firsts, taken, steps, strict=True)
    ]
    chosen = order[np.concatenate(places)]
    shuffled = np.argsort(chosen)  # The survey's own order is a random one.
    return chosen[shuffled], np.repeat(steps, taken)[shuffled]


def _rarest_feature(features: Ints) -> Ints:
    """For each round a number from 1, or 0 if it played none."""
    rarest, at = np.zeros(len(features), np.uint8), np.flatnonzero(features)
    bits = features[at]
    rounds = {bit: np.count_nonzero(bits >> bit & 1) for bit in range(BITS)}
    for bit in sorted(filter(rounds.get, rounds), key=rounds.__getitem__, reverse=True):
        rarest[at[bits >> bit & 1 == 1]] = bit + 1
    return rarest


def _shared_out(total: int, shares: Ints, most: Ints) -> Ints:
    """Whole numbers in about these shares, each from 1 to its `most`."""
    taken = np.ones(len(shares), np.int64)
    while left := total - taken.sum():
        open_shares = shares * (taken < most)
        bounds = np.round(np.cumsum(open_shares) * (left / open_shares.sum())).astype(np.int64)
        taken = np.minimum(taken + np.diff(bounds, prepend=0), most)
    return taken
