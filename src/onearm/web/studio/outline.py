"""A game as the page draws it. Strips and numbers are found by walking whatever its file holds."""

from collections.abc import Iterator
from itertools import takewhile
from typing import Any

from onearm.game import Bet, Game
from onearm.game.doubts import doubts
from onearm.game.places import Key, line_of, spell
from onearm.game.reading import toml_of
from onearm.game.strips import read_strip
from onearm.game.writing import Data, at, is_strip
from onearm.reports.versions import weights_of
from onearm.sheet.headline import is_odds
from onearm.web.studio.edits import is_number
from onearm.web.studio.figures import label

_NOT_ODDS = {"format", "looks", "paths"}


def outline(game: Game, bet: Bet) -> Data:
    nodes, written = list(_nodes(game.to_dict())), toml_of(game.source)
    return {
        "name": game.name,
        "features": [each.name for each in game.features_at(game.bet())],  # to jump to
        "bet_modes": list(game.bet_modes),
        "bet_mode": bet.mode,
        "figures": [
            {"name": name, "label": label(name), "is_odds": is_odds(name)}
            for name in _figure_names(game, bet)
        ],
        "faces": [{"symbol": name, **vars(face)} for name, face in game.looks.symbols.items()],
        "strips": [_strips(key, node, written) for key, node in nodes if are_strips(key, node)],
        "tables": list(_tables(nodes, game.source.text)),
        "doubts": [f"{each.cause}. {each.fix}" for each in doubts(game)],
    }


def are_strips(key: Key, node: object) -> bool:
    """Elsewhere in a file, `reels` lists the numbers of reels."""
    return is_strip((*key, 0)) and isinstance(node, list) and all(type(x) is str for x in node)


def _figure_names(game: Game, bet: Bet) -> Iterator[str]:
    features = game.features_at(bet)
    yield from ("rtp", "hit_rate", "sd")
    yield from ["trigger_rate"] if features else []
    yield from ["max_win_rate"] if game.max_win else []
    yield from (f"{kind}.{each.name}" for each in features for kind in ("rate", "share"))


def _children(node: Any) -> dict[Any, Any]:
    return dict(enumerate(node)) if isinstance(node, list) else node


def _nodes(node: Any, key: Key = ()) -> Iterator[tuple[Key, Any]]:
    yield key, node
    for name, each in _children(node).items():
        if isinstance(each, dict | list) and name not in _NOT_ODDS:
            yield from _nodes(each, (*key, name))


def _strips(key: Key, strips: list[str], written: Data) -> Data:
    reels = list(map(read_strip, strips))
    return {
        "key": key,
        "title": spell(key[:-1]) or "Base game",
        "spreadsheet": name if isinstance(name := at(written, key), str) else None,
        "reels": [
            [
                symbol if weight == 1 else f"{symbol}:{weight}"
                for symbol, weight in zip(reel.symbols, reel.weights, strict=True)
            ]
            for reel in reels
        ],
        "counts": list(map(weights_of, reels)),
    }


def _tables(nodes: list[tuple[Key, Any]], text: str) -> Iterator[Data]:
    """Neighbours that hold only numbers, such as the pays of symbols, are rows of one table."""
    tables: dict[Key, dict[Key, dict[Any, Any]]] = {}
    for key, node in nodes:
        cells = {
            name: each
            for name, each in _children(node).items()
            if is_number(each) and (key or name not in _NOT_ODDS)
        }
        if cells:
            is_row = len(key) > 1 and (len(cells) == len(node) or isinstance(key[-1], int))
            tables.setdefault(key[:-1] if is_row else key, {})[key] = cells
    notes = set()
    for key, rows in tables.items():
        row, cells = next(iter(rows.items()))
        note = _comment(text, (*row, next(iter(cells)))) if key else ""
        yield _table(key, rows) | {"note": "" if note in notes else note}
        notes.add(note)


def _comment(text: str, key: Key) -> str:
    """What the file says above this key, or else above the heading of its section."""
    upward = [line.strip() for line in reversed(text.split("\n")[: line_of(text, key)])]
    heading = next((index for index, line in enumerate(upward) if line.startswith("[")), 0)
    for start in 0, heading:
        if lines := list(takewhile(lambda line: line.startswith("#"), upward[start + 1 :])):
            return " ".join(line.lstrip("# ") for line in reversed(lines))
    return ""


def _table(key: Key, rows: dict[Key, dict[Any, Any]]) -> Data:
    def cell(row: Key, name: str | int) -> Data | None:
        whole = (*row, name)
        value = rows[row].get(name)
        return None if value is None else {"key": whole, "label": spell(whole), "value": value}

    names = list(dict.fromkeys(name for cells in rows.values() for name in cells))
    if len(rows) == 1:  # It reads better downward.
        (key,) = rows
        columns, lines = [], [{"name": _title(name), "cells": [cell(key, name)]} for name in names]
    else:
        if all(str(name).isdecimal() for name in names):
            names.sort(key=int)
        columns = list(map(_title, names))
        lines = [
            {"name": "" if row == key else _title(row[-1]), "cells": [cell(row, n) for n in names]}
            for row in rows
        ]
    return {"title": spell(key) or "The game", "columns": columns, "rows": lines}


def _title(name: str | int) -> str:
    return str(name + 1) if isinstance(name, int) else name
