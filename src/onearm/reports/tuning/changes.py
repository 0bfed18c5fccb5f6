"""What a tuning changed: numbers, symbol counts and stops."""

from collections import Counter
from collections.abc import Iterable
from itertools import groupby

from rich.cells import cell_len
from rich.console import Console

from onearm.game import Reel
from onearm.game.places import Key, spell
from onearm.game.writing import at, is_strip
from onearm.reports.terminal import heading, show_table, table
from onearm.reports.versions import change_row, weights_of
from onearm.reports.words import number
from onearm.text import printable
from onearm.tuning import Change, Tuning
from onearm.tuning.knobs import reels_in


def show_changes(out: Console, tuning: Tuning) -> None:
    if numbers := [each for each in tuning.differences if not is_strip(each.key)]:
        heading(out, "Numbers that changed")
        show_table(out, table(["key", "change"], (change_row(*x) for x in numbers), text_columns=2))
    versions = tuning.before.game.to_dict(), tuning.game.to_dict()
    for layer, changes in tuning.changes_by_layer.items():
        old, new = (reels_in(tuning.before.game, at(data, layer)) for data in versions)
        repeats = [len(now) // len(was) for was, now in zip(old, new, strict=True)]
        if longer := [str(reel) for reel, times in enumerate(repeats, 1) if times > 1]:
            heading(out, f"Reels that were repeated {max(repeats)} times{_where(layer)}")
            out.print(f"{', '.join(longer)}. What follows are the changes to those longer strips.")
        old = [Reel(x.symbols * n, x.weights * n) for x, n in zip(old, repeats, strict=True)]
        _counts(out, _where(layer), old, new)
        heading(out, f"Changed stops{_where(layer)}: {len(changes):,} of {sum(map(len, old)):,}")
        _stops(out, changes)
    if not tuning.differences:
        out.print("\nNo stop changed.")


def _where(layer: Key) -> str:
    return printable(f" in [{spell(layer)}]") if layer else ""


def _counts(out: Console, where: str, old: list[Reel], new: list[Reel]) -> None:
    pairs = [(weights_of(was), weights_of(now)) for was, now in zip(old, new, strict=True)]
    totals = sum((was for was, _ in pairs), Counter[str]())
    rows = [
        [symbol, *(_then_and_now(was[symbol], now[symbol]) for was, now in pairs)]
        for symbol in sorted(totals, key=totals.__getitem__)
        if any(was[symbol] != now[symbol] for was, now in pairs)
    ]
    if rows:
        heading(out, f"Symbols that changed{where}")
        show_table(out, table(["symbol", *(f"reel {n + 1}" for n in range(len(old)))], rows))


def _then_and_now(was: int, now: int) -> str:
    return number(was) if was == now else f"{number(was)} > {number(now)}"


def _stops(out: Console, changes: list[Change]) -> None:
    rows = [
        [str(reel + 1), _packed(map(_change, on_reel), out.width - 10)]
        for reel, on_reel in groupby(changes, lambda each: each.reel)
    ]
    grid = table(["reel", "stop (from 0): was > now"], rows, text_columns=2)
    grid.columns[0].no_wrap = True
    show_table(out, grid)


def _change(change: Change) -> str:
    was, now = (f"{name}:{weight}" if weight > 1 else name for name, weight in change[-2:])
    return f"{change.stop}: {was} > {now}"


def _packed(items: Iterable[str], width: int) -> str:
    """A list that breaks its lines between items, never inside one."""
    lines: list[str] = []
    for item in items:
        if lines and cell_len(f"{lines[-1]}, {item},") <= width:
            lines[-1] += f", {item}"
        else:
            lines.append(item)
    return ",\n".join(lines)
