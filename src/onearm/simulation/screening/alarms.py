"""What a first window can show that calls for the whole round to be played.

Each alarm adds up a number from every reel, and rings if they come to enough. It may ring for
nothing, but is never silent when its rule acts. Many share a word, each with a field whose top bit
is set just as it reaches its least.
"""

from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from onearm.game import Bet, Column, Count, Mode
from onearm.jit import Kernel
from onearm.rules import Judge, Tile
from onearm.rules.counts import act, share_of
from onearm.tables import Ints
from onearm.tables.landings import Landings

SILENT, IF_PAID, RINGING = range(3)  # With one more for a pay, a spin is played from `RINGING` up.
BLOCK = 1000  # spins


class Alarm(NamedTuple):
    share: Callable[[int, Column], int]  # of a reel that has this column
    least: int
    level: int = RINGING
    as_judged: bool = False


def of_wins(mode: Mode, bet: Bet) -> Iterator[Alarm]:
    """For every table but the lines."""
    judge = Judge(mode, bet)
    for rule in *judge.ways, *judge.clusters, *judge.anywhere:
        for least in [count for count, pay in rule.entry.pays.items() if pay][:1]:
            share = partial(_in_run, least) if rule in judge.ways else _cells
            yield Alarm(partial(share, rule.matches), least, as_judged=True)
    for scatter in mode.scatters:
        yield from (Alarm(partial(_cells, [scatter.symbol]), n) for n in scatter.counts[:1])


def of_the_rest(mode: Mode) -> Iterator[Alarm]:
    """For all that the tables alone do not settle."""
    for wild in mode.wilds:
        if wild.covers or wild.values:
            yield Alarm(partial(_cells, [wild.symbol]), 1, RINGING if wild.covers else IF_PAID)
    for count in mode.counts:
        yield from _of_count(count)


def _of_count(count: Count) -> Iterator[Alarm]:
    """Its `needs` are taken as met. One cell may have any value."""
    tables = count.pays, count.multiplies, *(table for _, table in count.awards)
    numbers = sorted({0, 1, *(number for table in tables if table for number in table.counts)})
    by_values = count.gauge.by == "values"
    gauge = replace(count.gauge, by="cells") if by_values else count.gauge

    def share(reel: int, column: Column) -> int:
        return gauge.on.count(reel) * int(share_of(gauge, tuple(map(Tile, column)), ()))

    leasts: dict[int, int] = {}
    for number in numbers:
        done = act(count, {count.times or "": 1, count.name: number}, 1)
        if done.credits or done.awards:
            leasts.setdefault(IF_PAID if count.when == "win" else RINGING, number)
        if done.multiplies != 1 or (count.multiplies is None and number):
            leasts.setdefault(IF_PAID, number)
    for level, least in leasts.items():
        yield Alarm(share, min(least, 1) if by_values else least, level)


def _cells(symbols: Container[str], _: int, column: Column) -> int:
    return sum(symbol in symbols for symbol in column)


def _in_run(length: int, symbols: Container[str], reel: int, column: Column) -> int:
    return reel < length and any(symbol in symbols for symbol in column)


class Alarms:
    def __init__(self, alarms: Sequence[Alarm], reels: Sequence[Landings]) -> None:
        words, tops, used = list[Ints](), list[list[int]](), 64
        for alarm in alarms:
            shares = np.zeros((len(reels), max(map(len, reels))), np.uint64)
            for index, reel in enumerate(reels):
                columns = reel.judged if alarm.as_judged else reel.shown
                shares[index, : len(reel)] = list(map(cache(partial(alarm.share, index)), columns))
            if alarm.least > (most := int(shares.max(axis=1).sum())):
                continue
            if used + (width := most.bit_length() + 1) > 64:
                words, tops, used = [*words, 0 * shares], [*tops, [0, 0, 0]], 0
            shares[0] += np.uint64(2 ** (width - 1) - alarm.least)
            words[-1] += shares << np.uint64(used)
            used += width
            tops[-1][alarm.level] |= 1 << used - 1
        self._shares = np.array(words, np.uint64).reshape(-1, len(reels), max(map(len, reels)))
        self._tops = np.array(tops, np.uint64).reshape(-1, 3)

    def levels(self, landed: Ints) -> Ints:
        """The loudest of each spin. `landed` is `[reel, spin]`."""
        levels = np.zeros(landed.shape[1], np.uint8)
        _ring.compiled(landed, self._shares, self._tops, levels)
        return levels


@Kernel
def _ring(landed: Ints, shares: Ints, tops: Ints, levels: Ints) -> None:
    totals = np.zeros(BLOCK, np.uint64)
    for first in range(0, len(levels), BLOCK):
        loudest = levels[first : first + BLOCK]
        for word in range(len(shares)):
            for reel in range(len(landed)):
                share, at = shares[word, reel], landed[reel, first:]
                for spin in range(len(loudest)):
                    totals[spin] += share[at[spin]]
            if_paid, ringing = tops[word, IF_PAID], tops[word, RINGING]
            for spin in range(len(loudest)):
                level = RINGING if totals[spin] & ringing else totals[spin] & if_paid != 0
                loudest[spin], totals[spin] = max(loudest[spin], np.uint8(level)), 0
