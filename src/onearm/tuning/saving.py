"""Writing a tuned game where it will load, without touching any file of the original."""

from contextlib import suppress
from pathlib import Path

from onearm.errors import GameError, OnearmError
from onearm.files import write_whole
from onearm.game import Game, Source
from onearm.game.reading import parse
from onearm.game.reel_files import reel_file_names
from onearm.game.source import BUNDLED
from onearm.text import fold


def check_destination(game: Game, path: Path) -> None:
    """Refuse a path that `save` could not write, or must not. It is best asked before tuning."""
    source = game.source
    if any(_is_same(path, each) for each in _own_files(game)):
        cause = "this is a file of the game itself, and tuning never changes those"
        raise OnearmError(cause, "Write to another name, such as tuned.toml.", str(path))
    if path.is_dir():
        raise OnearmError("this is a folder", "Name a file in it, such as tuned.toml.", str(path))
    if path.suffix.lower() != ".toml":
        raise OnearmError("a tuned game is a .toml file", "End its name with .toml.", str(path))
    if not path.absolute().parent.is_dir():
        raise OnearmError("its folder does not exist", "Make the folder first.", str(path))
    _files_to_copy(source, game.looks.images, path)


def save(original: Game, tuned: Game, path: Path) -> None:
    """The files that the game names go first, so that the game is never there without them."""
    check_destination(original, path)
    names = (*tuned.looks.images, *reel_file_names(parse(tuned.source)))
    for copy, content in _files_to_copy(tuned.source, names, path).items():
        with suppress(OSError):  # `write_whole` will say why not.
            copy.parent.mkdir(parents=True, exist_ok=True)
        write_whole(copy, content)
    write_whole(path, tuned.source.text.replace("\n", _line_ending(original.source)).encode())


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


def _own_files(game: Game) -> list[Path]:
    source = game.source
    if source.folder is None:
        return []
    names = [*reel_file_names(parse(source)), *game.looks.images]
    return [_game_file(source, source.folder), *(source.folder / name for name in names)]


def _game_file(source: Source, folder: Path) -> Path:
    name = Path(source.name)
    if folder == BUNDLED.absolute() and not name.suffix:
        return folder / f"{fold(name.name)}.toml"
    return folder / name.name


def _line_ending(source: Source) -> str:
    """The text has lost its line endings, but the file still has them."""
    with suppress(OSError):
        if source.folder and b"\r" in _game_file(source, source.folder).read_bytes():
            return "\r\n"
    return "\n"


def _is_same(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)
    except OSError:
        return False
