"""The file that a studio was started on, which is the only one that it writes."""

import re
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from hashlib import sha256
from io import BytesIO
from threading import Lock
from zipfile import ZIP_DEFLATED, ZipFile

from onearm.errors import GameError, OnearmError
from onearm.files import write_whole
from onearm.floor import RequestConflict
from onearm.game import Game, Source, find, limits, read
from onearm.game.places import Fault
from onearm.game.reading import parse
from onearm.game.reel_files import reel_file_names
from onearm.game.saving import game_file
from onearm.game.source import BUNDLED
from onearm.game.writing import Data
from onearm.sheet import load_source
from onearm.text import decode


class Document:
    def __init__(self, name: str) -> None:
        """The file need not be a sound game: the studio is a place to mend one."""
        self._source = find(name)
        path = game_file(self._source)
        assert path
        self.name, self._path = self._source.name, path
        self.is_bundled = path.resolve().parent == BUNDLED.resolve()
        self._lock = Lock()

    def source(self, text: str) -> Source:
        if len(text.encode(errors="replace")) > limits.FILE_BYTES:
            raise GameError("the text is too long", f"The limit is {limits.FILE_BYTES:,} bytes.")
        return replace(self._source, text=text.replace("\r\n", "\n"))

    def draft(self, text: str) -> Game:
        """Quickly: it is not proved to end."""
        return read(self.source(text))

    def game(self, text: str) -> Game:
        return load_source(self.source(text))

    def saved_game(self) -> Game | None:
        with suppress(OnearmError):
            return self.draft(self.read()[0])
        return None

    def read(self) -> tuple[str, str]:
        """Its text and version now. A file that has gone is empty, so it can be saved again."""
        content = self._content()
        return _text(content), _version(content)

    def workbooks(self, text: str) -> str:
        """It changes whenever a spreadsheet does that this text takes its strips from."""
        stamps = []
        for name in _workbook_names(text):
            with suppress(OSError, ValueError):
                status = (self._path.parent / name).stat()
                stamps.append(f"{status.st_mtime_ns}:{status.st_size}")
        return " ".join(stamps)

    def save(self, text: str, version: str) -> str:
        """Only a sound game, and only over the `version` it was made from. Gives the new one."""
        if self.is_bundled:
            fix = f'Make a copy to work on: "onearm new mine.toml --from {self._path.stem}".'
            raise OnearmError("a bundled game cannot be changed", fix)
        text = self.game(text).source.text
        with self._lock:
            if _version(old := self._content()) != version:
                cause = "another program has changed the file, so it was not saved"
                raise RequestConflict(cause, "Load that version first.")
            content = text.replace("\n", "\r\n" if b"\r" in old else "\n").encode(errors="replace")
            write_whole(self._path.resolve(), content)  # A link stays a link.
        return _version(content)

    def zipped(self, text: str) -> bytes:
        """This version, with the file's pictures: the way to keep edits to a bundled game."""
        game, saved = self.game(text), self.saved_game()
        with ZipFile(content := BytesIO(), "w", ZIP_DEFLATED) as archive:
            archive.writestr(self._path.name, game.source.text.encode(errors="replace"))
            for name in saved.looks.images if saved else ():
                with suppress(GameError):  # The original does without it too.
                    archive.writestr(name, game.source.read(name))
        return content.getvalue()

    def _content(self) -> bytes:
        try:
            with self._path.open("rb") as file:
                return file.read(limits.FILE_BYTES + 1)
        except FileNotFoundError:
            return b""
        except OSError as error:
            cause = f"it cannot be read ({error.strerror})"
            raise OnearmError(cause, "Check its permissions.", self.name) from None


def fault_of(error: OnearmError) -> Data:
    """With the line of the text to mark, if its place has one."""
    line = re.search(r", line (\d+)(,|$)", error.place)
    return {"error": str(error), "line": line and int(line[1])}


_text = lru_cache(maxsize=1)(decode)


def _version(content: bytes) -> str:
    return sha256(content).hexdigest()


@lru_cache(maxsize=2)
def _workbook_names(text: str) -> list[str]:
    with suppress(GameError, Fault):
        return reel_file_names(parse(Source("", text)))
    return []
