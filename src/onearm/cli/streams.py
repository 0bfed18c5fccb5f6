"""The standard streams, made safe for any console and any redirection."""

import codecs
import errno
import io
import sys
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from onearm.errors import OnearmError

# For consoles that lack these, as cp437 and cp1252 each lack some.
_STAND_INS = {"×": "x", "–": "-", "—": "-", "−": "-", "’": "'", "¢": "c", "±": "+/-", "≈": "~"}


@contextmanager
def safe_streams() -> Iterator[None]:
    _admit_any_character()
    try:
        try:
            yield
        finally:
            print(end="", flush=True)
    except OSError as error:
        # Windows reports a pipe whose reader has gone as EINVAL.
        is_unread = error.errno in (errno.EPIPE, errno.EINVAL)
        if error.filename or not (is_unread or error.errno == errno.ENOSPC):
            raise
        with suppress(OSError):
            sys.stdout.close()  # Or Python would try again as it exits.
        if is_unread:
            sys.exit(1)
        raise OnearmError("the output cannot be written", "Make room on its disk.") from None


def _admit_any_character() -> None:
    codecs.register_error("onearm.stand_in", _stand_in)
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="onearm.stand_in")
    sys.stdin = sys.stdin or io.StringIO()  # Closed input is input that has ended.
    if isinstance(sys.stdin, io.TextIOWrapper):
        is_ascii = codecs.lookup(sys.stdin.encoding).name == "ascii"
        sys.stdin.reconfigure(
            encoding="utf-8" if is_ascii else None, errors="replace", newline=None
        )


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    """The nearest ASCII: `x` for `×`, `e` for `é`, and failing all else `?`."""
    if not isinstance(error, UnicodeEncodeError):
        raise error
    character = error.object[error.start]
    bare = unicodedata.normalize("NFKD", character).encode("ascii", "ignore").decode()
    return _STAND_INS.get(character) or bare or "?", error.start + 1
