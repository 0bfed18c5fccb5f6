"""What a tuning must leave as it was."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from onearm.errors import OnearmError
from onearm.game import Game
from onearm.text import counted, fold, quoted, suggest
from onearm.tuning.moves import strips_of


class Rule(StrEnum):
    """A change that breaks several is put down to the first."""

    LOCKS = "locks"
    PRESENCE = "presence"
    WILDS = "wilds"
    RARITY = "rarity"
    COUNTS = "counts"
    STACKS = "stacks"
    SPACING = "spacing"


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

    locked_strips: frozenset[int]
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


def _strips(game: Game, reel: str) -> range:
    reels, strips = len(game.base.reels), len(strips_of(game))
    if reel in map(str, range(1, reels + 1)):
        return range(int(reel) - 1, strips, reels)
    if reel == "base" or (reel == "free" and strips > reels):
        return range(reels) if reel == "base" else range(reels, strips)
    cause = f"reel {quoted(reel)} cannot be locked: the game has {counted(reels, 'reel')}"
    if reel == "free":
        cause = "the game has no free spins with reels of their own to lock"
    fix = f"Give a number from 1 to {reels}{', base or free' if strips > reels else ''}."
    raise OnearmError(cause, fix, game.source.name)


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
