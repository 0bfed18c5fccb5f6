"""The JSON Schema of a game file, for editors. The sections are the loader's own."""

from typing import Any, get_args

from onearm.export.portable.plain import DIALECT, Json
from onearm.game import limits, schema
from onearm.game import values as kinds
from onearm.game.sections import Section, Shape


def _number(least: float, most: int) -> Json:
    return {"type": "number", "minimum": least, "maximum": most}


def _whole(least: int, most: int) -> Json:
    return _number(least, most) | {"type": "integer"}


def _either(*shapes: Json) -> Json:
    return {"anyOf": list(shapes)}


def _list(items: Json, least: int, most: int) -> Json:
    return {"type": "array", "items": items, "minItems": least, "maxItems": most}


def _table(values: Json, keys: str = "^[0-9]+$") -> Json:
    names = {"propertyNames": {"pattern": keys}}
    return {"type": "object", **names, "additionalProperties": values, "minProperties": 1}


def _shapes() -> dict[Any, Json]:
    """Of each kind of value that checks itself."""
    text, amounts = {"type": "string"}, r"^[0-9]+(\.[0-9]+)?$"
    pay, multiplier = _number(0, limits.PAY), _number(1, limits.MULTIPLIER)
    spins, weight = _whole(1, limits.FREE_SPINS), _whole(1, limits.REEL_WEIGHT)
    row, spins_by_count = _whole(1, limits.ROWS), _table(_whole(0, limits.FREE_SPINS))
    height = _either(row, _table(weight))
    awarding = {"properties": {"pays": pay, "awards": _table(spins, ".")}}
    line_pays = _table(_either(pay, {"type": "object", **awarding, "additionalProperties": False}))
    across = _whole(-limits.REELS, limits.REELS)
    endings = "|".join(f"{each[1:]}|{each[1:].upper()}" for each in kinds.IMAGE_TYPES)
    shapes: list[tuple[Any, ...]] = [
        (kinds.Format, {"const": 1}),
        (kinds.Pay, kinds.Amount, pay),
        (kinds.Positive, _number(10**-limits.DECIMALS, limits.PAY)),
        (kinds.Share, _number(0, 1)),
        (kinds.Multiplier, multiplier),
        (kinds.WildMultiplier, _either(multiplier, {"const": "value"})),
        (kinds.Rows, _either(height, _list(height, 1, limits.REELS))),
        (kinds.Row, row),
        (kinds.ReelNumber, _whole(1, limits.REELS)),
        (kinds.Across, across),
        (kinds.Offset, _list(across, 2, 2)),
        (kinds.Coins, _whole(1, limits.COINS)),
        (kinds.Weight, weight),
        (kinds.Spins, spins),
        (kinds.Pays, _table(pay)),
        (kinds.ByCount, kinds.ByLine, kinds.ByCoins, line_pays),
        (kinds.FreeSpins, kinds.ScatterSpins, kinds.CountSpins, spins_by_count),
        (kinds.Marks, _table(spins, amounts)),
        (kinds.TableOrCount, _either(_table(pay), {"const": "count"})),
        (kinds.TableOrWord, _either(_table(pay), text)),
        (kinds.Symbols, _table(weight, ".")),
        (kinds.Values, _table(weight, amounts)),
        (kinds.Title, text | {"minLength": 1}),
        (kinds.Prose, text),
        (kinds.Color, text | {"pattern": "^#[0-9a-fA-F]{6}$"}),
        (kinds.Image, text | {"pattern": rf"\.({endings})$"}),
        (schema.Reels, _either(text, _list(text, 1, limits.REELS))),
    ]
    return {get_args(kind)[1]: shape for *same, shape in shapes for kind in same}


_PLAIN = {bool: {"type": "boolean"}, str: {"type": "string"}, **_shapes()}


def _value(shape: Shape, sections: Json) -> Json:
    """Each section that it holds is added to `sections`."""
    form = shape.form
    if shape.is_removable:
        return _either(_value(shape._replace(is_removable=False), sections), {"const": False})
    if shape.item:
        item = _value(shape.item, sections)
        table = {"type": "object", "additionalProperties": item, "maxProperties": shape.most}
        return _list(item, 1, shape.most) if form is list else table
    if shape.choices:
        return {"type": "string", "enum": list(shape.choices)}
    if form in _PLAIN:
        return _PLAIN[form]
    if form.__name__ not in sections:
        sections[form.__name__] = _section(form, sections)
    return {"$ref": f"#/definitions/{form.__name__}"}


def _section(kind: type[Section], sections: Json) -> Json:
    """With no defaults: in a layer, a key's default is whatever lies beneath."""
    shapes = zip(kind.keys(), kind.shapes().values(), strict=True)
    keys = {key: _value(shape, sections) for key, shape in shapes}
    table: Json = {"title": kind.__name__, "type": "object", "properties": keys}
    table |= {"additionalProperties": False}
    if issubclass(kind, schema.Value):  # A pay may stand for the whole table.
        return _either(keys["pays"], table)
    required = list(filter(kind.is_required, kind.shapes()))
    return table | {"required": required} if required else table


def game_file_schema() -> Json:
    sections: Json = {}
    top = _section(schema.GameFile, sections)
    return {"$schema": DIALECT, **top, "title": "A game file of onearm", "definitions": sections}
