"""Where the marks of each chart go, in the units of its SVG. The templates draw them."""

from dataclasses import dataclass
from math import ceil, floor, log10, sqrt
from typing import NamedTuple

from onearm.figures import Figure
from onearm.histogram import ABOVE_STAKE, LABELS, TOPS
from onearm.reports.words import number, percent
from onearm.sheet import ParSheet
from onearm.sheet.figures import Histogram
from onearm.sheet.par_sheet import BAND_ROUNDS

WIDTH, HEIGHT = 440, 270
LEFT, RIGHT, TOP, BOTTOM = 52, 424, 24, 226


class Tick(NamedTuple):
    at: float
    label: str


class Column(NamedTuple):
    x: float
    y: float
    width: float
    is_gain: bool
    title: str
    whisker: tuple[float, float] | None  # the 95% interval of a sampled chance


@dataclass(frozen=True)
class Scale:
    low: float
    high: float
    start: float
    end: float

    def __call__(self, value: Figure) -> float:
        share = (float(value) - self.low) / (self.high - self.low)
        return round(self.start + min(max(share, 0), 1) * (self.end - self.start), 1)


@dataclass(frozen=True)
class Axes:
    across: list[Tick]
    up: list[Tick]


def wins(histogram: Histogram) -> tuple[Axes, list[Column]]:
    """A column a bin. Chances span many powers of ten, so the scale is logarithmic."""
    shown = {at: float(n) for at, n in enumerate(histogram.chances) if n > histogram.error_bound}
    rarest = ceil(0.15 - log10(min(shown.values(), default=1)))
    step = ceil(rarest / 7)
    y = Scale(-ceil(rarest / step) * step, 0, BOTTOM, TOP)
    slot = (RIGHT - LEFT) / len(LABELS)

    def whisker(at: int) -> tuple[float, float] | None:
        if not histogram.intervals:
            return None
        low, high = (y(log10(end)) if end > 0 else BOTTOM for end in histogram.intervals[at])
        return low, high

    columns = [
        Column(
            x=round(LEFT + at * slot + 1.5, 1),
            y=y(log10(chance)),
            width=round(slot - 3, 1),
            is_gain=at >= ABOVE_STAKE,
            title=f"{LABELS[at]}: {percent(chance)}",
            whisker=whisker(at),
        )
        for at, chance in shown.items()
    ]
    # The first three bins are named. The rest run from one edge to the next.
    places = [(at + 0.5, label) for at, label in enumerate(["0", "<1", "1"])]
    places += [(at, _short(top)) for at, top in enumerate(TOPS[1:], ABOVE_STAKE + 1)]
    across = [Tick(round(LEFT + at * slot, 1), label) for at, label in places]
    up = [Tick(y(-power), _short(10**power)) for power in range(0, 1 - int(y.low), step)]
    return Axes(across, up), columns


def funnel(sheet: ParSheet) -> tuple[Axes, str, float, float | None]:
    """The outline of the 90% band, and the heights of the return and of breaking even."""
    rtp, index = float(sheet.rtp), sheet.volatility_index or 0
    x = Scale(log10(BAND_ROUNDS[0]), log10(BAND_ROUNDS[-1]), LEFT, RIGHT)
    low, high = map(float, sheet.bands[BAND_ROUNDS[0]])
    step = _round_step(max(high - low, 0.02) / 5)
    first, last = floor(low / step), floor(high / step) + 1
    y = Scale(first * step, last * step, BOTTOM, TOP)

    powers = [x.low + (x.high - x.low) * n / 80 for n in range(81)]
    reaches = [(x(power), index / sqrt(10**power)) for power in powers]
    outline = [(at, y(rtp + reach)) for at, reach in reaches]
    outline += [(at, y(rtp - reach)) for at, reach in reversed(reaches)]
    axes = Axes(
        [Tick(x(log10(rounds)), _short(rounds)) for rounds in BAND_ROUNDS],
        [Tick(y(n * step), f"{number(n * step * 100, 2)}%") for n in range(first, last + 1)],
    )
    even = y(1) if y.low <= 1 <= y.high else None
    return axes, " ".join(f"{a},{b}" for a, b in outline), y(rtp), even


def share(part: Figure, whole: Figure) -> str:
    """A bar's width."""
    return f"{100 * max(float(part), 0) / (float(whole) or 1):.2f}%"


def _round_step(least: float) -> float:
    power = 10.0 ** floor(log10(least))
    return next(each * power for each in (1, 2, 5, 10) if each * power >= least)


def _short(whole: int) -> str:
    """`500`, `10k`, `1M`."""
    thousands = (len(str(whole)) - 1) // 3
    if thousands > 4:
        return f"1e{len(str(whole)) - 1}"
    return f"{whole // 1000**thousands}{['', 'k', 'M', 'B', 'T'][thousands]}"
