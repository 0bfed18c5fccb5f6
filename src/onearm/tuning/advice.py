"""What to change in a brief that was missed. Each remedy is tried, and offered only if it works."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from typing import Any

from onearm.errors import OnearmError
from onearm.figures import Figure
from onearm.progress import Progress
from onearm.sheet.headline import is_odds
from onearm.tables import has_closed_form
from onearm.tuning.constraints.rules import RELAXABLE
from onearm.tuning.result import Tuning
from onearm.tuning.targets import figure, interval
from onearm.tuning.tuner import tune

Keywords = dict[str, Any]  # of `tune`
DRAFT_TOLERANCE = 0.01  # of a sampled return


def remedies(
    missed: Tuning, brief: Mapping[str, Any], progress: Progress | None = None
) -> list[Keywords]:
    """Changes to these keywords of `tune`: at most one with more freedom, and one that asks less.

    Where the return is sampled, each is tried at a draft's tolerance, which is then part of it.
    """
    if missed.reached:
        return []

    def works(change: Keywords) -> bool:
        with suppress(OnearmError):  # There may be nothing of that kind to change.
            keywords: Keywords = {**brief, **change, "progress": progress}
            return tune(missed.before.game, **keywords).reached
        return False

    draft = _draft(missed)
    tries = [
        (change | draft for change in changes)
        for changes in (_more_freedom(missed, brief), _asking_less(missed, brief))
    ]
    if draft and all(_is_near(each) for each in (missed, *missed.bets)) and works(draft):
        return [draft]
    return [found for each in tries if (found := next(filter(works, each), None))]


def _draft(missed: Tuning) -> Keywords:
    """A sample's time goes by the square of its precision, so a finer try would take minutes."""
    is_dear = interval(missed.after, "rtp") and missed.targets[0].tolerance < DRAFT_TOLERANCE
    return {"tolerance": DRAFT_TOLERANCE} if is_dear else {}


def _is_near(missed: Tuning) -> bool:
    """Whether a draft's tolerance might be all that it lacks."""
    rtp, *others = missed.targets
    is_near = abs(missed.after.rtp - rtp.value) < DRAFT_TOLERANCE
    return is_near and all(each.is_met(missed.after) for each in others)


def _more_freedom(missed: Tuning, brief: Mapping[str, Any]) -> Iterator[Keywords]:
    relaxed, change = list(brief.get("relax", ())), list(brief.get("change", ["reels"]))
    if missed.bets:  # The plain bet was met.
        yield {"change": list(dict.fromkeys([*change, "prices"]))}
        return
    if brief.get("lock_reels") or brief.get("lock_symbols"):
        yield {"lock_reels": [], "lock_symbols": []}
    is_coarse = missed.too_coarse or any(
        is_odds(x.name) and not x.is_met(missed.after) for x in missed.targets
    )
    if is_coarse and "length" not in change and all(map(has_closed_form, missed.game.modes)):
        yield {"change": [*change, "length"]}
    if rules := [str(rule) for rule in missed.obstacles if rule in RELAXABLE]:
        yield {"relax": relaxed + rules}
    if more := [kind for kind in ("reels", "pays") if kind not in change]:
        yield {"change": change + more}
    if len(missed.targets) > 1 and "weights" not in change:
        yield {"change": list(dict.fromkeys([*change, *more, "weights", "spins"]))}


def _asking_less(missed: Tuning, brief: Mapping[str, Any]) -> Iterator[Keywords]:
    """For the figures that were found."""
    change: Keywords = {}
    for target in missed.targets:
        if target.is_met(missed.after):
            continue
        if not (found := figure(missed.after, target.name)):
            return
        kind, dot, feature = target.name.partition(".")
        if dot:
            key = f"feature_{kind}s"
            others = change.get(key, brief[key]).items()
            change[key] = {n: x for n, x in others if n.casefold() != feature.casefold()}
            change[key][feature] = _as_typed(target.name, found)
        else:
            change[kind] = _as_typed(kind, found)
    if change and missed.differences:
        yield change


def _as_typed(name: str, value: Figure) -> Fraction:
    """Rounded as it will be shown, so that what is tried is just what is advised."""
    if is_odds(name):
        return 1 / Fraction(f"{1 / float(value):.1f}")
    return Fraction(f"{float(value):.{3 if name == 'sd' else 6}f}")
