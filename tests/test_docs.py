"""The manual says what the product does."""

import re
from pathlib import Path

import pytest
import typer.main

import onearm as library
from onearm.cli import app
from onearm.game import Source, schema
from onearm.sheet import load_source
from onearm.sheet.advice import advise
from tests.cli.test_play import TRANSCRIPT

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def page(name):
    return (ROOT / name).read_text(encoding="utf-8")


def blocks(name, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page(name), re.M | re.S)


def test_the_readme_shows_the_real_sheet(onearm):
    shown = blocks("README.md", "text")[0].splitlines()
    printed = [line.rstrip() for line in onearm("par", "bertha").out.splitlines()]
    assert printed[: len(shown)] == shown


def test_the_examples_hold():
    assert blocks("docs/play.md", "text") == [TRANSCRIPT]
    assert advise(load_source(Source("example", blocks("docs/game-file.md", "toml")[0]))) == []
    exec(blocks("docs/python.md", "python")[0], {})


def commands(group, name="onearm"):
    for word, command in getattr(group, "commands", {}).items():
        yield f"{name} {word}", command
        yield from commands(command, f"{name} {word}")


def test_every_command_and_option_is_documented():
    manual = "".join(map(page, PAGES))
    for name, command in commands(typer.main.get_command(app)):
        assert name in manual
        for option in command.params:
            if option.param_type_name == "option" and not option.hidden:
                assert any(flag in manual for flag in option.opts), f"{name} {option.opts}"


def test_every_key_and_public_name_is_documented():
    code = " ".join(re.findall("`([^`\n]+)`", page("docs/game-file.md")))
    sections = [each for each in vars(schema).values() if isinstance(each, type)]
    keys = {key for each in sections if issubclass(each, schema.Section) for key in each.keys()}  # noqa: SIM118
    assert keys - set(re.findall(r"\w+", code)) == set()
    for name in library.__all__:
        assert getattr(library, name)
        assert f"`{name}" in page("docs/python.md")


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page(path)):
        linked = path.parent / target if target else path
        assert linked.exists(), target
        if anchor:
            titles = re.findall("^#+ (.*)", page(linked), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", t).lower().replace(" ", "-") for t in titles]
