"""What each move would do, learned from the candidates measured so far. It knows no mechanic.

It is a Bayesian linear regression. What the forecast missed of a move's effect is put down to four
things: the family of each amount that it shifts (a symbol on a set of reels, or a row of pays),
that amount itself, the very stop, and the forecast being too large or too small throughout.
Effects do not quite add up, and that is taken as noise which grows with distance.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.linalg import cho_factor, cho_solve

from onearm.tuning.constraints.counts import Amounts, Sparse
from onearm.tuning.moves import Move, Settings, apply
from onearm.tuning.targets import Floats

# Each of these is a share of a family's usual effect.
STOP_SHARES = (0.0001, 0.01, 0.1, 0.4)  # what a stop's neighbours add; the likeliest is taken
KIN_BEND, ANY_BEND = 0.7, 0.05  # the product of two shifts: in one family, and anywhere
FIRST_GUESS = 0.02  # of that usual effect, as the change in a figure over that in an amount
FORECAST_ERROR = 0.3  # the share by which all forecasts may be off together


class Shifts(NamedTuple):
    """A row for each change of settings."""

    amounts: Sparse  # as shares of the originals
    stops: Sparse
    foreseen: Sparse  # each figure's relative change


class Lesson(NamedTuple):
    start: Floats  # the amounts, as shares of the originals
    shifts: Shifts
    residual: Floats  # each figure's relative change, less any that was foreseen
    noise: Floats


class Learner:
    def __init__(self, amounts: Amounts) -> None:
        self.amounts = amounts
        self.lessons: list[Lesson] = []
        self.moves: dict[Move, None] = {}  # those that were measured
        self.tried: set[bytes] = set()  # amounts
        self.surveyed: set[int] = set()  # families
        sizes = [len(reel) * len(set(reel.symbols)) for reel in amounts.knobs.original]
        self._firsts = np.cumsum([0, *sizes])
        self._symbols = [
            {symbol: n for n, symbol in enumerate(dict.fromkeys(reel.symbols))}
            for reel in amounts.knobs.original
        ]

    def shifts(
        self, settings: Settings, moves: Sequence[Move], amounts: Sparse, foreseen: Floats
    ) -> Shifts:
        shares = amounts @ sparse.diags_array(1 / self.amounts.original)
        return Shifts(shares, self._stops(settings, moves), sparse.csr_array(foreseen))

    def _stops(self, settings: Settings, moves: Sequence[Move]) -> Sparse:
        cells = []
        for row, (knob, edits) in enumerate(moves):
            reel, symbols = settings[knob], self._symbols[knob]
            scale = len(symbols) / self.amounts.knobs.original[knob].weight
            for stop, symbol, gain in edits:
                first, weight = self._firsts[knob] + stop * len(symbols), reel.weights[stop]
                cells.append((-weight * scale, row, first + symbols[reel.symbols[stop]]))
                cells.append(((weight + gain) * scale, row, first + symbols[symbol]))
        values, rows, columns = np.array(cells).reshape(-1, 3).T
        places = rows.astype(int), columns.astype(int)
        return sparse.csr_array((values, places), shape=(len(moves), self._firsts[-1]))

    def learn(
        self,
        settings: Settings,
        moves: Sequence[Move],
        foreseen: Floats,
        residual: Floats,
        noise: Floats,
    ) -> None:
        start = self.amounts.count(settings) / self.amounts.original
        end = self.amounts.count(apply(settings, moves)) / self.amounts.original
        stops = self._stops(settings, moves).sum(axis=0)
        shifts = Shifts(*(sparse.csr_array([each]) for each in (end - start, stops, foreseen)))
        self.lessons.append(Lesson(start, shifts, residual, noise))
        self.moves |= dict.fromkeys(moves)

    def fit(self, settings: Settings) -> "Fit":
        """For moves from these settings."""
        if not self.lessons:
            return Fit(self, None, [])
        starts, shifts, residuals, noises = zip(*self.lessons, strict=True)
        seen = Shifts(*(sparse.vstack(each, format="csr") for each in zip(*shifts, strict=True)))
        steps, here = seen.amounts.toarray(), self.amounts.count(settings) / self.amounts.original
        bends = self.bend(steps, np.array(starts) + steps / 2 - here)
        kernels = self.kernels(seen, seen)
        columns = zip(
            seen.foreseen.toarray().T, np.array(residuals).T, np.array(noises).T, strict=True
        )
        return Fit(self, seen, [_regression(kernels, bends, *each) for each in columns])

    def kernels(self, one: Shifts, other: Shifts) -> tuple[Floats, Floats]:
        """How alike each of these is to each of those: by their amounts, and by their stops."""
        families = self.amounts.families
        kin = (one.amounts @ families) @ (other.amounts @ families).T
        return (kin + one.amounts @ other.amounts.T).toarray(), (
            one.stops @ other.stops.T
        ).toarray()

    def bend(self, steps: Floats, offsets: Floats) -> Floats:
        """The variance of a step's effect, from its middle lying so far off."""
        families, steps, offsets = self.amounts.families, steps**2, offsets**2
        kin = ((steps @ families) * (offsets @ families)).sum(1) - (steps * offsets).sum(1)
        bend: Floats = KIN_BEND**2 * kin + ANY_BEND**2 * steps.sum(1) * offsets.sum(1)
        return np.maximum(bend, 0) + 1e-10


