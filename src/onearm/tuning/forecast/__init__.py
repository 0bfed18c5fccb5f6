"""What each move on the strips would do, without measuring the game that it makes.

A move unmakes some of a reel's columns and makes others. `exact_worth` values each column, and
`sampled_worth` does where that cannot. They cover the whole round of a classic game, and the paid
spin's window in most others. What they leave out is `learned`.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from heapq import nlargest
from itertools import islice

import numpy as np
from scipy.sparse import csr_array

from onearm.errors import BeyondReach
from onearm.game import Bet, Column, Mode, Reel, Spins, Wild
from onearm.game.model import every_draw
from onearm.tables import has_closed_form
from onearm.tuning.forecast.exact_worth import (
    HIT,
    SPINS,
    SPINS_SQUARED,
    TRIGGER,
    WIN,
    WIN_SQUARED,
    ExactWorth,
)
from onearm.tuning.forecast.sampled_worth import sampled_worth
from onearm.tuning.knobs import Knobs
from onearm.tuning.moves import Move, Settings
from onearm.tuning.targets import STEADY, Floats, Name

OF_PAID_SPIN = {"rtp", "hit_rate"}
OF_ROUND = OF_PAID_SPIN | {"trigger_rate", "free_share", "sd", "rate.free", "share.free"}
MOST_CASES = 12  # of the paid spin's variants and mysteries; the likeliest are taken
MOST_DRAWS = 200  # of one variant's mysteries, to choose those from

Reveals = Mapping[str, str]  # what each mystery symbol becomes


@dataclass
class _Case:
    """A spin with nothing left to draw but its stops."""

    mode: Mode
    knobs: range  # of its strips
    chance: float = 1
    reveals: Reveals = field(default_factory=dict)
    exact: ExactWorth | None = None


def covers_round(knobs: Knobs, names: Sequence[Name]) -> bool:
    """Whether these figures of a whole round are foreseen, for every move on a strip."""
    return knobs.game.is_classic and bool(knobs.strips) and set(names) <= OF_ROUND


class Forecast:
    def __init__(self, knobs: Knobs, bet: Bet, names: Sequence[Name], seed: int) -> None:
        self._bet, self._names, self.is_whole = bet, names, covers_round(knobs, names)
        self._cap = float(knobs.game.max_win or np.inf)
        self._first: dict[Name, float] = {}
        self._random = np.random.default_rng(seed)
        if self.is_whole:
            sets = knobs.sets[0], knobs.sets[-1]
            self._spins = [[_Case(*each)] for each in zip(knobs.game.modes, sets, strict=False)]
        else:
            self._spins = [nlargest(MOST_CASES, _paid_spin(knobs, bet), lambda each: each.chance)]
        for cases in self._spins:
            hits = self._random if "hit_rate" in names and cases is self._spins[0] else None
            for case in cases:
                if not case.mode.clusters:
                    case.exact = ExactWorth(case.mode, bet, self._cap, hits)
        self.knobs = {knob for cases in self._spins for case in cases for knob in case.knobs}
        played = {
            m.reels for x in knobs.game.features_at(bet) if isinstance(x, Spins) for m in x.modes
        }
        # Whether a feature plays on the paid spin's strips, and so adds much that is not foreseen.
        self.is_shared = any(mode.reels in played for mode in knobs.game.paid.modes)

    def effects(
        self, strips: Settings, figures: Floats, moves: Sequence[Move]
    ) -> tuple[Floats, Floats]:
        """Each move's change to the figures aimed at, and how much further it takes the others
        from where they began. Both are NaN where free spins would never end.

        What a whole round's model leaves out (a cap on many wins together, later windows of a
        cascade) is taken to change in proportion, so changes are scaled to the measured `figures`.
        """
        outcomes = [self._outcomes(cases, strips, moves) for cases in self._spins]
        model = _round_figures(*outcomes)
        after = np.column_stack([model.get(name, 0 * model["rtp"]) for name in self._names])
        scale = np.divide(figures, after[-1], out=np.ones_like(figures), where=after[-1] > 0)
        scale = np.where(figures > 0, scale, 1)
        if not self.is_whole:
            scale *= [name in OF_PAID_SPIN for name in self._names]
            scale[0] = 1 / self._bet.price
        effects: Floats = (after[:-1] - after[-1]) * scale
        return effects, self._straying(model)

    def _outcomes(self, cases: list[_Case], strips: Settings, moves: Sequence[Move]) -> Floats:
        """A spin's mean outcomes after each move, and last as they are now."""
        used = {knob: case.mode for case in cases for knob in case.knobs}
        shifts = {knob: _Shifts(mode, knob, strips[knob], moves) for knob, mode in used.items()}
        total = np.zeros((len(moves) + 1, HIT + 1))
        for case in cases:
            own = [shifts[knob] for knob in case.knobs]
            reels = tuple(_revealed(strips[knob], case.reveals) for knob in case.knobs)
            columns = [[_shown(each, case.reveals) for each in reel.columns] for reel in own]
            worth = self._worth(case, reels, columns)
            changes = [each.matrix @ w for each, w in zip(own, worth, strict=True)]
            now = changes[0][-1]
            total += case.chance * np.vstack([now + sum(each[:-1] for each in changes), now])
        return total / sum(case.chance for case in cases)

    def _straying(self, model: dict[Name, Floats]) -> Floats:
        strayed = np.zeros(len(model["rtp"]))
        for name in STEADY:
            if name not in self._names and (first := self._first.setdefault(name, model[name][-1])):
                strayed += np.abs(model[name] / first - 1)
        change: Floats = strayed[:-1] - strayed[-1]
        return change

    def _worth(self, case: _Case, reels: Settings, columns: list[list[Column]]) -> list[Floats]:
        if case.exact:
            try:
                return case.exact.worth(reels, columns)
            except BeyondReach:
                case.exact = None
        played = replace(case.mode, reels=reels)
        return sampled_worth(played, self._bet, self._cap, columns, self._random)


