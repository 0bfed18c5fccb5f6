"""A deck: some rounds of a game, each with a weight, which between them have the game's odds.

Stake Engine and the web demo both draw their rounds from one. To make it:

1. a survey plays many times as many rounds, by chance alone;
2. `search` goes on from the survey's largest wins, to those that are too rare to wait for;
3. `strata` takes the rest of the deck from the survey, by feature and size of win;
4. `weights` gives each round its true chance, and closes what is left of the gap to the PAR sheet.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from math import ceil, sqrt

import numpy as np

from onearm.errors import OnearmError
from onearm.export.deck.player import Outcomes, Player, joined, streams_of
from onearm.export.deck.search import SAMPLE, Band, Limit, search
from onearm.export.deck.strata import stratified
from onearm.export.deck.weights import bin_edges, weighted
from onearm.figures import Figure
from onearm.game import Number
from onearm.progress import Progress, part_of
from onearm.sheet import ParSheet, sampling
from onearm.sheet.solving import attempt
from onearm.simulation.drawing import generator
from onearm.tables import Ints

FEWEST_ROUNDS, MOST_ROUNDS = 200, 1_000_000
# These are amounts of `Player.work`, so that fewer rounds are played where they are long.
SURVEY, SURVEY_A_ROUND, SHEET_SAMPLE = 2**23, 2**9, 2**27
BY_IMPORTANCE = 4  # times the work, for a round of a sample that favours long ones
BATCH = 2**14
LEAST_RARE = 0.01  # of a deck, that comes from the search
RAREST_TOP = 1e-7  # Stake Engine wants the largest win to be likelier.
NEGLIGIBLE = 0.03  # of the variance, which may be lost with the wins that are rarer
WEIGHT = 2**60  # of all the rounds together

Check = Callable[[Player, Ints], None]  # It is shown wins, and may refuse them.


@dataclass(frozen=True)
class Odds:
    """Of a deck, to set beside those of its game's sheet."""

    sheet: ParSheet
    rounds: int
    rtp: Figure
    sd: float
    hit_rate: float
    trigger_rate: float
    top: Number  # its largest win, in total bets
    top_chance: float
    moved: float  # the largest share by which a weight differs from its true chance
    surveyed: int


@dataclass(frozen=True)
class Deck:
    player: Player
    outcomes: Outcomes  # of each round
    weights: Ints
    odds: Odds
    _seeds: Ints  # of the ordinary rounds, which come first
    _rare: Ints  # the streams of the others

    def streams(self, size: int) -> Iterator[Ints]:
        """Of every round in order, at most so many at a time."""
        for first in range(0, len(self._seeds), size):
            yield streams_of(self._seeds[first : first + size])
        for first in range(0, len(self._rare), ceil(size / 16)):  # These are the longest.
            yield self._rare[first : first + ceil(size / 16)]


def make_deck(
    player: Player,
    rounds: int,
    seed: int,
    progress: Progress = lambda _: None,
    check: Check = lambda *_: None,
    sample: float = 1,
) -> Deck:
    """If the game's sheet must be sampled, `sample` is the share of the usual one to play."""
    if not FEWEST_ROUNDS <= rounds <= MOST_ROUNDS:
        fix = f"Use from {FEWEST_ROUNDS:,} to {MOST_ROUNDS:,}."
        raise OnearmError(f"the rounds cannot be {rounds:,}", fix)
    random = np.random.Generator(generator(seed, *(player.bet.mode or "").encode()))
    size = max(int(min(SURVEY, SURVEY_A_ROUND * rounds) / player.work), 2 * rounds, 16 * SAMPLE)
    seeds = np.uint64(random.integers(2**61)) + np.arange(size, dtype=np.uint64)
    survey = _survey(player, seeds, part_of(progress, 0, 0.2))
    check(player, survey.wins)
    sheet = _sheet(player, sample * SHEET_SAMPLE, part_of(progress, 0.2, 0.9))

    # The search takes over from the survey's largest wins.
    is_rare = survey.wins >= max(np.partition(survey.wins, -SAMPLE)[-SAMPLE], 1)
    if not is_rare.any() or (~is_rare).sum() < rounds:
        cause = "nearly all its rounds win the same"
        raise OnearmError(cause, "Check its pays.", player.game.source.name)
    start = streams_of(np.resize(seeds[is_rare], SAMPLE))
    bands = _thinned(search(player, start, is_rare.mean(), _limit(player, sheet), random), rounds)
    rare = joined([band.outcomes for band in bands])
    check(player, rare.wins)

    survey, seeds = survey.at(~is_rare), seeds[~is_rare]
    places, stood_for = stratified(survey, bin_edges(player), rounds - len(rare.wins))
    outcomes = joined([survey.at(places), rare])
    shares = [np.full(len(band.streams), band.chance / len(band.streams)) for band in bands]
    chances, moved = weighted(player, sheet, outcomes, np.concatenate([stood_for / size, *shares]))
    weights = np.maximum(np.round(chances * WEIGHT), 1).astype(np.int64)
    odds = Odds(sheet, rounds, *_figures(player, outcomes, weights), moved, size)
    streams = np.concatenate([band.streams for band in bands])
    return Deck(player, outcomes, weights, odds, seeds[places], streams)


