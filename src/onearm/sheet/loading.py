"""The way in for every game: read, checked, and proved to end."""

from os import PathLike

from onearm.game import Game, Source, find, read
from onearm.sheet.ending import check_ends


def load(path_or_name: str | PathLike[str]) -> Game:
    """The game in a file, or a bundled game by its name."""
    return load_source(find(path_or_name))


def load_source(source: Source) -> Game:
    game = read(source)
    check_ends(game)
    return game
