"""The odds of each spin that a round can play. Modes that are judged alike share one solution."""

from dataclasses import dataclass, field, replace

from onearm.errors import BeyondReach
from onearm.exact.budget import Budget
from onearm.exact.spins import Outcome, Question, SpinOdds
from onearm.exact.swept import Swept
from onearm.game import Bet, Game, Mode, Spins
from onearm.rules import Held
from onearm.tables import has_closed_form


@dataclass
class SpinLibrary:
    """For one game, at so many lines and coins."""

    game: Game
    bet: Bet
    budget: Budget
    _odds: dict[tuple[Mode, frozenset[str]], SpinOdds] = field(default_factory=dict)
    _answers: dict[tuple[SpinOdds, Question, Held], list[Outcome]] = field(default_factory=dict)
    _tried: set[tuple[SpinOdds, Question, Held]] = field(default_factory=set)

    def odds(self, mode: Mode, undrawn: frozenset[str] = frozenset()) -> SpinOdds:
        """Of the mode's windows, before its own multiplier."""
        windows = replace(mode, multiplier=1, counts=())
        key = (
            windows,
            undrawn if has_closed_form(mode) and (mode.values or mode.hold) else frozenset(),
        )
        if key not in self._odds:
            self._odds[key] = self.method(*key)
        return self._odds[key]

    def method(self, mode: Mode, undrawn: frozenset[str]) -> SpinOdds:
        if has_closed_form(mode):
            return Swept(mode, self.bet, self.budget, self.apart, undrawn)
        from onearm.exact.cycled import Cycled

        return Cycled(mode, self.bet, self.budget, self.apart)

    @property
    def apart(self) -> frozenset[str]:
        features = self.game.features
        return frozenset(name for name, each in features.items() if not isinstance(each, Spins))

    def outcomes(self, mode: Mode, odds: SpinOdds, question: Question, held: Held) -> list[Outcome]:
        """What was beyond reach once is not tried again."""
        if (key := (odds, question, held)) not in self._answers:
            if key in self._tried:
                raise BeyondReach("a spin has too many outcomes to count them all")
            self._tried.add(key)
            self._answers[key] = odds.outcomes(question, held)
        return self._answers[key]