def _figures(
    player: Player, outcomes: Outcomes, weights: Ints
) -> tuple[float, float, float, float, Number, float]:
    chances, (wins, hits, features) = weights / weights.sum(), outcomes
    returns = wins * float(player.unit / player.bet.cost)
    rtp, top = float(chances @ returns), int(wins.max())
    sd = sqrt(chances @ (returns - rtp) ** 2)
    hit, trigger, rare = (float(chances[at].sum()) for at in (hits, features != 0, wins == top))
    return rtp, sd, hit, trigger, top * player.unit / player.bet.total, rare


def _survey(player: Player, seeds: Ints, progress: Progress) -> Outcomes:
    parts = []
    for done in range(0, len(seeds), BATCH):
        parts.append(player.play(streams_of(seeds[done : done + BATCH])))
        progress(done / len(seeds))
    return joined(parts)


def _sheet(player: Player, most_work: float, progress: Progress) -> ParSheet:
    """As `par` gives it. Any sample is that one too, but cut by its work and not by the clock."""
    known, reason = attempt(player.game, player.bet, part_of(progress, 0, 0.2))
    if reason is None:
        assert known
        return known
    sheets = sampling.narrowing(
        player.game, player.bet, known, reason.cause, rounds=sampling.MOST_ROUNDS
    )
    with closing(sheets):
        for sheet in sheets:
            work = player.work * (BY_IMPORTANCE if sheet.sampling == "importance" else 1)
            if (done := (sheet.rounds or 0) * work / most_work) >= 1:
                break
            progress(0.2 + 0.8 * done)
    return sheet


def _limit(player: Player, sheet: ParSheet) -> Limit:
    """A game's `max_win`; or else its top win, unless that is too rare to publish or to matter."""
    square = NEGLIGIBLE * float((sheet.sd or 0) * player.bet.cost / player.unit) ** 2
    most, chance = sheet.top_round or (0, None)
    top = int(most * player.bet.total / player.unit)
    matters = chance and (chance > RAREST_TOP or chance * top**2 > square)
    # The margin is for the error in the search's own chances.
    return Limit(top if matters else player.cap, 3 * RAREST_TOP, square)


def _thinned(found: Iterable[Band], rounds: int) -> list[Band]:
    """A deck of so many rounds takes a few of each band, at even steps down from its largest."""
    bands, thinned = list(found), []
    share = max(sum(band.chance for band in bands), LEAST_RARE)
    each = min(max(round(rounds * share / len(bands)), 5), max(rounds // 2 // len(bands), 1))
    for streams, outcomes, chance in bands:
        order = np.argsort(outcomes.wins, kind="stable")
        kept = order[np.linspace(len(order) - 1, 0, min(each, len(order))).round().astype(np.int64)]
        thinned.append(Band(streams[kept], outcomes.at(kept), chance))
    return thinned
