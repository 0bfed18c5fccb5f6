import json
import os
import shlex
import signal
import subprocess
import sys
from dataclasses import replace

import pytest

from onearm import sheet
from onearm.money import format_money
from tests.support.games import source

CAPPED = """
    rows = 2
    coins = 2
    max_win = 40
    reels = ["A B S x B x", "A x B S x x"]
    [scatters.S]
    free_spins = { 2 = 3 }
    [lines]
    paths = [[1, 1], [2, 2]]
    runs = { A = { 2 = 12 }, B = { 2 = 2 } }
    [cascade]
    multipliers = [1, 2]
"""


@pytest.fixture
def capped(tmp_path):
    path = tmp_path / "my game.toml"
    path.write_text(source(CAPPED).text, encoding="utf-8")
    return path


def test_json_has_the_promised_keys(onearm):
    run = onearm("simulate", "bertha", "--rounds", "100k", "--seed", 1, "--json")
    data = json.loads(run.out)
    assert (data["method"], data["rounds"], data["seed"]) == ("simulated", 100_000, 1)
    assert data["rtp_low"] < data["rtp"] < data["rtp_high"]
    assert data["sd_low"] < data["sd"] < data["sd_high"]
    assert data["hit_rate_low"] < data["hit_rate"] < data["hit_rate_high"]
    assert (data["trigger_rate"], data["partial"]) == (0, False)
    assert sum(data["split"].values()) == pytest.approx(data["rtp"])
    assert sum(each["chance"] for each in data["round_histogram"]["bins"]) == pytest.approx(1)
    assert (data["solved"]["rtp"], data["solved"]["agrees"]) == (0.989, True)


def test_the_report_sets_every_figure_beside_the_solved_one(onearm, capped):
    out = onearm("simulate", capped, "--rounds", "200k", "--seed", 1).out
    assert "200,000 rounds, with seed 1" in out
    assert "The sample agrees" in out
    for title in "Cap reached", "Cascades in free spins", "Where the return comes from":
        assert title in out


def test_a_wrong_sheet_is_noticed(onearm, monkeypatch):
    wrong = replace(sheet.par(sheet.load("digits")), hit_rate=0.5)
    monkeypatch.setattr(sheet, "quick_par", lambda *_: wrong)
    assert "DISAGREES with the exact figures (hit_rate)" in onearm("simulate", "digits").out


def test_a_tiny_sample_gives_no_verdict(onearm):
    assert "too few rounds" in onearm("simulate", "digits", "--rounds", 1).out


def test_the_printed_command_replays_the_largest_win(onearm, capped):
    options = "simulate", capped, "--rounds", "300", "--seed", 4, "--lines", 1, "--coins", 1
    largest = json.loads(onearm(*options, "--json").out)["largest_win"]
    assert len(largest["stops"]) > 1
    assert largest["replay"] in onearm(*options).out
    words = shlex.split(largest["replay"], posix=os.name != "nt")
    run = onearm(*(word.strip('"') for word in words[1:]), typed="1\n0\n")
    assert f"You have won: {format_money(largest['win'] * 100)}" in run.out


def test_rounds_are_a_limit_on_a_precision(onearm):
    run = onearm("simulate", "digits", "--rounds", 1000, "--precision", "0.01%")
    assert "1,000 rounds" in run.out
    assert "ran out" in run.err


@pytest.mark.skipif(os.name == "nt", reason="Windows sends Ctrl-C only to a whole console")
def test_ctrl_c_prints_the_result_so_far():
    command = [sys.executable, "-m", "onearm", "simulate", "digits", "--rounds", "1e14", "--json"]
    with subprocess.Popen(
        [*command, "--workers", "1"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            next(line for line in process.stderr if "Simulating" in line)
            process.send_signal(signal.SIGINT)
            out, err = process.communicate(timeout=120)
        finally:
            process.kill()
    data = json.loads(out)
    assert (process.returncode, data["partial"]) == (130, True)
    assert 0 < data["rounds"] < 1e14
    assert "partial" in err
