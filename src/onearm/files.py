"""Writing a file so that it is whole or absent, whatever stops the work."""

import secrets
from pathlib import Path

from onearm.errors import OnearmError


def write_whole(path: Path, content: bytes) -> None:
    draft = path.with_name(f".onearm-{secrets.token_hex(4)}.part")
    try:
        try:
            draft.write_bytes(content)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        fix = "Check that its folder exists and has room, and that no other program has it open."
        raise OnearmError(f"it cannot be written ({error.strerror})", fix, str(path)) from None
