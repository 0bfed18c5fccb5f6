"""The paid spins and the features of a game, each with a mode for every stack of its layers."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from math import prod
from typing import TypeVar

from onearm.game import limits
from onearm.game.build_modes import ModeBuilder, Setting
from onearm.game.features import BetMode, Feature, Jackpot, Meter, Prize, Prizes, Spins, Variants
from onearm.game.layers import Layer, Stack, copied, kept
from onearm.game.model import FREE, Awards, Mode, Number, Reel, WeightTable
from onearm.game.names import Names, carried, named
from onearm.game.places import Fault, Key, within
from onearm.game.schema import BetSection, FeatureSection, GameFile, MeterSection, VariantSection
from onearm.game.values import amount_in_text, check_name
from onearm.text import counted, fold, quoted

T = TypeVar("T")
Sets = list[list[Layer | None]]


@dataclass
class FeatureBuilder:
    file: GameFile
    reels: Mapping[int, tuple[Reel, ...]]  # by the id of a layer's `reels`
    symbols: tuple[str, ...]
    values: Mapping[str, tuple[Number, ...]]
    _modes: int = field(default=0, init=False)
    _named: set[str] = field(default_factory=set, init=False)  # by any award so far

    def __post_init__(self) -> None:
        self._base = Stack.of(self.file)
        self._sections = self.file.described
        self.places = {_name_at(key): key for key in self._sections}
        self._paid = Setting(self.file, self.symbols, self.values, self._feature_named)

    def paid_spin(self, bet: Layer | None = None) -> Spins:
        variants, sets = _variants(("variants",), self.file.variants)
        sets.append([bet])
        if bet and isinstance(bet.section, BetSection):
            own, own_sets = _variants((*bet.key, "variants"), bet.section.variants)
            variants, sets = variants + own, sets + own_sets
        return Spins(
            "",
            bet.key if bet else (),
            self._flatten(self._base, sets, self._paid),
            variants=variants,
        )

    def bet_mode(self, name: str, section: BetSection) -> BetMode:
        key = ("bets", name)
        with within(*key):
            check_name(name)
        if "awards" not in section.written:
            return BetMode(name, section.price, self.paid_spin(Layer(key, section)), ())
        if others := sorted(section.written.keys() - {"price", "awards"}):
            cause = "a bet that awards features has no paid spin for this to change"
            raise Fault(cause, "Remove it, or remove awards.", (*key, others[0]))
        if not section.awards:
            raise Fault("this table is empty", "Write awards = { free = 10 }.", (*key, "awards"))
        return BetMode(name, section.price, None, self._awards(section.awards, (*key, "awards")))

    def features(self) -> dict[str, Feature]:
        """Those that are written, and `free` if anything awards it, in the file's order."""
        # A fault that a copy inherits is found first where it is written.
        names = sorted(self.places, key=lambda it: self._sections[self.places[it]].like is not None)
        unwritten = self.places[FREE] == (FREE,) and FREE not in self.file.written
        built = {name: self._feature(name) for name in names if name != FREE or not unwritten}
        if unwritten and FREE in self._named:
            built[FREE] = self._feature(FREE)
        return {name: built[name] for name in self.places if name in built}

    def _feature(self, name: str) -> Feature:
        key = self.places[name]
        section = self._sections[key]
        with within(*key):
            check_name(name)
        if section.kind == "jackpot":
            return carried(Jackpot, section, name=name, place=key, pays=section.jackpot)
        if section.kind == "prizes":
            return self._prizes(name, key, section)
        if section.like is None:
            return self._spins(name, key, section, original=name)
        original = named(section.like, self.places, "feature", (*key, "like"))
        model = self._sections[self.places[original]]
        if model.kind != "spins" or model.like is not None:
            cause = f"{quoted(original)} is not a feature of spins that is itself like no other"
            raise Fault(cause, "Name the feature that both are copies of.", (*key, "like"))
        return self._spins(name, key, copied(model, section), original)

    def _feature_named(self, name: str, key: Key) -> str:
        self._named.add(feature := named(name, self.places, "feature", key))
        return feature

    def _awards(self, awards: Mapping[str, int], key: Key) -> Awards:
        return tuple((self._feature_named(name, (*key, name)), n) for name, n in awards.items())

    def _prizes(self, name: str, key: Key, section: FeatureSection) -> Prizes:
        prizes = tuple(
            carried(Prize, each, awards=self._awards(each.awards, (*key, "prizes", at, "awards")))
            for at, each in enumerate(section.prizes)
        )
        table = _table(prizes, (each.weight for each in section.prizes), (*key, "prizes"))
        in_credits = section.unit == "credits"
        return carried(Prizes, section, name=name, place=key, prizes=table, in_credits=in_credits)

    def _spins(self, name: str, key: Key, section: FeatureSection, original: str) -> Spins:
        def awarded(written: str, at: Key) -> str | None:
            feature = self._feature_named(written, at)
            if feature not in (name, original):
                return feature
            return name if section.retrigger else None

        stack = self._base.under(Layer(key, section))
        names = stack.make(lambda it: Names(self.symbols, it.section.groups))
        hold = names.members(section.hold or (), (*key, "hold"))
        for needy in ("from_trigger", "moves"):
            if getattr(section, needy) and not hold:
                fix = 'Say what is held, as in hold = ["W"].'
                raise Fault(f"{needy} needs hold", fix, (*key, needy))

        written = kept(section.meters)
        setting = replace(self._paid, awarded=awarded, feature=name, meters=(*written,), hold=hold)
        start_variants, start_sets = _variants((*key, "start_variants"), section.start_variants)
        variants, sets = _variants((*key, "variants"), section.variants)
        meters = [_meter((*key, "meters", each), it, setting) for each, it in written.items()]
        modes = self._flatten(stack, start_sets + [levels for _, levels in meters] + sets, setting)
        if hold and {mode.shape for mode in modes} != {modes[0].shape or ()}:
            cause = "a feature that holds cells must keep the same rows on every spin"
            raise Fault(cause, "Give it rows of its own, which no layer changes.", (*key, "hold"))
        return carried(
            Spins,
            section,
            key,
            names,
            name=name,
            place=key,
            modes=modes,
            start_variants=start_variants,
            meters=tuple(meter for meter, _ in meters),
            variants=variants,
        )

    def _flatten(self, stack: Stack, sets: Sets, setting: Setting) -> tuple[Mode, ...]:
        self._modes += prod(map(len, sets))
        if self._modes > limits.MODES:
            cause = f"variants and levels can be stacked in over {limits.MODES:,} ways in this game"
            fix = "Use fewer sets of variants, or fewer options in them."
            raise Fault(cause, fix, stack.layers[-1].key or ("variants",))
        return tuple(each.make(partial(self._mode, setting)) for each in stack.branches(sets))

    def _mode(self, setting: Setting, stack: Stack) -> Mode:
        section, base = stack.section, self._base.section
        reels, base_reels = self.reels[id(section.reels)], len(self.reels[id(base.reels)])
        if len(reels) != base_reels:
            cause = f"this has {counted(len(reels), 'reel')} and the base game {base_reels}"
            raise Fault(cause, "Give both the same number.", ("reels",))
        if section.lines and not base.lines and stack.layers[1:][:1] != self._free_layer():
            fix = "Give the base game [lines] too, for a bet to choose among."
            raise Fault("only a game with [lines] can have them in a layer", fix, ("lines",))
        mode = ModeBuilder(setting, section, reels).build(stack.multiplier)
        paths = len(mode.lines.paths)
        base_paths = len(base.lines.paths) if base.lines and base.lines.paths else 1
        if paths and paths != base_paths:
            cause = f"this has {counted(paths, 'path')} and the base game {base_paths}"
            raise Fault(cause, "Give both the same number.", ("lines", "paths"))
        if mode.hold and mode.cascade:
            fix = "Add cascade = false to the feature."
            raise Fault("a feature that holds cells cannot cascade", fix, ("cascade",))
        return mode

    def _free_layer(self) -> tuple[Layer]:
        """`[free]` alone may bring a line to a game that has none: format 1 has always let it."""
        return (Layer((FREE,), self.file.free),)


