"""Gives sampled rounds their true chances, then moves those as little as will match the sheet."""

from math import ceil, floor

import numpy as np
from scipy.optimize import linprog

from onearm.errors import OnearmError
from onearm.export.deck.player import Outcomes, Player
from onearm.figures import Bounded, Estimate, Figure
from onearm.histogram import TOPS
from onearm.sheet import ParSheet
from onearm.tables import Ints

LOOSEST = 0.2  # A chance of the sheet's is used if its error is no more than this share of it.
SD_SLACK, SAMPLED_SD_SLACK = 0.005, 0.015  # as shares of the sheet's
MOST_MOVED = 0.5  # of a weight. Past this, it holds fewer of the sheet's figures.
MOST_RAKINGS = 3000

Margin = tuple[Ints, Ints]  # the class of each round, and the true chance of each class


def bin_edges(player: Player) -> Ints:
    """The least win in each bin of the sheet's histogram, after the first."""
    stake = player.bet.cost / player.unit
    return np.array([1, ceil(stake), *(floor(top * stake) + 1 for top in TOPS)], float)


def weighted(
    player: Player, sheet: ParSheet, rounds: Outcomes, chances: Ints
) -> tuple[Ints, float]:
    """From the chances that the sample gives. Also the largest share by which any was adjusted."""
    # Rounds that are alike to the sheet are moved together.
    amounts, ranks = np.unique(rounds.wins, return_inverse=True)
    keys, classes = np.unique(
        ranks * 4 + rounds.hits * 2 + (rounds.features != 0), return_inverse=True
    )
    wins, sampled = amounts[keys // 4], np.bincount(classes, chances)

    sizes = _sizes(player, sheet, wins, sampled)
    flags = (keys // 2 % 2, sheet.hit_rate), (keys % 2, sheet.trigger_rate)
    rates = [
        (flag, np.array([1 - float(rate), float(rate)]))
        for flag, rate in flags
        if rate is not None and 0 < rate < 1 and np.ptp(flag)
    ]
    true = _raked(sampled, [*rates, sizes])

    returns, whole = wins * float(player.unit / player.bet.cost), (0 * keys, np.ones(1))
    for held, sd in (sizes, sheet.sd), (whole, sheet.sd), (whole, None):
        moves = _least_moves(true, [held, *rates], returns, float(sheet.rtp), sd)
        if (moved := float(np.abs(moves).max())) < MOST_MOVED:
            return chances * (true * (1 + moves) / sampled)[classes], moved
    cause = f"the rounds that were found return {true @ returns:.4%}, too far from the game's"
    fix = "Much of its return is in wins too rare to find. Make those likelier, or try more rounds."
    raise OnearmError(f"{cause} {float(sheet.rtp):.4%}", fix, player.game.source.name)


def is_sharp(chance: Figure | None) -> bool:
    error = chance.margin if isinstance(chance, Estimate) else 0
    return bool(
        chance and (chance.error if isinstance(chance, Bounded) else error) <= LOOSEST * chance
    )


def _sizes(player: Player, sheet: ParSheet, wins: Ints, sampled: Ints) -> Margin:
    """By the sheet's bins, with the top win apart. A bin that is vague or empty joins the last."""
    bins = np.searchsorted(bin_edges(player), wins, "right")
    known = sheet.round_histogram.chances if sheet.round_histogram else (1,)
    classes, chances = np.zeros(len(known), np.int64), [0.0]
    for place, chance in enumerate(known):
        if is_sharp(chance) and place in bins and place > bins.min():
            chances.append(0.0)
        classes[place] = len(chances) - 1
        chances[-1] += float(chance)
    kinds = classes[np.minimum(bins, len(known) - 1)]

    if sheet.top_round and wins[-1] * player.unit == sheet.top_round[0] * player.bet.total:
        last, top = kinds[-1], wins == wins[-1]
        chance = float(sheet.top_round[1] or 0 if is_sharp(sheet.top_round[1]) else 0)
        if chance < chances[last] and (kinds[~top] == last).any():
            share = sampled[top].sum() / sampled[kinds == last].sum()
            chances.append(chance or chances[last] * share)
            chances[last] -= chances[-1]
            kinds[top] = len(chances) - 1
    return kinds, np.array(chances) / sum(chances)


def _raked(sampled: Ints, margins: list[Margin]) -> Ints:
    """Scaled to each margin in turn, until they all agree."""
    chances = sampled.copy()
    for _ in range(MOST_RAKINGS):
        missed = 0.0
        for kinds, wanted in margins:
            scales = wanted / np.bincount(kinds, chances)
            chances *= scales[kinds]
            missed = max(missed, np.abs(scales - 1).max())
        if missed < 1e-10:
            break
    return chances


def _least_moves(
    chances: Ints, margins: list[Margin], returns: Ints, rtp: float, sd: float | None
) -> Ints:
    """The share to add to each chance, such that the largest is as small as it can be.

    Each move is a number from -1 to 1, over a scale that a linear programme makes large.
    """
    rows = [
        (kinds == kind) * chances / wanted
        for kinds, each in margins
        for kind, wanted in enumerate(each)
    ]
    equal = np.array([*rows, chances * returns / (rtp or 1)])
    # The margins only keep their chances. They depend on each other, so the traces by which those
    # miss could not all be closed.
    gaps = np.r_[np.zeros(len(rows)), (1 - equal[-1].sum()) * bool(rtp)]
    within = np.zeros((0, len(chances) + 1))
    if sd:
        spread = chances * ((returns - rtp) / sd) ** 2
        slack = SAMPLED_SD_SLACK if isinstance(sd, Estimate) else SD_SLACK
        low, high = ((1 + each) ** 2 - spread.sum() for each in (-slack, slack))
        within = np.array([[*spread, -high], [*-spread, low]])
    found = linprog(
        np.r_[np.zeros(len(chances)), -1],
        within,
        np.zeros(len(within)),
        np.c_[equal, -gaps],
        np.zeros(len(equal)),
        [(-1, 1)] * len(chances) + [(0, 1e9)],
        options={"presolve": False},
    ).x
    moves: Ints = found[:-1] / found[-1] if found is not None and found[-1] > 1 else chances + 1
    return moves
