"""A game held against two rules of thumb from GLI-19, and against the return expected of it."""

import time
from dataclasses import dataclass
from fractions import Fraction
from itertools import product

from onearm.figures import Figure
from onearm.game import Game
from onearm.progress import Progress
from onearm.sheet.figures import AwardRow
from onearm.sheet.par_sheet import ParSheet
from onearm.sheet.solving import counted_return, from_counts, par, quick_par
from onearm.sheet.spins import Spins

LEAST_RETURN = Fraction(3, 4)
LONGEST_ODDS = 100_000_000
SECONDS = 3  # after which no further bet is solved
WIDENING = 3.29 / 1.96  # of a 95% interval to 99.9%, so that a sound game seldom fails by luck

Setting = tuple[int, int]  # lines and coins


@dataclass(frozen=True)
class Review:
    """What a few seconds can tell of a game without sampling."""

    returns: dict[Setting, Figure]  # Coins that change nothing are stood for by the most.
    unchecked: int  # settings whose return is not known
    top_award: AwardRow | None  # at the full bet
    knows_awards: bool

    @property
    def too_low(self) -> list[Setting]:
        """The settings that return too little, the worst first."""
        low = [setting for setting, each in self.returns.items() if each < LEAST_RETURN]
        return sorted(low, key=lambda setting: self.returns[setting])

    @property
    def top_is_too_rare(self) -> bool:
        return self.top_award is not None and self.top_award.rate * LONGEST_ODDS < 1


def review(game: Game) -> Review:
    settings = _settings(game)
    counted = from_counts(Spins(game, game.bet()))
    if counted and counted.bets:
        returns: dict[Setting, Figure] = {(b.lines, b.coins[-1]): b.rtp for b in counted.bets}
        return Review(returns, 0, counted.top_award, knows_awards=True)

    sheets: dict[Setting, ParSheet] = {}
    deadline = time.monotonic() + SECONDS
    for setting in settings:
        if (sheet := quick_par(game, *setting)) is None:
            break
        sheets[setting] = sheet
        if time.monotonic() > deadline:
            break
    full = counted or sheets.get(settings[0])
    returns = {setting: sheet.rtp for setting, sheet in sheets.items()}
    top_award = full.top_award if full else None
    return Review(returns, len(settings) - len(returns), top_award, knows_awards=bool(full))


def _settings(game: Game) -> list[Setting]:
    """Every bet that may have a return of its own: the full bet, then from the fewest lines."""
    others = product(game.line_choices, sorted(group[-1] for group in game.coin_groups))
    return list(dict.fromkeys([(game.lines, game.coins), *others]))


@dataclass(frozen=True)
class Expectation:
    target: Fraction
    tolerance: Fraction
    rtp: Figure
    low: Figure  # The true return lies from here to `high`: surely, or if sampled at 99.9%.
    high: Figure
    rounds: int | None = None  # if sampled

    @property
    def is_missed(self) -> bool:
        return self.high < self.target - self.tolerance or self.low > self.target + self.tolerance

    @property
    def is_proved(self) -> bool:
        return self.target - self.tolerance <= self.low <= self.high <= self.target + self.tolerance


def expect(
    game: Game,
    target: Fraction,
    tolerance: Fraction,
    lines: int | None = None,
    coins: int | None = None,
    progress: Progress | None = None,
) -> Expectation:
    """Takes as long as the return takes: a guard that skipped its check would guard nothing."""
    counted = counted_return(game, game.bet(lines, coins))
    sheet = counted or par(game, lines, coins, progress=progress)
    found, error = sheet.rtp, sheet.error_bound or 0
    if sheet.rounds and not isinstance(found, Fraction):
        low, high = (found + (end - found) * WIDENING for end in sheet.intervals["rtp"])
        return Expectation(target, tolerance, found, low, high, sheet.rounds)
    return Expectation(target, tolerance, found, found - error, found + error)
