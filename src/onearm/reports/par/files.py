"""The PAR sheet as a file, of the kind that the file's name asks for."""

import io
import json
from collections.abc import Callable
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from onearm.errors import OnearmError
from onearm.game import Game
from onearm.game.reading import parse
from onearm.game.reel_files import reel_file_names
from onearm.sheet import ParSheet
from onearm.text import quoted

TEXT_WIDTH = 100


def report_maker(path: Path, game: Game) -> Callable[[ParSheet], bytes]:
    """What makes this file's content. Ask before solving, so that a bad name wastes no work."""
    make = _MAKERS.get(path.suffix.lower())
    if make is None:
        cause = f"{quoted(path.suffix or path.name)} is no kind of report"
        raise OnearmError(cause, "End the name in .html, .xlsx, .json or .txt.", str(path))
    try:
        if path.is_dir():
            raise OnearmError("this is a folder", "Name a file in it.", str(path))
        if not path.parent.is_dir():
            raise OnearmError("its folder does not exist", "Make the folder first.", str(path))
        if path.exists() and any(own.exists() and own.samefile(path) for own in _own_files(game)):
            cause = "the game is read from this file, and a report would replace it"
            raise OnearmError(cause, "Give the report another name.", str(path))
        if _is_someones_workbook(path):
            cause = "this workbook was not written by onearm, or has been edited since"
            raise OnearmError(cause, "Give the report another name, or delete it first.", str(path))
    except OSError as error:
        cause = f"it cannot be written ({error.strerror})"
        raise OnearmError(cause, "Check its name and permissions.", str(path)) from None
    return make


def _own_files(game: Game) -> list[Path]:
    source = game.source
    names = [Path(source.name).name, *reel_file_names(parse(source))]
    return [source.folder / name for name in names] if source.folder else []


def _is_someones_workbook(path: Path) -> bool:
    """A spreadsheet program that saves a workbook puts its own name in place of ours."""
    try:
        with ZipFile(path) as book:
            return b"lastModifiedBy>onearm<" not in book.read("docProps/core.xml")
    except KeyError:
        return True
    except (FileNotFoundError, BadZipFile):
        return False


def _html(sheet: ParSheet) -> bytes:
    from onearm.reports.par.page import sheet_html

    return sheet_html(sheet).encode()


def _xlsx(sheet: ParSheet) -> bytes:
    from onearm.reports.par.workbook import sheet_xlsx

    return sheet_xlsx(sheet)


def _json(sheet: ParSheet) -> bytes:
    from onearm.reports.par.as_json import sheet_json

    return f"{json.dumps(sheet_json(sheet), indent=2, allow_nan=False)}\n".encode()


def _text(sheet: ParSheet) -> bytes:
    from rich.console import Console

    from onearm.reports.fingerprint import maker, rules_hash
    from onearm.reports.par.as_text import show_sheet

    text = io.StringIO()
    plain = Console(file=text, width=TEXT_WIDTH, color_system=None, markup=False, emoji=False)
    show_sheet(plain, sheet)
    lines = [line.rstrip() for line in text.getvalue().splitlines()]
    lines += ["", f"Made by {maker()}. Rules (SHA-256): {rules_hash(sheet.game)}", ""]
    return "\n".join(lines).encode()


_MAKERS = {".html": _html, ".htm": _html, ".xlsx": _xlsx, ".json": _json, ".txt": _text}
