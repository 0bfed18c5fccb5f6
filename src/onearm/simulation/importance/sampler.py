"""Plays a game's rounds by a plan where that is worth while, and otherwise plainly."""

from collections.abc import Generator, Iterator
from contextlib import closing, suppress
from functools import cached_property, partial
from math import ceil

import numpy as np

from onearm.errors import BeyondReach
from onearm.game import Bet, Game
from onearm.progress import Progress
from onearm.simulation.choosing import simulator_for
from onearm.simulation.chunks import Chunk, chunks, play_chunk
from onearm.simulation.drawing import generator
from onearm.simulation.ending import check_lengths
from onearm.simulation.importance.fitting import fit
from onearm.simulation.importance.landings import Landings
from onearm.simulation.importance.mixture import Mixture, Plan
from onearm.simulation.importance.tilts import Tilts
from onearm.simulation.importance.weighted import WeightedSimulation, marked
from onearm.simulation.result import Simulation
from onearm.simulation.simulator import Check, Simulator
from onearm.simulation.tally import Batch, Tally
from onearm.simulation.workers import on_threads, worker_count

CHUNK = 2**18  # rounds: enough for a few of each weight to repay a call


class Sampler:
    """Plain play: the sample that `simulate` gives for the same seed."""

    worth = 1.0  # the plain rounds that tell as much of the return as one of its own

    def __init__(self, game: Game, bet: Bet) -> None:
        self.game, self.bet = game, bet

    def improved(self, check: Check) -> "Sampler":
        """After a trial of under a second. It is this one, unless a plan does better."""
        with suppress(BeyondReach):
            landings = Landings(self.game, self.bet)
            simulator = simulator_for(landings.game, self.bet, screened=False)
            return PlannedSampler(self.game, self.bet, *fit(simulator, landings, check))
        return self

    def like(self, game: Game) -> "Sampler":
        """For another version of the game, in which the bet may have another price."""
        return Sampler(game, game.bet(self.bet.lines, self.bet.coins, self.bet.mode))

    def play(self, seed: int, rounds: int, progress: Progress = lambda _: None) -> Tally:
        with closing(self.tallies(seed, rounds)) as tallies:
            for tally in tallies:
                whole = tally
                progress(whole.rounds / rounds)
        return whole

    def tallies(self, seed: int, rounds: int) -> Generator[Tally, None, None]:
        """Of all that has been played, after each chunk. Closing this stops the play."""
        play, whole = partial(self._play, seed), Tally()
        with closing(on_threads(play, self._chunks(rounds), worker_count(None))) as tallies:
            for tally in tallies:
                whole += tally
                check_lengths(self.game, whole.sums)  # A plan's trial has seen to its own.
                yield whole

    def result(self, seed: int, tally: Tally) -> Simulation:
        return Simulation(self.game, self.bet, seed, tally, self._simulator)

    @cached_property
    def _simulator(self) -> Simulator:
        return simulator_for(self.game, self.bet)

    def _chunks(self, rounds: int) -> Iterator[Chunk]:
        return chunks(rounds, self._simulator.first_chunk)

    def _play(self, seed: int, chunk: Chunk, check: Check) -> Tally:
        return play_chunk(self._simulator, seed, chunk, check)


class PlannedSampler(Sampler):
    """May raise `BeyondReach`."""

    def __init__(self, game: Game, bet: Bet, plan: Plan, worth: float = 1) -> None:
        super().__init__(game, bet)
        self._plan, self.worth, landings = plan, worth, Landings(game, bet)
        self._simulator = simulator_for(landings.game, bet, screened=False)
        self._mixture = Mixture(landings, Tilts(landings), plan)

    def like(self, game: Game) -> Sampler:
        plain = super().like(game)
        with suppress(BeyondReach):
            return PlannedSampler(game, plain.bet, self._plan, self.worth)
        return plain

    def result(self, seed: int, tally: Tally) -> Simulation:
        return WeightedSimulation.of(self.game, self.bet, seed, tally, self._simulator)

    def _chunks(self, rounds: int) -> Iterator[Chunk]:
        return chunks(rounds, CHUNK // 2, CHUNK)

    def _play(self, seed: int, chunk: Chunk, check: Check) -> Tally:
        simulator, whole = self._simulator, Tally(chunk.size)
        random = np.random.Generator(generator(seed, chunk.number))
        for weight, firsts in self._mixture.by_weight(random, chunk.size):
            for part in np.array_split(firsts, ceil(len(firsts) / simulator.batch)):
                played = simulator.play_from(random.bit_generator, part.T, check)
                batch = Batch((chunk.number, 0), len(part))
                whole += marked(Tally.of(batch, played, simulator.stake), weight)
        return whole
