"""The tutorial's files and commands, run as they are written, and the manual's example."""

import re
import shlex
from pathlib import Path

import pytest

from onearm import load, par
from onearm.web.server import Server
from tests.tuning.designs import counts

DOCS = Path(__file__).parents[2] / "docs"


def blocks(page, language, part=0):
    text = (DOCS / page).read_text(encoding="utf-8").split("## A modern game")[part]
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


def steps(part):
    """Each command of the tutorial, and the words of each line that it is shown to print."""
    text = "".join(blocks("tutorial.md", "console", part))
    for step in re.split(r"^\$ onearm ", text, flags=re.MULTILINE)[1:]:
        command, _, shown = step.partition("\n")
        yield command, words(shown)


def words(text):
    return [line.split() for line in text.splitlines() if "─" not in line]


def figures_before(lines):
    """Of a tuning's table: each row's name and first figure."""
    found = (re.match(r"[A-Z][a-z ]+ (1 in )?[0-9][0-9.,%]*", " ".join(line)) for line in lines[2:])
    return {each[0] for each in found if each}


@pytest.fixture(autouse=True)
def _empty_folder_and_no_browser(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    serve = Server.run
    monkeypatch.setattr("webbrowser.open", lambda url: None)
    monkeypatch.setattr(Server, "run", lambda server: (server.stop(), serve(server)))


def test_the_tutorial_leads_to_a_tuned_reported_playable_game(onearm):
    Path("reels.csv").write_text(*blocks("tutorial.md", "csv"), encoding="utf-8")

    outputs = {}
    for command, expected in steps(0):
        run = onearm(*shlex.split(command), typed="1\n0\n")
        assert run.code == 0, (command, run.err)
        if command.startswith("new"):  # The reader edits the draft.
            Path("owl.toml").write_text(*blocks("tutorial.md", "toml"), encoding="utf-8")
        outputs[command.split()[0]] = run.out
        lines = words(run.out)
        if command.startswith("tune"):  # Which stops change may differ with the solver's version.
            lines, expected = ([line[:3] for line in each[:7]] for each in (lines, expected))
        assert lines[: len(expected)] == expected, command

    before, after = (par(load(name)) for name in ("owl.toml", "tuned.toml"))
    assert abs(after.rtp - 0.96) <= 0.00005
    assert abs(after.hit_rate - 0.30) <= 0.0025
    for was, now in zip(before.game.base.reels, after.game.base.reels, strict=True):
        assert all(counts(was)[each] == counts(now)[each] for each in ("Lantern", "Moon"))
    assert abs(par(load("owl-88.toml")).rtp - 0.88) <= 0.00005
    assert "Night Owl" in Path("par.html").read_text(encoding="utf-8")
    assert Path("par.xlsx").read_bytes().startswith(b"PK")
    assert "Cashing out" in outputs["play"]
    assert "Night Owl is at http" in outputs["cabinet"]


def test_the_tutorials_modern_game_starts_from_the_figures_that_it_shows(onearm):
    """Its search is too slow to test, so the tolerances here leave it nothing to do."""
    (command, shown), *rest = steps(1)
    loose = "--tolerance=5", "--tolerance=hit-rate=10", "--tolerance=rate.dive=50"
    run = onearm(*shlex.split(command), *loose)
    assert run.code == 0, run.err
    printed = words(run.out)
    assert shown[:2] == printed[:2]
    assert 3 < len(figures_before(shown)) == len(figures_before(shown) & figures_before(printed))
    assert [onearm(*shlex.split(each)).code for each, _ in rest] == [0, 0, 0]


def test_the_python_example_runs():
    exec(*blocks("tuning.md", "python"), {})
    assert float(par(load("lucky-96.toml")).rtp) == 0.96
