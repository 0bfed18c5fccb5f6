"""Reads the README and the pages under docs/, and runs their examples."""

import re
import shlex
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import httpx
import typer.main

from onearm.cli import add_commands, app

ROOT = Path(__file__).parent.parent
PAGES = ["README.md", *sorted(f"docs/{path.name}" for path in (ROOT / "docs").glob("*.md"))]
FENCED = re.compile(r"^```(\w*)\n(.*?)^```", re.M | re.S)


def _tree(command, name="onearm"):
    yield name, command
    for word, each in getattr(command, "commands", {}).items():
        yield from _tree(each, f"{name} {word}")


add_commands()
COMMANDS = dict(_tree(typer.main.get_command(app)))  # by their full names


def page(name):
    return (ROOT / name).read_text(encoding="utf-8")


def blocks(name, language):
    return [code for kind, code in FENCED.findall(page(name)) if kind == language]


def commands_in(name):
    """The words of each command on a page, in a block or in a sentence, in the page's order."""
    pieces = re.findall(
        r"^```(?:sh|console)\n(.*?)^```|^```.*?^```|`([^`]+)`", page(name), re.M | re.S
    )
    lines = [line.removeprefix("$ ") for piece in pieces for line in "".join(piece).splitlines()]
    typed = [line for line in lines if re.match(r"(onearm|pip|python3 run\.py) ", line)]
    return [shlex.split(line, comments=True) for line in typed]


def run_example(onearm, words):
    """What `onearm ...` prints for someone who plays once, where there is anything to play."""
    command, arguments = words[1], words[1:]
    if command == "cabinet":
        return visit_cabinet([sys.executable, "-m", *words])
    if command == "studio":
        with serving([sys.executable, "-m", *words]) as (greeting, web):
            assert "<html" in web.get(greeting.split()[-1]).text
        return greeting
    typed = {"play": "1\n0\n", "floor": "play\ncharlie\npurple\nn\nquit\n"}.get(command, "")
    run = onearm(*arguments, *(["--db", "floor.db"] if command == "floor" else []), typed=typed)
    assert run.code == 0, run.err
    return run.out


@contextmanager
def serving(words):
    """Starts a server on a port of its own, and gives its first line and a client."""
    own = "--no-browser", "--port", "0"
    with subprocess.Popen([*words, *own], stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            greeting = server.stdout.readline()
            with httpx.Client(base_url=greeting.split()[-1], trust_env=False, timeout=60) as web:
                yield greeting, web
        finally:
            server.terminate()


def visit_cabinet(words):
    """Plays once, with a floor of its own, and gives the server's first line."""
    with serving([*words, "--db", "floor.db"]) as (greeting, web):
        assert "<html" in web.get("/").text
        seat = {"game": "digits"} if words[-1] == "cabinet" else {}
        visit = web.post("/api/visits", json=seat).json()["id"]
        play = web.post(f"/api/visits/{visit}/plays", json={"request_id": "first"})
        assert play.json()["tally"]["plays"] == 1
    return greeting