def _paid_spin(knobs: Knobs, bet: Bet) -> Iterator[_Case]:
    """Its cases, roughly: with no counts or covers, and a wild's least value for its multiplier."""
    if not (spin := knobs.game.bet_mode(bet).spin):
        return
    sets = {tuple(knobs.strips[n].written for n in each): each for each in reversed(knobs.sets)}
    for choices, laid in every_draw(each.options for each in spin.variants):
        mode = spin.stacks[choices]
        if not has_closed_form(mode) or mode.heights or mode.independent or mode.reels not in sets:
            continue
        wilds = tuple(
            Wild(x.symbol, x.stands_for, min(x.values, default=x.multiplier), x.expands)
            for x in mode.wilds
        )
        plain = replace(mode, wilds=wilds, mystery=(), values=(), counts=())
        for places, drawn in islice(every_draw(table for _, table in mode.mystery), MOST_DRAWS):
            pairs = zip(mode.mystery, places, strict=True)
            reveals = {symbol: table.options[place] for (symbol, table), place in pairs}
            reels = tuple(_revealed(reel, reveals) for reel in mode.reels)
            yield _Case(replace(plain, reels=reels), sets[mode.reels], float(laid * drawn), reveals)


def _shown(symbols: Column, reveals: Reveals) -> Column:
    return tuple(map(reveals.get, symbols, symbols)) if reveals else symbols


def _revealed(reel: Reel, reveals: Reveals) -> Reel:
    return Reel(_shown(reel.symbols, reveals), reel.weights)


class _Shifts:
    """How each move shifts the chances of one strip's columns. The last row is the chances now."""

    def __init__(self, mode: Mode, strip: int, reel: Reel, moves: Sequence[Move]) -> None:
        now = mode.columns(reel)
        cells = [(len(moves), *each) for each in zip(now, reel.weights, strict=True)]
        for row, move in enumerate(moves):
            if move.knob == strip:
                after = move.on(reel)
                in_view = range(mode.top(0), mode.top(mode.rows))
                for stop in {(edit.stop - k) % len(reel) for edit in move.edits for k in in_view}:
                    cells.append((row, now[stop], -reel.weights[stop]))
                    cells.append(
                        (row, after.section(mode.top(stop), mode.rows), after.weights[stop])
                    )
        rows, shown, weights = zip(*cells, strict=True)
        numbers: dict[Column, int] = {}
        places = [numbers.setdefault(column, len(numbers)) for column in shown]
        self.columns = list(numbers)
        self.matrix = csr_array((np.array(weights) / reel.weight, (rows, places)))


def _round_figures(base: Floats, free: Floats | None = None) -> dict[Name, Floats]:
    """Spins joined into rounds as `sheet.round_odds` joins them, for many games at once."""
    free = 0 * base if free is None else free
    growth = 1 / np.where(free[:, SPINS] < 1, 1 - free[:, SPINS], np.nan)
    branch, spins = free[:, WIN] * growth, base[:, SPINS] * growth

    def square(spin: Floats) -> Floats:
        return spin[:, WIN_SQUARED] + branch**2 * (spin[:, SPINS_SQUARED] - spin[:, SPINS])

    rtp = base[:, WIN] + spins * free[:, WIN]
    figures = {
        "rtp": rtp,
        "hit_rate": base[:, HIT],
        "trigger_rate": base[:, TRIGGER],
        "free_share": 1 - base[:, WIN] / np.maximum(rtp, 1e-300),
        "sd": np.sqrt(np.maximum(square(base) + spins * square(free), 0)),
    }
    return figures | {"rate.free": figures["trigger_rate"], "share.free": figures["free_share"]}
