"""What the names in a game file stand for, and how its keys reach the model."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

from onearm.game.places import Fault, Key, within
from onearm.game.sections import Section
from onearm.game.values import check_name
from onearm.text import fold, quoted, suggest

T = TypeVar("T")


class Names:
    """The symbols on any reel of a game, and one mode's groups."""

    def __init__(self, symbols: Iterable[str], groups: Mapping[str, list[str]]) -> None:
        self.symbols = {fold(symbol): symbol for symbol in symbols}
        self._group_names = {fold(name): name for name in groups}
        self.groups = {name: self._group(name, members) for name, members in groups.items()}

    def _group(self, name: str, members: list[str]) -> frozenset[str]:
        key = ("groups", name)
        with within(*key):
            check_name(name)
        if fold(name) in self.symbols:
            raise Fault(f"{quoted(name)} is already a symbol", "Give the group its own name.", key)
        return frozenset(self.symbol(member, key) for member in members)

    def symbol(self, name: str, key: Key) -> str:
        """The symbol as the reels spell it, where a group will not do."""
        if fold(name) in self._group_names:
            cause = f"{quoted(name)} is a group, and only a symbol can go here"
            raise Fault(cause, "Name each of its symbols instead.", key)
        if fold(name) not in self.symbols:
            choices = [*self.symbols.values(), *self._group_names.values()]
            raise Fault(f"{quoted(name)} is on no reel", suggest(name, choices), key)
        return self.symbols[fold(name)]

    def spelling(self, name: str, key: Key) -> str:
        """A symbol's or a group's own spelling."""
        return self._group_names.get(fold(name)) or self.symbol(name, key)

    def members(self, names: Iterable[str], key: Key) -> frozenset[str]:
        """Every symbol that these symbols and groups cover."""
        spellings = [self.spelling(name, key) for name in names]
        return frozenset(symbol for name in spellings for symbol in self.groups.get(name, [name]))


def named(name: str, known: Iterable[str], noun: str, key: Key) -> str:
    """A feature, count or meter, as it is spelt where it is described."""
    spellings = {fold(each): each for each in known}
    if fold(name) not in spellings:
        fix = suggest(name, spellings.values()) if spellings else f"Describe the {noun} first."
        raise Fault(f"there is no {noun} {quoted(name)} here", fix, key)
    return spellings[fold(name)]


def carried(
    model: type[T], section: Section, key: Key = (), names: Names | None = None, /, **built: Any
) -> T:
    """A part of the model. Each field that is not `built` is the section's key of the same name.

    So a plain key needs no line in a builder. With `names`, nor does a list of symbols and groups.
    """
    for name, field in model.__dataclass_fields__.items():  # type: ignore[attr-defined]
        if name in built:
            continue
        value = section.stated(name)
        if names and field.type == frozenset[str]:
            value = names.members(value, (*key, name))
        built[name] = value
    return model(**built)
