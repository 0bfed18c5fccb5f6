"""The PAR sheet as JSON. Chances and returns are plain numbers: 0.989, not 98.9."""

from dataclasses import asdict
from fractions import Fraction
from typing import Any

from onearm.figures import Estimate, FeatureFigures, Figure, known_only_below
from onearm.game import FREE, Game, Jackpot
from onearm.game.model import spins_of
from onearm.histogram import LABELS
from onearm.reports.fingerprint import maker, rules_hash
from onearm.reports.par.amounts import method_of, power_of
from onearm.reports.par.layers import reel_sets
from onearm.reports.par.wording import warnings
from onearm.sheet import ParSheet
from onearm.sheet.figures import AwardRow, Histogram
from onearm.sheet.rows import symbol_counts

BY_METHOD = ("rtp_fraction", "error_bound", "rounds")  # Only their own method has these keys.


def sheet_json(sheet: ParSheet) -> dict[str, Any]:
    game, largest, wins = sheet.game, sheet.largest_spin, sheet.feature_histograms
    data = {
        "name": game.name,
        "made_by": maker(),
        "rules_hash": rules_hash(game),
        "lines": sheet.bet.lines,
        "coins": sheet.bet.coins,
        "total_bet": sheet.bet.total,
        **_of_the_bet(sheet),
        "features": {
            name: _feature(sheet, name) | {"histogram": _histogram(wins.get(name))}
            for name in sheet.features
        },
        "warnings": list(warnings(sheet)),
        "free_spins": sheet.free_spins and asdict(sheet.free_spins),
        "cascades": [{"free": step.free, **asdict(step)} for step in sheet.cascades],
        "top_award": sheet.top_award and _award(sheet.top_award),
        "largest_spin": largest and {"win": largest[0], "chance": largest[1]},
        "bets": [
            {"lines": each.lines, "coins": each.coins, "rtp": each.rtp, "hold": 1 - each.rtp}
            for each in sheet.bets
        ],
        "bet_modes": [_of_the_bet(each) for each in sheet.bet_modes.values()],
        "bands": [
            {"rounds": n, "low": low, "high": high} for n, (low, high) in sheet.bands.items()
        ],
        "spin_histogram": _histogram(sheet.spin_histogram),
        "reels": _reels(game),
        "awards": [_award(row) for row in sheet.awards],
    }
    return dict(plain_numbers(with_intervals(data)))


def _of_the_bet(sheet: ParSheet) -> dict[str, Any]:
    """What is also given for each of the other bet modes. Features' histograms would be slow."""
    rounds = sheet.round_histogram
    data = {
        "bet_mode": sheet.bet.mode,
        "price": sheet.bet.price,
        "method": sheet.method,
        "rtp": sheet.rtp,
        "rtp_fraction": sheet.rtp_fraction,
        "error_bound": sheet.error_bound,
        "rounds": sheet.rounds,
        "sampling": sheet.sampling,
        "hold": sheet.hold,
        "sd": sheet.sd,
        "volatility_index": sheet.volatility_index,
        "hit_rate": sheet.hit_rate,
        "trigger_rate": sheet.trigger_rate,
        "above_stake_rate": rounds and rounds.above_stake,
        "methods": _methods(sheet),
        "unsolved": sheet.unsolved,
        "split": dict(sheet.split),
        "features": {name: _feature(sheet, name) for name in sheet.features},
        "cap": sheet.cap and {"max_win": sheet.game.max_win, **asdict(sheet.cap)},
        "top_round": _top_round(sheet),
        "round_histogram": _histogram(rounds),
    }
    for name, (low, high) in sheet.intervals.items():
        data |= {f"{name}_low": low, f"{name}_high": high}
    if sampled := {name: part for name, part in sheet.split.items() if isinstance(part, Estimate)}:
        data["split"] = {name: float(part) for name, part in sampled.items()}
        data["split_low"] = {name: part.low for name, part in sampled.items()}
        data["split_high"] = {name: part.high for name, part in sampled.items()}
    return {key: value for key, value in data.items() if value is not None or key not in BY_METHOD}


