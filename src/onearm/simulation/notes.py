"""What is noted of each round, and the plain statement of it: from a `Round` of the rules."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import IntEnum, auto
from fractions import Fraction
from typing import Any

from onearm.figures import COUNTS, MULTIPLIERS, heading
from onearm.game import Game, Number, Spins
from onearm.game.model import spins_of
from onearm.histogram import bin_of
from onearm.rules import Closing, Ending, Event, JackpotWin, Opening, Round, Spin
from onearm.simulation.sums import Sums


class Of(IntEnum):
    """Each is summed under a key, which goes on as its comment says. Wins are in units."""

    # Of each round:
    WINS = auto()  # after any cap
    ROUND_BIN = auto()  # the bin: 1
    PAYING = auto()  # 1 if its paid spin paid
    TRIGGERS = auto()  # 1 if that awarded a feature
    CAPPED = auto()  # 1 if it reached the cap
    EXCESS = auto()  # over the cap
    KEPT = auto()  # whether of features: what the cap leaves of the paid spin's win, or of theirs
    SPLIT = auto()  # the heading: its win
    CUT = auto()  # what counts take from the paid spin's win, by multiplying it by less than 1
    RUNS = auto()  # the feature: its runs
    # Of each run, with the feature first:
    AWARDED = auto()  # the spins that it starts with
    LENGTH = auto()  # those that it plays
    RETRIGGERS = auto()  # those that award more
    OTHER_STEPS = auto()  # those that do not, unless spins are known to be independent
    WIN = auto()  # its own
    BIN = auto()  # the bin of that win: 1
    REACHED = auto()  # a meter, and a level or mark: 1
    HELD = auto()  # the cells that it ends holding: 1
    # Of each window that wins, in a spin that cascades:
    WINDOW = auto()  # the feature, and its place from 0: its pay


Key = tuple[Any, ...]  # an `Of`, and what it is of
Note = tuple[Key, Number]


def merged(parts: Iterable[tuple[Key, Sums]]) -> dict[Key, Sums]:
    """Without the keys under which nothing was noted."""
    sums: dict[Key, Sums] = {}
    for key, each in parts:
        if each.count:
            sums[key] = sums[key] + each if key in sums else each
    return sums


def sums_of(game: Game, played: Round, unit: Fraction) -> Iterator[tuple[Key, Sums]]:
    """Of a round that was played with no cap: all but what follows from its whole win."""
    for key, amount in _notes(game, played):
        if key[0] in (Of.SPLIT, Of.CUT, Of.WIN, Of.WINDOW):
            amount /= unit
        if amount or key[0] is Of.WINDOW:
            yield key, Sums(1, amount, amount, amount**2)


@dataclass
class _Run:
    opening: Opening
    events: list[Event] = field(default_factory=list)  # its own


def _notes(game: Game, played: Round) -> Iterator[Note]:
    running: list[_Run] = []
    totals: dict[Key, Number] = defaultdict(int)
    for event in played.events:
        if isinstance(event, Opening):
            running.append(_Run(event))
            totals[Of.RUNS, event.feature] += 1
        elif isinstance(event, Closing):
            yield from _of_run(game, running.pop(), played.bet.total)
        elif running:
            running[-1].events.append(event)
            totals[Of.SPLIT, heading(event.feature)] += event.credits
        elif isinstance(event, Spin):
            yield from _of_paid_spin(event)
        if isinstance(event, Spin) and event.cascades:
            for place, window in enumerate(event.windows):
                yield from [((Of.WINDOW, event.feature, place), window.credits)] * bool(window.wins)
    yield from totals.items()
    if not game.bet_mode(played.bet).spin:
        yield (Of.TRIGGERS,), 1


def _of_paid_spin(spin: Spin) -> Iterator[Note]:
    shares: dict[str, Number] = defaultdict(int)
    for win in (win for window in spin.windows for win in window.wins):
        shares[win.award.kind.feature] += win.credits
    shares[COUNTS] = sum(count.credits for count in spin.counts)
    added = spin.credits - sum(shares.values())
    yield from (((Of.SPLIT, name), share) for name, share in shares.items())
    yield (Of.SPLIT, MULTIPLIERS), max(added, 0)
    yield (Of.CUT,), max(-added, 0)
    yield (Of.TRIGGERS,), int(bool(spin.awards))


def _of_run(game: Game, run: _Run, total_bet: Number) -> Iterator[Note]:
    name, win = run.opening.feature, sum(event.credits for event in run.events)
    steps = [event for event in run.events if not isinstance(event, Ending)]
    awards = [each.awards for each in steps if not isinstance(each, Opening | Closing | JackpotWin)]
    retriggers = sum(spins_of(each, name) > 0 for each in awards)
    yield (Of.AWARDED, name), run.opening.spins
    yield (Of.LENGTH, name), len(steps)
    yield (Of.RETRIGGERS, name), retriggers
    yield (Of.OTHER_STEPS, name), len(steps) - retriggers
    yield (Of.WIN, name), win
    yield (Of.BIN, name, bin_of(Fraction(win, total_bet))), 1
    feature, last = game.features[name], steps[-1]
    if isinstance(feature, Spins) and isinstance(last, Spin):
        for meter, (_, reading) in zip(feature.meters, last.meters, strict=True):
            yield from (
                ((Of.REACHED, name, meter.name, at), 1) for at in meter.milestones if at <= reading
            )
        if feature.hold and not feature.moves:
            yield (Of.HELD, name, sum(tile is not None for reel in last.kept for tile in reel)), 1
