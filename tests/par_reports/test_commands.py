"""`onearm par -o` and `onearm check`."""

import json
from pathlib import Path

import openpyxl
import pytest

from onearm import load, sheet
from onearm.reports.fingerprint import rules_hash
from onearm.sheet import standards
from tests.par_reports.games import GAMES, beyond_reach, sheet_of, small_samples
from tests.support.games import HEAD


@pytest.fixture(autouse=True)
def _in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def saved(text):
    Path("g.toml").write_text(HEAD + text, encoding="utf-8")
    return "g.toml"


def test_par_writes_each_kind_of_file(onearm):
    for name in "r.html", "r.XLSX", "r.json", "r.txt":
        run = onearm("par", "bertha", "--lines", 1, "-o", name)
        assert (run.code, run.out) == (0, f"Wrote the PAR sheet of Bertha to {name}.\n")
    for name in "r.html", "r.txt":
        text = Path(name).read_text(encoding="utf-8")
        assert "94.4%" in text
        assert rules_hash(load("bertha")) in text
    assert openpyxl.load_workbook("r.XLSX")["Summary"]["A1"].value == "Bertha: PAR sheet"
    run = onearm("par", "bertha", "--lines", 1, "--json", "-o", "r.html")
    assert json.loads(Path("r.json").read_bytes()) == json.loads(run.out)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("r.pdf", '".pdf" is no kind of report'),
        ("g.toml", "is no kind of report"),
        ("nowhere/r.html", "its folder does not exist"),
        ("folder.html", "this is a folder"),
        ("folder.html/../book.xlsx", "the game is read from this file"),
    ],
)
def test_par_refuses_a_bad_name_before_it_solves(onearm, monkeypatch, name, message):
    onearm("par", saved(GAMES["weights"]), "-o", "book.xlsx")
    saved('reels = "book.xlsx#Strips"\n' + GAMES["weights"].split("\n", 1)[1])
    Path("folder.html").mkdir()
    before = Path("book.xlsx").read_bytes()
    monkeypatch.setattr(sheet, "par", None)
    run = onearm("par", "g.toml", "-o", name)
    assert run.code == 2
    assert message in run.err
    assert Path("book.xlsx").read_bytes() == before


def one_reel(strip, pay):
    return saved(f'reels = ["{strip}"]\n[lines.patterns]\nA = {pay}\n')


def test_check_gives_the_rules_of_thumb_as_advice(onearm):
    run = onearm("check", one_reel("A x:99999999", 75_000_000))
    assert (run.code, run.err) == (0, "")
    assert "no certificate" in run.out
    assert "every bet: met. It is 75%." in run.out
    assert "100,000,000: met." in run.out
    run = onearm("check", one_reel("A x:100000000", 75_000_000))
    assert (run.code, run.out.count("NOT MET")) == (0, 2)


@pytest.mark.parametrize("cap", ["", "max_win = 1000\n"])
def test_check_looks_at_every_bet(onearm, cap):
    game = cap + 'reels = ["A x x x"]\nrows = 2\ncoins = 3\n[lines]\npaths = [[1], [2]]\n'
    run = onearm("check", saved(game + "[lines.patterns]\nA = { pays = 2, on_line = { 2 = 5 } }"))
    assert "NOT MET. The lowest is 50% at 1 line" in run.out
    run = onearm("check", saved(game + "[lines.patterns]\nA = { pays = 3, at_coins = { 2 = 9 } }"))
    assert "the return is 112.5% at 2 lines, 2 coins, so the house does not win" in run.err
    assert "valid, with 1 warning" in run.out


def test_check_warns_at_exactly_100_percent(onearm):
    assert "the return is 100%" in onearm("check", one_reel("A x", 2)).err


def test_check_says_what_it_did_not_check(onearm, monkeypatch):
    with beyond_reach():
        assert onearm("check", saved(GAMES["cascade"])).out.count("not checked") == 2
    monkeypatch.setattr(standards, "SECONDS", -1)
    assert "Not checked: 2 other bets" in onearm("check", saved(GAMES["capped"])).out


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ("98.9%", 0),
        ("0.989 --tolerance 0", 0),
        ("98.91", 0),
        ("98.911", 1),
        ("96%", 1),
        ("99% --tolerance 0.1", 0),
        ("99% --tolerance 0.09%", 1),
        ("94.4% --lines 4", 0),
        ("lots", 2),
        ("96% --tolerance -1", 2),
        ("96% --lines 6", 2),
    ],
)
def test_check_guards_the_return(onearm, options, code):
    run = onearm("check", "bertha", "--expect-rtp", *options.split())
    assert run.code == code
    assert ("MISSED: the return is 98.9%" in run.out) == (code == 1)


def test_a_tolerance_alone_is_refused(onearm):
    assert onearm("check", "bertha", "--tolerance", "1").code == 2


def test_a_sample_can_show_a_miss_but_is_not_taken_for_proof(onearm):
    true = f"{float(sheet_of('cascade').rtp):.4%}"
    with beyond_reach(), small_samples():
        near = onearm("check", saved(GAMES["cascade"]), "--expect-rtp", true)
        far = onearm("check", "g.toml", "--expect-rtp", "2%")
    assert (near.code, far.code) == (0, 1)
    assert "2,000 rounds sampled" in near.out
    assert "too rough to confirm" in near.out


def test_a_numerical_return_is_labelled(onearm):
    run = onearm("check", saved(GAMES["capped"]), "--expect-rtp", f"{sheet_of('capped').rtp:.4%}")
    assert run.code == 0
    assert "(numerical), within" in run.out


def test_par_replaces_its_own_workbook_but_never_a_designers(onearm, tmp_path):
    path = tmp_path / "book.xlsx"
    assert [onearm("par", "digits", "-o", path).code for _ in range(2)] == [0, 0]
    openpyxl.Workbook().save(path)
    theirs = path.read_bytes()
    run = onearm("par", "digits", "-o", path)
    assert (run.code, path.read_bytes()) == (2, theirs)
    assert "not written by onearm" in run.err