class _Regression(NamedTuple):
    unlikeliness: float
    stop_share: float
    forecast_share: float
    scale: float
    factor: tuple[Floats, bool]
    weights: Floats


def _regression(
    kernels: tuple[Floats, Floats],
    bends: Floats,
    foreseen: Floats,
    residuals: Floats,
    noises: Floats,
) -> _Regression:
    by_amounts, by_stops = kernels
    sizes = np.diag(by_amounts) + STOP_SHARES[-1] ** 2 * np.diag(by_stops)
    usual = (residuals @ residuals + FIRST_GUESS**2 / 100) / (sizes.sum() + 1 / 100)
    by_forecast = FORECAST_ERROR**2 / usual
    fits = []
    for share in STOP_SHARES:
        covariance = by_amounts + share**2 * by_stops + np.diag(bends + noises**2 / usual)
        covariance += by_forecast * np.outer(foreseen, foreseen)
        factor = cho_factor(covariance, check_finite=False)
        weights = cho_solve(factor, residuals, check_finite=False)
        variance = (residuals @ weights + usual) / (len(residuals) + 1)
        unlikeliness = len(residuals) * np.log(variance) / 2 + np.log(np.diag(factor[0])).sum()
        fits.append(_Regression(unlikeliness, share, by_forecast, variance**0.5, factor, weights))
    return min(fits, key=lambda each: each.unlikeliness)


@dataclass(frozen=True)
class Fit:
    learner: Learner
    seen: Shifts | None
    regressions: list[_Regression]  # one for each figure

    def foresee(self, shifts: Shifts) -> tuple[Floats, Floats]:
        """[row, figure] -> the relative change, and its standard error."""
        amounts, learner = shifts.amounts, self.learner
        own = ((amounts @ learner.amounts.families) ** 2).sum(1) + (amounts**2).sum(1)
        stops = (shifts.stops**2).sum(1)
        if self.seen is None:
            errors = FIRST_GUESS * np.sqrt(own + STOP_SHARES[-1] ** 2 * stops)[:, None]
            return 0 * errors, errors
        by_amounts, by_stops = learner.kernels(shifts, self.seen)
        bends = learner.bend(steps := amounts.toarray(), steps / 2)
        means, errors = [], []
        columns = (each.foreseen.toarray().T for each in (shifts, self.seen))
        for regression, foreseen, seen in zip(self.regressions, *columns, strict=True):
            _, share, by_forecast, scale, factor, weights = regression
            kernel = by_amounts + share**2 * by_stops + by_forecast * np.outer(foreseen, seen)
            prior = own + share**2 * stops + by_forecast * foreseen**2
            known = (kernel @ cho_solve(factor, np.eye(len(weights))) * kernel).sum(axis=1)
            means.append(kernel @ weights)
            errors.append(scale * np.sqrt(np.maximum(prior - known, 0) + bends))
        return np.column_stack(means), np.column_stack(errors)
