"""Every move on offer from some settings: what it would do, what it costs and what forbids it."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from random import Random

import numpy as np

from onearm.tables import Ints
from onearm.tuning.constraints import Constraints
from onearm.tuning.constraints.counts import Sparse
from onearm.tuning.constraints.rules import Rule
from onearm.tuning.forecast import Forecast
from onearm.tuning.moves import Move, Settings
from onearm.tuning.targets import Aim, Floats

MOST_MOVES = 5_000  # whose effects have to be learned
STRAYING_PRICE = 20  # in changed stops, for doubling a figure that is not aimed at
MOST_OBSTACLES = 3


@dataclass(frozen=True)
class Options:
    """Arrays run over `moves`."""

    settings: Settings
    figures: Floats
    moves: list[Move]
    effects: Floats
    costs: Floats
    shifts: Sparse  # of the counts
    broken: list[Rule | None]  # by the move on its own
    open: Ints  # the moves that keep the layout; the counts may still forbid one on its own

    @property
    def allowed(self) -> Ints:
        return np.flatnonzero([rule is None for rule in self.broken])

    def foreseen(self, plan: list[int]) -> Floats:
        """The figures after these moves, if their effects add up."""
        figures: Floats = self.figures + self.effects[plan].sum(axis=0)
        return figures


def options_from(
    settings: Settings,
    figures: Floats,
    constraints: Constraints,
    forecast: Forecast,
    random: Random,
    known: Iterable[Move] = (),
) -> Options:
    """Moves that are `known` stay on offer, whichever others are drawn."""
    knobs = constraints.knobs
    moves = [move for move in known if move.on(settings[move.knob]) != settings[move.knob]]
    offered = list(knobs.moves(settings, random))
    if not forecast.is_whole and len(offered) > MOST_MOVES:
        offered = random.sample(offered, MOST_MOVES)
    moves = list(dict.fromkeys(moves + offered))
    effects, straying = np.zeros((len(moves), len(figures))), np.zeros(len(moves))
    if forecast.knobs:
        effects, straying = forecast.effects(settings[: len(knobs.strips)], figures, moves)
    ends = np.isfinite(effects.sum(axis=1) + straying)
    moves, effects = [moves[each] for each in np.flatnonzero(ends)], effects[ends]

    limits = constraints.limits
    shifts = limits.amounts.shifts(settings, moves)
    broken = [constraints.broken_layout(settings, move) for move in moves]
    keep_layout = np.flatnonzero([rule is None for rule in broken])
    sums = (shifts @ limits.sums.T).tocoo()
    over = sums.data > limits.slack(limits.amounts.count(settings))[sums.col]
    for limit, move in sorted(zip(sums.col[over].tolist(), sums.row[over].tolist(), strict=True)):
        broken[move] = broken[move] or limits.rules[limit]
    costs = constraints.costs(settings, moves, shifts) + STRAYING_PRICE * straying[ends]
    # Chance settles ties, so that changes are spread along a strip.
    costs += np.array([random.random() for _ in moves]) / 100
    return Options(settings, figures, moves, effects, costs, shifts, broken, keep_layout)


def obstacles(options: Options, aim: Aim) -> tuple[Rule, ...]:
    """The rules that forbid the most headway on the worst miss. A stop counts for one move."""
    best: defaultdict[tuple[Rule, int, int], float] = defaultdict(float)
    for move, rule, headway in zip(
        options.moves, options.broken, _headway(options, aim), strict=True
    ):
        if rule and headway > 1e-6:
            key = rule, move.knob, move.edits[0].stop
            best[key] = max(best[key], min(headway, 1))
    totals: defaultdict[Rule, float] = defaultdict(float)
    for (rule, _, _), headway in best.items():
        totals[rule] += headway
    return tuple(sorted(totals, key=lambda rule: -totals[rule])[:MOST_OBSTACLES])


def is_too_coarse(options: Options, aim: Aim) -> bool:
    """Whether a move that is allowed goes past the target."""
    return bool((_headway(options, aim)[options.allowed] > 1).any())


def _headway(options: Options, aim: Aim) -> Floats:
    """The share of the widest gap that each move closes."""
    gaps = aim.values - options.figures
    worst = np.argmax((np.abs(gaps) - aim.tolerances) * aim.weights)
    headway: Floats = options.effects[:, worst] / (gaps[worst] or np.inf)
    return headway
