"""Writing a game, or a report of it: where it may go, and which files go with it."""

from contextlib import suppress
from pathlib import Path

from onearm.errors import GameError, OnearmError
from onearm.files import write_whole
from onearm.game.game import Game
from onearm.game.reading import parse
from onearm.game.reel_files import reel_file_names
from onearm.game.source import BUNDLED, Source
from onearm.text import fold


def check_savable(game: Game, path: Path) -> None:
    """Refuse a path for another version of this game. It is best asked before making one."""
    check_destination(game, path)
    _check_name(path)
    _files_to_copy(game.source, game.looks.images, path)


def save(game: Game, path: Path) -> None:
    """The files that the game names go first, so that the game is never there without them."""
    _check_name(path)
    source = game.source
    names = (*game.looks.images, *reel_file_names(parse(source)))
    for copy, content in _files_to_copy(source, names, path).items():
        with suppress(OSError):  # `write_whole` will say why not.
            copy.parent.mkdir(parents=True, exist_ok=True)
        write_whole(copy, content)
    write_whole(path, source.text.replace("\n", _line_ending(source)).encode())


def _check_name(path: Path) -> None:
    if path.suffix.lower() != ".toml":
        fix = 'End its name with .toml. "onearm par" then puts its strips in a workbook.'
        raise OnearmError("a game is saved as a .toml file", fix, str(path))


def _files_to_copy(source: Source, names: tuple[str, ...], path: Path) -> dict[Path, bytes]:
    copies = {}
    for name in names:
        try:
            content = source.read(name)
        except GameError:
            continue  # The original does without it too.
        copy = path.parent / name
        if not copy.exists():
            copies[copy] = content
        elif not copy.is_file() or copy.read_bytes() != content:
            cause = "the game needs a file of this name, and a different one is there"
            raise OnearmError(cause, "Move it, or write the game to another folder.", str(copy))
    return copies


def _line_ending(source: Source) -> str:
    """The text has lost its line endings, but the file still has them."""
    with suppress(OSError):
        if (file := game_file(source)) and b"\r" in file.read_bytes():
            return "\r\n"
    return "\n"


def check_destination(game: Game, path: Path) -> None:
    """Best asked before the work, so that a bad name wastes none."""
    try:
        if path.is_dir():
            raise OnearmError("this is a folder", "Name a file in it.", str(path))
        if not path.absolute().parent.is_dir():
            raise OnearmError("its folder does not exist", "Make the folder first.", str(path))
        if path.exists() and any(own.exists() and own.samefile(path) for own in _own_files(game)):
            cause = "the game is read from this file, so it is never replaced"
            raise OnearmError(cause, "Write to another name.", str(path))
    except OSError as error:
        cause = f"it cannot be written ({error.strerror})"
        raise OnearmError(cause, "Check its name and permissions.", str(path)) from None


def game_file(source: Source) -> Path | None:
    """The file that holds this text, if it came from one."""
    if source.folder is None:
        return None
    name = Path(source.name)
    if source.folder == BUNDLED.absolute() and not name.suffix:
        return source.folder / f"{fold(name.name)}.toml"
    return source.folder / name.name


def _own_files(game: Game) -> list[Path]:
    if (file := game_file(game.source)) is None:
        return []
    names = [*reel_file_names(parse(game.source)), *game.looks.images]
    return [file, *(file.parent / name for name in names)]
