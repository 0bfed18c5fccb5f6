"""The pictures name only what the code has, and the manual's examples work."""

import inspect
import re
from pathlib import Path

import pytest

import onearm.floor
from onearm.cli.floor import forms, menu
from onearm.floor import ledger
from onearm.game import model
from onearm.rules import records

DOCS = Path(__file__).parents[2] / "docs"
HOMES = menu, forms, ledger, model, records, onearm.floor
CODE = {name: value for home in HOMES for name, value in vars(home).items()} | {"Path": Path}


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)


CLASSES, STRUCTURE = blocks("floor-design.md", "mermaid")[:2]


def lacking(diagram):
    """Every class, field, method and parameter of a class diagram that the code does not have."""
    missing = [name for name in re.findall(r"\b[A-Z]\w+", diagram) if name not in CODE]
    for name, body in re.findall(r"class (\w+) \{(.*?)\}", diagram, re.DOTALL):
        kind = CODE.get(name, object)
        for member, call in re.findall(r"^\s*(\w+)(\(.*\))?", body, re.MULTILINE):
            if call and callable(method := getattr(kind, member, None)):
                unknown = set(re.findall(r"\w+", call)) - set(inspect.signature(method).parameters)
                missing += [f"{name}.{member}({each})" for each in unknown]
            elif call or member not in fields(kind):
                missing.append(f"{name}.{member}")
    return missing


def fields(kind):
    properties = [name for name, value in vars(kind).items() if isinstance(value, property)]
    assigned = getattr(getattr(kind.__init__, "__code__", None), "co_names", ())
    return {*inspect.get_annotations(kind), *properties, *assigned}


def test_the_class_diagram_names_only_what_the_code_has():
    drawn = set(re.findall(r"class (\w+)", CLASSES))
    assert drawn >= {"SlotMachine", "Player", "Name", "Date", "Floor", "Ledger", "Game", "Menu"}
    assert lacking(CLASSES) == []


@pytest.mark.parametrize(
    ("true", "false", "found"),
    [
        ("initial: str", "middle: str", "Name.middle"),
        ("refuse_future()", "age()", "Date.age"),
        ("month: int", "month()", "Date.month"),
        ("parse(text)", "parse(words)", "Date.parse(words)"),
        ('"1" Ledger', '"1" Journal', "Journal"),
    ],
)
def test_a_name_that_the_code_lacks_is_found(true, false, found):
    assert lacking(CLASSES.replace(true, false)) == [found]


def test_the_structure_chart_names_only_what_the_code_has():
    boxes = re.findall(r"\[(\w+)(?:\.(\w+))?\]", STRUCTURE)
    assert len(boxes) > 20
    for owner, method in boxes:
        assert callable(getattr(CODE[owner], method or "__call__"))


def test_the_manuals_examples_work(onearm, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    [python], [shell] = blocks("floor.md", "python"), blocks("floor.md", "sh")
    exec(python, {})
    answers, command = re.fullmatch(r"printf \S+ (.*) \| onearm (.*)\n", shell).groups()
    run = onearm(*command.split(), typed="\n".join(answers.split()))
    assert (run.code, run.out.count("Slot result"), run.out.count("Choose:")) == (0, 2, 2)
