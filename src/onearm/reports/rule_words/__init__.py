"""The rules that no pay table shows, in words: for the sheet, the workbook and the glass."""

from collections.abc import Iterator

from onearm.game import FREE, Game
from onearm.reports.rule_words.features import (
    bet_rules,
    cap_rules,
    feature_rules,
    spins_rules,
)
from onearm.reports.rule_words.names import Label, Words, title
from onearm.reports.rule_words.spin import changes, spin_rules

__all__ = [
    "Label",
    "Words",
    "bet_rules",
    "cap_rules",
    "changes",
    "feature_rules",
    "game_rules",
    "spin_rules",
    "spins_rules",
    "title",
]


def game_rules(game: Game, label: Label = str) -> Iterator[str]:
    words = Words(game, label)
    yield from spins_rules(words, game.paid)
    for mode in game.bet_modes.values():
        yield f"{title(mode.name)}: {' '.join(bet_rules(words, mode))}"
    for feature in game.features.values():
        name = "In free spins" if feature.name == FREE else title(feature.name)
        yield f"{name}: {' '.join(feature_rules(words, feature))}"
    yield from cap_rules(game)
