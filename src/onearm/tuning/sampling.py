"""Tuning a game that can only be sampled: search on a few rounds, and check on many fresh ones.

Every candidate plays the same few rounds, so the differences between them are better known than
their figures. Each check says how lucky those rounds were, and the search then allows for it. A
check doubles until it lies within the tolerance, or shows that the search must go on.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from math import ceil

import numpy as np

from onearm import sheet
from onearm.figures import Estimate
from onearm.sheet import ParSheet
from onearm.sheet.headline import is_odds
from onearm.sheet.sampling import REPAYS_A_TRIAL
from onearm.sheet.sampling import SEED as SHEET_SEED
from onearm.simulation.importance.sampler import PlannedSampler, Sampler
from onearm.simulation.tally import Tally
from onearm.tuning.attempts import Attempts
from onearm.tuning.constraints.rules import Terms
from onearm.tuning.measuring import Measurer, Sample
from onearm.tuning.progress import SAMPLED_HALFWAY
from onearm.tuning.search.state import Point, Search
from onearm.tuning.targets import Aim, Floats, Name, Target, figure

SAMPLED_TOLERANCE, FINEST_TOLERANCE = 0.002, 0.0005  # of the return; a finer one becomes the first
PILOT_ROUNDS, LEAST_ROUNDS = 2**19, 2**14
USUAL_ROUNDS = 2 * 10**7  # Any other tolerance widens to what these, or the return's, can tell.
# Rounds, where 1 is a sample whose margin is the tolerance.
SEARCHES = (1 / 25, *[1 / 8] * 9)  # for each candidate, in each search
FIRST_CHECK, LAST_CHECK = 1 / 2, 8
LEANING = 1.15  # an interval's longer side, over the normal law's
SEEDS = 100  # more than one tuning uses
SHARED_LUCK = 0.3  # the noise of a difference between candidates, over that of either
AIM, CLOSE_ENOUGH = 0.2, 0.4  # shares of the tolerance: where a search ends, and none is begun


def tune_by_sampling(
    measurer: Measurer, targets: Sequence[Target], sampled: frozenset[Name], terms: Terms, seed: int
) -> tuple[tuple[Target, ...], ParSheet, Point, Search]:
    """The targets that a sample can confirm, the last check, and where the search ended."""
    knobs, is_sampled = measurer.knobs, np.array([each.name in sampled for each in targets])
    measurer.meter.halfway = SAMPLED_HALFWAY
    seeds = count(SHEET_SEED + 1 + seed * SEEDS)  # Each sample plays others.
    sample = Sample(Sampler(knobs.game, measurer.bet), PILOT_ROUNDS, next(seeds), sampled)
    figures, spreads = _pilot(replace(measurer, sample=sample), targets)
    if spreads[0] and 2 * _confirmable(targets, spreads)[1] >= REPAYS_A_TRIAL:
        sample = replace(sample, sampler=sample.sampler.improved(measurer.meter.tick))
        figures, spreads = _pilot(replace(measurer, sample=sample), targets)
    promised, unit = _confirmable(targets, spreads)
    tolerances, deviations = np.array([each.tolerance for each in promised]), spreads / 1.96
    slack = np.where(is_sampled, CLOSE_ENOUGH, 1) * tolerances
    # A plan deals other windows from other strips, so such candidates share none of their luck.
    shares_luck = knobs.tables or not isinstance(sample.sampler, PlannedSampler)

    attempts = Attempts.of(measurer := replace(measurer, sample=sample), terms, seed)
    settings, weight, check = knobs.original, PILOT_ROUNDS, Tally()
    for few in SEARCHES:
        rounds = max(ceil(few * unit), LEAST_ROUNDS)
        noise = deviations / rounds**0.5
        close = np.where(is_sampled, np.maximum(AIM * tolerances, SHARED_LUCK * noise), tolerances)
        aim = Aim([replace(t, tolerance=near) for t, near in zip(promised, close, strict=True)])
        own = replace(sample, rounds=rounds, seed=next(seeds), noise=noise)
        if shares_luck:
            seen = replace(measurer, sample=own).measure(settings)
            assert seen is not None
            own = replace(own, noise=SHARED_LUCK * noise, luck=(seen - figures) * is_sampled)
        attempts = replace(attempts, measurer=replace(measurer, sample=own))
        best, search = attempts.nearest(aim, Point.at(settings, figures, aim))
        if best.settings != settings:
            settings, figures, weight, check = best.settings, best.figures, rounds, Tally()
        is_far = (np.abs(best.figures - aim.values) > tolerances + 4 * own.noise).any()

        game = sheet.load_source(replace(knobs.game.source, text=knobs.text_at(settings)))
        sampler = sample.sampler.like(game)
        while check.rounds <= LAST_CHECK * unit / 2:
            rounds = check.rounds or max(ceil(FIRST_CHECK * unit), LEAST_ROUNDS)
            fresh = sampler.play(next(seeds), rounds, measurer.meter.stage())
            after = measurer.sheet_of(sampler, check := check + fresh)
            if is_far or all(each.is_met(after) for each in promised):
                return promised, after, best, search
            weight += rounds
            found = measurer.read(measurer.sheet_of(sampler, fresh))
            figures = figures + (found - figures) * rounds / weight
            if (np.abs(figures - aim.values) > slack + deviations / weight**0.5).any():
                break
    return promised, after, best, search


def _pilot(measurer: Measurer, targets: Sequence[Target]) -> tuple[Floats, Floats]:
    """The figures of the game as it is, and the spread of each that is sampled."""
    sample = measurer.sample
    assert sample
    played = sample.sampler.play(sample.seed, sample.rounds, measurer.meter.tick)
    pilot = measurer.sheet_of(sample.sampler, played)
    spreads = [_spread(pilot, each) * (each.name in sample.names) for each in targets]
    if isinstance(sample.sampler, PlannedSampler) and pilot.sd:
        # One heavy win can double the margin of so few weighted rounds. The trial's is steadier.
        spreads[0] = min(spreads[0], LEANING * 1.96 * pilot.sd / sample.sampler.worth**0.5)
    return measurer.read(pilot), np.array(spreads)


def _spread(pilot: ParSheet, target: Target) -> float:
    """The margin that a sample of one round would have. A rare thing may not have been seen."""
    if is_odds(target.name):
        return float(1.96 * target.value**0.5)
    found = figure(pilot, target.name)
    return float(found.margin * PILOT_ROUNDS**0.5) if isinstance(found, Estimate) else 0


def _confirmable(targets: Sequence[Target], spreads: Floats) -> tuple[tuple[Target, ...], float]:
    """With tolerances that a sample can fit inside, and the rounds of one that just does."""
    rtp, *others = targets
    if spreads[0] and rtp.tolerance < FINEST_TOLERANCE:
        rtp = replace(rtp, tolerance=SAMPLED_TOLERANCE)
    most = max((spreads[0] / rtp.tolerance) ** 2, USUAL_ROUNDS)
    promised = [rtp]
    for target, spread in zip(others, spreads[1:], strict=True):
        finest = float(f"{spread / most**0.5:.2g}")
        promised.append(replace(target, tolerance=max(target.tolerance, finest)))
    pairs = zip(promised, spreads, strict=True)
    return tuple(promised), max((spread / each.tolerance) ** 2 for each, spread in pairs)
