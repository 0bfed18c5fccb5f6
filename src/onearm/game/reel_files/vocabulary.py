"""What the rest of a game file says of its reels. It settles what a sheet alone leaves open."""

import re
from dataclasses import dataclass
from typing import Self

from onearm.game.layers import alone, layers
from onearm.game.schema import GameFile
from onearm.game.sections import tidy_key
from onearm.text import fold


def joined(text: str) -> str:
    """A name holds no spaces, so a cell's words are joined."""
    return "_".join(text.split())


@dataclass(frozen=True)
class Vocabulary:
    names: frozenset[str]  # every symbol that a table names, folded
    reels: int | None  # where a path or a pattern shows how many there are

    @classmethod
    def of(cls, file: GameFile) -> Self:
        names, groups = [*file.looks.symbols], set[str]()
        widths: list[int] = []
        for mode in (alone(layer) for _, layer in layers(file)):
            groups.update(map(fold, mode.groups))
            names += [*mode.wilds, *mode.scatters, *mode.ways, *mode.clusters, *mode.anywhere]
            names += [name for members in mode.groups.values() for name in members]
            names += [name for w in mode.wilds.values() for name in w.only or w.except_ or ()]
            names += [*mode.mystery, *mode.values]
            names += [name for key, count in mode.counts.items() for name in count.of or [key]]
            if lines := mode.lines:
                patterns = [tidy_key(pattern).split() for pattern in lines.patterns]
                names += [*lines.runs, *lines.anywhere]
                names += [name for terms in patterns for term in terms for name in term.split("|")]
                widths += [*map(len, lines.paths or ()), *map(len, patterns)]
        return cls(frozenset(map(fold, names)) - groups - {"*"}, widths[0] if widths else None)

    def spelling(self, text: str) -> str:
        """A cell as a strip would write it: `7.0` is what spreadsheets make of `7`.

        `Red 7` is `Red_7` only if a table names that, so that a note never becomes a stop.
        """
        if fold(name := joined(text)) in self.names:
            return name
        found = re.fullmatch(r"(-?[0-9]+)[.,]0+", text)
        return found[1] if found and text not in self.names else text

    def symbol(self, text: str) -> str:
        """A cell's symbol, folded, without any stack or weight."""
        return fold(re.sub(r"(?<=.)[*:][0-9*:]+$", "", self.spelling(text)))

    def knows(self, text: str) -> bool:
        return self.symbol(text) in self.names
