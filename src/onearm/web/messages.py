"""The JSON that the API takes and gives. Money is in cents; reels, rows and stops count from 0."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, StrictInt

from onearm.rules import Cell, Grid, Kind

Id = Annotated[int, Field(ge=1, le=10**9)]
Amount = Annotated[str, Field(description="Dollars, as people type them.", examples=["100.00"])]


class Message(BaseModel):
    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True)


class Refusal(Message):
    error: str
    """The cause and the fix, in plain words. No money has moved."""


class Face(Message):
    name: str
    label: str
    role: Literal["paying", "wild", "scatter", "blank"]
    image: str | None
    """An address on this server. Null where the game names no image, or it cannot be read."""
    color: str | None


class Poster(Message):
    """What a game looks like from across the room."""

    name: str
    summary: str
    color: str | None
    backdrop: str | None
    symbols: list[Face]
    """In the order of the pay table."""


class Mode(Message):
    """The base game, or the free spins."""

    strips: list[tuple[str, ...]]
    paths: tuple[tuple[int, ...], ...]
    """For each line, its row on each reel."""
    cascade: list[float]
    """The multiplier of each window of a spin; the last repeats. Empty where nothing cascades."""


class PayBar(Message):
    """The bet that one more coin buys."""

    lines: int
    coins: int
    stake_cents: int
    top_award: float
    """In credits."""


class Game(Poster):
    description: str
    rows: int
    base: Mode
    free: Mode | None
    lines: list[int]
    """Any of these numbers of lines can be bet with any of `coins`."""
    coins: list[int]
    least_stake_cents: int
    pay_bars: list[PayBar]
    """Where coins are put in one at a time, as on Bertha, each coin's bet. Otherwise empty."""


class Tally(Message):
    """A visit so far."""

    balance_cents: int
    plays: int = 0
    staked_cents: int = 0
    won_cents: int = 0
    net_cents: int = 0
    last_win_cents: int = 0


class NewVisit(Message):
    """A bundled `game` for a guest, or a `player` and a `machine` of the floor.

    With none of them, a guest plays the game that the server was started with.
    """

    game: str | None = None
    player: Id | None = None
    machine: Id | None = None


class Visit(Message):
    id: str
    player: str
    guest: bool
    tally: Tally
    game: Game


class Farewell(Message):
    tally: Tally
    server_stops: bool


class Prize(Message):
    award: str
    """The key by which a win names this row."""
    when: str
    pays: str


class Entry(Message):
    """The rows of the pay table for one symbol, group or pattern."""

    kind: Kind
    heading: str
    name: str
    terms: list[list[str]]
    """The symbols that will do: one list, or for a pattern one a reel, empty for anything."""
    prizes: list[Prize]


class PayTable(Message):
    stake_cents: int
    unit: str
    """What the pays are counted in."""
    base: list[Entry]
    free: list[Entry] | None
    """Null where free spins have the same table, or there are none."""
    notes: list[str]


class Return(Message):
    status: Literal["ready", "working", "failed"]
    """While it is `working`, ask again in about a second. `rtp` is then null, or a first sample."""
    rtp: float | None = None
    method: Literal["exact", "numerical", "simulated"] | None = None
    text: str
    note: str


class Wager(Message):
    request_id: str
    """Chosen by the client, such as a UUID. Sending it again returns the same play."""
    lines: StrictInt | None = None
    """All of them by default."""
    coins: StrictInt | None = None
    """The most by default."""


class Win(Message):
    award: str
    text: str
    line: int | None
    """From 1."""
    cells: tuple[Cell, ...]
    """Each is a reel and a row."""
    credits: float


class Window(Message):
    shown: Grid
    """For each reel, its symbols from the top."""
    judged: Grid
    """The same, with wilds expanded."""
    wins: list[Win]
    """The largest first. If another window follows, their cells vanish and the rest fall."""
    won_cents: int
    """The round's win up to and including this window."""


class Spin(Message):
    stops: tuple[int, ...]
    tops: list[int]
    """The stop on the top row of each reel."""
    suspense: bool
    """Whether, with the other reels stopped, the last one could still bring free spins."""
    free_spins: int
    """Awarded by this spin."""
    windows: list[Window]


class Play(Message):
    request_id: str
    lines: int
    coins: int
    stake_cents: int
    win_cents: int
    jackpot: bool
    capped: bool
    """Whether the round reached the game's `max_win`."""
    spins: list[Spin]
    """The paid spin, then each free spin."""
    tally: Tally


class Player(Message):
    id: int
    name: str
    balance_cents: int


class NewPlayer(Message):
    first: str
    initial: str = ""
    last: str
    born: Annotated[str, Field(examples=["March 4, 1950"])]
    funds: Amount = "0"


class Funds(Message):
    amount: Amount


class Machine(Message):
    id: int
    name: str
    hopper_cents: int
    returns: str
    """The return at the full bet, labelled unless it is exact."""
    warnings: list[str]
    game: Poster


class Odds(Message):
    """A machine of two wins, each coming once in so many $1 plays."""

    jackpot: Amount
    jackpot_one_in: int
    regular: Amount
    regular_one_in: int
    scheduled: bool = False
    """Whether every Nth play pays, with nothing left to chance."""


class NewMachine(Message):
    """Either a bundled `game`, or `odds` and a `name`."""

    game: str | None = None
    odds: Odds | None = None
    name: str | None = None
    hopper: Amount = "1,000.00"
