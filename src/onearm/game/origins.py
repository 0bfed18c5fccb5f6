"""From a rule of the flattened model back to the layer of the file that wrote it."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from onearm.game.features import Choices, Spins
from onearm.game.game import Game
from onearm.game.layers import copied, depth_stated, layers
from onearm.game.model import Mode
from onearm.game.places import Key
from onearm.game.reading import parse
from onearm.game.schema import FeatureSection, GameFile, ModeSection
from onearm.game.values import amount_in_text
from onearm.text import fold


class Laid(NamedTuple):
    """One stack of layers that a spin can be played under."""

    spins: Spins
    choices: Choices
    mode: Mode


class Written:
    """The file is read again only if it is asked for."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.stacks = [Laid(each, *stack) for each in game.spins for stack in each.stacks.items()]

    @cached_property
    def file(self) -> GameFile:
        return parse(self.game.source)

    def original(self, place: Key) -> Key | None:
        """The place of the feature that the one here is like."""
        described = self.file.described
        like = described[place].like if place in described else None
        return next((key for key in described if like and fold(str(key[-1])) == fold(like)), None)

    def section(self, feature: Spins) -> FeatureSection:
        """With all that it has from any feature that it is like."""
        own, original = self.file.described[feature.place], self.original(feature.place)
        return copied(self.file.described[original], own) if original else own

    def where(self, laid: Laid, *key: str | int) -> Key:
        """The whole key of a rule, in the topmost layer that states the most of it."""
        found = (self._layers.get(_folded(each)) for each in self._keys(laid))
        stack = [each for each in found if each]
        top, _ = max(reversed(stack), key=lambda layer: depth_stated(layer[1], key))
        return (*top, *key)

    def of_feature(self, feature: Spins, *key: str) -> Key:
        """The same, for a key that only a feature has."""
        tops = [feature.place, *filter(None, [self.original(feature.place)])]
        return (*max(tops, key=lambda top: depth_stated(self.file.described[top], key)), *key)

    @cached_property
    def _layers(self) -> dict[Key, tuple[Key, ModeSection]]:
        def by_number(key: Key) -> Key:
            is_level = key[-4:-3] == ("meters",) and key[-2] == "levels"
            return (*key[:-1], str(amount_in_text(str(key[-1])))) if is_level else key

        return {_folded(by_number(key)): (key, layer) for key, layer in layers(self.file)}

    def _keys(self, laid: Laid) -> Iterator[Key]:
        """Of every layer that may be in a stack, from the bottom."""
        spins, choices = laid.spins, iter(laid.choices)
        tails: list[Key] = [()]
        for each in spins.start_variants:
            tails.append(("start_variants", each.name, each.options.options[next(choices)]))
        for meter in spins.meters:
            if level := next(choices):
                tails.append(("meters", meter.name, "levels", str(meter.levels[level - 1])))
        for each in spins.variants:
            tails.append(("variants", each.name, each.options.options[next(choices)]))
        yield from [()] if spins.name else tails
        tops = [*filter(None, [self.original(spins.place)]), spins.place]
        yield from ((*top, *tail) for tail in tails for top in tops)


def reel_sets(stacks: Iterable[Laid]) -> list[Laid]:
    """The first stack that has each written set of strips."""
    first: dict[int, Laid] = {}
    for laid in stacks:
        first.setdefault(id(laid.mode.reels), laid)
    return list(first.values())


def _folded(key: Key) -> Key:
    return tuple(fold(str(part)) for part in key)
