"""The lesson's commands run, print what it shows, and bear out what it says."""

import doctest
import json
import re

import pytest

from tests.manual import blocks, commands_in, run_example

LESSON = "docs/teaching.md"


@pytest.fixture(autouse=True)
def board(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = tmp_path / "board.toml"
    path.write_text(blocks(LESSON, "toml")[0], encoding="utf-8")
    return path


def test_the_commands_print_what_is_shown(onearm):
    commands = [words for words in commands_in(LESSON) if words[0] == "onearm"]
    printed = "".join(run_example(onearm, words) for words in commands)
    shown = re.findall(r"^[^$.\n].*", "".join(blocks(LESSON, "console")), re.M)
    assert shown
    assert set(shown) - {line.rstrip() for line in printed.splitlines()} == set()


def test_the_python():
    examples = doctest.DocTestParser().get_doctest(
        "".join(blocks(LESSON, "pycon")), {}, LESSON, LESSON, 0
    )
    failed, tried = doctest.DocTestRunner().run(examples)
    assert tried
    assert not failed


def test_the_figures_in_the_prose(onearm, board):
    run = onearm("bankroll", board, "--purse", 10, "--rounds", 100, "--seed", 1, "--json")
    flat = json.loads(run.out)["plans"]["flat"]
    assert flat["ruin_rate"] == pytest.approx(0.757, abs=0.006)
    assert flat["ahead_rate"] == pytest.approx(1 / 5, abs=0.015)
    board.write_text(board.read_text(encoding="utf-8").replace("12", "15"), encoding="utf-8")
    assert json.loads(onearm("par", board, "--json").out)["rtp"] == 1
