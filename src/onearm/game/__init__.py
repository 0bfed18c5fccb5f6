"""The frozen model of a game, and the reading and checking of its file."""

from onearm.game.model import (
    Bet,
    Column,
    CountTable,
    Entry,
    Face,
    Game,
    Lines,
    Looks,
    Mode,
    Number,
    Pattern,
    Reel,
    Scatter,
    Wild,
    require_game,
)
from onearm.game.reading import read
from onearm.game.source import Source, bundled, bundled_names, find

__all__ = [
    "Bet",
    "Column",
    "CountTable",
    "Entry",
    "Face",
    "Game",
    "Lines",
    "Looks",
    "Mode",
    "Number",
    "Pattern",
    "Reel",
    "Scatter",
    "Source",
    "Wild",
    "bundled",
    "bundled_names",
    "find",
    "read",
    "require_game",
]
