"""A round, as the terminal shows it."""

from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.table import Table
from rich.text import Text

from onearm.game import Game
from onearm.reports.terminal import show_table
from onearm.reports.words import credits, describe_win, number
from onearm.rules import Round, Spin, Window
from onearm.text import counted


def show_round(out: Console, game: Game, played: Round) -> None:
    paid, *free = played.spins
    first = paid.windows[0]
    is_plain = len(first.wins) <= 1 and len(paid.windows) == 1 and not paid.free_spins
    if game.base.rows == 1 and is_plain and not played.capped:
        _say(out, f"Slot result: {_row(first)}")
        return

    _show_spin(out, game, "Slot result", paid)
    owed = paid.free_spins
    for count, spin in enumerate(free, 1):
        out.print()
        _show_spin(out, game, f"Free spin {count:,} of {owed:,}", spin)
        owed += spin.free_spins
    if free:
        won = sum(spin.credits for spin in free)
        _say(out, f"\n{counted(len(free), 'free spin')} won {credits(won)}.")
    if played.capped:
        _say(out, f"That reaches the maximum win of {number(game.max_win or 0)} times the bet.")
    if played.credits:
        _say(out, f"In all: {credits(played.credits)}, on a bet of {credits(played.bet.total)}")


def _show_spin(out: Console, game: Game, title: str, spin: Spin) -> None:
    for depth, window in enumerate(spin.windows):
        label = f"Cascade {depth}" if depth else title
        if window.multiplier != 1:
            label += f" (wins × {number(window.multiplier)})"
        if game.base.rows == 1:
            _say(out, f"{label}: {_row(window)}")
        else:
            _say(out, f"{label}:")
            show_table(out, _draw(game, window, out.width))
        for reel, (shown, judged) in enumerate(zip(window.shown, window.judged, strict=True), 1):
            if shown != judged:
                _say(out, f"  {judged[0]} expands over reel {reel}")
        for win in window.wins:
            _say(out, f"  {describe_win(win, name_line=game.lines > 1)}")


def _draw(game: Game, window: Window, room: int) -> Table:
    """Winning cells are bracketed as well as lit, for screens without colour."""
    width = max(map(cell_len, game.symbols)) + 2
    frame = box.ROUNDED if (width + 1) * len(window.shown) < room else None
    grid = Table(box=frame, show_header=False, padding=0, border_style="dim")
    for _ in window.shown:
        grid.add_column(justify="center", min_width=width, no_wrap=True)
    winning = window.winning_cells
    for row, symbols in enumerate(zip(*window.shown, strict=True)):
        cells = [
            Text(f"[{symbol}]", "bold yellow") if (reel, row) in winning else Text(symbol)
            for reel, symbol in enumerate(symbols)
        ]
        grid.add_row(*cells)
    return grid


def _row(window: Window) -> str:
    return " ".join(column[0] for column in window.shown)


def _say(out: Console, text: str) -> None:
    out.print(text, soft_wrap=True)