def _name_at(key: Key) -> str:
    return FREE if fold(name := str(key[-1])) == FREE else name


def _table(options: tuple[T, ...], weights: Iterable[int], key: Key) -> WeightTable[T]:
    table = WeightTable(options, tuple(weights))
    if not options:
        raise Fault("this set has no options", "Give it some, as in plain = { weight = 9 }.", key)
    if table.weight > limits.REEL_WEIGHT:
        fix = f"Scale them down to a total of at most {limits.REEL_WEIGHT:,}."
        raise Fault("the weights are too large", fix, key)
    return table


def _variants(
    key: Key, written: dict[str, dict[str, VariantSection]]
) -> tuple[tuple[Variants, ...], Sets]:
    variants: list[Variants] = []
    sets: Sets = []
    for name, table in kept(written).items():
        options = kept(table)
        for each in name, *options:
            with within(*key, name):
                check_name(each)
        weights = (option.weight for option in options.values())
        variants.append(Variants(name, _table(tuple(options), weights, (*key, name))))
        sets.append([Layer((*key, name, n), it, f"variant {n}") for n, it in options.items()])
    return tuple(variants), sets


def _meter(key: Key, meter: MeterSection, setting: Setting) -> tuple[Meter, list[Layer | None]]:
    """And the layer of each level, after none for below the lowest."""
    most = meter.stated("most")
    levels: dict[Number, Layer] = {}
    with within(*key):
        name = check_name(str(key[-1]))
        if meter.multiplies and meter.start < 1:
            raise Fault("a meter that multiplies needs a start of at least 1", "Add start = 1.")
        if most is not None and most < meter.start:
            raise Fault("it starts above its most", "Lower start, or raise most.", ("most",))
        for text, section in kept(meter.levels).items():
            with within("levels", text):
                if (level := amount_in_text(text)) in levels:
                    raise Fault(f"level {level} is given twice", "Keep one.")
            levels[level] = Layer((*key, "levels", text), section, f"level {text} of {name}")
        marks = [
            (mark, feature, spins)
            for written, table in kept(meter.awards).items()
            if (feature := setting.awarded(written, ("awards", written)))
            for mark, spins in table.items()
        ]
    rising = tuple(sorted(levels))
    marks.sort(key=lambda mark: mark[0])
    built = carried(Meter, meter, name=name, levels=rising, marks=tuple(marks))
    return built, [None, *map(levels.__getitem__, rising)]
