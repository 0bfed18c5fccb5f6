"""Two versions of a game side by side: the keys that differ, and the figures."""

import json
from collections import Counter
from typing import Any

from rich.console import Console

from onearm.figures import Estimate, Figure, known_only_below
from onearm.game import Reel
from onearm.game.places import Key, spell
from onearm.game.strips import read_strip
from onearm.game.writing import differences, is_strip
from onearm.reports.par.as_json import plain_numbers, with_intervals
from onearm.reports.terminal import heading, note, show_table, table
from onearm.reports.words import describe_bet, number, one_in, percent
from onearm.sheet import ParSheet
from onearm.sheet.headline import figure_words, is_odds, main_figures
from onearm.text import counted, printable

LONGEST = 60  # characters of a value


def versions_json(old: ParSheet, new: ParSheet) -> dict[str, Any]:
    data = {
        "old": {"name": old.game.name, "method": old.method, "error_bound": old.error_bound},
        "new": {"name": new.game.name, "method": new.method, "error_bound": new.error_bound},
        "rules": [
            {"key": spell(key), "path": key, "old": was, "new": now}
            for key, was, now in differences(old.game.to_dict(), new.game.to_dict())
        ],
        "figures": [
            {"figure": name, "old": was, "new": now, "change": _change(was, now)}
            for name, was, now in _figures(old, new)
        ],
    }
    return dict(plain_numbers(with_intervals(data)))


def show_versions(out: Console, old: ParSheet, new: ParSheet) -> None:
    for label, sheet in ("Old", old), ("New", new):
        known = f"{describe_bet(sheet.bet)}; the return is {sheet.method}"
        out.print(printable(f"{label}: {sheet.game.source.name} ({known})"))
    heading(out, "Rules")
    if rows := [change_row(*each) for each in differences(old.game.to_dict(), new.game.to_dict())]:
        show_table(out, table(["key", "change"], rows, text_columns=2))
    else:
        note(out, "Every key is the same.")
    heading(out, "Figures")
    figures = [
        (figure_words(name), shown(name, was), shown(name, now), change_words(name, was, now))
        for name, was, now in _figures(old, new)
    ]
    show_table(out, table(["", "old", "new", "change"], figures))
    if old.rounds or new.rounds:
        note(out, "A figure with ± is sampled, and that is its 95% interval.")


def change_row(key: Key, was: Any, now: Any) -> tuple[str, str]:
    if is_strip(key):
        change = _strip_change(read_strip(was), read_strip(now))
    elif was is None or now is None:
        change = f"added: {_value(now)}" if was is None else f"removed: {_value(was)}"
    else:
        change = f"{_value(was)} to {_value(now)}"
    return printable(spell(key)), printable(change)


def shown(name: str, figure: Figure | None) -> str:
    """One of the `main_figures`, in the form in which designers quote it."""
    if figure is None:
        return "none"
    margin = figure.margin if isinstance(figure, Estimate) else 0
    if name == "sd":
        text, spread = number(figure, 3), number(margin, 3)
    elif not is_odds(name):
        text, spread = percent(figure, 2 if margin else 4), percent(margin, 2)
    elif figure or known_only_below(figure):
        text, spread = f"1 in {one_in(figure)}", percent(margin / (figure or 1), 0)
    else:
        return "not seen" if margin else "never"
    return f"{text} ±{spread}" if margin else text


def _figures(old: ParSheet, new: ParSheet) -> list[tuple[str, Figure | None, Figure | None]]:
    was, now = main_figures(old), main_figures(new)
    return [(name, was.get(name), now.get(name)) for name in was | now]


def _change(was: Figure | None, now: Figure | None) -> Figure | None:
    if was is None or now is None:
        return None
    if margin := sum(each.margin for each in (was, now) if isinstance(each, Estimate)):
        return Estimate(change := float(now - was), change - margin, change + margin)
    return now - was


def change_words(name: str, was: Figure | None, now: Figure | None) -> str:
    if not (change := _change(was, now)):
        return ""
    size, margin = abs(float(change)), change.margin if isinstance(change, Estimate) else 0
    if size <= margin:
        return "within the noise"
    sign, amounts = "+" if change > 0 else "-", [size, margin] if margin else [size]
    if name == "sd":
        return sign + " ±".join(number(each, 3) for each in amounts)
    if is_odds(name):
        return sign + " ±".join(percent(each / was, 1) for each in amounts) if was else ""
    points = (percent(each, 2 if margin else 4).removesuffix("%") for each in amounts)
    return f"{sign}{' ±'.join(points)} points"


def _strip_change(was: Reel, now: Reel) -> str:
    if len(was) == len(now):
        stops = zip(was.symbols, was.weights, now.symbols, now.weights, strict=True)
        extent = f"{counted(sum(each[:2] != each[2:] for each in stops), 'stop')} changed"
    else:
        extent = f"{len(was):,} to {len(now):,} stops"
    old, new = weights_of(was), weights_of(now)
    counts = [
        f"{each} {old[each]:,} to {new[each]:,}" for each in old | new if old[each] != new[each]
    ]
    return f"{extent}: {', '.join(counts) or 'the counts are the same'}"


def weights_of(reel: Reel) -> Counter[str]:
    counts: Counter[str] = Counter()
    for symbol, weight in zip(reel.symbols, reel.weights, strict=True):
        counts[symbol] += weight
    return counts


def _value(value: object) -> str:
    text = json.dumps(value, ensure_ascii=False)
    return text if len(text) <= LONGEST else f"{text[: LONGEST - 3]}..."
