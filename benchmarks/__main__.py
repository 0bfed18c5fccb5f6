"""Runs the benchmarks, and prints their tables."""

import argparse
import platform
import re
import sys
import tempfile
from importlib import import_module
from importlib.metadata import version
from pathlib import Path

from benchmarks.games import REFERENCE
from benchmarks.peers import ByHand, Problab, Slotopol
from onearm.cli.streams import safe_streams
from onearm.jit import cores

# Growth goes first, while this process is small: a child's peak memory starts from its parent's.
PARTS = (
    "growth",
    "export",
    "sheet",
    "features",
    "simulation",
    "intervals",
    "commands",
    "tuning",
    "floor",
    "cabinet",
    "studio",
)


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument(
        "parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}; all by default"
    )
    parser.add_argument("--slotopol", type=_there, metavar="PROGRAM", help="slotopol/server's")
    parser.add_argument("--problab", type=_there, metavar="PROGRAM", help="problab's cmd/run")
    parser.add_argument("--by-hand", type=_there, metavar="FOLDER", help="of built C programs")
    parser.add_argument("--stake-sdk", type=_there, metavar="FOLDER", help="math-sdk's checkout")
    parser.add_argument(
        "--stake-python", default=sys.executable, metavar="PROGRAM", help="with the SDK's packages"
    )
    parser.add_argument("--stake-game", type=_there, metavar="FILE", help="the game to export")
    parser.add_argument("--stake-rate", type=float, metavar="N", help="in place of running it")
    parser.add_argument("--folder", type=_there, default=Path(), help="on the disk to measure")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"there is no part called {', '.join(unknown)}; use {', '.join(PARTS)}")
    options.slotopol = options.slotopol and Slotopol(options.slotopol)
    options.problab = options.problab and Problab(options.problab)
    options.by_hand = options.by_hand and ByHand(options.by_hand)

    print(f"{_processor()}, {cores()} cores, {platform.system()}", end=", ")
    print(f"Python {platform.python_version()}, Numba {version('numba')}.")
    if not REFERENCE:
        print("ONEARM_REFERENCE is not set, so games that are made to measure stand in.")
    with tempfile.TemporaryDirectory(dir=options.folder, prefix="benchmarks-") as scratch:
        options.scratch = Path(scratch)
        for part in PARTS:
            if part in (options.parts or PARTS):
                import_module(f"benchmarks.{part}").measure(options)


def _there(text: str) -> Path:
    if not Path(text).exists():
        raise argparse.ArgumentTypeError(f"there is nothing at {text}")
    return Path(text).absolute()


def _processor() -> str:
    info = Path("/proc/cpuinfo")
    named = info.exists() and re.search(r"model name\s*: (.*)", info.read_text(encoding="utf-8"))
    return named[1] if named else platform.processor() or platform.machine()


if __name__ == "__main__":
    with safe_streams():
        main()
