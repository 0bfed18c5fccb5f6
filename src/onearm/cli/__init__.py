"""The command line: parse, call, show. Each module in `commands` adds its own to `app`."""

import atexit
import gc
import logging
import os
import sys
from importlib import import_module
from pkgutil import iter_modules

from onearm.cli import commands
from onearm.cli.shell import app
from onearm.cli.streams import safe_streams
from onearm.errors import OnearmError


def add_commands(word: str = "") -> None:
    """The command of this name, or else all of them."""
    names = [each.name for each in iter_modules(commands.__path__)]
    for name in [word] if word in names else names:
        import_module(f"{commands.__name__}.{name}")


def main() -> None:
    # A short command is mostly imports, whose objects are not worth searching for garbage.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    # Our matrices are small, and idle BLAS threads spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    add_commands(*sys.argv[1:2])
    log = logging.getLogger("onearm")
    log.addHandler(logging.StreamHandler())
    log.setLevel(logging.INFO)
    try:
        with safe_streams():
            app(prog_name="onearm")
    except OnearmError as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(2)
    except MemoryError:
        print("Error: there is not enough memory. Free some, or raise its limit.", file=sys.stderr)
        sys.exit(2)
