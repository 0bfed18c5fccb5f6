"""A simulation as JSON. A sampled figure `x` has its 95% interval in `x_low` and `x_high`."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from onearm.figures import Estimate
from onearm.histogram import LABELS
from onearm.reports.par.as_json import feature_json, plain_numbers, with_intervals
from onearm.reports.simulation.comparison import Comparison
from onearm.reports.simulation.replay import replay_command
from onearm.simulation import Simulation


def simulation_json(result: Simulation, comparison: Comparison) -> dict[str, Any]:
    largest = result.largest_win
    data = {
        "name": result.game.name,
        "lines": result.bet.lines,
        "coins": result.bet.coins,
        "total_bet": result.bet.total,
        "bet_mode": result.bet.mode,
        "price": result.bet.price,
        "method": result.method,
        "rounds": result.rounds,
        "seed": result.seed,
        "partial": result.partial,
        "small_sample": result.is_small,
        "rtp": result.rtp,
        "sd": result.sd,
        "hit_rate": result.hit_rate,
        "trigger_rate": result.trigger_rate,
        "above_stake_rate": result.above_stake_rate,
        "split": {feature: float(part) for feature, part in result.split.items()},
        "split_low": {feature: part.low for feature, part in result.split.items()},
        "split_high": {feature: part.high for feature, part in result.split.items()},
        "free_spins": result.free_spins and asdict(result.free_spins),
        "features": {name: _feature(result, name) for name in result.features},
        "cap": result.cap and {"max_win": result.game.max_win, **asdict(result.cap)},
        "cascades": [{"free": step.free, **asdict(step)} for step in result.cascades],
        "round_histogram": _histogram(result.histogram),
        "solved": _solved(comparison),
        "largest_win": largest and {**asdict(largest), "replay": replay_command(result, largest)},
    }
    return dict(plain_numbers(with_intervals(data)))


def _feature(result: Simulation, name: str) -> dict[str, Any]:
    return feature_json(result.features[name]) | {
        "runs": result.runs(name),
        "histogram": _histogram(result.feature_histograms[name]),
    }


def _histogram(chances: Sequence[Estimate]) -> dict[str, Any]:
    bins = [{"win": win, "chance": chance} for win, chance in zip(LABELS, chances, strict=True)]
    return {"method": Simulation.method, "bins": bins}


def _solved(comparison: Comparison) -> dict[str, Any] | None:
    if comparison.sheet is None:
        return None
    figures = {str(key[0]): figure for key, figure in comparison.solved.items() if len(key) == 1}
    return {"method": comparison.sheet.method, **figures, "agrees": comparison.agrees}
