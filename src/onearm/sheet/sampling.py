"""The sheet of a game that is too large to solve: what is not known is sampled."""

from collections import deque
from collections.abc import Generator
from contextlib import closing
from dataclasses import replace
from functools import partial
from time import monotonic
from typing import TYPE_CHECKING

from onearm.figures import Cap, Estimate
from onearm.game import Bet, Game
from onearm.progress import Progress
from onearm.sheet.figures import Histogram
from onearm.sheet.par_sheet import ParSheet

if TYPE_CHECKING:
    from onearm.simulation import Simulation

SEED = 1  # `onearm simulate` with this seed and the sheet's rounds plays the same sample.
SECONDS = 16
MOST_ROUNDS = 10**9
FEW_ROUNDS = 2**21  # where only the spread of wins is missing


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
    time. A number of `rounds` takes its place, so that every run is alike.
    """
    from onearm.simulation import Simulation
    from onearm.simulation.choosing import simulator_for
    from onearm.simulation.chunks import chunks, play_chunk
    from onearm.simulation.ending import check_lengths
    from onearm.simulation.tally import Tally
    from onearm.simulation.workers import on_threads, worker_count

    has_return = known is not None and not game.max_win
    needs_few = has_return and known is not None and known.hit_rate is not None
    most = min(rounds or MOST_ROUNDS, FEW_ROUNDS if needs_few else MOST_ROUNDS)
    simulator, whole, began = simulator_for(game, bet), Tally(), None
    play, work = partial(play_chunk, simulator, SEED), chunks(most, simulator.first_chunk)
    with closing(on_threads(play, work, worker_count(None))) as tallies:
        for tally in tallies:
            doubled = (whole.rounds + tally.rounds).bit_length() > whole.rounds.bit_length()
            whole += tally
            check_lengths(game, whole.sums)
            began = began or monotonic()  # The first chunk may have waited for a compile.
            spent = 0 if rounds else (monotonic() - began) / (SECONDS * share)
            is_ample = whole.rounds == most or (doubled and spent > 0.5)
            if progress:
                progress(1 if is_ample else max(whole.rounds / most, min(spent, 0.99)))
            if doubled or is_ample:
                yield with_sample(Simulation(game, bet, SEED, whole, simulator), known, reason)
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
