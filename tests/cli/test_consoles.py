"""Help, and output that suits any console and any redirection."""

import io
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.manual import COMMANDS

QUICK_COMMANDS = [
    "--help",
    "games",
    "par windlass",
    "check bertha --expect-rtp 98.9%",
    "play windlass --seed 3",
    "simulate digits --rounds 2000",
    "bankroll digits --rounds 20 --visits 50",
]


def print_to(encoding, onearm, monkeypatch, *arguments):
    console = io.TextIOWrapper(io.BytesIO(), encoding)
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", console)
        assert onearm(*arguments, typed="1\n" * 8).code == 0
    return console.buffer.getvalue().decode(encoding)


@pytest.mark.parametrize("encoding", ["cp1252", "cp437", "ascii"])
@pytest.mark.parametrize("command", QUICK_COMMANDS)
def test_nothing_that_onearm_says_is_lost_on_an_old_console(onearm, monkeypatch, command, encoding):
    printed = print_to(encoding, onearm, monkeypatch, *command.split())
    assert printed
    assert "?" not in printed


@pytest.mark.parametrize(
    ("encoding", "shown"),
    [("utf-8", "Café × 七"), ("cp1252", "Café × ?"), ("cp437", "Café x ?"), ("ascii", "Cafe x ?")],
)
def test_a_name_is_shown_as_nearly_as_it_can_be(onearm, monkeypatch, tmp_path, encoding, shown):
    path = tmp_path / "game.toml"
    text = 'format = 1\nname = "Café × 七"\nreels = ["A B"]\nlines.runs.A = { 1 = 1 }'
    path.write_text(text, encoding="utf-8")
    assert print_to(encoding, onearm, monkeypatch, "par", path).startswith(f"{shown}: PAR sheet")


def run_into(output):
    env = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
    command = [sys.executable, "-m", "onearm", "--version"]
    done = subprocess.run(command, stdout=output, stderr=subprocess.PIPE, env=env, check=False)
    return done.returncode, done.stderr.decode().strip()


def test_a_reader_that_has_gone_is_no_error():
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "wb") as pipe:
        assert run_into(pipe) == (1, "")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="this system has no full device")
def test_a_full_disk_is_named():
    with Path("/dev/full").open("wb") as full:
        assert run_into(full) == (2, "Error: the output cannot be written. Make room on its disk.")


@pytest.mark.parametrize("name", COMMANDS)
def test_help_has_every_option_and_none_of_pythons_words(onearm, name):
    out = onearm(*name.split()[1:], "--help").out
    assert not re.search(r"[<{]|\[\[|None|default: \(", out)
    for parameter in COMMANDS[name].params:
        assert " ".join(parameter.help.split()[:3]) in " ".join(out.split())
        assert parameter.param_type_name == "argument" or parameter.opts[0] in out


def test_help_gives_usage_values_and_defaults(onearm):
    out = " ".join(onearm("play", "-h").out.split())
    assert out.startswith("Usage: onearm play GAME [STOP ...] [OPTIONS]")
    assert "--lines N How many lines to bet. Default: all." in out
    assert "Default: $10.00." in out
    assert "Required." in onearm("tune", "-h").out
    titles = re.findall(r"^(\w+):$", onearm("-h").out, re.M)
    assert titles == ["Play", "Measure", "Design", "Options"]
