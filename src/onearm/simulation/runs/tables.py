"""A game at one bet, compiled to the tables that the kernel reads."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from onearm.figures import COUNTS, MULTIPLIERS, heading
from onearm.game import (
    Awards,
    Bet,
    Feature,
    Game,
    Jackpot,
    Lines,
    Mode,
    Number,
    Prize,
    Prizes,
    Spins,
    Variants,
    WeightTable,
    limits,
)
from onearm.game.mechanics import CLASSIC, require_known
from onearm.histogram import LABELS, TOPS
from onearm.rules.steps import prize_step
from onearm.simulation.notes import Key, Of
from onearm.simulation.runs.amounts import Amounts
from onearm.simulation.runs.counts import Counting, CountTables
from onearm.simulation.runs.shelves import NONE, SPAN, Shelf, Wide
from onearm.simulation.runs.stack import AwardRow
from onearm.simulation.runs.tiles import Landing, TileTables
from onearm.simulation.runs.tiling import Tiling
from onearm.simulation.runs.windows import PayTables, Windows
from onearm.tables import Ints
from onearm.tables.spin import FEATURES
from onearm.tables.window.amounts import OVERFLOW

KNOWN = CLASSIC | {
    *("Wild.values", "Wild.covers", "Wild.spares", "Entry.awards", "Pattern.awards"),
    *("Mode.wild_multipliers=sum", "Mode.heights", "Mode.independent", "Mode.mystery"),
    *("Mode.values", "Mode.counts", "Mode.hold"),
    *("Spins.start_variants", "Spins.meters", "Spins.variants", "Spins.resets"),
    *("Spins.most_spins", "Spins.from_trigger", "Spins.moves"),
}

# The first slots of notes are the round's, and each feature's begin with those of its runs.
HEADINGS = (*FEATURES, COUNTS, MULTIPLIERS)
COUNTED, ADDED, CUT, TRIGGERS = range(len(FEATURES), len(FEATURES) + 4)
OF_RUNS = Of.RUNS, Of.AWARDED, Of.LENGTH, Of.WIN, Of.RETRIGGERS, Of.OTHER_STEPS
RUNS, AWARDED, LENGTH, WIN, RETRIGGERS, OTHER_STEPS, SHARE, BINS = range(len(OF_RUNS) + 2)


class ModeRow(NamedTuple):
    landing: int
    pays: int
    ladder: range  # of numbers: a window's whole multiplier, from its pay table's units
    cascades: bool
    counts: range
    has_ending: bool  # whether any count acts as a run ends


class PrizeRow(NamedTuple):
    units: Wide
    weight: Wide
    awards: range
    ends: bool


class FeatureRow(NamedTuple):
    """Of spins, unless it has prizes. A jackpot is one prize, and so are the features bought."""

    slots: int
    most_spins: Wide = OVERFLOW
    modes: int = 0
    start_variants: range = range(0)  # of urns
    variants: range = range(0)
    meters: range = range(0)
    scale: Wide = 1  # of the product of its meters that multiply
    resets: bool = False
    hold: range = range(0)  # of numbers: symbols
    from_trigger: bool = False
    moves: Wide = 0
    window_slots: int = NONE
    held_slots: int = NONE
    prizes: range = range(0)
    urn: int = 0
    once: bool = False


class Tables(NamedTuple):
    features: Ints  # in the file's order, and last what the bet buys
    modes: Ints
    landings: Ints
    prizes: Ints
    awards: Ints
    earned: Ints  # [row of a pay table] -> its awards
    edges: Ints  # the tops of the histogram's bins, from the total bet up
    tiles: TileTables
    pays: PayTables
    counts: CountTables


class CompiledGame:
    """Needs no Numba. Raises `BeyondReach` for a game that the kernel cannot play."""

    def __init__(self, game: Game, bet: Bet) -> None:
        bought = game.bet_mode(bet)
        self.parts = [*game.features_at(bet), bought.spin or _one_prize("", 0, bought.bought)]
        require_known(KNOWN, *self.parts)
        modes = [mode for each in self.parts if isinstance(each, Spins) for mode in each.modes]
        # Prizes alone need no window, but the kernel needs its tables.
        windows = Windows(modes or [replace(game.base, scatters=(), lines=Lines())], bet)
        amounts = Amounts(game, bet, self.parts, windows.unit)
        self.unit, self.symbols = amounts.unit, len(windows.symbols)
        self.names, self.awards, self.scale = list(windows.symbols), windows.awards, amounts.scale
        writer = _Writer(self.parts, windows, amounts)
        self.tables, self.keys = writer.tables(), writer.slots.rows


class _Writer:
    def __init__(self, parts: list[Feature], windows: Windows, amounts: Amounts) -> None:
        self._parts, self._windows, self._amounts = parts, windows, amounts
        self._places = {part.name: place for place, part in enumerate(parts)}
        self._tiling = Tiling(windows, amounts)
        self._counting = Counting(windows.layout, self._tiling, amounts, self._awarded)
        self._modes, self._landings = Shelf(ModeRow), Shelf(Landing)
        self._prizes, self._awards = Shelf(PrizeRow), Shelf(AwardRow)
        self.slots: Shelf[Key] = Shelf(tuple)
        self.slots.add([*((Of.SPLIT, each) for each in HEADINGS), (Of.CUT,), (Of.TRIGGERS,)])

    def tables(self) -> Tables:
        features, windows, total = Shelf(FeatureRow), self._windows, self._amounts.bet.total
        features.add(map(self._feature, self._parts))
        earned = [self._awarded(award.features) for award in windows.awards]
        return Tables(
            features.array(),
            self._modes.array(),
            self._landings.array(),
            self._prizes.array(),
            self._awards.array(),
            np.array([(each.start, each.stop) for each in earned], SPAN),
            np.array([self._amounts.units(top * total) for top in TOPS], np.int64),
            self._tiling.tables(),
            windows.tables,
            self._counting.tables(),
        )

    def _awarded(self, awards: Awards) -> range:
        places = [(self._places[name], spins) for name, spins in awards]
        return self._awards.add(
            AwardRow(place, spins, isinstance(self._parts[place], Spins)) for place, spins in places
        )

    def _numbered(self, of: Of, feature: str, count: int) -> list[Key]:
        return [(of, feature, number) for number in range(count)]

    def _feature(self, part: Feature) -> FeatureRow:
        keys = [*((of, part.name) for of in OF_RUNS), (Of.SPLIT, heading(part.name))]
        row = FeatureRow(
            self.slots.add(keys + self._numbered(Of.BIN, part.name, len(LABELS))).start
        )
        if isinstance(part, Spins):
            return self._spins(part, row)
        if isinstance(part, Jackpot):
            part = _one_prize(part.name, part.pays, ())
        prizes = (self._prize(part, prize, weight) for prize, weight in part.prizes.items())
        urn = self._tiling.urns.add(part.prizes)
        return row._replace(prizes=self._prizes.add(prizes), urn=urn, once=part.once)

    def _prize(self, feature: Prizes, prize: Prize, weight: int) -> PrizeRow:
        units = self._amounts.units(prize_step(feature, prize, self._amounts.bet, 1).credits)
        return PrizeRow(units, weight, self._awarded(prize.awards), prize.ends)

    def _spins(self, feature: Spins, row: FeatureRow) -> FeatureRow:
        name, slots, layout = feature.name, self.slots, self._windows.layout
        cells = layout.reels * layout.rows
        if feature.hold and not feature.moves:
            row = row._replace(held_slots=slots.add(self._numbered(Of.HELD, name, cells + 1)).start)
        if any(mode.cascade for mode in feature.modes):
            windows = slots.add(self._numbered(Of.WINDOW, name, limits.WINDOWS))
            row = row._replace(window_slots=windows.start)
        return row._replace(
            most_spins=feature.most_spins or OVERFLOW,
            modes=self._modes.add(self._mode(feature, mode) for mode in feature.modes).start,
            start_variants=self._sets(feature.start_variants),
            variants=self._sets(feature.variants),
            meters=self._counting.meters(
                feature, lambda meter, at: slots.add([(Of.REACHED, name, meter, at)]).start
            ),
            scale=min(self._amounts.scale ** sum(m.multiplies for m in feature.meters), OVERFLOW),
            resets=feature.resets,
            hold=self._tiling.listed(feature.hold),
            from_trigger=feature.from_trigger,
            moves=feature.moves,
        )

    def _sets(self, sets: Iterable[Variants]) -> range:
        urns = self._tiling.urns
        return urns.shelf.add(urns.urn(each.options) for each in sets)

    def _mode(self, feature: Spins, mode: Mode) -> ModeRow:
        rungs = (self._windows.unit * mode.multiplier * rung for rung in mode.cascade or [1])
        return ModeRow(
            self._landings.add([self._tiling.landing(mode)]).start,
            self._windows.place_of(mode),
            self._tiling.numbers.add(map(self._amounts.units, rungs)),
            bool(mode.cascade),
            self._counting.counts(feature, mode),
            any(count.when == "end" for count in mode.counts),
        )


def _one_prize(name: str, pays: Number, awards: Awards) -> Prizes:
    return Prizes(name, (), WeightTable((Prize(pays, awards, False),), (1,)), False, False)
