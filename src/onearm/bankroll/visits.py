"""Plays many visits to one machine. Every plan is dealt the same rounds."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import count

import numpy as np

from onearm.bankroll.books import VisitBooks
from onearm.bankroll.outlook import Outlook
from onearm.bankroll.plans import Plan
from onearm.game import Bet, Game, Number
from onearm.progress import Progress
from onearm.rules import StopSource
from onearm.simulation.choosing import simulator_for
from onearm.simulation.chunks import Chunk, chunks
from onearm.simulation.classic.rounds import ClassicSimulator
from onearm.simulation.drawing import generator
from onearm.simulation.running import seed_or_new, whole
from onearm.simulation.simulator import Check, Simulator, spread
from onearm.simulation.workers import on_threads, worker_count
from onearm.tables import Ints

MOST_ROUNDS = 10**7  # in one visit
MOST_VISITS = 10**6
# Unless told how many visits to play, play the usual number, or fewer if they are long.
USUAL_VISITS, FEWEST_VISITS, USUAL_WORK = 100_000, 200, 5 * 10**7

Schedule = Callable[[int], StopSource]  # for each round, from 0


@dataclass(frozen=True)
class Forecast:
    game: Game
    bet: Bet
    rounds: int  # the most in a visit
    visits: int
    seed: int | None  # None where a schedule leaves nothing to chance
    outlooks: tuple[Outlook, ...]  # one for each plan

    @property
    def pot_share(self) -> Number:
        """Of each stake, what goes into progressive pots. The outlooks leave the pots out."""
        return self.game.pot_share(self.bet)


def forecast(
    game: Game,
    bet: Bet,
    plans: Sequence[Plan],
    rounds: int,
    *,
    visits: int | None = None,
    seed: int | None = None,
    workers: int | None = None,
    schedule: Schedule | None = None,
    progress: Progress | None = None,
) -> Forecast:
    """A seed gives one result on any workers. A `schedule` is for a game of one plain spin."""
    rounds, seed = whole(rounds, "rounds", MOST_ROUNDS), seed_or_new(seed)
    most = USUAL_VISITS if visits is None else whole(visits, "visits", MOST_VISITS)
    most = 1 if schedule else most
    simulator = simulator_for(game, bet)
    marks = [each * 10**power for power in range(8) for each in (1, 2, 5)]
    marks = [each for each in marks if each < rounds] + [rounds]

    def play(chunk: Chunk, check: Check) -> list[VisitBooks]:
        books = [VisitBooks(plan, chunk.size, marks) for plan in plans]
        if schedule:
            deals = _scheduled(ClassicSimulator(game, bet), schedule)
        else:
            deals = _dealt(simulator, seed, chunk.number, check)
        while waiting := [each for each in books if not each.is_full]:
            check()
            wins = next(deals)
            for each in waiting:
                each.follow(wins, simulator.stake)
        return books

    played: list[list[VisitBooks]] = []
    done = work = 0
    with closing(
        on_threads(play, chunks(most, 8 if rounds < 10**6 else 1, 2**12), worker_count(workers))
    ) as results:
        for books in results:
            played.append(books)
            done += len(books[0].lengths)
            work += max(int(each.lengths.sum()) for each in books)
            enough = 0 if visits else min(done / FEWEST_VISITS, work / USUAL_WORK)
            if (share := max(done / most, enough)) >= 1:
                break
            if progress:
                progress(share)

    top = simulator.top_win / simulator.stake
    outlooks = tuple(Outlook.of(each, marks, top) for each in zip(*played, strict=True))
    return Forecast(game, bet, rounds, done, None if schedule else seed, outlooks)


def _dealt(simulator: Simulator, seed: int, chunk: int, check: Check) -> Iterator[Ints]:
    """The wins of round after round, in batches that grow."""
    source = generator(seed, chunk)
    for power in count(12):
        yield simulator.deal(source, min(2 ** min(power, 17), simulator.batch), check)


def _scheduled(simulator: ClassicSimulator, schedule: Schedule) -> Iterator[Ints]:
    size = 2**12
    for first in count(0, size):
        stops = [schedule(first + each).draw(simulator.game.base.reels, 0) for each in range(size)]
        hits = simulator.judge(0, np.array(stops, np.uint16).T.copy())
        yield spread(hits.pays.sum(axis=0), hits.at, size)
