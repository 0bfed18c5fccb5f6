"""A bundled game under a new name, with its comments and its pictures."""

from pathlib import Path

import tomlkit

from onearm.game.reading import read
from onearm.game.source import bundled

_PREFACE = """\
# A copy of the bundled game {model}, to make your own.
# To keep the strips in a spreadsheet, a reel to a column, write reels = "reels.csv".

"""


def copy_of(model: str, title: str, art: Path) -> tuple[str, dict[Path, bytes]]:
    """The text, and the pictures to put in `art`, which is a folder beside it."""
    source = bundled(model)
    text, pictures = source.text, {}
    for image in read(source).looks.images:
        name = Path(image).name
        text = text.replace(f'"{image}"', f'"{art.name}/{name}"')
        pictures[art / name] = source.read(image)
    document = tomlkit.parse(text)
    document["name"] = title
    return _PREFACE.format(model=model) + document.as_string(), pictures
