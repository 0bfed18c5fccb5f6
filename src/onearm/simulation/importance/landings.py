"""Every way that the paid spin's first window can land, as a few independent choices.

The first choice is the *case*: the variants, and what the mysteries become. Within a case there is
one for each reel, or for each cell where cells are independent. The last may be the *spare*: the
value of the first symbol that a cascade brings down with one.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from math import prod
from typing import NamedTuple

import numpy as np

from onearm.errors import BeyondReach
from onearm.game import Bet, Column, Game, Mode, Number, Prizes, Reel, Spins, Weighted, WeightTable
from onearm.game.features import Variants
from onearm.game.mechanics import CLASSIC, require_known
from onearm.game.model import every_draw, top_of
from onearm.simulation.runs.stream import UNDRAWN
from onearm.tables import Ints

# A mechanic that changes the paid spin's draws, or their order, must be taught here.
KNOWN = CLASSIC | {
    *("Spins.variants", "Mode.heights", "Mode.mystery", "Mode.independent", "Mode.values"),
    *("Mode.counts", "Mode.wild_multipliers=sum", "Entry.awards", "Pattern.awards"),
    *("Wild.values", "Wild.covers", "Wild.spares"),
}
MOST_LANDINGS = 2**17
MOST_COPIES = 2**9  # of the modes of features, to be ready for a spare
NEAR = 8  # cells above a reel, which a cascade may bring down
NOTHING = -1  # in place of a draw, a cell or a reel

Values = tuple[tuple[str, WeightTable[Number]], ...]


class Landing(NamedTuple):
    chance: float
    draws: tuple[int, ...]  # its height, its stop and its values; of a case, variants and mysteries
    shown: Column = ()
    near: Column = ()  # the nearest first
    worth: float = 1  # the value that it chooses, over the mean


Choice = Sequence[Landing]


class Landings:
    """Arrays with a row for each: the cases, then each choice of each case.

    `game` is the one to play them in. May raise `BeyondReach`.
    """

    def __init__(self, game: Game, bet: Bet) -> None:
        if not (paid := game.bet_mode(bet).spin):
            raise BeyondReach("this bet has no paid spin")
        require_known(KNOWN, paid)
        (independent, reels), *others = {(it.independent, _reels(it)) for it in paid.modes}
        if others:
            raise BeyondReach("its variants differ in their independent cells")
        if sum(map(_most_landings, paid.modes)) > MOST_LANDINGS:
            raise BeyondReach("its first window can land in too many ways")
        self.game = _ready_for_a_spare(game, paid)
        cases, self.modes, choices = zip(*_cases(paid, self.game is not game), strict=True)
        every: list[Choice] = [cases, *(choice for each in choices for choice in each)]
        rows, sizes = [landing for choice in every for landing in choice], list(map(len, every))

        self.width = 1 + len(choices[0])  # the choices of one round
        self.spare = len(reels) + 1  # its place among them, if it is there
        self.choices = np.repeat(np.arange(len(every)), sizes)
        self.places = np.repeat([0, *[*range(1, self.width)] * len(cases)], sizes)  # in a round
        self.reels = np.array([NOTHING, *reels, NOTHING])[self.places]
        self.chances = np.array([each.chance for each in rows], float)
        self.worths = np.array([each.worth for each in rows], float)
        self.symbols = list(dict.fromkeys(it for mode in paid.modes for it in mode.symbols))
        number = {symbol: place for place, symbol in enumerate(self.symbols)}.__getitem__
        self.shown = _padded([list(map(number, each.shown)) for each in rows])
        self.near = _padded([list(map(number, each.near)) for each in rows], NEAR)
        self.draws = _padded([each.draws for each in rows])
        self.order = self._order(len(paid.variants), independent)

    def _order(self, variants: int, independent: bool) -> Ints:
        """The draws as the rules take them: the place of each one's choice, and its own there."""
        places, draws = range(1, self.width), range(self.draws.shape[1])
        order = [(0, at) for at in draws[:variants]]
        order += [(place, 0) for place in places]  # heights
        order += [(0, at) for at in draws[variants:]]  # mysteries
        order += [(place, 1) for place in places if not independent]  # stops
        order += [(place, at) for place in places for at in draws if (place, at) not in order]
        taken = [it for it in order if self.draws[self.places == it[0], it[1]].max() != NOTHING]
        return np.array(taken, np.uint32).reshape(-1, 2)


