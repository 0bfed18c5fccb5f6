"""Measuring a candidate, by the quickest route that gives the figures aimed at."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from onearm import sheet
from onearm.errors import BeyondReach, GameError
from onearm.game import Bet, Game
from onearm.sheet import ParSheet
from onearm.sheet.ending import check_ends
from onearm.sheet.sampling import with_sample
from onearm.sheet.solving import mean_sheet
from onearm.simulation.importance.sampler import Sampler
from onearm.simulation.tally import Tally
from onearm.tuning.knobs import Knobs
from onearm.tuning.moves import Settings
from onearm.tuning.progress import ProgressMeter
from onearm.tuning.targets import Floats, Name, figure


@dataclass(frozen=True)
class Sample:
    """The rounds that every candidate plays. They share a seed, so most of their luck cancels."""

    sampler: Sampler
    rounds: int
    seed: int
    names: frozenset[Name]  # of the figures that cannot be solved
    noise: Floats | float = 0  # for each figure, the standard error of a difference of two
    luck: Floats | float = 0  # by how much these rounds flatter each figure


@dataclass(frozen=True)
class Measurer:
    knobs: Knobs
    bet: Bet
    names: Sequence[Name]
    meter: ProgressMeter
    sample: Sample | None = None

    def measure(self, settings: Settings) -> Floats | None:
        """None if these settings make no game: if its free spins never end, say."""
        self.meter.tick()
        try:
            game = self.knobs.game_at(settings)
            if self.sample or game.bet_modes:  # To solve a bet is to prove that it ends.
                check_ends(game)
            if not self.sample:
                return self.read(self._solve(game, self.names))
            sampler = self.sample.sampler.like(game)
            played = sampler.play(self.sample.seed, self.sample.rounds, self.meter.tick)
            return self.read(self.sheet_of(sampler, played)) - self.sample.luck
        except (GameError, BeyondReach):
            return None

    def read(self, measured: ParSheet) -> Floats:
        return np.array([figure(measured, name) for name in self.names], float)

    def sheet_of(self, sampler: Sampler, played: Tally) -> ParSheet:
        """With the figures that can be solved in place of the sample's."""
        assert self.sample
        game, solved = sampler.game, [name for name in self.names if name not in self.sample.names]
        paid_spin = ["hit_rate"] if game.max_win else []  # to tell what the cap can cut
        known = self._means(game, solved + paid_spin) if solved else None
        sample = sampler.result(self.sample.seed, played)
        return with_sample(sample, known, "the game is too large to solve")

    def _solve(self, game: Game, names: Sequence[Name]) -> ParSheet:
        if not game.max_win and "sd" not in names:
            return self._means(game, names)
        bet, tick = self.bet, self.meter.tick
        return sheet.par(game, bet.lines, bet.coins, bet_mode=bet.mode, exact=True, progress=tick)

    def _means(self, game: Game, names: Sequence[Name]) -> ParSheet:
        bet = game.bet(self.bet.lines, self.bet.coins, self.bet.mode)  # Its price may be new.
        return mean_sheet(game, bet, names, self.meter.tick)
