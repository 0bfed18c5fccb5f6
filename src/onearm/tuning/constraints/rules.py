"""What a tuning must leave as it was."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from onearm.errors import OnearmError
from onearm.game import Game
from onearm.game.layers import layers
from onearm.game.places import Key
from onearm.game.reading import parse
from onearm.text import counted, fold, quoted, suggest


class Rule(StrEnum):
    """A change that breaks several is put down to the first."""

    LOCKS = "locks"
    PRESENCE = "presence"
    WILDS = "wilds"
    RARITY = "rarity"
    COUNTS = "counts"
    STACKS = "stacks"
    SPACING = "spacing"
    ORDER = "order"
    RANGE = "range"


RELAXABLE = tuple(rule for rule in Rule if rule not in (Rule.LOCKS, Rule.PRESENCE))


@dataclass(frozen=True)
class Leeway:
    """How much the search allows itself, within the rules. It takes the least that will do."""

    features: bool = False  # the numbers of wilds and scatters may change
    shape: bool = False  # rarity holds over a set of reels but not on each; stacks may vary more


LEEWAYS = (Leeway(), Leeway(features=True), Leeway(features=True, shape=True))


@dataclass(frozen=True)
class Terms:
    """The user's locks, and the rules that they have waived."""

    locked_strips: frozenset[tuple[Key, int]]  # by layer and reel
    locked_symbols: frozenset[str]
    relaxed: frozenset[Rule]
    unranked: frozenset[str] = frozenset()  # symbols that need not keep their order of rarity


def make_terms(
    game: Game, reels: Iterable[int | str], symbols: Iterable[str], relax: Iterable[str]
) -> Terms:
    return Terms(
        frozenset(strip for reel in reels for strip in _strips(game, fold(str(reel)))),
        frozenset(each for name in symbols for each in _symbols(game, name)),
        frozenset(map(_rule, relax)),
    )


def _strips(game: Game, name: str) -> list[tuple[Key, int]]:
    reels = range(len(game.base.reels))
    sets = {key: _names(key) for key, layer in layers(parse(game.source)) if layer.reels}
    if name in (str(reel + 1) for reel in reels):
        return [(key, int(name) - 1) for key in sets]
    if named := [key for key, names in sets.items() if name in names]:
        return [(key, reel) for key in named for reel in reels]
    cause = f"reel {quoted(name)} cannot be locked: the game has {counted(len(reels), 'reel')}"
    if name == "free":
        cause = "the game has no free spins with reels of their own to lock"
    names = dict.fromkeys(each for names in sets.values() for each in names)
    others = f", or one of: {', '.join(names)}" if len(sets) > 1 else ""
    raise OnearmError(cause, f"Give a number from 1 to {len(reels)}{others}.", game.source.name)


def _names(layer: Key) -> list[str]:
    """A set of reels goes by the name of its feature or bet, and by that of its variant."""
    if layer[:1] in ((), ("variants",)):
        layer = ("base", *layer)
    elif layer[0] != "free":
        layer = layer[1:]
    return [fold(str(each)) for each in dict.fromkeys((layer[0], layer[-1]))]


def _symbols(game: Game, name: str) -> frozenset[str]:
    known = {symbol: frozenset([symbol]) for symbol in game.symbols} | dict(game.base.groups)
    for each, symbols in known.items():
        if fold(each) == fold(name):
            return symbols
    cause = f"{quoted(name)} cannot be locked: it is on no reel"
    raise OnearmError(cause, suggest(name, known), game.source.name)


def _rule(name: str) -> Rule:
    if fold(name) not in RELAXABLE:
        cause = f"{quoted(name)} is not a rule that can be relaxed"
        raise OnearmError(cause, suggest(name, RELAXABLE))
    return Rule(fold(name))
