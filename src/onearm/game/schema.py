"""The shape of a game file: which keys go where. `build` gives them their meaning."""

from typing import Annotated, Literal, Self

from onearm.game import limits
from onearm.game import values as kinds
from onearm.game.model import FREE, CountTable, Reel, WeightTable
from onearm.game.places import Fault, Key, within
from onearm.game.sections import Listed, Removable, Section, Table, Whole
from onearm.game.strips import read_strip
from onearm.text import fold

_PAY_TABLES = ("pay", "pays", "payouts", "paytable", "pay_table", "prizes")  # as people guess it
_KINDS = {"prizes": ("prizes", "once", "unit"), "jackpot": ("jackpot", "grows")}  # of features


def _reels(value: object) -> str | tuple[Reel, ...]:
    if isinstance(value, str):
        return value
    if not isinstance(value, list) or not 0 < len(value) <= limits.REELS:
        fix = f'List from 1 to {limits.REELS} strips, as in ["A K Q", "K Q A"].'
        too_many = isinstance(value, list) and value
        raise Fault("there are too many reels" if too_many else "there are no strips here", fix)
    reels = []
    for index, strip in enumerate(value):
        with within(index):
            if not isinstance(strip, str):
                raise Fault("the strip is not text", 'Write it as one string, as in "A K Q".')
            reels.append(read_strip(strip))
    return tuple(reels)


Reels = Annotated[str | tuple[Reel, ...], _reels]


class Part(Section):
    """A section of a game file, below the top."""

    @classmethod
    def misplaced(cls, key: str) -> str | None:
        if key not in GameFile.keys():  # noqa: SIM118
            return None
        return "It belongs at the top of the file, above the first [section]."


class Value(Part):
    """A section that a layer replaces whole."""


class WildSection(Part):
    only: Listed[str] | None = None
    except_: Listed[str] | None = None
    multiplier: kinds.WildMultiplier = 1
    expands: bool = False
    covers: Removable[Listed[kinds.Offset]] = []
    spares: Removable[Listed[str]] = []

    @classmethod
    def read(cls, data: object) -> Self:
        wild = super().read(data)
        if wild.only and wild.except_:
            raise Fault("a wild takes only or except, not both", "Keep one of the two.")
        return wild


class ScatterSection(Part):
    pays: Removable[kinds.Pays] = CountTable()
    free_spins: Removable[kinds.FreeSpins] = CountTable()
    awards: Table[kinds.ScatterSpins] = {}

    @classmethod
    def read(cls, data: object) -> Self:
        """From here on, `free_spins` is only a note of how `awards.free` was spelt."""
        scatter = super().read(data)
        if "free_spins" not in scatter.written:
            return scatter
        if scatter.awards is False or FREE in map(fold, scatter.awards):  # type: ignore[comparison-overlap]
            cause = "free_spins and awards.free are two spellings of one key"
            raise Fault(cause, "Keep one of the two.", ("free_spins",))
        return scatter.replaced(awards={FREE: scatter.free_spins, **scatter.awards})


class PatternPay(Value):
    pays: kinds.Pay
    awards: Whole[kinds.Spins] = {}
    on_line: kinds.ByLine = kinds.LinePays()
    at_coins: kinds.ByCoins = kinds.LinePays()

    @classmethod
    def read(cls, data: object) -> Self:
        table = data if isinstance(data, dict) else {"pays": data}
        pay = super().read({"pays": 0, **table} if "awards" in table else table)
        if pay.on_line.pays.counts and pay.at_coins.pays.counts:
            raise Fault("a pattern takes on_line or at_coins, not both", "Keep one of the two.")
        return pay


class LinesSection(Part):
    paths: Listed[Listed[kinds.Row]] | None = None
    wins: Literal["best", "all"] = "best"
    direction: Literal["left", "both"] = "left"
    runs: Table[kinds.ByCount] = {}
    patterns: Table[PatternPay] = {}
    anywhere: Table[kinds.ByCount] = {}


class CascadeSection(Part):
    multipliers: Listed[kinds.Multiplier] = [1]


class CountSection(Part):
    of: Listed[str] | None = None
    on: Listed[kinds.ReelNumber] | None = None
    new: bool = False
    full: bool = False
    by: Literal["cells", "reels", "run", "values"] = "cells"
    pays: Removable[kinds.TableOrCount] = CountTable()
    multiplier: kinds.Multiplier = 1
    times: Removable[str | None] = None
    multiplies: Removable[kinds.TableOrWord] = CountTable()
    awards: Table[kinds.CountSpins] = {}
    adds: Table[kinds.TableOrCount] = {}
    ends: Removable[kinds.Amount | None] = None
    needs: Removable[Whole[kinds.Amount]] = {}
    when: Removable[Literal["win", "end"] | None] = None


