"""The win of a round with free spins, numerically, with a bound on the error.

Let G(z) be the generating function of a free spin's win, its descendants included. Then
G = sum over n of F_n(z) G^n, where F_n generates the wins of the spins that award n more. That is
solved at points on a circle, and an inverse FFT turns the values back into chances. The circle is
a little inside the unit one, which damps the long tail that would otherwise wrap round.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from math import log, log2
from typing import Any

import numpy as np
from numpy.typing import NDArray

from onearm.exact import Outcomes
from onearm.sheet.round_odds import RoundOdds

Floats = NDArray[Any]
NEWTON_STEPS = 60  # From zero, it gains at least a bit each step.


@dataclass(frozen=True)
class Triggered:
    """The chance that a round has free spins and wins each amount from 0 up."""

    chances: Floats
    undamping: Floats
    noise: float  # the 2-norm of the rounding error, before undamping
    stray: float  # all other error, as a total of misplaced chance

    def mean(self, values: Floats) -> tuple[Any, float]:
        """The sum of each amount's chance times its value, and a bound on that sum's error."""
        used = slice(len(values))
        rounding = self.noise * np.linalg.norm(values * self.undamping[used])
        bound = rounding + self.stray * np.abs(values).max(initial=0)
        return (self.chances[used] * values).sum(), float(bound)


def triggered(
    odds: RoundOdds, top: int, *, damping: float = 1e-11, padding: int = 4, real: Any = np.float64
) -> Triggered:
    """Amounts up to `top` units. At most `damping` of the tail wraps round onto them."""
    size = _fast_length(padding * (top + 1))
    decay = np.exp(np.arange(top + 1, dtype=real) * (real(log(damping)) / size))
    free = dict(_spectra(odds.free, decay, size, least_spins=0))

    branch = np.zeros(size // 2 + 1, np.result_type(real, np.complex64))
    epsilon = float(np.finfo(real).eps)
    for _ in range(NEWTON_STEPS):
        value, slope = free.get(0, 0 * branch), 0
        for spins in free.keys() - {0}:
            term = free[spins] * branch ** (spins - 1)
            value, slope = value + term * branch, slope + spins * term
        residual = float(np.abs(value - branch).max())
        if residual < 8 * epsilon:
            break
        branch += (value - branch) / (1 - slope)

    whole = 0 * branch
    for spins, spectrum in _spectra(odds.base, decay, size, least_spins=1):
        whole += spectrum * branch**spins
    chances = np.fft.irfft(whole, size)[: top + 1] / decay

    # An error in one spin's transform is felt once for each spin that a round plays.
    spins_played = float(odds.trigger_rate + odds.mean_free_spins)
    noise = spins_played * (8 * log2(size) * epsilon + residual)
    tail = min(odds.trigger_rate, odds.moments[0] * odds.stake / size)  # by Markov's inequality
    stray = damping * float(tail) + spins_played * float(np.finfo(float).eps)
    return Triggered(chances, 1 / decay, noise, stray)


def _spectra(
    spin: Outcomes, decay: Floats, size: int, least_spins: int
) -> Iterator[tuple[int, Floats]]:
    """F_n on the circle, for each number of spins n. Wins past the top cannot matter below it."""
    by_spins: dict[int, dict[int, float]] = {}
    for (win, spins), count in spin.counts.items():
        if win < len(decay) and spins >= least_spins:
            by_spins.setdefault(spins, {})[win] = count / spin.cycle
    for spins, wins in by_spins.items():
        chances = np.zeros_like(decay)
        chances[list(wins)] = list(wins.values())
        yield spins, np.fft.rfft(chances * decay, size)


def _fast_length(least: int) -> int:
    """An even length with small factors, as the FFT likes."""
    return min(odd << max((-(-least // odd) - 1).bit_length(), 1) for odd in (1, 3, 5, 9, 15))
