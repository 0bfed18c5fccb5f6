"""Every command in the README is taken from it and run, in order, in an empty folder."""

import subprocess
import sys
from importlib.metadata import version

import pytest
import xlsxwriter

from tests.manual import FENCED, ROOT, blocks, commands_in, page, run_example, visit_cabinet

EXAMPLES = commands_in("README.md")
SIGNS_OF_SUCCESS = {
    "--help": "Usage: onearm",
    "--version": f"onearm {version('onearm')}",
    "bankroll": "the house keeps",
    "cabinet": " is at http://127.0.0.1:",
    "check": "is valid",
    "export": "test vectors",
    "floor": "Balance",
    "games": "bertha",
    "new": "Made ",
    "par": "PAR sheet",
    "play": "Slot result",
    "simulate": "The sample agrees",
    "studio": " is at http://127.0.0.1:",
    "compare": "changed",
    "tune": "tuned.toml",
}


def test_the_first_screen_says_what_a_stranger_must_know():
    opening = page("README.md").partition("\n## ")[0]
    assert len(opening.splitlines()) <= 60
    for words in (
        "slot machine",
        "play money",
        "certified for wagering",
        "cabinet.png",
        "studio.png",
    ):
        assert words in opening
    assert [words[3] for words in EXAMPLES[:2]] == ["cabinet", "par"]


@pytest.fixture
def oysters(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "oysters.toml").write_text(*blocks("README.md", "toml"), encoding="utf-8")


def test_the_sheet_that_is_shown_is_the_real_one(onearm, oysters):
    shown = blocks("README.md", "text")[0].splitlines()
    printed = [line.rstrip() for line in onearm("par", "oysters.toml").out.splitlines()]
    assert [line for line in printed if line in shown] == shown
    assert shown[0].endswith(" exact")
    assert "Warning" not in onearm("check", "oysters.toml").err


def test_the_commands(onearm, tmp_path, oysters):
    with xlsxwriter.Workbook("strips.xlsx") as book:
        strips = book.add_worksheet()
        for reel in range(3):
            strips.write_column(0, reel, [f"Reel {reel + 1}", "bell", "bar", "plum", "bell"])
    tried = set()
    for words in EXAMPLES:
        if words[0] == "onearm":
            # The verdict on an honest sample is wrong for a few seeds in 10,000.
            seed = ["--seed", "1"] if words[1] == "simulate" else []
            assert SIGNS_OF_SUCCESS[words[1]] in run_example(onearm, words + seed), words
            assert "-o" not in words or (tmp_path / words[words.index("-o") + 1]).stat().st_size
            tried.add(words[1])
    assert tried == set(SIGNS_OF_SUCCESS)


@pytest.mark.skipif(not (ROOT / ".uv").exists(), reason="run.py has not been set up here")
@pytest.mark.parametrize("words", [w[2:] for w in EXAMPLES if w[0] == "python3"], ids=" ".join)
def test_the_commands_that_set_themselves_up(words, tmp_path, monkeypatch):
    monkeypatch.chdir(ROOT if words == ["pytest"] else tmp_path)
    monkeypatch.setenv("UV_PROJECT_ENVIRONMENT", sys.prefix)  # this one, left as it is
    monkeypatch.setenv("UV_NO_SYNC", "1")
    monkeypatch.setenv("PYTEST_ADDOPTS", "-n0 tests/test_money.py")  # not this test again
    command = [sys.executable, ROOT / "run.py", *words]
    if "cabinet" in words:
        assert SIGNS_OF_SUCCESS["cabinet"] in visit_cabinet(command)
    else:
        printed = subprocess.check_output(command, encoding="utf-8", errors="replace")
        assert (" passed" if words == ["pytest"] else SIGNS_OF_SUCCESS[words[1]]) in printed


def test_the_only_other_command_is_the_install_which_ci_checks():
    others = [words for words in EXAMPLES if words[0] not in ("onearm", "python3")]
    assert others == [["pip", "install", "."]]
    assert [kind for kind, _ in FENCED.findall(page("README.md"))] == ["sh", "toml", "text"]
