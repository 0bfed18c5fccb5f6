"""The sheet of a game that is too large to solve: what is not known is sampled."""

from collections import deque
from collections.abc import Generator
from contextlib import closing
from dataclasses import replace
from math import ceil
from time import monotonic
from typing import TYPE_CHECKING

from onearm.figures import Cap, Estimate
from onearm.game import Bet, Game
from onearm.progress import Progress
from onearm.sheet.figures import Histogram
from onearm.sheet.par_sheet import ParSheet

if TYPE_CHECKING:
    from onearm.simulation import Simulation

SEED = 1  # `onearm simulate` with this seed and the sheet's rounds plays a plain sample again.
SECONDS = 16
MOST_ROUNDS = 10**9
FEW_ROUNDS = 2**21  # where only the spread of wins is missing
REPAYS_A_TRIAL = 2**23  # plain rounds, from which importance sampling is tried
GLIMPSE = 2**15  # the most that are shown before that trial


def sampled_sheet(
    game: Game,
    bet: Bet,
    known: ParSheet | None,
    reason: str,
    progress: Progress | None,
    share: float = 1,
    rounds: int | None = None,
) -> ParSheet:
    """The last and narrowest of `narrowing`."""
    return deque(narrowing(game, bet, known, reason, progress, share, rounds), maxlen=1).pop()


def narrowing(
    game: Game,
    bet: Bet,
    known: ParSheet | None,
    reason: str,
    progress: Progress | None = None,
    share: float = 1,
    rounds: int | None = None,
) -> Generator[ParSheet, None, None]:
    """A sheet each time that the sample doubles, until it is ample. Closing this stops the play.

    `solving.attempt` gives `known`, and a refusal whose `cause` is the `reason`. `share` cuts the
    time. In its place, `rounds` asks for what so many plain rounds would tell of the return, so
    that every run is alike.
    """
    from onearm.simulation.importance.sampler import Sampler

    has_return = known is not None and not game.max_win
    needs_few = has_return and known is not None and known.hit_rate is not None
    most = min(rounds or MOST_ROUNDS, FEW_ROUNDS if needs_few else MOST_ROUNDS)
    sampler, report, shown = Sampler(game, bet), progress or (lambda _: None), 0
    if known is None and most >= REPAYS_A_TRIAL:
        with closing(sampler.tallies(SEED, GLIMPSE)) as tallies:
            shown = (glimpse := next(tallies)).rounds
        yield with_sample(sampler.result(SEED, glimpse), known, reason)
        sampler = sampler.improved(lambda: report(0))
    most, began = ceil(most / sampler.worth), None
    with closing(sampler.tallies(SEED, most)) as tallies:
        for tally in tallies:
            began = began or monotonic()  # The first chunk may have waited for a compile.
            spent = 0 if rounds else (monotonic() - began) / (SECONDS * share)
            doubled = tally.rounds.bit_length() > shown.bit_length()
            is_ample = tally.rounds == most or (doubled and spent > 0.5)
            report(1 if is_ample else max(tally.rounds / most, min(spent, 0.99)))
            if doubled or is_ample:
                shown = tally.rounds
                yield with_sample(sampler.result(SEED, tally), known, reason)
            if is_ample:
                return


def with_sample(sample: "Simulation", known: ParSheet | None, reason: str) -> ParSheet:
    sheet = known if known and not sample.game.max_win else _with_return(known, sample)
    sheet = replace(
        sheet,
        sd=sample.sd,
        hit_rate=sample.hit_rate if sheet.hit_rate is None else sheet.hit_rate,
        trigger_rate=sample.trigger_rate if sheet.trigger_rate is None else sheet.trigger_rate,
        rounds=sample.rounds,
        sampling=sample.sampling,
        unsolved=reason,
        _sampled_wins={
            name: Histogram(bins, "simulated", intervals=tuple(each.interval for each in bins))
            for name, bins in {"": sample.histogram, **sample.feature_histograms}.items()
        },
    )
    intervals = {"above_stake_rate": sample.above_stake_rate.interval}
    for name in "rtp", "sd", "hit_rate", "trigger_rate":
        if not isinstance(figure := getattr(sheet, name), Estimate):
            # Beside a solved figure stands the sample's interval, stretched to hold it.
            figure = Estimate(float(figure), *getattr(sample, name).interval)
        intervals[name] = figure.interval
    return replace(sheet, intervals=intervals)


def _with_return(known: ParSheet | None, sample: "Simulation") -> ParSheet:
    """Where all but the cap is solved, only what it removes need be sampled: far less noise."""
    sheet = known or ParSheet(sample.game, sample.bet, "simulated", sample.rtp)
    sheet, cap = replace(sheet, method="simulated", error_bound=None), sample.cap
    spares_paid = sheet.largest_spin and sheet.largest_spin[0] <= (sample.game.max_win or 0)
    if cap and spares_paid and cap.removed.margin < sample.rtp.margin:
        features, less = sum(each.rtp for each in sheet.features.values()), cap.removed.taken_from
        kept = Cap(cap.chance, cap.removed, sheet.rtp - features, less(float(features)))
        return replace(sheet, rtp=less(float(sheet.rtp)), cap=kept)
    # Only the sample's own parts add up to its return.
    parts = {name: getattr(sample, name) for name in ("split", "features", "cascades")}
    return replace(sheet, rtp=sample.rtp, cap=cap, **parts)
