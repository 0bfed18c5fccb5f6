"""A game file as plain data, and data as a game file: afresh, or over a text whose layout stays."""

import tomllib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from decimal import Decimal
from numbers import Integral, Real
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from onearm.errors import GameError
from onearm.game import limits
from onearm.game.layers import layers
from onearm.game.places import Key, spell
from onearm.game.reading import parse, toml_of
from onearm.game.reel_files import read_reel_file
from onearm.game.source import Source
from onearm.game.strip_text import WIDTH, restrung, same_strip, strip_literal, strip_text
from onearm.text import quoted

Data = dict[str, Any]

_ORDERED = ("features", "variants", "start_variants", "meters")


def data_of(source: Source) -> Data:
    """Of a file that loads. Strips from a spreadsheet are spelt out, so that it stands alone."""
    data: Data = _plain(toml_of(source))
    for key, layer in layers(file := parse(source)):
        if isinstance(layer.reels, str):
            reels = read_reel_file(layer.reels, file, source)
            at(data, key)["reels"] = list(map(strip_text, reels))
    return data


def at(data: Any, key: Key) -> Any:
    for part in key:
        data = data[part]
    return data


def differences(old: Any, new: Any, key: Key = ()) -> Iterator[tuple[Key, Any, Any]]:
    """Each value that differs, by its key. One that is absent is None. Strips may be respelt."""
    if isinstance(old, dict) and isinstance(new, dict):
        for name in old | new:
            yield from differences(old.get(name), new.get(name), (*key, name))
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from differences(pair[0], pair[1], (*key, index))
    elif old != new and is_strip(key) and isinstance(old, str) and isinstance(new, str):
        if not same_strip(old, new):
            yield key, old, new
    elif old != new or isinstance(old, bool) != isinstance(new, bool):
        yield key, old, new


def text_of(data: Mapping[str, Any]) -> str:
    document = tomlkit.document()
    for name, value in sorted(_checked(data).items(), key=lambda it: isinstance(it[1], dict)):
        document[name] = _item(value, (name,), inline=False)
    return tomlkit.dumps(document)


def rewritten(source: Source, data: Mapping[str, Any], *, spelt_out: bool = False) -> str:
    """The source's text, with only what differs rewritten.

    Strips that are unchanged stay in their spreadsheet, unless all are to be `spelt_out`.
    """
    new, written = _checked(data), _plain(toml_of(source))
    if not spelt_out:
        for key, name, strips in differences(written, data_of(source)):
            with suppress(LookupError, TypeError):
                if not any(differences(at(new, key), strips, key)):
                    at(new, key[:-1])[key[-1]] = name
    # Where tomlkit cannot make an edit, the rules matter more than the comments.
    with suppress(TOMLKitError, tomllib.TOMLDecodeError):
        document = tomlkit.parse(source.text)
        for key, was, value in differences(written, new):
            _put(document, key, was, value)
        text = tomlkit.dumps(document)
        if not any(differences(found := tomllib.loads(text), new)) and _in_order(found, new):
            return text
    return text_of(new)


def is_strip(key: Key) -> bool:
    return len(key) > 1 and key[-2] == "reels" and isinstance(key[-1], int)


def _in_order(found: Data, wanted: Data) -> bool:
    """Features are played, and layers are laid, in the order of the file."""
    return all(
        _in_order(found[name], each) and (name not in _ORDERED or list(found[name]) == list(each))
        for name, each in wanted.items()
        if isinstance(each, dict)
    )


def _put(document: Any, key: Key, was: Any, value: Any) -> None:
    parent, name = at(document, key[:-1]), key[-1]
    if value is None:
        del parent[name]
    elif is_strip(key) and isinstance(was, str) and isinstance(value, str):
        parent[name] = tomlkit.value(restrung(parent[name].as_string(), value))
    else:
        parent[name] = _item(value, key, inline=len(key) > 1 or was is not None)


def _item(value: Any, key: Key, *, inline: bool) -> Any:
    if isinstance(value, list):
        if key[-1] == "reels" and all(isinstance(each, str) for each in value):
            items = [strip_literal(each) for each in value]
        else:
            items = [_item(each, (*key, 0), inline=True).as_string() for each in value]
        if key[-1] != "reels" and len(line := f"[{', '.join(items)}]") < WIDTH - 20:
            return tomlkit.array(line)
        return tomlkit.array("[\n" + "".join(f"  {each},\n" for each in items) + "]")
    if not isinstance(value, dict):
        return tomlkit.item(value)
    if inline:
        pairs = (
            f"{tomlkit.key(name).as_string()} = "
            + _item(each, (*key, name), inline=True).as_string()
            for name, each in value.items()
        )
        return tomlkit.value(f"{{ {', '.join(pairs)} }}" if value else "{}")
    table, entries = tomlkit.table(), list(value.items())
    for index, (name, each) in enumerate(entries):
        # A [section] can only come after every plain key, and the order must stay.
        is_section = all(_is_deep(later) for _, later in entries[index:])
        table[name] = _item(each, (*key, name), inline=not is_section)
    return table


def _is_deep(value: object) -> bool:
    return isinstance(value, dict) and any(isinstance(x, dict | list) for x in value.values())


def _checked(data: object) -> Data:
    if not isinstance(data, Mapping):
        raise GameError(f"{quoted(data)} is not a dict", "Start from a game's to_dict().")
    plain: Data = _plain(data)
    return plain


def _plain(value: Any, key: Key = ()) -> Any:
    """A copy in TOML's types, of what may hold NumPy's numbers, fractions and keys of numbers."""
    if len(key) > limits.KEY_PARTS:
        raise GameError("this is nested too deeply", "Check that it is a game.", spell(key))
    match value:
        case bool() | str():
            return value
        case Integral():
            return int(value)
        case Real() | Decimal():
            return float(f"{float(value):.15g}")  # 0.1 + 0.2 is meant for 0.3.
        case list() | tuple():
            return [_plain(each, (*key, index)) for index, each in enumerate(value)]
        case Mapping():
            # Of "3" and 3 the later stands, as if it had been assigned to the same key.
            named = {str(name): each for name, each in value.items()}
            return {name: _plain(each, (*key, name)) for name, each in named.items()}
    fix = "Use numbers, text, true or false, lists and dicts. To leave a key out, delete it."
    raise GameError(f"a game cannot hold {quoted(value)}", fix, spell(key))
