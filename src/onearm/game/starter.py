"""A new game file, copied from a bundled game with its comments and its pictures."""

import os
import re
from pathlib import Path

import tomlkit

from onearm.errors import OnearmError
from onearm.files import write_whole
from onearm.game import limits
from onearm.game.reading import read
from onearm.game.source import BUNDLED, bundled_names, find
from onearm.text import fold, printable, quoted, suggest

_PREFACE = """\
# A copy of the bundled game {model}, to make your own. With this file as GAME:
#   onearm check GAME                         finds mistakes
#   onearm par GAME -o report.html            gives its odds
#   onearm tune GAME --rtp 96% -o tuned.toml  finds reels for a return
#   onearm cabinet GAME                       plays it in the browser
# To keep the strips in a spreadsheet, a reel to a column, write reels = "reels.csv".

"""


def start_game(path: Path, model: str) -> tuple[Path, Path | None]:
    """Returns the file that it made, and the folder of pictures if there is one."""
    if fold(model) not in bundled_names():
        cause = f"{quoted(model)} is not a bundled game"
        raise OnearmError(cause, suggest(model, bundled_names()), "--from")
    if not path.name or path.suffix.lower() not in ("", ".toml"):
        raise OnearmError("this is no name for a game file", "End it in .toml.", str(path))
    path = path if path.suffix else path.with_suffix(".toml")
    source = find(BUNDLED / f"{fold(model)}.toml")
    folder = re.sub(r"[^\w-]+", "-", path.stem) + "-art"
    copies = {image: f"{folder}/{Path(image).name}" for image in read(source).looks.images}

    text = source.text
    for image, copy in copies.items():
        text = text.replace(f'"{image}"', f'"{copy}"')
    document = tomlkit.parse(text)
    document["name"] = _title(path)
    files = {path.parent / copy: source.read(image) for image, copy in copies.items()}
    files[path] = (_PREFACE.format(model=fold(model)) + document.as_string()).encode()
    _write_new(files, path)
    return path, path.parent / folder if copies else None


def _title(path: Path) -> str:
    words = re.findall(r"[^\s_-]+", printable(path.stem))
    title = " ".join(word[0].upper() + word[1:] for word in words)
    return title[: limits.NAME_LENGTH] or "Untitled"


def _write_new(files: dict[Path, bytes], game: Path) -> None:
    """Nothing is written unless all can be. The game comes last, so it never lacks a picture."""
    try:
        for path in reversed(files):
            is_copy = path != game and path.is_file() and path.read_bytes() == files[path]
            if os.path.lexists(path) and not is_copy:
                raise OnearmError("this file already exists", "Choose another name.", str(path))
        for path, content in files.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            write_whole(path, content)
    except OSError as error:
        cause = f"it cannot be written ({error.strerror})"
        raise OnearmError(cause, "Check its name and its folder.", str(game)) from None
