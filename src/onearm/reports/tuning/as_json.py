"""A tuning as JSON. Reels count from 1 and stops from 0, as they do in a game file."""

from typing import Any

from onearm.reports.tuning.as_text import reasons
from onearm.sheet import ParSheet
from onearm.tuning import Tuning
from onearm.tuning.targets import WORDS, figure


def tuning_json(tuning: Tuning, path: str) -> dict[str, Any]:
    return {
        "reached": tuning.reached,
        "file": path if tuning.reached else None,
        "targets": {each.name: each.value for each in tuning.targets},
        "before": _figures(tuning.before),
        "after": _figures(tuning.after),
        "changes": [
            {
                "free": change.free,
                "reel": change.reel + 1,
                "stop": change.stop,
                "was": {"symbol": change.was[0], "weight": change.was[1]},
                "now": {"symbol": change.now[0], "weight": change.now[1]},
            }
            for change in tuning.changes
        ],
        "drifted": list(tuning.drifted),
        "obstacles": reasons(tuning),
    }


def _figures(sheet: ParSheet) -> dict[str, Any]:
    found = {name: figure(sheet, name) for name in WORDS}
    data: dict[str, Any] = {name: v if v is None else float(v) for name, v in found.items()}
    data["method"] = sheet.method
    if "rtp" in sheet.intervals:
        data["rounds"] = sheet.rounds
        data["rtp_low"], data["rtp_high"] = sheet.intervals["rtp"]
    return data
