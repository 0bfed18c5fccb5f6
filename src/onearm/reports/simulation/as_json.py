"""A simulation as JSON. A sampled figure `x` has its 95% interval in `x_low` and `x_high`."""

from dataclasses import asdict
from typing import Any

from onearm.histogram import LABELS
from onearm.reports.comparison import Comparison
from onearm.reports.par.as_json import plain_numbers, with_intervals
from onearm.reports.simulation.replay import replay_command
from onearm.simulation import Simulation


def simulation_json(result: Simulation, comparison: Comparison) -> dict[str, Any]:
    largest, bins = result.largest_win, zip(LABELS, result.histogram, strict=True)
    data = {
        "name": result.game.name,
        "lines": result.bet.lines,
        "coins": result.bet.coins,
        "total_bet": result.bet.total,
        "method": result.method,
        "rounds": result.rounds,
        "seed": result.seed,
        "partial": result.partial,
        "rtp": result.rtp,
        "sd": result.sd,
        "hit_rate": result.hit_rate,
        "trigger_rate": result.trigger_rate,
        "above_stake_rate": result.above_stake_rate,
        "split": {feature: float(part) for feature, part in result.split.items()},
        "split_low": {feature: part.low for feature, part in result.split.items()},
        "split_high": {feature: part.high for feature, part in result.split.items()},
        "free_spins": result.free_spins and asdict(result.free_spins),
        "cap": result.cap and {"max_win": result.game.max_win, **asdict(result.cap)},
        "cascades": [asdict(step) for step in result.cascades],
        "round_histogram": {
            "method": result.method,
            "bins": [{"win": win, "chance": chance} for win, chance in bins],
        },
        "solved": _solved(comparison),
        "largest_win": largest and {**asdict(largest), "replay": replay_command(result, largest)},
    }
    return dict(plain_numbers(with_intervals(data)))


def _solved(comparison: Comparison) -> dict[str, Any] | None:
    if comparison.sheet is None:
        return None
    figures = {str(key[0]): figure for key, figure in comparison.solved.items() if len(key) == 1}
    return {"method": comparison.sheet.method, **figures, "agrees": comparison.agrees}
