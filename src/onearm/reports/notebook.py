"""Games and sheets for notebooks: as HTML to show, and as records for a data frame."""

from collections.abc import Iterable, Sequence
from dataclasses import fields
from html import escape
from numbers import Real
from typing import Any

from onearm.game import Game
from onearm.histogram import LABELS
from onearm.reports.par.as_json import plain_numbers, with_intervals
from onearm.reports.par.wording import split_rows
from onearm.reports.rule_words import game_rules
from onearm.reports.versions import shown
from onearm.reports.words import award_name, describe_bet, describe_game, number, one_in, percent
from onearm.sheet import ParSheet
from onearm.sheet.headline import figure_words, main_figures
from onearm.sheet.rows import symbol_counts

Record = dict[str, Any]


def sheet_tables(sheet: ParSheet) -> dict[str, list[Record]]:
    wins = sheet.round_histogram
    tables = {
        "figures": [{"figure": name, "value": each} for name, each in main_figures(sheet).items()],
        "split": [{"part": name, "rtp": part} for name, part in sheet.split.items()],
        "features": [{"feature": name, **_scalars(each)} for name, each in sheet.features.items()],
        "awards": [
            {"name": row.award.name, "kind": row.award.kind.value, "size": row.award.size}
            | {"pay": row.award.pay, **_scalars(row)}
            for row in sheet.awards
        ],
        "cascades": [_scalars(step) for step in sheet.cascades],
        "bets": [
            {"lines": each.lines, "coins": coins, "rtp": each.rtp}
            for each in sheet.bets
            for coins in each.coins
        ],
        "wins": [
            {"win": label, "chance": chance, "method": wins.method}
            for label, chance in zip(LABELS, wins.chances, strict=True)
        ]
        if wins
        else [],
        "symbols": [
            {"symbol": symbol, "reel": reel, "count": count}
            for symbol, counts in symbol_counts(sheet.game.base).items()
            for reel, count in enumerate(counts, 1)
        ],
    }
    return dict(plain_numbers(with_intervals(tables)))


def game_html(game: Game) -> str:
    rules = "".join(f"<li>{escape(rule)}</li>" for rule in game_rules(game))
    reels = [f"reel {reel + 1}" for reel in range(len(game.base.reels))]
    counts = ([symbol, *map(number, each)] for symbol, each in symbol_counts(game.base).items())
    return (
        _title(game.name, describe_game(game))
        + f"<ul>{rules}</ul>"
        + _table(["symbol", *reels], counts)
    )


def sheet_html(sheet: ParSheet) -> str:
    figures = ([figure_words(name), shown(name, x)] for name, x in main_figures(sheet).items())
    split = ([name, shown("rtp", part)] for _, name, part in split_rows(sheet))
    awards = [
        [
            *(award_name(row.award, row.from_right), row.feature, number(row.award.pay)),
            *(one_in(row.rate), percent(row.rtp)),
        ]
        for row in sheet.awards
    ]
    pay_table = _table(["award", "feature", "pays", "once in", "return"], awards)
    return (
        _title(sheet.game.name, f"{describe_bet(sheet.bet)}. The return is {sheet.method}.")
        + _table(["figure", "value"], figures)
        + _table(["part", "return"], split)
        + (f"<details><summary>Awards</summary>{pay_table}</details>" if awards else "")
    )


def _scalars(row: Any) -> Record:
    """The fields that fit in one cell."""
    values = {each.name: getattr(row, each.name) for each in fields(row)}
    return {name: each for name, each in values.items() if isinstance(each, str | Real)}


def _title(name: str, remark: str) -> str:
    return f"<h4>{escape(name)}</h4><p>{escape(remark)}</p>"


def _table(headers: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    body = "".join(_row("td", row) for row in rows)
    return f"<table><thead>{_row('th', headers)}</thead><tbody>{body}</tbody></table>"


def _row(tag: str, cells: Sequence[str]) -> str:
    return f"<tr>{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in cells)}</tr>"
