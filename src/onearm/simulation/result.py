"""What a simulation found. Each figure is an `Estimate`: a float with `low` and `high`."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import ClassVar, Literal

from onearm.figures import (
    MULTIPLIERS,
    Cap,
    CascadeStep,
    Estimate,
    FeatureFigures,
    FreeSpins,
    heading,
)
from onearm.game import FREE, Bet, Feature, Game, Jackpot, Number, Spins
from onearm.game.model import spins_of
from onearm.histogram import ABOVE_STAKE, LABELS
from onearm.rules import Stops
from onearm.simulation import estimates
from onearm.simulation.drawing import generator
from onearm.simulation.notes import Of
from onearm.simulation.prizes import most_spins
from onearm.simulation.simulator import Simulator
from onearm.simulation.sums import Sums
from onearm.simulation.tally import Tally

FEW_TRIGGERS = 100
AMPLE_ROUNDS = 10**7  # Features that are rare even in so many may be meant to be.
NEVER, ALWAYS = Estimate(0, 0, 0), Estimate(1, 1, 1)


@dataclass(frozen=True)
class LargestWin:
    win: Fraction  # in total bets
    stops: tuple[Stops, ...]  # of each spin
    draws: tuple[int, ...] = ()  # as `Round.draws`


@dataclass(frozen=True, repr=False)
class Simulation:
    """Figures mean what a PAR sheet's do. For other intervals, `replace` the `confidence`."""

    method: ClassVar[Literal["simulated"]] = "simulated"
    sampling: ClassVar[str] = "plain"

    game: Game
    bet: Bet
    seed: int
    tally: Tally
    machine: Simulator = field(compare=False)
    partial: bool = False  # whether Ctrl-C, or the loss of its cluster, cut it short
    confidence: float = estimates.CONFIDENCE

    def __repr__(self) -> str:
        names = "rounds", "seed", "rtp", "rtp_low", "rtp_high", "sd", "hit_rate", "trigger_rate"
        return f"Simulation({', '.join(f'{name}={getattr(self, name)}' for name in names)})"

    @property
    def rounds(self) -> int:
        return self.tally.rounds

    @cached_property
    def rtp(self) -> Estimate:
        """With the share of each bet that goes into progressive pots."""
        return self._with_pots(self.rtp_without_pots, self.game.pots(self.bet))

    @cached_property
    def rtp_without_pots(self) -> Estimate:
        return self._share(self.tally(Of.WINS), self.machine.top_win)

    @property
    def rtp_low(self) -> float:
        return self.rtp.low

    @property
    def rtp_high(self) -> float:
        return self.rtp.high

    @property
    def is_small(self) -> bool:
        """Whether there are too few rounds to trust the return, or even its interval.

        That is so while one more top win would add half as much again to the sum of the squares of
        the wins, or while few rounds have met a feature.
        """
        wins, triggers = self.tally(Of.WINS), self.tally(Of.TRIGGERS).count
        if self.trigger_rate.high and triggers < FEW_TRIGGERS and self.rounds < AMPLE_ROUNDS:
            return True
        return 2 * max(self.machine.top_win, wins.most) ** 2 > wins.squares

    @cached_property
    def sd(self) -> Estimate:
        # Squares lean on the far tail, where several lines win at once, so allow for a new record.
        wins, machine = self.tally(Of.WINS), self.machine
        top = max(machine.top_win, 3 * wins.most)
        top = min(top, machine.cap or top)
        return estimates.deviation(wins, self.rounds, top, self.confidence, machine.stake)

    @property
    def hit_rate(self) -> Estimate:
        return self._rate(self.tally(Of.PAYING)) if self._paid_spin else NEVER

    @property
    def trigger_rate(self) -> Estimate:
        if not self._paid_spin:
            return ALWAYS
        return self._rate(self.tally(Of.TRIGGERS)) if self._paid_spin.awards else NEVER

    @property
    def above_stake_rate(self) -> Estimate:
        bins = (self.tally(Of.ROUND_BIN, at) for at in range(ABOVE_STAKE, len(LABELS)))
        return self._rate(sum(bins, Sums()))

    @cached_property
    def histogram(self) -> tuple[Estimate, ...]:
        """The chance that a round's win, over its price, is in each bin of `onearm.histogram`."""
        return tuple(self._rate(self.tally(Of.ROUND_BIN, at)) for at in range(len(LABELS)))

    @cached_property
    def split(self) -> dict[str, Estimate]:
        """The return of each table of the paid spin, and of each feature, before any cap."""
        tops = self.machine.prizes
        split = {name: self._share(self.tally(Of.SPLIT, name), top) for name, top in tops.items()}
        if (cut := self.tally(Of.CUT)).count:
            added, taken = split[MULTIPLIERS], self._share(cut, tops[MULTIPLIERS])
            split[MULTIPLIERS] = Estimate(
                added - taken, added.low - taken.high, added.high - taken.low
            )
        for pot in self.game.pots(self.bet):
            split[heading(pot.name)] = self._with_pots(split.get(heading(pot.name), NEVER), [pot])
        return split

    @cached_property
    def features(self) -> Mapping[str, FeatureFigures[Estimate]]:
        """Of each that was met."""
        every = self.game.features.items()
        return {name: self._feature(each) for name, each in every if self.runs(name)}

    @cached_property
    def feature_histograms(self) -> Mapping[str, tuple[Estimate, ...]]:
        """The chance that a run's own win, in total bets, falls in each bin."""
        return {
            name: tuple(self._of_runs(Of.BIN, name, at) for at in range(len(LABELS)))
            for name in self.features
        }

    def runs(self, feature: str) -> int:
        """How many were played."""
        return self.tally(Of.LENGTH, feature).count

    @cached_property
    def free_spins(self) -> FreeSpins[Estimate] | None:
        """Of the feature named `free`; None until it has been won."""
        if not (free := self.features.get(FREE)):
            return None
        return FreeSpins(free.awarded, free.length, free.win, free.retrigger_rate)

    @cached_property
    def cap(self) -> Cap[Estimate] | None:
        machine = self.machine
        if machine.cap is None:
            return None
        removed = self._share(self.tally(Of.EXCESS), max([machine.cap, *machine.prizes.values()]))
        paid, rest = (self._share(self.tally(Of.KEPT, it), machine.top_win) for it in (False, True))
        rest = self._with_pots(rest, self.game.pots(self.bet))
        return Cap(self._rate(self.tally(Of.CAPPED)), removed, paid, rest)

    @cached_property
    def cascades(self) -> tuple[CascadeStep[Estimate], ...]:
        """As deep as any chain went."""
        every = [self._paid_spin, *self.game.features.values()]
        return tuple(
            step for each in every if isinstance(each, Spins) for step in self._chain(each)
        )

    @cached_property
    def largest_win(self) -> LargestWin | None:
        if not (best := self.tally.best):
            return None
        source = generator(self.seed, *best.batch.key)
        stops, draws = self.machine.replay(source, best.batch.rounds, best.round)
        return LargestWin(best.win / self.machine.total_bet, stops, draws)

    @property
    def _paid_spin(self) -> Spins | None:
        return self.game.bet_mode(self.bet).spin

    def _feature(self, feature: Feature) -> FeatureFigures[Estimate]:
        name, tally, confidence = feature.name, self.tally, self.confidence
        runs, first = self.runs(name), most_spins(self.game, self.bet, name)
        again = max((spins_of([award], name) for award in feature.awards), default=0)
        top, steps = self.machine.prizes.get(heading(name), 0), tally(Of.LENGTH, name)
        retriggers = tally(Of.RETRIGGERS, name), tally(Of.OTHER_STEPS, name)
        meters = feature.meters if isinstance(feature, Spins) else ()
        held = sorted(key[2] for key in tally.sums if key[:2] == (Of.HELD, name))
        return FeatureFigures(
            rate=estimates.mean(tally(Of.RUNS, name), self.rounds, 1, confidence),
            awarded=estimates.mean(tally(Of.AWARDED, name), runs, first, confidence),
            length=estimates.mean(steps, runs, first + again, confidence),
            win=estimates.mean(tally(Of.WIN, name), runs, top, confidence, self.machine.total_bet),
            rtp=self.split.get(heading(name), NEVER),
            retrigger_rate=estimates.share_of(steps, *retriggers, confidence) if again else NEVER,
            reached={
                (meter.name, at): self._of_runs(Of.REACHED, name, meter.name, at)
                for meter in meters
                for at in meter.milestones
            },
            held={cells: self._of_runs(Of.HELD, name, cells) for cells in held},
        )

    def _chain(self, feature: Spins) -> list[CascadeStep[Estimate]]:
        name, steps = feature.name, list[CascadeStep[Estimate]]()
        lengths, top = self.tally(Of.LENGTH, name), max(self.machine.prizes.values(), default=0)
        spins = int(lengths.total) if name else self.rounds
        while (sums := self.tally(Of.WINDOW, name, len(steps))).count:
            rtp = estimates.mean(sums, spins, top, self.confidence, self.machine.stake)
            if name:
                rtp = rtp.times(self._spins_a_round(name))
            ladder = next(mode.cascade for mode in feature.modes if mode.cascade)
            chance = estimates.chance(sums.count, spins, self.confidence)
            steps.append(
                CascadeStep(name, len(steps) + 1, ladder[: len(steps) + 1][-1], chance, rtp)
            )
        return steps

    def _spins_a_round(self, feature: str) -> Estimate:
        return self.features[feature].rate.times(self.features[feature].length)

    def _rate(self, rounds: Sums) -> Estimate:
        return estimates.chance(rounds.count, self.rounds, self.confidence)

    def _of_runs(self, of: Of, feature: str, *key: str | Number) -> Estimate:
        events = self.tally(of, feature, *key).count
        return estimates.chance(events, self.runs(feature), self.confidence)

    def _share(self, wins: Sums, top: Number) -> Estimate:
        """Of the return."""
        return estimates.mean(wins, self.rounds, top, self.confidence, self.machine.stake)

    def _with_pots(self, share: Estimate, pots: list[Jackpot]) -> Estimate:
        """Until a jackpot has been won, it may be one that cannot be, whose pot returns nothing."""
        fed = float(sum(pot.grows for pot in pots))
        sure = float(sum(pot.grows for pot in pots if self.runs(pot.name)))
        return Estimate(share + fed, share.low + sure, share.high + fed)