def _methods(sheet: ParSheet) -> dict[str, str]:
    """JSON's numbers cannot tell how they were found, as a sheet's do by their types."""
    methods = {"rtp": sheet.method, "split": method_of(sheet.split.values())}
    if sheet.sd is not None:  # A square root is a float, however exact its square.
        methods["sd"] = "simulated" if isinstance(sheet.sd, Estimate) else sheet.method
    rates = {"hit_rate": sheet.hit_rate, "trigger_rate": sheet.trigger_rate}
    return {**methods, **{key: method_of([it]) for key, it in rates.items() if it is not None}}


def feature_json(figures: FeatureFigures[Figure]) -> dict[str, Any]:
    return asdict(figures) | {
        "reached": [
            {"meter": meter, "at": at, "chance": chance}
            for (meter, at), chance in figures.reached.items()
        ],
        "held": [{"cells": cells, "chance": chance} for cells, chance in figures.held.items()],
    }


def _feature(sheet: ParSheet, name: str) -> dict[str, Any]:
    feature, figures = sheet.game.features[name], sheet.features[name]
    return {
        "kind": type(feature).__name__.lower(),
        "method": method_of([figures.rate, figures.length, figures.win]),
        **feature_json(figures),
        **({"grows": feature.grows} if isinstance(feature, Jackpot) else {}),
    }


def _top_round(sheet: ParSheet) -> dict[str, Any] | None:
    if sheet.top_round is None:
        return None
    win, chance = sheet.top_round
    # The chance may be too small for a float.
    power = power_of(chance) if chance and not known_only_below(chance) else None
    return {"win": win, "chance": chance, "log10_chance": power}


def _reels(game: Game) -> dict[str, Any]:
    """`free` is there even if it has the strips of the base game."""
    modes = {"base": game.base} | ({FREE: game.free} if game.free else {})
    modes |= {layer.key: layer.mode for layer in reel_sets(game)}
    return {
        key: {"cycle": mode.cycle, "symbol_counts": symbol_counts(mode)}
        for key, mode in modes.items()
    }


def _award(row: AwardRow) -> dict[str, Any]:
    award, fields = row.award, asdict(row)
    del fields["award"]
    features = {name: spins_of(award.features, name) for name, _ in award.features}
    prizes = {"free_spins": award.free_spins, "features": features, "free": row.free}
    return award._asdict() | prizes | fields


def _histogram(histogram: Histogram | None) -> dict[str, Any] | None:
    if histogram is None:
        return None
    bins = [{"win": win, "chance": n} for win, n in zip(LABELS, histogram.chances, strict=True)]
    return {"method": histogram.method, "error_bound": histogram.error_bound, "bins": bins}


def with_intervals(value: Any) -> Any:
    """The same data with `x_low` and `x_high` beside each `x` that is sampled.

    So too where an error bound cannot tell `x` from 0, and then `x` is 0 rather than noise.
    """
    if isinstance(value, list):
        return [with_intervals(each) for each in value]
    if not isinstance(value, dict):
        return value
    spelt = {}
    for key, each in value.items():
        spelt[key] = with_intervals(each)
        if isinstance(each, Estimate):
            spelt[f"{key}_low"], spelt[f"{key}_high"] = each.interval
        elif most := known_only_below(each):
            spelt |= {key: 0.0, f"{key}_low": 0.0, f"{key}_high": most}
    return spelt


def plain_numbers(value: Any) -> Any:
    """The same data with each `Fraction` as an int if it is whole, and otherwise as a float."""
    match value:
        case Fraction():
            return int(value) if value.denominator == 1 else float(value)
        case float():  # It may carry an interval or a bound.
            return float(value)
        case dict():
            return {key: plain_numbers(each) for key, each in value.items()}
        case list() | tuple():
            return [plain_numbers(each) for each in value]
    return value
