"""From a game file's text to a `Game`, or to a `GameError` that says where, why and what to do."""

import re
import tomllib
from decimal import Decimal, InvalidOperation
from typing import Any

from onearm.errors import GameError
from onearm.game import limits
from onearm.game.build import build
from onearm.game.game import Game
from onearm.game.places import Fault, overlong_key, place
from onearm.game.schema import GameFile
from onearm.game.source import Source
from onearm.text import quoted

FORMAT = 1


def read(source: Source) -> Game:
    """The game as written. `onearm.load` also proves that its free spins end."""
    try:
        return build(parse(source), source)
    except Fault as fault:
        raise GameError(fault.cause, fault.fix, place(source, fault.key)) from None


def parse(source: Source) -> GameFile:
    """The file's keys and values, checked for shape. Raises `Fault` where they are wrong."""
    return checked(toml_of(source))


def checked(data: dict[str, Any]) -> GameFile:
    _check_format(data.get("format"))
    return GameFile.read(data)


def toml_of(source: Source) -> dict[str, Any]:
    if line := overlong_key(source.text):  # `tomllib` takes memory by the square of the parts.
        cause = f"this key has over {limits.KEY_PARTS} dotted parts"
        raise GameError(cause, "Check that this is a game file.", f"{source.name}, line {line}")
    try:
        return tomllib.loads(source.text, parse_float=Decimal)
    except tomllib.TOMLDecodeError as error:
        raise _syntax_error(source, str(error)) from None
    except (ValueError, InvalidOperation):
        raise Fault("a number in the file is far too long", "Shorten it.") from None
    except RecursionError:
        raise Fault("brackets are nested too deeply", "Check that this is a game file.") from None


def _syntax_error(source: Source, message: str) -> GameError:
    from onearm.game.reel_files.address import is_spreadsheet

    reason = message.partition(" (at ")[0]
    found = re.search(r"\(at line (\d+)", message)
    lines = source.text.rstrip("\n").split("\n")
    number = min(int(found[1]), len(lines)) if found else len(lines)
    line = lines[number - 1].strip()
    fix = "Check the quotes, commas and brackets on this line and the one before."
    if is_spreadsheet(source.name) and not source.name.lower().endswith(".txt"):  # It may be TOML.
        fix = 'To make a game from it, run "onearm new game.toml --from" with its name.'
        return GameError("this is a spreadsheet, not a game file", fix, source.name)
    if source.text.startswith("PK") or "\0" in source.text:
        return GameError("this is not a text file", "Name the game's .toml file.", source.name)
    if re.search("[\u201c\u201d\u2018\u2019]", line):
        fix = 'Change its curly quotes to straight ones (").'
    elif re.search("[\xa0\u200b\ufeff]", line):
        fix = "It holds an invisible character, such as a no-break space. Type it again."
    elif re.search("overwrite|twice|Duplicate", reason):
        fix = "Give each key and section once."
    elif "after a key" in reason and not re.search(r"\d,\d", line):
        fix = 'Put a key that has spaces or signs in quotes, as in "bar bar bar" = 10.'
    elif reason == "Invalid value" or re.search(r"\d,\d", line):
        fix = "Put text in quotes, and write numbers as in 1000 or 2.5."
    cause = f"{quoted(line)} is not valid TOML ({reason})"
    return GameError(cause, fix, f"{source.name}, line {number}")


def _check_format(stated: object) -> None:
    """Before all else: a newer format's keys would look like mistakes."""
    if type(stated) is int and stated > FORMAT:
        cause = f"the file is in a newer format, and this onearm reads format {FORMAT}"
        raise Fault(cause, "Upgrade onearm.", ("format",))
    if type(stated) is not int or stated < 1:
        cause = "this key is missing" if stated is None else "this is not a format's number"
        raise Fault(cause, f"Start the file with format = {FORMAT}.", ("format",))
