import json
import os
import re
import subprocess
import sys
from fractions import Fraction

import pytest

from onearm import load, rtp
from onearm.game import Source, bundled_names, read
from tests.par_reports.games import FEATURES
from tests.support.games import HEAD

# The award, its ways in 8,000, its coins and their product.
BERTHA = [
    ("bar3 bar3 bar3", 1, 200, 200),
    ("bar2 bar2 bar2", 2, 100, 200),
    ("bar1 bar1 bar1", 3, 20, 60),
    ("bell bell bell|bar", 44, 18, 792),
    ("plum plum plum|bar", 80, 14, 1120),
    ("orange orange orange|bar", 90, 10, 900),
    ("cherry cherry *", 320, 5, 1600),
    ("bar bar bar", 54, 20, 1080),
    ("cherry * *", 800, 2, 1600),
]


def sheet(onearm, *arguments):
    return json.loads(onearm("par", *arguments, "--json").out)


def test_digits(onearm):
    digits = sheet(onearm, "digits")
    assert (digits["method"], digits["rtp_fraction"]) == ("exact", "53/80")
    assert (digits["rtp"], digits["hit_rate"], digits["above_stake_rate"]) == (0.6625, 0.253, 0.198)
    text = onearm("par", "digits").out
    for fact in "Return +66.25%", "Hit rate +25.3%", "More than the stake +19.8%":
        assert re.search(fact, text)


def test_berthas_table_comes_from_her_file(onearm):
    one = sheet(onearm, "bertha", "--lines", 1)
    assert [(r["name"], r["hits"], r["pay"], r["total"]) for r in one["awards"]] == BERTHA
    assert one["reels"]["base"]["symbol_counts"] == {
        "bar3": [1, 1, 1],
        "bar2": [1, 2, 1],
        "bar1": [1, 3, 1],
        "bell": [2, 2, 8],
        "plum": [4, 2, 7],
        "orange": [9, 2, 2],
        "cherry": [2, 8, 0],
    }
    assert [each["rtp"] for each in one["bets"]] == [0.944] * 4 + [0.989]
    assert "7,552" in onearm("par", "bertha", "--lines", 1).out


def test_berthas_sheet(onearm):
    run = onearm("par", "bertha")
    lines = run.out.splitlines()
    assert (run.code, run.err) == (0, "")
    assert max(map(len, lines)) <= 80
    assert re.search("Return +98.9% +exact: 989/1000.*Top award +2,000", " ".join(lines[:24]))
    assert re.search(r"1–4 +1 +94.4% +5.6%", run.out)
    assert re.search(r"bell bell bell\|bar +2 +2 +11 +44 +18 +792 ", run.out)
    assert "7,912" in run.out
    assert "89.4%" in run.out


def test_bertha_would_return_less_with_the_best_win_alone():
    text = load("bertha").source.text.replace('wins = "all"', 'wins = "best"')
    assert round(rtp(read(Source("bertha", text))), 3) == Fraction(894, 1000)


@pytest.mark.parametrize(("name", "warned"), [("lucky-7", True), ("digits", False)])
def test_a_return_of_100_percent_is_warned_of(onearm, name, warned):
    assert ("the house does not win" in onearm("par", name, "--json").err) == warned


def test_a_bet_mode(onearm, tmp_path):
    (game := tmp_path / "g.toml").write_text(HEAD + FEATURES)
    bought = sheet(onearm, game, "--bet-mode", "buy")
    assert (bought["bet_mode"], bought["price"], bought["rtp"]) == ("buy", 10, 0.2375)
    run = onearm("par", game, "--bet-mode", "by")
    assert (run.code, run.out) == (2, "")
    assert 'Did you mean "buy"?' in run.err


def test_bad_input_exits_2_with_one_line(onearm):
    run = onearm("par", "berta")
    assert (run.code, run.out) == (2, "")
    assert run.err == 'Error: berta: there is no such file. Did you mean "bertha"?\n'


def test_games_lists_every_bundled_game(onearm):
    listed = {line.split(" ")[0] for line in onearm("games").out.splitlines()}
    assert listed >= set(bundled_names()) >= {"bertha", "digits"}


@pytest.mark.parametrize(
    ("command", "unwanted"),
    [("--help", "numpy"), ("par bertha", "numba pydantic"), ("play digits", "numba")],
)
def test_a_command_imports_only_what_it_uses(command, unwanted):
    python = [sys.executable, "-X", "importtime", "-m", "onearm", *command.split()]
    ascii_console = os.environ | {"PYTHONIOENCODING": "ascii"}
    done = subprocess.run(python, input="", capture_output=True, text=True, env=ascii_console)
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert done.returncode == 0
    assert "typer" in imported
    assert imported.isdisjoint(unwanted.split())
