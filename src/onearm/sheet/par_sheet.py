"""The PAR sheet of one game at one bet."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from math import inf, sqrt
from typing import Any

from onearm.chain import RoundOdds
from onearm.chain.distribution import histogram
from onearm.chain.generating import largest
from onearm.chain.wins import Wins
from onearm.errors import BeyondReach
from onearm.exact.amounts import Amount
from onearm.figures import Cap, CascadeStep, Estimate, FeatureFigures, Figure, FreeSpins, Interval
from onearm.game import FREE, Bet, Game, Number
from onearm.histogram import LABELS, bin_of
from onearm.progress import Progress
from onearm.sheet import rows, shares
from onearm.sheet.figures import AwardRow, BetReturn, Histogram, Method

Z_90 = 1.65  # standard deviations each side of the mean that hold 90%, as the industry rounds it
BAND_ROUNDS = (10**3, 10**4, 10**5, 10**6, 10**7)


@dataclass(frozen=True)
class ParSheet:
    """Figures are before a win is rounded down to a cent. Slower ones are found when asked for.

    Each figure has the best method that it can, and its type tells which: a `Fraction` is exact and
    an `Estimate` is sampled. `method` is the return's. Where any figure is too much to solve,
    `unsolved` says why; if sampling is ruled out too, such figures are None.
    """

    game: Game = field(repr=False)
    bet: Bet
    method: Method
    rtp: Figure
    sd: float | None = None  # of a whole round's win, over the price of the bet
    hit_rate: Figure | None = None  # of the paid spin
    trigger_rate: Figure | None = None
    error_bound: float | None = None  # on a numerical return
    split: Mapping[str, Figure] = field(default_factory=dict, repr=False)  # before any cap
    features: Mapping[str, FeatureFigures[Figure]] = field(default_factory=dict, repr=False)
    cap: Cap[Figure] | None = field(default=None, repr=False)
    cascades: tuple[CascadeStep[Figure], ...] = field(default=(), repr=False)
    rounds: int | None = None  # in the sample, if there is one
    intervals: Mapping[str, Interval] = field(default_factory=dict, repr=False)  # by figure
    unsolved: str | None = None
    sampling: str | None = None  # how the sample was drawn: "plain" or "importance"
    _odds: RoundOdds | None = field(default=None, repr=False)  # of means, at least
    _paid: Amount | None = field(default=None, repr=False)
    _wins: Wins | None = field(default=None, repr=False)
    _sampled_wins: Mapping[str, Histogram] = field(default_factory=dict, repr=False)  # by feature
    _insists: bool = field(default=False, repr=False, compare=False)  # on never sampling
    _others: "dict[str | None, ParSheet | None]" = field(
        default_factory=dict, init=False, repr=False, compare=False
    )

    @property
    def rtp_low(self) -> float | None:
        return self.intervals["rtp"][0] if self.intervals else None

    @property
    def rtp_high(self) -> float | None:
        return self.intervals["rtp"][1] if self.intervals else None

    @property
    def rtp_fraction(self) -> str | None:
        rtp = self.rtp
        return f"{rtp.numerator}/{rtp.denominator}" if isinstance(rtp, Fraction) else None

    @property
    def hold(self) -> Figure:
        return self.rtp.taken_from(1) if isinstance(self.rtp, Estimate) else 1 - self.rtp

    @property
    def volatility_index(self) -> float | None:
        if isinstance(self.sd, Estimate):
            return self.sd.times(Estimate(Z_90, Z_90, Z_90))
        return None if self.sd is None else Z_90 * self.sd

    @property
    def bands(self) -> dict[int, tuple[float, float]]:
        """For so many rounds, where the return falls nine times in ten, by the normal law."""
        if (index := self.volatility_index) is None:
            return {}
        reaches = {rounds: index / sqrt(rounds) for rounds in BAND_ROUNDS}
        return {n: (max(self.rtp - each, 0.0), self.rtp + each) for n, each in reaches.items()}

    @property
    def free_spins(self) -> FreeSpins[Figure] | None:
        if not self.game.free or (free := self.features.get(FREE)) is None:
            return None
        return FreeSpins(free.awarded, free.length, free.win, free.retrigger_rate)

    @cached_property
    def awards(self) -> tuple[AwardRow, ...]:
        """Of every spin but those of features that hold cells."""
        return rows.award_rows(self._odds) if self._odds else ()

    @property
    def top_award(self) -> AwardRow | None:
        """The paid spin's largest award; of equals, the rarest."""
        paid = [row for row in self.awards if not row.free and row.award.pay]
        return max(paid, key=lambda row: (row.award.pay, -row.rate), default=None)

    @property
    def largest_spin(self) -> tuple[Fraction, Fraction] | None:
        """The most that the paid spin can win before any cap, in total bets, and its chance."""
        if self._paid is None:
            return None
        most, chance = self._paid.top
        return Fraction(most, self.bet.total), Fraction(chance)

    @cached_property
    def _largest(self) -> tuple[Figure, Fraction | None]:
        return largest(self._wins.whole) if self._wins else (inf, None)

    @property
    def largest_round(self) -> Figure:
        """No round wins more before any cap, in total bets. Infinite if no bound is known."""
        return self._largest[0] / self.bet.total

    @property
    def top_round(self) -> tuple[Number, Figure | None] | None:
        """The most that a round can win, in total bets and within any cap, and its chance.

        None if it has no limit, or that is not solved. The chance is None if it is not known.
        """
        if self.cap and self.game.max_win and self.largest_round >= self.game.max_win:
            return self.game.max_win, self.cap.chance
        most = self.largest_round
        return (most, self._largest[1]) if isinstance(most, Fraction) else None

    @cached_property
    def spin_wins(self) -> dict[Fraction, Fraction]:
        """Each win of the paid spin before any cap, in total bets, and its exact chance."""
        with suppress(BeyondReach):
            chances = self._paid.chances() if self._paid else {}
            return {win / self.bet.total: chance for win, chance in chances.items()}
        return {}

    @cached_property
    def spin_histogram(self) -> Histogram | None:
        """Its bins are in the price of the bet, as those of `round_histogram` are."""
        price, cap = self.bet.price, self.game.max_win
        bins = [Fraction(0)] * len(LABELS)
        for win, chance in self.spin_wins.items():
            bins[bin_of(min(win, cap or win) / Fraction(price))] += chance
        return Histogram(tuple(bins)) if self.spin_wins else None

    @cached_property
    def round_histogram(self) -> Histogram | None:
        if self._wins is None:
            return self._sampled_wins.get("")
        cap = self.game.max_win and self.game.max_win * self.bet.total
        return _histogram(self._wins, self.bet.cost, cap)

    @cached_property
    def feature_histograms(self) -> dict[str, Histogram]:
        """Of each run's own win, in total bets and before any cap."""
        found = {name: self._sampled_wins.get(name) for name in self.features}
        for name in self.features if self._wins else ():
            assert self._odds
            found[name] = _histogram(Wins.of_runs(self._odds, name), self.bet.total)
        return {name: each for name, each in found.items() if each}

    @cached_property
    def bets(self) -> tuple[BetReturn, ...]:
        """The return at each number of lines and coins; empty where each needs its own solution."""
        odds = self._odds
        return shares.returns_by_bet(odds) if odds and shares.lines_add_up(odds) else ()

    @property
    def bet_modes(self) -> "dict[str | None, ParSheet]":
        """The sheet of the plain bet, under None, and of each of `[bets]`; empty if it has none.

        Those of the others have smaller samples. With `exact`, any that needs one is left out.
        """
        self.measure_bet_modes()
        names = [None, *self.game.bet_modes] if self.game.bet_modes else []
        sheets = {name: self if name == self.bet.mode else self._others[name] for name in names}
        return {name: sheet for name, sheet in sheets.items() if sheet}

    def measure_bet_modes(self, progress: Progress | None = None) -> None:
        """Do the work of `bet_modes` now, with a report of its progress."""
        from onearm.sheet.solving import other_bet_modes

        if self.game.bet_modes and not self._others:
            self._others.update(other_bet_modes(self, self._insists, progress))

    def tables(self) -> dict[str, list[dict[str, Any]]]:
        """Each table as records of plain values, such as `pandas.DataFrame` takes."""
        from onearm.reports.notebook import sheet_tables

        return sheet_tables(self)

    def _repr_html_(self) -> str:
        from onearm.reports.notebook import sheet_html

        return sheet_html(self)


def _histogram(wins: Wins, stake: Number, cap: Number | None = None) -> Histogram | None:
    try:
        chances, bound = histogram(wins, stake, cap)
    except BeyondReach:
        return None
    return Histogram(chances) if bound is None else Histogram(chances, "numerical", bound)
