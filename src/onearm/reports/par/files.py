"""The PAR sheet as a file, of the kind that the file's name asks for."""

import io
import json
from collections.abc import Callable
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from onearm.errors import OnearmError
from onearm.game import Game
from onearm.game.saving import check_destination
from onearm.sheet import ParSheet
from onearm.text import quoted

TEXT_WIDTH = 100


def report_maker(path: Path, game: Game) -> Callable[[ParSheet], bytes]:
    """What makes this file's content. Ask before solving, so that a bad name wastes no work."""
    make = _MAKERS.get(path.suffix.lower())
    if make is None:
        cause = f"{quoted(path.suffix or path.name)} is no kind of report"
        raise OnearmError(cause, "End the name in .html, .xlsx, .json or .txt.", str(path))
    check_destination(game, path)
    if _is_someones_workbook(path):
        cause = "this workbook was not written by onearm, or has been edited since"
        raise OnearmError(cause, "Give the report another name, or delete it first.", str(path))
    return make


def _is_someones_workbook(path: Path) -> bool:
    """A spreadsheet program that saves a workbook puts its own name in place of ours."""
    try:
        with ZipFile(path) as book:
            return b"lastModifiedBy>onearm<" not in book.read("docProps/core.xml")
    except KeyError:
        return True
    except (FileNotFoundError, BadZipFile):
        return False
    except OSError as error:
        fix = "Close it in any program that has it open, or give the report another name."
        raise OnearmError(f"it cannot be replaced ({error.strerror})", fix, str(path)) from None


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
