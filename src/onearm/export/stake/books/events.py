"""The text of events. A book is joined from pieces that are worded once and remembered."""

from bisect import bisect_right
from collections.abc import Iterable
from fractions import Fraction
from functools import cache
from itertools import chain

import msgspec
import numpy as np

from onearm.export.stake.books.arrays import Objects, mapped, objects, remembering
from onearm.export.stake.books.entries import Entries
from onearm.game import Bet, Number
from onearm.rules import Cell
from onearm.tables import Ints

# Where each of Stake's levels of win begins, as an amount. The tenth is the cap.
SPIN_LEVELS = 0, 10, 100, 200, 500, 1500, 3000, 5000, 10_000
RUN_LEVELS = 0, 100, 500, 1000, 2000, 5000, 10_000, 50_000, 200_000


def _plain(number: Fraction) -> int | float:
    return int(number) if number.denominator == 1 else float(number)


encoded = msgspec.json.Encoder(enc_hook=_plain).encode


def event(kind: str, **fields: object) -> bytes:
    """All but its index and its braces."""
    return encoded({"type": kind, **fields})[1:-1]


def array(texts: Iterable[bytes]) -> msgspec.Raw:
    return msgspec.Raw(b"[%b]" % b",".join(texts))


def positions(cells: Iterable[Cell]) -> msgspec.Raw:
    return array(map(position, cells))


@cache
def position(cell: Cell) -> bytes:
    return encoded({"reel": cell[0], "row": cell[1] + 1})  # A hidden row lies above the window.


class Amounts:
    """Credits, as Stake's amounts: hundredths of the total bet, within the cap."""

    def __init__(self, bet: Bet, max_win: Number | None) -> None:
        self._total, self._cap = bet.total, max_win * bet.total if max_win else None
        self.of = remembering(self._of)

    def _of(self, credits: Number) -> int | float:
        whole, rest = divmod(min(credits, self._cap or credits) * 100, self._total)
        return float(whole + Fraction(rest, self._total)) if rest else int(whole)

    def level(self, credits: Number, levels: tuple[int, ...]) -> int:
        is_capped = self._cap and credits >= self._cap
        return len(levels) + 1 if is_capped else bisect_right(levels, self.of(credits))


class Events:
    """Each belongs to an entry of the diary. Those of one entry keep the order they come in."""

    def __init__(self, entries: Entries, shown: Ints) -> None:
        """Only the entries that are `shown` get any."""
        self._entries, self._shown = entries, shown
        self._places, self._texts = list[Ints](), list[Objects]()

    def add(self, at: Ints, texts: Objects) -> None:
        self._places.append(at)
        self._texts.append(texts)

    def add_any(self, texts: Objects) -> None:
        """From an event or None for every entry."""
        self.add(at := np.flatnonzero(texts), texts[at])

    def add_all(self, at: Ints, groups: Objects) -> None:
        """Any number to each entry."""
        sizes = np.fromiter(map(len, groups), np.int64, len(groups))
        self.add(at.repeat(sizes), objects(chain.from_iterable(groups)))

    def books(self, heads: Objects) -> bytes:
        """A line for each round, which begins with its head."""
        places, texts = np.concatenate(self._places), np.concatenate(self._texts)
        kept = np.flatnonzero(self._shown[places])
        kept = kept[np.argsort(places[kept], kind="stable")]
        rounds = self._entries.round[places[kept]]
        firsts = np.searchsorted(rounds, np.arange(len(heads)))
        indexes = np.arange(len(kept)) - firsts[rounds]

        # Before each event goes the end of the last, or of the last book.
        joints = mapped(b'},{"index":%d,'.__mod__, np.arange(indexes.max() + 1))[indexes]
        joints[firsts] = mapped(b'}]}\n{%b,"events":[{"index":0,'.__mod__, heads)
        joints[0] = joints[0].partition(b"\n")[2]
        return b"".join([*np.stack([joints, texts[kept]], 1).ravel().tolist(), b"}]}\n"])
