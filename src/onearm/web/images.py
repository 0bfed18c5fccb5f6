"""A game's declared images: the only files of a user's that are ever served."""

from hashlib import sha256
from pathlib import PurePosixPath
from urllib.parse import quote

from fastapi import Response

from onearm.errors import GameError
from onearm.floor import NotFound
from onearm.game import Game
from onearm.text import quoted

# An SVG can hold script. In an <img> it never runs; opened by itself, this stops it.
INERT = (
    "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'"
)
_SUBTYPES = {"svg": "svg+xml", "jpg": "jpeg"}


def address(game: Game, name: str | None, owner: str) -> str | None:
    """It changes with the image's content, so a browser may keep what it fetches."""
    if name is None:
        return None
    try:
        version = sha256(game.source.read(name)).hexdigest()[:12]
    except GameError:
        return None
    return f"{owner}/images/{quote(name)}?v={version}"


def serve(game: Game, name: str) -> Response:
    if name not in game.looks.images:
        raise NotFound(f"the game declares no image {quoted(name)}", "Name it under [looks].")
    suffix = PurePosixPath(name).suffix.lower().lstrip(".")
    headers = {"Content-Security-Policy": INERT, "Cache-Control": "private, max-age=86400"}
    media_type = f"image/{_SUBTYPES.get(suffix, suffix)}"
    return Response(game.source.read(name), media_type=media_type, headers=headers)
