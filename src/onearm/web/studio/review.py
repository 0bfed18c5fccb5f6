"""A tuning as the page reviews it: how each target fared, what changed, and what might help."""

from collections.abc import Iterator
from typing import Any

from onearm.game import Game
from onearm.game.writing import Data
from onearm.progress import Progress
from onearm.reports.par.as_json import plain_numbers
from onearm.reports.tuning.as_text import reasons
from onearm.reports.versions import change_row, shown
from onearm.reports.words import number, one_in
from onearm.sheet.ending import check_ends
from onearm.sheet.headline import is_odds
from onearm.tuning import Target, Tuning, remedies, tune
from onearm.web.studio.figures import side_by_side


def review(game: Game, brief: dict[str, Any], progress: Progress) -> Iterator[Data]:
    """`brief` has the keywords of `tune`. Remedies come last, as each is a tuning of its own."""
    check_ends(game)
    result = tune(game, **brief, progress=progress)
    found = _judged(result)
    for bet in result.bets:
        row = next(row for row in _judged(bet)["rows"] if row["name"] == "rtp")
        found["rows"].append(row | {"label": f"return at {bet.after.bet.mode}"})
    found |= {
        "reached": result.reached,
        "reasons": reasons(result),
        "changes": [change_row(*each) for each in result.differences],
        "text": result.text,
    }
    yield found
    yield found | {"remedies": plain_numbers(remedies(result, brief, progress))}


def _judged(result: Tuning) -> Data:
    found, targets = side_by_side(result.after, result.before), {t.name: t for t in result.targets}
    if not result.game.features:
        found["rows"] = [row for row in found["rows"] if row["name"] != "trigger_rate"]
    for row in found["rows"]:
        if target := targets.get(row["name"]):
            verdict = "met" if target.is_met(result.after) else "missed"
            row |= {"target": _wanted(target), "verdict": verdict}
        elif row["name"] in result.drifted:
            row["verdict"] = "drifted"
    return found


def _wanted(target: Target) -> str:
    value, near = target.value, target.tolerance
    if is_odds(target.name):
        return f"1 in {one_in(value + near)} to {one_in(max(value - near, 0))}"
    return f"{shown(target.name, value)} ±{number(near if target.name == 'sd' else 100 * near, 6)}"
