"""A round, as the terminal shows it. Every mark is also a sign, for screens without colour."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import zip_longest

from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.table import Table
from rich.text import Text

from onearm.game import Feature, Game, Jackpot, Prizes, Spins
from onearm.reports.rule_words.names import Words, capital, jackpot_name, listed, title, turn
from onearm.reports.words import credits, describe_win, number, spans
from onearm.rules import (
    Closing,
    Counted,
    Ending,
    Held,
    JackpotWin,
    Opening,
    Pick,
    Round,
    Spin,
    Window,
)
from onearm.rules.records import Readings
from onearm.text import counted


def show_round(out: Console, game: Game, played: Round) -> None:
    teller = _Teller(out, game, played)
    if _is_one_line(game, played):
        teller.say(f"Slot result: {teller.painter.row(played.spins[0].windows[0])}")
    else:
        teller.tell()


def _is_one_line(game: Game, played: Round) -> bool:
    if not game.is_classic or game.base.rows > 1 or played.capped:
        return False
    paid = played.spins[0]
    return len(paid.windows) == 1 and len(paid.windows[0].wins) <= 1 and not paid.awards


@dataclass
class _Run:
    feature: Feature
    left: int
    meters: Readings = ()
    played: int = 0
    led_on: bool = False  # to other runs


@dataclass
class _Teller:
    out: Console
    game: Game
    round: Round
    runs: list[_Run] = field(default_factory=list)  # that are open, the innermost last

    def __post_init__(self) -> None:
        self.painter = _Painter(self.game)

    def say(self, text: str, style: str | None = None) -> None:
        self.out.print(text, style=style, soft_wrap=True)

    @property
    def words(self) -> Words:
        return Words(self.game, running=self.runs[-1].feature.name if self.runs else "")

    def tell(self) -> None:
        game, played, bet = self.game, self.round, self.round.bet
        if bought := game.bet_mode(bet).bought:
            self.say(f"You buy {self.words.awards(bought)}.")
        for event in played.events:
            match event:
                case Opening():
                    self._open(event)
                case Spin():
                    self._spin(event)
                case Pick():
                    self._pick(event)
                case JackpotWin() if isinstance(won := game.features[event.feature], Jackpot):
                    self.say(f"\nThe {jackpot_name(won)} pays {credits(event.credits)}!", "bold")
                case Ending():
                    self.say("At the end:")
                    for count in event.counts:
                        self.say(f"  {self._count(count)}")
                case Closing():
                    self._close(event)
        if played.capped:
            self.say(f"That reaches the maximum win of {number(game.max_win or 0)} times the bet.")
        if played.credits:
            price = f" that cost {credits(bet.cost)}" if bet.price != 1 else ""
            self.say(f"In all: {credits(played.credits)}, on a bet of {credits(bet.total)}{price}")

    def _open(self, opening: Opening) -> None:
        feature = self.game.features[opening.feature]
        if self.runs:
            self.runs[-1].led_on = True
        self.runs.append(_Run(feature, opening.spins, opening.meters))
        if self.game.is_classic or isinstance(feature, Jackpot):
            return
        self.say(f"\n--- {title(feature.name)} ---", "bold cyan")
        for name, option in opening.layers:
            self.say(f"{title(name)}: {option}")
        for name, reading in opening.meters:
            self.say(f"The {name} meter starts at {number(reading)}.")
        if isinstance(feature, Spins) and feature.hold:
            self.say(f"Each {self.words.any_of(feature.hold)} is held, and then shows in ( ).")
            if feature.moves:
                side = "right" if feature.moves > 0 else "left"
                self.say(f"It moves {counted(abs(feature.moves), 'reel')} {side} on each spin.")

    def _close(self, closing: Closing) -> None:
        run = self.runs.pop()
        won = f"{counted(run.played, turn(run.feature))} won {credits(closing.total)}"
        if self.game.is_classic:
            self.say(f"\n{won}.")
        elif not isinstance(run.feature, Jackpot):
            won += ", with all that came of it" if run.led_on else ""
            self.say(f"--- End of {title(closing.feature)}: {won} ---", "bold cyan")

    def _pick(self, pick: Pick) -> None:
        run = self.runs[-1]
        run.played += 1
        gains = [credits(pick.credits)] * bool(pick.credits) + [self.words.awards(pick.awards)]
        text = listed(filter(None, gains)) or "no prize"
        if isinstance(run.feature, Prizes) and run.feature.prizes.options[pick.prize].ends:
            text += ", and no more"
        self.say(f"{capital(turn(run.feature))} {run.played:,}: {text}")

    def _spin(self, spin: Spin) -> None:
        if not spin.feature:
            self._windows(spin, "Slot result", [f"{name}: {it}" for name, it in spin.layers])
            return
        run = self.runs[-1]
        feature = run.feature
        assert isinstance(feature, Spins)
        heading = f"{capital(turn(feature))} {run.played + 1:,}"
        heading += "" if feature.resets else f" of {run.played + run.left:,}"
        self.out.print()
        self._windows(spin, heading, list(_layers(feature, spin)))
        for (name, reading), (_, before) in zip(spin.meters, run.meters, strict=True):
            if reading != before:
                self.say(f"  The {name} meter rises to {number(reading)}")
        # A spin's awards are its windows', then its counts', and then those of its marks.
        told = sum(len(it.awards) for it in spin.windows) + sum(
            len(it.awards) for it in spin.counts
        )
        if marks := spin.awards[told:]:
            self.say(f"  That awards {self.words.awards(marks)}")
        if feature.resets:
            self.say(f"  {counted(spin.left, turn(feature))} left")
        run.played, run.left, run.meters = run.played + 1, spin.left, spin.meters

    def _windows(self, spin: Spin, heading: str, layers: list[str]) -> None:
        for depth, window in enumerate(spin.windows):
            label, notes = (f"Cascade {depth}", []) if depth else (heading, layers)
            if window.multiplier != 1:
                notes = [*notes, f"wins × {number(window.multiplier)}"]
            label += f" ({', '.join(notes)})" if notes else ""
            if max(map(len, window.shown)) == 1:
                self.say(f"{label}: {self.painter.row(window, spin.held)}")
            else:
                counts = spin.counts if window is spin.windows[-1] else ()
                self.say(f"{label}:")
                self.out.print(
                    self.painter.grid(window, spin.held, counts, self.out.width), crop=False
                )
            for change in _transformations(window):
                self.say(f"  {change}")
            for win in window.wins:
                told = describe_win(win, self.words.awards, name_line=self.game.lines > 1)
                self.say(f"  {told}")
        for count in spin.counts:
            self.say(f"  {self._count(count)}")
        if spin.credits and any(count.multiplies != 1 for count in spin.counts):
            self.say(f"  So the spin wins {credits(spin.credits)}")

    def _count(self, count: Counted) -> str:
        deeds = {
            f"pays {credits(count.credits)}": count.credits,
            f"multiplies the win by {number(count.multiplies)}": count.multiplies != 1,
            f"awards {self.words.awards(count.awards)}": count.awards,
            **{f"adds {number(add)} to the {meter} meter": True for meter, add in count.adds},
            "ends the feature": count.ends,
        }
        done = listed(deed for deed, is_done in deeds.items() if is_done)
        return f"The {count.name} count is {number(count.number)}, which {done}"


def _layers(feature: Spins, spin: Spin) -> Iterator[str]:
    """The levels and variants of a spin. Its start variants were told as the run began."""
    first_variant = len(spin.layers) - len(feature.variants)
    for place in range(len(feature.start_variants), len(spin.layers)):
        name, option = spin.layers[place]
        yield f"{name} level {option}" if place < first_variant else f"{name}: {option}"


class _Painter:
    """Draws a window."""

    def __init__(self, game: Game) -> None:
        self._least_width = max(map(cell_len, game.symbols)) + 2
        self._multiplying = {w.symbol for mode in game.modes for w in mode.wilds if w.values}

    def row(self, window: Window, held: Held = ()) -> str:
        return " ".join(column[0] for column in self._cells(window, held))

    def grid(self, window: Window, held: Held, counts: Iterable[Counted], room: int) -> Table:
        """Cells that win, or that a count acts on, are in brackets."""
        lit = window.winning_cells.union(*(count.cells for count in counts))
        cells = self._cells(window, held)
        width = max(self._least_width, *(cell_len(cell) + 2 for column in cells for cell in column))
        frame = box.ROUNDED if (width + 1) * len(cells) < room else None
        whole = None if frame else width * len(cells)  # wider than the screen, if need be
        grid = Table(box=frame, show_header=False, padding=0, border_style="dim", width=whole)
        for _ in cells:
            grid.add_column(justify="center", min_width=width, no_wrap=True)
        for row, across in enumerate(zip_longest(*cells, fillvalue="")):
            grid.add_row(
                *(
                    Text(f"[{cell}]", "bold yellow") if (reel, row) in lit else Text(cell)
                    for reel, cell in enumerate(across)
                )
            )
        return grid

    def _cells(self, window: Window, held: Held) -> list[list[str]]:
        """`A`, `coin=5` or `wild×3`; in parentheses if it was held before this spin."""
        columns = []
        for reel, tiles in enumerate(window.tiles):
            column = []
            for row, (symbol, value, _) in enumerate(tiles):
                sign = "×" if symbol in self._multiplying else "="
                cell = f"{symbol}{sign}{number(value)}" if value else symbol
                column.append(f"({cell})" if held and held[reel][row] else cell)
            columns.append(column)
        return columns


def _transformations(window: Window) -> Iterator[str]:
    """What mystery symbols became, and where wilds spread."""
    tiles = (tile for column in window.tiles for tile in column if tile.mystery)
    yield from dict.fromkeys(f"Each {tile.mystery} turns into {tile.symbol}" for tile in tiles)
    for reel, (shown, judged) in enumerate(zip(window.shown, window.judged, strict=True), 1):
        if shown != judged and len(set(judged)) == 1 and judged[0] in shown:
            yield f"{judged[0]} expands over reel {reel}"
            continue
        covered: dict[str, list[int]] = {}
        for row, (symbol, wild) in enumerate(zip(shown, judged, strict=True), 1):
            if symbol != wild:
                covered.setdefault(wild, []).append(row)
        for wild, rows in covered.items():
            yield f"{wild} covers row{'s' * (len(rows) > 1)} {spans(rows)} of reel {reel}"