def _reels(mode: Mode) -> tuple[int, ...]:
    """That of each choice."""
    if not mode.independent:
        return tuple(range(len(mode.reels)))
    if mode.shape is None:
        raise BeyondReach("its independent cells vary in number")
    return tuple(reel for reel, rows in enumerate(mode.shape) for _ in range(rows))


def _most_landings(mode: Mode) -> int:
    stops = sum(len(mode.reels[reel]) * len(mode.height(reel)) for reel in _reels(mode))
    values = max((len(table) for _, table in mode.values), default=1)
    return stops * values * prod(len(table) for _, table in mode.mystery)


def _spare(mode: Mode) -> WeightTable[Number] | None:
    """The table of any draw that the spin takes after its first window, if there is just one."""
    tables = {table for _, table in mode.values if len(table) > 1}
    return tables.pop() if len(tables) == 1 and mode.cascade and not mode.independent else None


def _ready_for_a_spare(game: Game, paid: Spins) -> Game:
    """A spare that the spin leaves would fall to a feature. So each run starts with an idle draw.

    Gives the same game if it can have no spare.
    """
    size = max(len(_spare(mode) or ()) for mode in paid.modes)
    awarded = {name: game.features[name] for name, _ in paid.awards}
    spins = {name: each for name, each in awarded.items() if isinstance(each, Spins)}
    has_prizes = any(isinstance(each, Prizes) for each in awarded.values())
    if not size or has_prizes or size * sum(len(it.modes) for it in spins.values()) > MOST_COPIES:
        return game
    idle = Variants("", WeightTable(tuple(map(str, range(size))), (1,) * size))
    spins = {
        name: replace(each, start_variants=(idle, *each.start_variants), modes=each.modes * size)
        for name, each in spins.items()
    }
    return replace(game, features={**game.features, **spins})


def _cases(paid: Spins, has_spare: bool) -> Iterator[tuple[Landing, Mode, list[Choice]]]:
    sets = [each.options for each in paid.variants]
    for stack, chance in every_draw(sets):
        mode = paid.stacks[stack]
        mysteries, near = dict(mode.mystery), NEAR * (bool(mode.cascade) and not mode.independent)
        for places, share in every_draw(mysteries.values()):
            become = {
                it: mysteries[it].options[at] for it, at in zip(mysteries, places, strict=True)
            }
            choices: list[Choice] = []
            for index in _reels(mode):
                reel = mode.reels[index]
                reel = Reel(tuple(become.get(it, it) for it in reel.symbols), reel.weights)
                heights = WeightTable((1,), (1,)) if mode.independent else mode.height(index)
                choices.append(_of_reel(reel, heights, mode.values, near))
            if has_spare:
                table = _spare(mode)
                choices.append(_valued(Landing(1, (NOTHING, NOTHING)), [table] if table else []))
            draws = tuple(map(_draw, [*sets, *mysteries.values()], stack + places))
            yield Landing(float(chance * share), draws), mode, choices


@lru_cache(maxsize=256)  # A tuner asks again for all but one or two.
def _of_reel(reel: Reel, heights: WeightTable[int], values: Values, near: int) -> Choice:
    tables = {symbol: table for symbol, table in values if len(table) > 1}
    landings: list[Landing] = []
    for place, (rows, weight) in enumerate(heights.items()):
        for stop, shown in enumerate(reel.columns(rows)):
            chance = weight / heights.weight * reel.weights[stop] / reel.weight
            above = reel.section(top_of(stop, rows) - near, near)[::-1]
            landing = Landing(chance, (_draw(heights, place), _draw(reel, stop)), shown, above)
            landings += _valued(landing, [tables[it] for it in shown if it in tables])
    return landings


def _valued(landing: Landing, tables: Sequence[WeightTable[Number]]) -> Choice:
    """With each value of the first table. Those of any others are left to the play."""
    if not tables:
        return [landing]
    chances, rest = tables[0].chances(), [UNDRAWN] * (len(tables) - 1)
    mean = sum(value * chance for value, chance in chances)
    return [
        landing._replace(
            chance=landing.chance * chance,
            draws=(*landing.draws, at, *rest),
            worth=float(value / mean),
        )
        for at, (value, chance) in enumerate(chances)
    ]


def _draw(table: Weighted, place: int) -> int:
    return place if len(table) > 1 else NOTHING


def _padded(rows: Sequence[Sequence[int]], least: int = 1) -> Ints:
    width = max(least, *map(len, rows))
    return np.array([(*row, *[NOTHING] * (width - len(row))) for row in rows], np.int32)
