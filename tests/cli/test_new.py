"""`onearm new`, from a bundled game."""

from dataclasses import replace
from pathlib import Path

import pytest

from onearm import load
from onearm.game import bundled_names
from onearm.sheet.advice import advise


@pytest.fixture(autouse=True)
def _in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_new_makes_a_commented_game_that_passes_check(onearm):
    assert onearm("new", "games/gold rush").code == 0
    assert Path("games/gold rush.toml").read_text(encoding="utf-8").count("\n#") > 10
    run = onearm("check", "games/gold rush.toml")
    assert (run.code, run.err) == (0, "")
    assert "is valid. Gold Rush: 5 reels, 3 rows, 20 lines" in run.out
    assert "NOT MET" not in run.out


@pytest.mark.parametrize("model", bundled_names())
def test_new_copies_any_bundled_game_whole(onearm, model):
    onearm("new", "mine.toml", "--from", model)
    mine, original = load("mine.toml"), load(model)
    assert replace(mine, name=original.name, looks=original.looks) == original
    assert len(mine.looks.images) == len(original.looks.images)
    assert advise(mine) == []


@pytest.mark.parametrize("there", ["g.toml", "g-art/bell.svg"])
def test_new_never_overwrites(onearm, there):
    Path(there).parent.mkdir(exist_ok=True)
    Path(there).write_bytes(b"mine")
    run = onearm("new", "g.toml", "--from", "bertha")
    assert run.code == 2
    assert "already exists" in run.err
    assert [path.read_bytes() for path in Path().rglob("*.*")] == [b"mine"]


def test_new_refuses_what_it_cannot_make(onearm):
    assert 'Did you mean "bertha"?' in onearm("new", "g.toml", "--from", "berta").err
    assert "End it in .toml" in onearm("new", "g.xlsx").err
    assert "End it in .toml" in onearm("new", ".").err
    assert not list(Path().iterdir())
