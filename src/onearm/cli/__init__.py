"""The command line: parse, call, show. Each module in `commands` adds its own to `app`."""

import codecs
import io
import logging
import sys
from importlib import import_module
from pkgutil import iter_modules

from onearm.cli import commands
from onearm.cli.shell import app
from onearm.errors import OnearmError

for _module in iter_modules(commands.__path__):
    import_module(f"{commands.__name__}.{_module.name}")


def main() -> None:
    # No name and no typed byte is worth a traceback, whatever the console's encoding.
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    sys.stdin = sys.stdin or io.StringIO()  # Closed input is input that has ended.
    if isinstance(sys.stdin, io.TextIOWrapper):
        is_ascii = codecs.lookup(sys.stdin.encoding).name == "ascii"
        sys.stdin.reconfigure(
            encoding="utf-8" if is_ascii else None, errors="replace", newline=None
        )
    log = logging.getLogger("onearm")
    log.addHandler(logging.StreamHandler())
    log.setLevel(logging.INFO)
    try:
        app(prog_name="onearm")
    except OnearmError as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(2)
