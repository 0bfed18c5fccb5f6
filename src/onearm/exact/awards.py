"""Each award's hits and return, from per-reel counts. The cycle is never visited.

A mean needs no joint distribution, so each line and each entry is counted on its own.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from math import prod

from onearm.exact.odds import AwardOdds
from onearm.game import Column, Number, Reel
from onearm.rules import Award, Win
from onearm.rules.across import Choices, WaysMachine
from onearm.rules.matching import Tally
from onearm.tables import Tracker, Trackers
from onearm.tables.automaton import Automaton

Weights = tuple[int, ...]  # of each input, on one reel
Showing = defaultdict[str, dict[Column, int]]  # on one reel: symbol -> its columns' weights
Totals = dict[tuple[Award, bool], tuple[int, Number]]  # (award, from the right) -> hits, credits


def award_odds(trackers: Trackers) -> list[AwardOdds]:
    """Every award that one window of the mode can earn, clusters aside."""
    mode = trackers.mode
    parts = list(_tracked(trackers.lines + trackers.anywhere + trackers.scatters, mode.reels))
    if mode.ways:
        showing = list(map(_columns_by_symbol, trackers.judged, mode.reels))
        parts += [(None, _ways(each, showing, mode.reels)) for each in trackers.judge.ways]
    return [
        AwardOdds(award, from_right, line, hits, credits * mode.multiplier)
        for line, totals in parts
        for (award, from_right), (hits, credits) in totals.items()
    ]


def _tracked(trackers: list[Tracker], reels: Sequence[Reel]) -> Iterator[tuple[int | None, Totals]]:
    weights: dict[tuple[int, tuple[int, ...]], Weights] = {}
    known: dict[tuple[Automaton, tuple[Weights, ...]], Totals] = {}
    for tracker in trackers:
        channels = list(enumerate(tracker.channels))
        for reel, channel in channels:
            if (reel, channel) not in weights:
                weights[reel, channel] = _weigh(channel, reels[reel])
        # On plain strips every row has the same counts, so one line speaks for all.
        key = tracker.automaton, tuple(weights[each] for each in channels)
        if key not in known:
            known[key] = _totals(zip(key[0].wins, _final_weights(*key), strict=True))
        yield tracker.line, known[key]


def _weigh(channel: Sequence[int], reel: Reel) -> Weights:
    weights = [0] * (max(channel) + 1)
    for seen, weight in zip(channel, reel.weights, strict=True):
        weights[seen] += weight
    return tuple(weights)


def _final_weights(automaton: Automaton, reels: Sequence[Weights]) -> list[int]:
    """The combinations that end in each of the automaton's last states."""
    here = [1]
    sizes = [*map(len, automaton.moves[1:]), len(automaton.wins)]
    for rows, weights, size in zip(automaton.moves, reels, sizes, strict=True):
        after = [0] * size
        for row, combinations in zip(rows, here, strict=True):
            for state, weight in zip(row, weights, strict=False):
                after[state] += combinations * weight
        here = after
    return here


def _totals(results: Iterable[tuple[list[Win], int]]) -> Totals:
    totals: Totals = {}
    for wins, count in results:
        for win in wins if count else ():
            hits, credits = totals.get((win.award, win.from_right), (0, 0))
            totals[win.award, win.from_right] = hits + count, credits + win.credits * count
    return totals


def _columns_by_symbol(columns: list[Column], reel: Reel) -> Showing:
    weights: Counter[Column] = Counter()
    for column, weight in zip(columns, reel.weights, strict=True):
        weights[column] += weight
    showing: Showing = defaultdict(dict)
    for column, weight in weights.items():
        for symbol in column:
            showing[symbol][column] = weight
    return showing


def _ways(machine: WaysMachine, showing: list[Showing], reels: Sequence[Reel]) -> Totals:
    """Ways multiply from reel to reel, so a reel's stops can be pooled as one tall column."""
    cells: list[Counter[Tally]] = []  # every matching cell
    stops: list[Counter[Tally]] = []  # one cell for each stop that shows any: it counts the hits
    for by_symbol in showing:
        seen: Counter[Choices] = Counter()
        columns = dict(each for symbol in machine.matches for each in by_symbol[symbol].items())
        for column, weight in columns.items():
            seen[machine.sees(column)] += weight
        cells.append(Counter())
        stops.append(Counter())
        for choices, weight in seen.items():
            for cell, count in choices:
                cells[-1][cell] += count * weight
            stops[-1][Tally(1, any(cell.natural for cell, _ in choices))] += weight

    hits: Counter[Award] = Counter()
    credits: defaultdict[Award, Number] = defaultdict(int)
    by_cells = by_stops = machine.start
    for index in range(len(reels)):
        if not cells[index]:
            break
        by_cells = machine.step(by_cells, index, tuple(cells[index].items()))
        by_stops = machine.step(by_stops, index, tuple(stops[index].items()))
        ends_here = prod(reel.weight for reel in reels[index + 2 :])
        if index + 1 < len(reels):
            ends_here *= reels[index + 1].weight - stops[index + 1].total()
        for win in machine.awards(by_cells):
            credits[win.award] += win.credits * ends_here
        for win in machine.awards(by_stops):
            hits[win.award] += win.ways * ends_here
    return {(award, False): (count, credits[award]) for award, count in hits.items() if count}
