"""The manual covers every command, option, game-file key and public name, and its links hold."""

import re
import tomllib

import pytest

import onearm as library
from onearm.game import Source, schema
from onearm.sheet import load_source
from onearm.sheet.advice import advise
from tests.cli.test_play import TRANSCRIPT
from tests.manual import COMMANDS, FENCED, PAGES, ROOT, blocks, page


def test_the_examples_hold():
    assert blocks("docs/play.md", "text")[0] == TRANSCRIPT
    assert advise(load_source(Source("example", blocks("docs/game-file.md", "toml")[0]))) == []
    for code in *blocks("docs/python.md", "python"), blocks("docs/simulation.md", "python")[0]:
        exec(code, {})


def sections(name):
    """A page cut at its headings. Comments in its code are dropped, lest they pass for headings."""
    return re.split(
        "^#+ ", FENCED.sub(lambda code: code[0].replace("#", ""), page(name)), flags=re.M
    )[1:]


def has(text, word):
    return re.search(rf"(?<![\w-]){re.escape(word)}(?![\w-])", text)


def subject(section):
    """The first command that it names."""
    return next(filter(COMMANDS.get, re.findall("onearm [a-z]+", section)), None)


def passages_on(command):
    """The pages and sections that open with this command, less what they give to any other."""
    family = " ".join(command.split()[:2])
    for name in PAGES[1:]:
        parts = sections(name)
        for part in parts:
            if family == (subject(part) or subject(parts[0])):
                yield re.sub(rf"(?!{family}\b)onearm [a-z]+[^`\n]*", "", part)


@pytest.mark.parametrize("name", list(COMMANDS)[1:])
def test_every_command_is_documented_with_its_own_options(name):
    assert any(has(page(each), name) for each in PAGES[1:])
    text = "".join(passages_on(name))
    options = [each for each in COMMANDS[name].params if each.param_type_name == "option"]
    spellings = [option.opts + option.secondary_opts for option in options]
    assert [flags for flags in spellings if not any(has(text, flag) for flag in flags)] == []


def test_the_options_of_onearm_itself_are_documented():
    flags = [flag for option in COMMANDS["onearm"].params for flag in option.opts]
    assert [flag for flag in flags if not has(page("README.md"), flag)] == []


def keys_within(shape):
    """The keys of every section that a value holds, however deep, but those that layers restate."""
    if isinstance(kind := shape.form, type) and issubclass(kind, schema.Section):
        restated = schema.ModeSection.keys() if issubclass(kind, schema.ModeSection) else []
        yield from (key for key in kind.keys() if key not in restated)  # noqa: SIM118
        inner = [each for key, each in kind.shapes().items() if key not in restated]
    else:
        inner = [shape.item] if shape.item else []
    for each in inner:
        yield from keys_within(each)


def words_in_code(text):
    return set(re.findall(r"\w+", " ".join(re.findall("`([^`\n]+)`", text))))


def chapters():
    """The manual of the format, cut at its main headings."""
    text = FENCED.sub("", page("docs/game-file.md") + page("docs/features.md"))
    return re.split("^## ", text, flags=re.M)[1:]


@pytest.mark.parametrize("key", schema.GameFile.keys())
def test_every_key_is_documented_under_its_own_heading(key):
    titles = {"free": "(free|features)"}.get(key, key)  # One is short for the other.
    own = "".join(part for part in chapters() if re.match(rf".*`\[{titles}[].]", part))
    top = next(part for part in chapters() if part.startswith("Top-level keys"))
    assert own or f"\n| `{key}` |" in top
    assert set(keys_within(schema.GameFile.shapes()[key])) <= words_in_code(own)


def test_all_that_a_layer_can_restate_is_listed():
    layers = next(part for part in chapters() if part.startswith("Layers"))
    assert set(schema.LayerSection.keys()) <= words_in_code(layers)


@pytest.mark.parametrize("name", library.__all__)
def test_every_public_name_is_documented(name):
    assert getattr(library, name)
    assert re.search(rf"^\|.*`{name}\b", page("docs/python.md"), re.M)


def test_the_picture_of_the_layers_is_the_contract():
    (contract,) = tomllib.loads(page("pyproject.toml"))["tool"]["importlinter"]["contracts"]
    picture = blocks("docs/architecture.md", "text")[0].splitlines()
    assert [row.partition("  ")[0] for row in picture] == contract["layers"]


def test_the_readme_leads_to_every_page():
    assert [name for name in PAGES[1:] if f"]({name})" not in page("README.md")] == []


@pytest.mark.parametrize("name", PAGES)
def test_links_lead_somewhere(name):
    for target, anchor in re.findall(r"""(?:\]\(|src=")(?!http)([^)#"]*)#?([^)"]*)""", page(name)):
        linked = (ROOT / name).parent / target if target else ROOT / name
        assert linked.exists(), target
        if anchor:
            titles = [part.partition("\n")[0] for part in sections(linked)]
            assert anchor in [re.sub(r"[^\w -]", "", t).lower().replace(" ", "-") for t in titles]
