"""Reels kept in a file beside the game."""

from onearm.game.model import Reel
from onearm.game.places import Fault
from onearm.game.schema import GameFile
from onearm.game.source import Source


def read_reel_file(name: str, file: GameFile, source: Source) -> tuple[Reel, ...]:
    raise Fault("reels in a spreadsheet cannot be read yet", 'List the strips, as in ["A K Q"].')
