"""Layers: how one is laid over another, and the stacks of them that a spin can be played under.

Sections merge key by key, and a value replaces one whole. Each stack is flattened into one mode.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from onearm.game.model import Number
from onearm.game.places import Fault, Key, spell
from onearm.game.schema import (
    BetSection,
    FeatureSection,
    GameFile,
    LayerSection,
    ModeSection,
    Value,
    VariantSection,
    WildSection,
)
from onearm.game.sections import Section, tidy_key
from onearm.text import fold

S = TypeVar("S", bound=Section)
T = TypeVar("T")

_WHOLE = ("needs",)  # tables that are values


def overlay(beneath: ModeSection, layer: ModeSection) -> ModeSection:
    """The rules of a spin under both. No `false` is left in them."""
    return _merge(beneath, layer, filter(ModeSection.shapes().__contains__, layer.written), False)


def copied(original: FeatureSection, copy: FeatureSection) -> FeatureSection:
    """A feature that is `like` another. It is still a layer, so each `false` stays."""
    return _merge(original, copy, copy.written, True)


def kept(table: dict[str, Any]) -> dict[str, Any]:
    """The entries of a table that are not removed."""
    return {name: entry for name, entry in (table or {}).items() if entry is not False}


def layers(file: GameFile) -> Iterator[tuple[Key, ModeSection]]:
    """The base game and every layer, as each is written, by its place."""
    tops: list[tuple[Key, GameFile | BetSection | FeatureSection]] = [((), file)]
    tops += [*file.described.items(), *((("bets", name), bet) for name, bet in file.bets.items())]
    for key, top in tops:
        yield key, top
        yield from _options((*key, "variants"), top.variants)
        if isinstance(top, FeatureSection):
            yield from _options((*key, "start_variants"), top.start_variants)
            for name, meter in kept(top.meters).items():
                for level, layer in kept(meter.levels).items():
                    yield (*key, "meters", name, "levels", level), layer


def alone(layer: ModeSection) -> ModeSection:
    """What a layer states, with nothing beneath it."""
    return overlay(ModeSection(), layer)


def depth_stated(section: object, key: Key) -> int:
    """How many of the parts of a key a layer has written."""
    if not key or not isinstance(name := key[0], str):
        return 0
    if isinstance(section, Section):
        name = "except_" if name == "except" else name
        section = section.written
    if not isinstance(section, dict):
        return 0
    same = [entry for each, entry in section.items() if _name(each) == _name(name)]
    return 1 + depth_stated(same[0], key[1:]) if same else 0


def _options(
    key: Key, sets: dict[str, dict[str, VariantSection]]
) -> Iterator[tuple[Key, ModeSection]]:
    for name, options in kept(sets).items():
        yield from (((*key, name, option), layer) for option, layer in kept(options).items())


def _name(key: str) -> str:
    return fold(tidy_key(key))


def _merge(beneath: S, over: S, keys: Iterable[str], keeps_false: bool) -> S:
    update = {}
    for key in keys:
        value = getattr(over, key)
        if key not in _WHOLE:
            value = _lay(getattr(beneath, key), value, keeps_false)
        is_removed = over.removes(key, value) and not keeps_false
        update[key] = getattr(type(over), key) if is_removed else value
    if isinstance(over, WildSection) and (over.only or over.except_):
        update |= {"only": over.only, "except_": over.except_}
    return beneath.replaced(**update)


def _lay(beneath: Any, over: Any, keeps_false: bool) -> Any:
    if isinstance(over, dict) and all(isinstance(key, str) for key in over):
        merged = dict(beneath or {})
        spelling = {_name(key): key for key in merged}
        for key, value in over.items():
            same = spelling.get(_name(key), key) if spelling else key
            merged[same] = _lay(merged.get(same), value, keeps_false)
        return merged if keeps_false else kept(merged)
    if isinstance(over, Section) and not isinstance(over, Value):
        if not beneath and not keeps_false and _only_removes(over):
            return False
        return _merge(beneath or type(over)(), over, over.written, keeps_false)
    return over


def _only_removes(part: object) -> bool:
    """With nothing beneath, such a part does nothing: it does not make an entry of its own."""
    if isinstance(part, Section):
        return bool(part.written) and all(
            part.removes(key, False) and _only_removes(each) for key, each in part.written.items()
        )
    if isinstance(part, dict):
        return bool(part) and all(map(_only_removes, part.values()))
    return part is False


class Layer(NamedTuple):
    key: Key
    section: ModeSection
    words: str = ""  # such as "variant rich"


@dataclass(frozen=True)
class Stack:
    layers: tuple[Layer, ...]  # from the bottom
    section: ModeSection
    multiplier: Number
    beneath: "Stack | None" = None  # the same, less its top layer

    @classmethod
    def of(cls, file: GameFile) -> "Stack":
        return cls((Layer((), file),), alone(file), 1)

    def under(self, layer: Layer | None) -> "Stack":
        if layer is None:
            return self
        section = layer.section
        multiplier = section.multiplier if isinstance(section, LayerSection) else 1
        laid = overlay(self.section, section)
        return Stack((*self.layers, layer), laid, self.multiplier * multiplier, self)

    def branches(self, sets: Sequence[Sequence[Layer | None]]) -> list["Stack"]:
        """With one more layer from each set, in every way. The last set changes fastest."""
        stacks = [self]
        for options in sets:
            stacks = [stack.under(layer) for stack in stacks for layer in options]
        return stacks

    def make(self, build: Callable[["Stack"], T]) -> T:
        """A fault in the flattened rules is placed in the topmost layer that wrote its key."""
        try:
            return build(self)
        except Fault as fault:
            stack, cause, key = self._to_blame(fault, build), fault.cause, fault.key
            writer = max(reversed(stack.layers), key=lambda it: depth_stated(it.section, key))
            if stack.layers[1:] not in ((), (writer,)):
                cause = f"in {stack}, {cause}"
            raise Fault(cause, fault.fix, (*writer.key, *key)) from None

    def _to_blame(self, fault: Fault, build: Callable[["Stack"], object]) -> "Stack":
        """Less the variants and levels on top that make no difference to a fault."""
        stack = self
        while stack.beneath and stack.layers[-1].words:
            try:
                build(stack.beneath)
            except Fault as other:
                if (other.cause, other.key) == (fault.cause, fault.key):
                    stack = stack.beneath
                    continue
            break
        return stack

    def __str__(self) -> str:
        return ", ".join(layer.words or spell(layer.key) for layer in self.layers[1:])
