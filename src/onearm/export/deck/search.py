"""Finds the wins that are too rare to wait for, and their chances, by subset simulation.

It keeps a sample of the rounds that win at least some amount. Each in turn has a few of its draws
made afresh, and keeps the change if it still wins that much, so the sample stays a fair one. The
amount is then raised to what a quarter of the sample wins, and so on up.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from onearm.export.deck.player import Outcomes, Player
from onearm.game import Game
from onearm.simulation.runs.stream import AT, PAGE, TAPE
from onearm.tables import Ints

SAMPLE = 2000  # rounds. Many that change a little find truer chances than a few that change much.
KEPT = 0.25  # of the sample, at each rise
CHANGES = 8  # that each round tries before a rise
PATIENCE = 8  # the times that they try again, while none wins more
PAGES = 48  # of a round's tape, and so the steps whose draws can be changed
RAREST = 1e-15  # A whole-number weight could not hold much less.


class Band(NamedTuple):
    """Some of the rounds whose wins lie between two amounts, and the chance of all such."""

    streams: Ints
    outcomes: Outcomes
    chance: float


class Limit(NamedTuple):
    """A search ends at the `top` win. With none, it ends once larger wins no longer matter."""

    top: int | None
    chance: float  # of the largest win, with all larger ones counted as that
    square: float  # the most that counting them so may take from the mean square of a win


def search(
    player: Player, streams: Ints, chance: float, limit: Limit, random: np.random.Generator
) -> Iterator[Band]:
    """These streams are a sample of the rounds that win some amount or more, with this chance."""
    sample = _Sample(player, streams, random)
    while (least := sample.outcomes.wins.min()) != limit.top and chance > RAREST:
        for _ in range(PATIENCE):
            sample.change(least)
            if (wins := sample.outcomes.wins).max() > least:
                break
        else:
            break
        ranked = np.sort(wins)[::-1]
        if limit.top is None and chance * KEPT < limit.chance:
            top = ranked[min(int(len(wins) * limit.chance / chance), len(wins) - 1)]
            if chance * np.mean(np.maximum(wins, top) ** 2.0 - top**2.0) <= limit.square:
                yield from sample.band(wins < top, chance * np.mean(wins < top))
                yield from sample.band(wins == top, chance * np.mean(wins >= top))
                return
        rising = wins >= max(ranked[int(len(wins) * KEPT)], least + 1)
        yield from sample.band(~rising, chance * np.mean(~rising))
        chance *= np.mean(rising)
        sample.keep(rising)
    sample.change(least)
    yield from sample.band(sample.outcomes.wins >= 0, chance)


class _Sample:
    """Each round's stream has a tape of its draws, so that one can be changed and the rest kept."""

    def __init__(self, player: Player, streams: Ints, random: np.random.Generator) -> None:
        self._player, self._random = player, random
        page = _page(player.game)
        self.streams = np.zeros((len(streams), TAPE + PAGES * page), np.uint64)
        self.streams[:, :AT], self.streams[:, PAGE] = streams, page
        self.outcomes = self._play(self.streams)

    def band(self, chosen: Ints, chance: float) -> list[Band]:
        """None, if it has no chance."""
        return [Band(self.streams[chosen], self.outcomes.at(chosen), chance)] * bool(chance)

    def keep(self, chosen: Ints) -> None:
        """The rest give way to copies of these."""
        places = np.resize(self._random.permutation(np.flatnonzero(chosen)), len(chosen))
        self.streams, self.outcomes = self.streams[places], self.outcomes.at(places)

    def change(self, least: int) -> None:
        """A change is to one draw, to three in a row, or to as many as a spin takes."""
        random, rounds = self._random, len(self.streams)
        used = np.flatnonzero(self.streams[:, TAPE:]) % (self.streams.shape[1] - TAPE) + TAPE
        page = int(self.streams[0, PAGE])
        for turn in range(CHANGES if len(used) else 0):
            tried = self.streams.copy()
            has_room = tried[:, -1] == 0  # Past its tape, a round depends on its generator.
            tried[has_room, :AT] = random.bit_generator.random_raw((has_room.sum(), AT))
            span = (1, 1, 3, page)[turn % 4]
            places = np.minimum(random.choice(used, (rounds, 1)) + range(span), tried.shape[1] - 1)
            np.put_along_axis(tried, places, random.bit_generator.random_raw(places.shape), 1)
            outcomes = self._play(tried)
            good = outcomes.wins >= least
            for ours, theirs in zip(
                (self.streams, *self.outcomes), (tried, *outcomes), strict=True
            ):
                ours[good] = theirs[good]

    def _play(self, streams: Ints) -> Outcomes:
        """Leaves each stream rewound, with just the words that it used on its tape."""
        began = streams[:, :AT].copy()
        outcomes = self._player.play(streams)
        tapes = streams[:, TAPE:]
        tapes[np.arange(tapes.shape[1], dtype=np.uint64) >= streams[:, AT, None]] = 0
        streams[:, :AT], streams[:, AT] = began, 0
        return outcomes


def _page(game: Game) -> int:
    """Words enough for most spins."""
    return max(
        len(mode.reels)
        * (1 + bool(mode.heights) + bool(mode.values) + mode.independent * mode.rows)
        * (2 if mode.cascade and (mode.values or mode.independent) else 1)
        + len(mode.mystery)
        for mode in game.modes
    )
