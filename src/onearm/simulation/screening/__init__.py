"""Most rounds are one plain window. A `screen` settles those, and the kernel plays the rest."""

from collections import deque

import numpy as np

from onearm.errors import BeyondReach
from onearm.game import Bet, Game
from onearm.rules import Stops, play_round
from onearm.simulation.notes import Of
from onearm.simulation.runs.playing import KernelSimulator
from onearm.simulation.runs.stream import StreamStops, new_stream
from onearm.simulation.screening.screen import Screened, screens_of
from onearm.simulation.simulator import Check, Rounds
from onearm.simulation.sums import Sums
from onearm.tables import Ints


class ScreenedSimulator(KernelSimulator):
    """A batch has the rounds of one screen after another. May raise `BeyondReach`."""

    batch, first_chunk = 2**19, 2**15

    def __init__(self, game: Game, bet: Bet) -> None:
        if not (paid := game.bet_mode(bet).spin):
            raise BeyondReach("this bet has no paid spin")
        super().__init__(game, bet)
        self._screens = screens_of(paid, bet, self.unit)
        self._width = max(screen.draws for screen in self._screens)

    def play(self, source: np.random.BitGenerator, rounds: int, check: Check) -> Rounds:
        batches, starts = self._screened(source, rounds)
        played = self._play(new_stream(source), self._firsts(batches), check)
        aside = np.concatenate([each.aside + at for each, at in zip(batches, starts, strict=True)])
        places, wins, paid = played.hits
        plain = [each.pays.sum(axis=0) for each in batches]
        shares = [
            ((Of.SPLIT, heading), Sums.of(pays))
            for screen, each in zip(self._screens, batches, strict=True)
            for heading, pays in zip(screen.headings, each.pays, strict=True)
        ]
        listed = [each.at + at for each, at in zip(batches, starts, strict=True)]
        return self._capped(
            np.concatenate([*listed, aside[places.astype(np.int64, copy=False)]]),
            np.concatenate([*plain, wins]),
            np.concatenate([*plain, paid]),
            [*played.sums.items(), *shares],
        )

    def deal(self, source: np.random.BitGenerator, rounds: int, check: Check) -> Ints:
        return np.random.Generator(source).permutation(super().deal(source, rounds, check))

    def replay(
        self, source: np.random.BitGenerator, rounds: int, place: int
    ) -> tuple[tuple[Stops, ...], tuple[int, ...]]:
        batches, starts = self._screened(source, rounds)
        stream, index = new_stream(source), int(np.searchsorted(starts, place, "right")) - 1
        own, place = batches[index], place - starts[index]
        earlier = [*batches[:index], own._replace(aside=own.aside[own.aside < place])]
        deque(self._stretches(stream, self._firsts(earlier)), maxlen=0)
        (firsts,) = self._screens[index].firsts(own.drawn[:, [place]], self._width)
        played = play_round(self.game, self.bet, StreamStops(stream, firsts))
        return played.stops, played.draws

    def _screened(self, source: np.random.BitGenerator, rounds: int) -> tuple[list[Screened], Ints]:
        """Each screen's share of the rounds, and the place of its first."""
        chances = [float(screen.chance) for screen in self._screens]
        shares = np.random.Generator(source).multinomial(rounds, chances)
        batches = [each.play(source, n) for each, n in zip(self._screens, shares, strict=True)]
        return batches, np.cumsum(shares) - shares

    def _firsts(self, batches: list[Screened]) -> Ints:
        """Of the rounds that are set aside."""
        return np.concatenate(
            [
                screen.firsts(each.drawn.take(each.aside, axis=1), self._width)
                for screen, each in zip(self._screens, batches, strict=False)
            ]
        )
