"""The events of a play, as the API sends them: each is one thing to show, in its order."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from onearm.rules import Cell


class Message(BaseModel):
    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True)


class Tile(Message):
    symbol: str
    value: str | None = None
    """As it is written on the symbol: money, or a multiplier."""


class Placed(Tile):
    cell: Cell


class Lamp(Message):
    """One thing that the glass over the reels shows."""

    kind: Literal["feature", "spins", "ways", "rung", "meter", "variant", "multiplier"]
    name: str = ""
    text: str
    lit: bool = True
    symbol: str | None = None
    """To show in place of the text."""
    value: float | None = None
    """Of a meter."""
    marks: list[float] = []
    """The values at which a meter awards something or changes the rules."""


class Pay(Message):
    """One row of the round's account. The amounts of all its rows add up to what was paid."""

    text: str
    working: str = ""
    """Such as `$0.75 × 2 (wild) = $1.50`. Empty where there is nothing to work out."""
    amount: str
    """Dollars, with any part of a cent to four places. Empty for a win of features alone."""
    won_cents: int
    """The round's win so far."""
    cells: list[Cell] = []
    award: str | None = None
    """The key of its row of the pay table."""
    line: int | None = None
    path: tuple[int, ...] | None = None
    """The line's row on each reel."""


class Step(Message):
    lamps: list[Lamp] | None = None
    """All of them, once this has happened. Null if none has changed."""


class Slice(Message):
    text: str
    chance: float
    ends: bool


class Opening(Step):
    """A feature begins. Others may open and close before its `closing`."""

    kind: Literal["opening"] = "opening"
    feature: str
    title: str
    text: str
    style: Literal["spins", "wheel", "board"]
    awarded: int
    prizes: list[Slice] = []
    once: bool = False
    """Whether no prize comes twice."""


class Option(Message):
    text: str
    symbol: str | None


class Choice(Step):
    """A variant is drawn for the whole feature, such as the symbol that will spread."""

    kind: Literal["choice"] = "choice"
    text: str
    options: list[Option]
    chosen: int


class Spin(Step):
    """The reels turn, and stop on `tiles`: for each reel, as many as it is high."""

    kind: Literal["spin"] = "spin"
    feature: str | None
    title: str
    reel_set: int
    """Which of the game's `reel_sets` turns."""
    tops: list[int]
    """The stop on the top row of each reel. Empty where each cell turns by itself."""
    tiles: list[list[Tile]]
    held: list[Cell]
    """These stand still, once they have come `moves` reels to the right."""
    moves: int
    independent: bool
    suspense: bool
    """Whether, with the other reels stopped, the last one could still bring a feature."""


class Reveal(Step):
    """Mystery symbols turn into these."""

    kind: Literal["reveal"] = "reveal"
    text: str
    tiles: list[Placed]


class Expand(Step):
    """Wilds are laid over these cells."""

    kind: Literal["expand"] = "expand"
    tiles: list[Placed]


class Wins(Step):
    """To be shown in turn. The largest is first."""

    kind: Literal["wins"] = "wins"
    pays: list[Pay]


class Cascade(Step):
    """Some cells vanish, and the rest fall to make `tiles`."""

    kind: Literal["cascade"] = "cascade"
    title: str
    depth: int
    gone: list[Cell]
    tiles: list[list[Tile]]


class Spread(Step):
    """A symbol that pays by the reels that show it is laid over those reels."""

    kind: Literal["spread"] = "spread"
    tiles: list[Placed]
    pay: Pay


class Collect(Step):
    """The values of `cells` are paid: once, or to each of `collectors`."""

    kind: Literal["collect"] = "collect"
    cells: list[Cell]
    collectors: list[Cell]
    pay: Pay


class Multiply(Step):
    """The spin's whole win is multiplied. The amount is the difference that it makes."""

    kind: Literal["multiply"] = "multiply"
    factor: str
    pay: Pay


class Meter(Step):
    """A meter rises, fed by any `cells`."""

    kind: Literal["meter"] = "meter"
    meter: str
    """The name of its lamp."""
    text: str
    cells: list[Cell]


class Hold(Step):
    """These cells become held."""

    kind: Literal["hold"] = "hold"
    tiles: list[Placed]


class Award(Step):
    """A feature is won, or more of the one that is running."""

    kind: Literal["award"] = "award"
    text: str
    cells: list[Cell]
    banner: str = ""
    """A headline, where it deserves one."""


class Prize(Step):
    """A wheel stops, or a pick is turned over."""

    kind: Literal["prize"] = "prize"
    title: str
    index: int
    """Among the `prizes` of the feature's opening."""
    pay: Pay


class Jackpot(Step):
    """A jackpot is won, with any pot."""

    kind: Literal["jackpot"] = "jackpot"
    feature: str
    title: str
    pot_cents: int
    """The part of the amount that is a progressive pot."""
    pay: Pay


class Closing(Step):
    """The feature that opened last ends."""

    kind: Literal["closing"] = "closing"
    title: str
    total: str
    """All that was won since its opening."""
    brief: bool
    """Whether it was too slight for its total to be news."""


class Restore(Step):
    """The reels go back to an earlier window, because what follows starts from it."""

    kind: Literal["restore"] = "restore"
    tiles: list[list[Tile]]
    held: list[Cell]


class Adjustment(Step):
    """What is not paid: the excess over `max_win`, or a part of a cent."""

    kind: Literal["adjustment"] = "adjustment"
    pay: Pay


Event = Annotated[
    Opening
    | Choice
    | Spin
    | Reveal
    | Expand
    | Wins
    | Cascade
    | Spread
    | Collect
    | Multiply
    | Meter
    | Hold
    | Award
    | Prize
    | Jackpot
    | Closing
    | Restore
    | Adjustment,
    Field(discriminator="kind"),
]
