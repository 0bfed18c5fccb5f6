"""The shape of a game file: which keys go where. `build` gives them their meaning."""

from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, PlainValidator, model_validator

from onearm.game import limits, values
from onearm.game.model import CountTable, Reel
from onearm.game.places import Fault
from onearm.game.strips import read_strip
from onearm.text import fold, quoted, suggest

T = TypeVar("T")
_PAY_TABLES = ("pay", "pays", "payouts", "paytable", "pay_table", "prizes")  # as people guess it


def tidy_key(key: str) -> str:
    """A name or pattern with single spaces, and none around `|`."""
    return " ".join(key.split()).replace(" |", "|").replace("| ", "|")


def _distinct(table: dict[str, T]) -> dict[str, T]:
    seen: dict[str, str] = {}
    for key in table:
        if (first := seen.setdefault(fold(tidy_key(key)), key)) != key:
            cause = f"this is {quoted(first)} again: names ignore letter case"
            raise Fault(cause, "Keep one of the two.", (key,))
    return table


def _reels(value: object) -> str | tuple[Reel, ...]:
    if isinstance(value, str):
        return value
    if not isinstance(value, list) or not 0 < len(value) <= limits.REELS:
        fix = f'List from 1 to {limits.REELS} strips, as in ["A K Q", "K Q A"].'
        too_many = isinstance(value, list) and value
        raise Fault("there are too many reels" if too_many else "there are no strips here", fix)
    reels = []
    for index, strip in enumerate(value):
        try:
            if not isinstance(strip, str):
                raise Fault("the strip is not text", 'Write it as one string, as in "A K Q".')
            reels.append(read_strip(strip))
        except Fault as fault:
            raise Fault(fault.cause, fault.fix, (index,)) from None
    return tuple(reels)


Table = Annotated[dict[str, T], Field(max_length=limits.ENTRIES), AfterValidator(_distinct)]
Listed = Annotated[list[T], Field(min_length=1, max_length=limits.LINES)]
Reels = Annotated[str | tuple[Reel, ...], PlainValidator(_reels)]


class Section(BaseModel):
    model_config = ConfigDict(strict=True, frozen=True, defer_build=True)

    @classmethod
    def keys(cls) -> list[str]:
        return [field.alias or name for name, field in cls.model_fields.items()]

    @model_validator(mode="before")
    @classmethod
    def _only_known_keys(cls, data: Any) -> Any:
        keys = cls.keys()
        for key in data if isinstance(data, dict) else ():
            if key not in keys:
                fix = suggest(key, keys)
                if fold(key) in _PAY_TABLES and issubclass(cls, ModeSection):
                    fix = "Pays go in a table such as [lines.runs], [lines.patterns] or [ways]."
                elif key in GameFile.keys():  # noqa: SIM118
                    fix = "It belongs at the top of the file, above the first [section]."
                    if cls is FreeSection:
                        fix = f"Free spins cannot change it. {fix}"
                raise Fault(f"{quoted(key)} is not a key here", fix, (key,))
        return data


class WildSection(Section):
    only: Listed[str] | None = None
    except_: Listed[str] | None = Field(default=None, alias="except")
    multiplier: values.Multiplier = 1
    expands: bool = False

    @model_validator(mode="after")
    def _one_list(self) -> Self:
        if self.only and self.except_:
            raise Fault("a wild takes only or except, not both", "Keep one of the two.")
        return self


class ScatterSection(Section):
    pays: values.Pays = CountTable()
    free_spins: values.Spins = CountTable()


class PatternPay(Section):
    pays: values.Pay
    on_line: values.ByLine = CountTable()
    at_coins: values.ByCoins = CountTable()

    @model_validator(mode="before")
    @classmethod
    def _bare_pay(cls, data: Any) -> Any:
        return data if isinstance(data, dict) else {"pays": data}

    @model_validator(mode="after")
    def _one_exception(self) -> Self:
        if self.on_line.counts and self.at_coins.counts:
            raise Fault("a pattern takes on_line or at_coins, not both", "Keep one of the two.")
        return self


class LinesSection(Section):
    paths: Listed[Listed[values.Row]] | None = None
    wins: Literal["best", "all"] = "best"
    direction: Literal["left", "both"] = "left"
    runs: Table[values.Pays] = {}
    patterns: Table[PatternPay] = {}
    anywhere: Table[values.Pays] = {}


class CascadeSection(Section):
    multipliers: Listed[values.Multiplier] = [1]


class ModeSection(Section):
    """The keys that `[free]` may restate."""

    reels: Reels = ()
    groups: Table[Listed[str]] = {}
    wilds: Table[WildSection] = {}
    scatters: Table[ScatterSection] = {}
    lines: LinesSection | None = None
    ways: Table[values.Pays] = {}
    clusters: Table[values.Pays] = {}
    anywhere: Table[values.Pays] = {}
    cascade: CascadeSection | None = None


class FreeSection(ModeSection):
    multiplier: values.Multiplier = 1
    retrigger: bool = True


class FaceSection(Section):
    label: values.Title | None = None
    image: values.Image | None = None
    color: values.Color | None = None


class LooksSection(Section):
    color: values.Color | None = None
    backdrop: values.Image | None = None
    symbols: Table[FaceSection] = {}


class GameFile(ModeSection):
    format: int
    name: values.Title
    description: values.Prose = ""
    reels: Reels
    rows: values.Rows = 1
    coins: values.Coins = 1
    cost: values.Positive | None = None
    wild_multipliers: Literal["highest", "product"] = "highest"
    max_win: values.Positive | None = None
    free: FreeSection = Field(default_factory=FreeSection)
    looks: LooksSection = Field(default_factory=LooksSection)
