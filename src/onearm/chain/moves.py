"""Every step that a run can take from what it remembers, with steps that lead alike merged."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from math import inf
from typing import Any, NamedTuple

from onearm.chain import memory
from onearm.chain.spins import SpinLibrary
from onearm.exact.amounts import Amount, Mixture, amount_of
from onearm.exact.spins import Depth, Outcome, Question, SpinOdds
from onearm.game import Awards, Bet, Game, Mode, Number, Spins
from onearm.game.features import Choices
from onearm.game.model import every_draw
from onearm.rules import Counted, Held, Start, steps
from onearm.rules.holding import nothing_held
from onearm.rules.steps import Meters, Step

STEP_SECONDS = 8e-5


class Memory(NamedTuple):
    chosen: Choices = ()  # start variants; of prizes, how many are left of each kind
    meters: Meters = ()
    held: Held = ()  # as the next spin begins


@dataclass(frozen=True, eq=False)
class Payoff:
    """A chance, and what is won if it comes."""

    chance: Fraction
    wins: Amount

    @cached_property
    def exact(self) -> tuple[Number, Number, Number]:
        """Its parts of the whole chance, of the mean win and of the mean square."""
        mean, square = self.wins.moments
        return self.chance, self.chance * mean, self.chance * square

    @cached_property
    def floats(self) -> tuple[float, ...]:
        return tuple(map(float, self.exact))


def sure(win: Amount | Number = 0, chance: Number = 1) -> Payoff:
    return Payoff(Fraction(chance), amount_of(win))


class Move(NamedTuple):
    step: Step  # its awards, and whether it ends the run
    memory: Memory  # after it
    payoff: Payoff
    starts: tuple[Start, ...]
    last_payoff: Payoff  # if the run ends with it, for counts may act then
    last_starts: tuple[Start, ...]
    counted: Number = 0  # its part of the mean that counts pay, before any multiply it


class _Reckoned(NamedTuple):
    """A move, before the meters are raised."""

    step: Step
    kept: tuple[Held, ...]
    end_awards: Awards
    payoff: Payoff
    last_payoff: Payoff
    counted: Number


class SpinMoves:
    """Of one feature of spins."""

    def __init__(
        self, feature: Spins, library: SpinLibrary, bet: Bet, wins: Depth, game: Game | None = None
    ) -> None:
        """Cells are kept for the features of `game`, which is the library's by default."""
        game = game or library.game
        self.feature, self.library, self.bet, self.wins = feature, library, bet, wins
        self.undrawn = memory.undrawn(game, wins)
        self._renews = not feature.hold and memory.renews(feature)
        self.counts_spins = bool(feature.most_spins) and memory.retriggers(feature)
        holders = [feature] * bool(feature.hold) + memory.triggered(feature, game)
        self._holders = [each.name for each in holders]
        self.keepings = tuple(memory.keeping(each, game) for each in holders)
        self._multiplying = [each and wins != "none" for each in memory.multiplying(feature)]
        self._tops = [max(meter.milestones, default=0) for meter in feature.meters]
        self._asked: dict[Choices, tuple[SpinOdds, Question]] = {}
        self._steps: dict[object, tuple[Step, list[Counted]]] = {}
        self._reckoned: dict[tuple[Choices, Meters, Held], list[_Reckoned]] = {}

    def openings(self, held: Held) -> Iterator[tuple[Memory, Fraction]]:
        meters = self.remembered(tuple(meter.start for meter in self.feature.meters))
        for chosen, chance in every_draw(each.options for each in self.feature.start_variants):
            yield Memory(chosen, meters, held or nothing_held(self.feature)), chance

    def remembered(self, meters: Meters) -> Meters:
        each = zip(meters, self._multiplying, self._tops, strict=True)
        return tuple(at if matters else min(at, top) for at, matters, top in each)

    def renews(self, at: Memory) -> bool:
        """Whether each spin from here on is like this one, for no meter can matter any more."""
        return self._renews and at.meters == self._highest

    @cached_property
    def _highest(self) -> Meters:
        meters: list[Any] = [
            inf if each.most is None else each.most for each in self.feature.meters
        ]
        return self.remembered(tuple(meters))

    def stacks(self, at: Memory) -> Iterator[tuple[Choices, Fraction]]:
        """Those that the next spin may be played under."""
        laid = at.chosen + steps.levels(self.feature, at.meters)
        return ((laid + drawn, chance) for drawn, chance in self._variants)

    @cached_property
    def _variants(self) -> list[tuple[Choices, Fraction]]:
        return list(every_draw(each.options for each in self.feature.variants))

    def asked(self, stack: Choices) -> tuple[SpinOdds, Question]:
        if stack not in self._asked:
            mode = self.feature.stacks[stack]
            self._asked[stack] = self.library.odds(mode, self.undrawn), self.question(mode)
        return self._asked[stack]

    def question(self, mode: Mode) -> Question:
        feature = self.feature
        return Question(
            "all" if memory.ties_wins(feature, mode, self.wins) else self.wins,
            memory.measures(mode),
            self.keepings,
            memory.tells_paid(feature, mode),
            tells_windows=bool(mode.cascade) and any(meter.per_win for meter in feature.meters),
        )

    def moves(self, at: Memory) -> list[Move]:
        feature, moves = self.feature, []
        for each in self._reckon(at):
            step = steps.metered(feature, at.meters, each.step)
            held = each.kept[0] if feature.hold else ()
            starts = self._starts(step.awards, each.kept)
            moves.append(
                Move(
                    step,
                    Memory(at.chosen, self.remembered(step.meters), held),
                    each.payoff,
                    starts,
                    each.last_payoff,
                    starts + self._starts(each.end_awards, each.kept),
                    each.counted,
                )
            )
        return moves

    def _starts(self, awards: Awards, kept: tuple[Held, ...]) -> tuple[Start, ...]:
        held = dict(zip(self._holders, kept, strict=False))
        runs = steps.runs_started(self.library.game, awards, self.feature.name)
        return tuple(Start(name, spins, held.get(name, ())) for name, spins in runs)

    def _reckon(self, at: Memory) -> list[_Reckoned]:
        each = zip(at.meters, self._multiplying, self.feature.meters, strict=True)
        meters = tuple(reading if matters else meter.start for reading, matters, meter in each)
        key = at.chosen + steps.levels(self.feature, at.meters), meters, at.held
        if key not in self._reckoned:
            outcomes = (
                (self.feature.stacks[stack], chance, outcome)
                for stack, chance in self.stacks(at)
                for outcome in self.library.outcomes(
                    self.feature.stacks[stack], *self.asked(stack), at.held
                )
            )
            self._reckoned[key] = self.merged(outcomes, meters)
        return self._reckoned[key]

    def merged(
        self, outcomes: Iterator[tuple[Mode, Fraction, Outcome]], meters: Meters
    ) -> list[_Reckoned]:
        alike: defaultdict[tuple[Any, ...], list[tuple[Fraction, Any, Any, Any]]] = defaultdict(
            list
        )
        for mode, chance, outcome in outcomes:
            self.library.budget.spend(STEP_SECONDS * bool(self.feature.meters or self.feature.hold))
            step, ending = self.reckon(mode, meters, outcome)
            end_awards = tuple(award for count in ending for award in count.awards)
            awards = tuple(sorted(step.awards))
            rises = self.remembered(step.rises)
            alike[awards, step.ends, rises, outcome.kept, end_awards].append(
                (
                    chance * outcome.chance,
                    step.credits,
                    sum(count.credits for count in ending),
                    sum(count.credits for count in step.counts),
                )
            )
        merged = []
        for (awards, ends, rises, kept, end_awards), parts in alike.items():
            payoff = last = self._payoff([(chance, win) for chance, win, _, _ in parts])
            if any(end for _, _, end, _ in parts):
                last = self._payoff([(chance, win + end) for chance, win, end, _ in parts])
            counted = sum(chance * amount_of(it).moments[0] for chance, _, _, it in parts if it)
            step = Step(0, awards, ends, rises=rises)
            merged.append(_Reckoned(step, kept, end_awards, payoff, last, counted))
        return merged

    def reckon(self, mode: Mode, meters: Meters, outcome: Outcome) -> tuple[Step, list[Counted]]:
        """And the counts that act if the run ends there."""
        key = id(mode), meters, outcome.paid, outcome.awards, outcome.numbers
        if key not in self._steps:  # Many lie alike but for their held cells, and share their wins.
            numbers = dict(zip((count.name for count in mode.counts), outcome.numbers, strict=True))
            paid = [each * mode.multiplier for each in outcome.paid]
            step = steps.reckon(self.feature, mode, self.bet, meters, paid, outcome.awards, numbers)
            self._steps[key] = step, steps.end_counts(mode, self.bet, numbers)
        return self._steps[key]

    def _payoff(self, parts: list[tuple[Fraction, Amount | Number]]) -> Payoff:
        if self.wins == "none":
            return sure(0, sum(chance for chance, _ in parts))
        if len(parts) == 1:
            return Payoff(parts[0][0], amount_of(parts[0][1]))
        constants: Counter[Number] = Counter()
        amounts: list[tuple[Number, Amount]] = []
        for chance, win in parts:
            if isinstance(win, Amount):
                amounts.append((chance, win))
            else:
                constants[win] += chance  # type: ignore[assignment]
        wins = Mixture(amounts + [(chance, amount_of(win)) for win, chance in constants.items()])
        return Payoff(wins.weight, wins)


def paid_spin(library: SpinLibrary) -> Mixture:
    """Its own win, with no thought for what it leaves held."""
    if (spin := library.game.bet_mode(library.bet).spin) is None:
        return Mixture([(1, amount_of(0))])
    alone = replace(library.game, features={}, bet_modes={}, paid=spin)
    mover = SpinMoves(spin, library, library.bet, "all", alone)
    return Mixture([(move.payoff.chance, move.payoff.wins) for move in mover.moves(Memory())])
