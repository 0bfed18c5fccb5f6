"""A game at one bet, ready to be played by the batch.

A capped round is played out off the books. No spin pays less than nothing, so the round wins the
lesser of its total and the cap either way, and the rest is what the cap removes.
"""

import logging
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from onearm.errors import BeyondReach
from onearm.game import Bet, Game, Number
from onearm.rules import Stops
from onearm.simulation.notes import Key, Of, merged
from onearm.simulation.prizes import top_prizes
from onearm.simulation.sums import MOST, Sums
from onearm.tables import Ints

log = logging.getLogger("onearm")

KEPT_BYTES = 30_000_000
Check = Callable[[], None]  # It is called often, and may stop the play by raising an exception.


@dataclass(frozen=True)
class Rounds:
    """A batch, as it was played. The rounds that are not listed won nothing."""

    at: Ints  # their places in the batch
    wins: Ints  # after any cap
    sums: dict[Key, Sums]  # all but those that follow from `wins`


class Simulator(ABC):
    """It keeps nothing from one batch to the next, so threads can share it.

    Wins are numbers of its `unit`, in credits. They are whole, unless held as Python objects.
    """

    batch: int  # the most rounds at a time
    first_chunk: int  # rounds that take a moment

    def __init__(self, game: Game, bet: Bet, unit: Fraction) -> None:
        # Once it has freed so large a block, the allocator keeps a batch's memory for the next.
        np.empty(KEPT_BYTES, np.uint8)
        self.game, self.bet, self.unit = game, bet, unit
        self.total_bet, self.stake = bet.total / unit, bet.cost / unit
        self.cap = None if game.max_win is None else _whole(game.max_win * self.total_bet)
        self.prizes = {name: top / unit for name, top in top_prizes(game, bet).items()}
        top = max(self.prizes.values(), default=0)
        self.top_win = min(top, self.cap or top)

    @abstractmethod
    def play(self, source: np.random.BitGenerator, rounds: int, check: Check) -> Rounds:
        """At most `batch` rounds."""

    def deal(self, source: np.random.BitGenerator, rounds: int, check: Check) -> Ints:
        """The win of each round, in an order in which a player could meet them."""
        played = self.play(source, rounds, check)
        return spread(played.wins, played.at, rounds)

    @abstractmethod
    def play_from(self, source: np.random.BitGenerator, firsts: Ints, check: Check) -> Rounds:
        """Rounds whose first draws take these options: `[draw, round]`, in the rules' order."""

    @abstractmethod
    def replay(
        self, source: np.random.BitGenerator, rounds: int, place: int
    ) -> tuple[tuple[Stops, ...], tuple[int, ...]]:
        """The stops and the draws of one round of a batch, as far as the cap lets it go."""

    def _capped(self, at: Ints, wins: Ints, paid: Ints, sums: Iterable[tuple[Key, Sums]]) -> Rounds:
        """From the whole wins of these rounds, and those of their paid spins."""
        more: dict[Key, Sums] = {(Of.PAYING,): Sums.of_ones(int(np.count_nonzero(paid)))}
        if self.cap is not None:
            (wins, excess), (paid, _) = _cut(wins, self.cap), _cut(paid, self.cap)
            more |= {(Of.CAPPED,): Sums.of_ones(len(excess)), (Of.EXCESS,): Sums.of(excess)}
            more |= {(Of.KEPT, False): Sums.of(paid), (Of.KEPT, True): Sums.of(wins - paid)}
        return Rounds(at, wins, merged([*sums, *more.items()]))


def spread(wins: Ints, places: Ints, rounds: int) -> Ints:
    every = np.zeros(rounds, wins.dtype)
    every[places] = wins
    return every


def played_slowly(reason: BeyondReach) -> None:
    log.info("This game is played slowly, without compiled code: %s.", reason.cause)


def _whole(amount: Fraction) -> Number:
    return amount if amount.denominator > 1 else int(amount)


def _cut(wins: Ints, cap: Number) -> tuple[Ints, Ints]:
    """The wins held to the cap, and the excess of each that reached it."""
    if cap > MOST and wins.dtype != object:
        return wins, wins[:0]
    return np.minimum(wins, np.array(cap, wins.dtype)), wins[wins >= cap] - cap