class ModeSection(Section):
    """The keys that a layer may restate."""

    reels: Reels = ()
    rows: kinds.Rows = WeightTable((1,), (1,))
    independent: bool = False
    groups: Table[Listed[str]] = {}
    wilds: Table[WildSection] = {}
    scatters: Table[ScatterSection] = {}
    lines: Removable[LinesSection | None] = None
    ways: Table[kinds.Pays] = {}
    clusters: Table[kinds.Pays] = {}
    anywhere: Table[kinds.Pays] = {}
    cascade: Removable[CascadeSection | None] = None
    mystery: Table[kinds.Symbols] = {}
    values: Table[kinds.Values] = {}
    counts: Table[CountSection] = {}

    @classmethod
    def misplaced(cls, key: str) -> str | None:
        if fold(key) in _PAY_TABLES:
            return "Pays go in a table such as [lines.runs], [lines.patterns] or [ways]."
        if key == "variants":
            return "The base game, a bet and a feature may have variants, but a layer on them not."
        if fix := Part.misplaced(key):
            return f"A layer cannot change it. {fix}"
        return "It belongs in a feature." if key in FeatureSection.keys() else None  # noqa: SIM118


class LayerSection(ModeSection):
    multiplier: kinds.Multiplier = 1


class VariantSection(LayerSection):
    weight: kinds.Weight = 1


class BetSection(LayerSection):
    price: kinds.Positive
    awards: Whole[kinds.Spins] = {}
    variants: Table[Table[VariantSection]] = {}


class MeterSection(Part):
    start: kinds.Amount = 0
    most: Removable[kinds.Amount | None] = None
    per_win: kinds.Amount = 0
    per_spin: kinds.Amount = 0
    multiplies: bool = False
    levels: Table[LayerSection] = {}
    awards: Table[kinds.Marks] = {}


class PrizeSection(Value):
    pays: kinds.Pay = 0
    weight: kinds.Weight = 1
    awards: Whole[kinds.Spins] = {}
    ends: bool = False

    @classmethod
    def read(cls, data: object) -> Self:
        return super().read(data if isinstance(data, dict) else {"pays": data})


class FeatureSection(LayerSection):
    """Of spins, unless it has the keys of another kind."""

    like: str | None = None
    retrigger: bool = True
    resets: bool = False
    most_spins: Removable[kinds.Spins | None] = None
    variants: Table[Table[VariantSection]] = {}
    start_variants: Table[Table[VariantSection]] = {}
    hold: Removable[Listed[str]] = []
    from_trigger: bool = False
    moves: kinds.Across = 0
    meters: Table[MeterSection] = {}

    prizes: Listed[PrizeSection] = []
    once: bool = False
    unit: Literal["bets", "credits"] = "bets"

    jackpot: kinds.Pay = 0
    grows: kinds.Share = 0

    @property
    def kind(self) -> str:
        return next((kind for kind in _KINDS if kind in self.written), "spins")

    @classmethod
    def read(cls, data: object) -> Self:
        feature = super().read(data)
        for key in sorted(feature.written):
            home = next((kind for kind, keys in _KINDS.items() if key in keys), "spins")
            if home != feature.kind:
                cause = f"{key} is for a feature of {home}, and this is one of {feature.kind}"
                fix = "A feature is of one kind: spins, prizes or a jackpot. One can award another."
                raise Fault(cause.replace("of jackpot", "with a jackpot"), fix, (key,))
        return feature


class FaceSection(Part):
    label: kinds.Title | None = None
    image: kinds.Image | None = None
    color: kinds.Color | None = None


class LooksSection(Part):
    color: kinds.Color | None = None
    backdrop: kinds.Image | None = None
    symbols: Whole[FaceSection] = {}


class GameFile(ModeSection):
    format: kinds.Format
    name: kinds.Title
    description: kinds.Prose = ""
    reels: Reels
    coins: kinds.Coins = 1
    cost: kinds.Positive | None = None
    wild_multipliers: Literal["highest", "product", "sum"] = "highest"
    max_win: kinds.Positive | None = None
    variants: Table[Table[VariantSection]] = {}
    bets: Whole[BetSection] = {}
    free: FeatureSection = FeatureSection()
    features: Annotated[Whole[FeatureSection], limits.FEATURES] = {}
    looks: LooksSection = LooksSection()

    @classmethod
    def read(cls, data: object) -> Self:
        file = super().read(data)
        twin = next((name for name in file.features if fold(name) == FREE), None)
        if twin and FREE in file.written:
            cause = "[free] and [features.free] are two spellings of one table"
            raise Fault(cause, "Keep one of the two.", ("features", twin))
        return file

    @property
    def described(self) -> dict[Key, FeatureSection]:
        """Every feature, in order, by its place. `free` is there even if it is not written."""
        named: dict[Key, FeatureSection] = {
            ("features", name): section for name, section in self.features.items()
        }
        free: dict[Key, FeatureSection] = {(FREE,): self.free}
        if FREE in map(fold, self.features):
            return named
        order = [key for key in self.written if key in (FREE, "features")]
        return named | free if order == ["features", FREE] else free | named
