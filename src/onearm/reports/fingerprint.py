"""What ties a report to its game: the version of onearm, and a hash of the rules.

The hash is a promise: the same rules give the same hash in every release. So each field is listed
here by hand, and a rule that a later format adds must join only in the games that use it.
"""

import hashlib
import json
from collections.abc import Iterable
from importlib.metadata import version
from typing import Any

from onearm.game import Entry, Game, Mode, Number, Pattern
from onearm.text import fold


def maker() -> str:
    return f"onearm {version('onearm')}"


def rules_hash(game: Game) -> str:
    """SHA-256 of all that decides a win. Comments, layout, name and looks play no part."""
    rules = {
        "coins": game.coins,
        "cost": str(game.cost or ""),
        "max_win": str(game.max_win or ""),
        "modes": [_mode(mode) for mode in game.modes],
    }
    return hashlib.sha256(_canonical(rules).encode()).hexdigest()


def _mode(mode: Mode) -> dict[str, Any]:
    lines = mode.lines
    # Of two awards that tie on a line the first is paid, and a cascade then takes its cells.
    on_a_line = list if mode.cascade and lines.wins == "best" else _any_order
    return {
        "reels": [[list(map(fold, reel.symbols)), reel.weights] for reel in mode.reels],
        "rows": mode.rows,
        "wilds": _any_order(
            [fold(each.symbol), _symbols(each.stands_for), str(each.multiplier), each.expands]
            for each in mode.wilds
        ),
        "wild_multipliers": mode.wild_multipliers,
        "scatters": _any_order(
            [fold(each.symbol), _table(each.pays.items()), _table(each.free_spins.items())]
            for each in mode.scatters
        ),
        "paths": lines.paths,
        "wins": lines.wins,
        "direction": lines.direction,
        "runs": _any_order(map(_entry, lines.runs)),
        "patterns": on_a_line(map(_pattern, lines.patterns)),
        "line_anywhere": on_a_line(map(_entry, lines.anywhere)),
        "ways": _any_order(map(_entry, mode.ways)),
        "clusters": _any_order(map(_entry, mode.clusters)),
        "anywhere": _any_order(map(_entry, mode.anywhere)),
        "cascade": list(map(str, mode.cascade)),
        "multiplier": str(mode.multiplier),
    }


def _entry(entry: Entry) -> list[Any]:
    return [_symbols(entry.symbols), _table(entry.pays.items())]


def _pattern(pattern: Pattern) -> list[Any]:
    terms = [_symbols(term or ()) for term in pattern.terms]
    return [terms, str(pattern.pays), _table(pattern.on_line), _table(pattern.at_coins)]


def _symbols(symbols: Iterable[str]) -> list[str]:
    return sorted(map(fold, symbols))


def _table(items: Iterable[tuple[int, Number]]) -> list[tuple[int, str]]:
    return [(count, str(value)) for count, value in items]


def _any_order(items: Iterable[Any]) -> list[Any]:
    return sorted(items, key=_canonical)


def _canonical(value: Any) -> str:
    return json.dumps(value, sort_keys=True, separators=(",", ":"))
