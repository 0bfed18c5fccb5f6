"""`[free]` laid over the base game: sections merge key by key, and a value replaces one whole."""

from typing import Any, TypeVar

from onearm.game.schema import ModeSection, PatternPay, Section, WildSection, tidy_key
from onearm.text import fold

S = TypeVar("S", bound=Section)


def overlay(base: ModeSection, free: ModeSection) -> ModeSection:
    return _merge(base, free, free.model_fields_set & set(ModeSection.model_fields))


def _merge(base: S, over: S, keys: set[str]) -> S:
    update = {key: _lay(getattr(base, key), getattr(over, key)) for key in keys}
    if isinstance(over, WildSection) and (over.only or over.except_):
        update |= {"only": over.only, "except_": over.except_}
    return base.model_copy(update=update)


def _lay(base: Any, over: Any) -> Any:
    if isinstance(base, dict):
        spelling = {fold(tidy_key(key)): key for key in base}
        merged = dict(base)
        for key, value in over.items():
            same = spelling.get(fold(tidy_key(key)), key)
            merged[same] = _lay(base.get(same), value)
        return merged
    if isinstance(base, Section) and not isinstance(base, PatternPay):
        return _merge(base, over, over.model_fields_set)
    return over
