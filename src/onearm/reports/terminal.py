"""The terminal's look. Markup is off throughout, so that users' text stays text."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager

from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.table import Table
from rich.text import Text

Cells = Sequence[str | Text]


def console(*, stderr: bool = False) -> Console:
    return Console(stderr=stderr, markup=False, highlight=False, emoji=False)


def heading(out: Console, title: str) -> None:
    out.print()
    out.print(title, style="bold cyan")


def note(out: Console, text: str) -> None:
    out.print(text, style="dim")


def table(
    headers: Sequence[str], rows: Iterable[Cells], text_columns: int = 1, footer: Cells = ()
) -> Table:
    """Text on the left, which may wrap, then figures, which never do. A bar has no header."""
    grid = Table(
        box=box.SIMPLE_HEAD if not footer else box.SIMPLE,
        show_edge=False,
        pad_edge=False,
        padding=(0, 1, 0, 0),
        show_footer=bool(footer),
        border_style="dim",
    )
    for index, header in enumerate(headers):
        is_text = index < text_columns
        grid.add_column(
            header,
            footer=footer[index] if footer else "",
            justify="left" if is_text or not header else "right",
            no_wrap=not is_text,
            overflow="fold",
        )
    for row in rows:
        grid.add_row(*row)
    return grid


def show_table(out: Console, grid: Table) -> None:
    """Wider than the screen if need be: a figure cut short is worse than a long line."""
    least = 0
    for column in grid.columns:
        cells = [str(cell) for cell in (column.header, column.footer, *column.cells)]
        pieces = cells if column.no_wrap else " ".join(cells).split()
        least += max([column.min_width or 0, *map(cell_len, pieces)]) + 2
    usual, out.width = out.width, max(out.width, least)
    out.print(grid)
    out.width = usual


def show_facts(out: Console, facts: Iterable[tuple[str, str, str]]) -> None:
    """Lines of a name, a figure and a remark."""
    grid = Table.grid(padding=(0, 2, 0, 0))
    grid.add_column(no_wrap=True)
    grid.add_column(style="bold", justify="right", no_wrap=True)
    grid.add_column(style="dim", overflow="fold")
    for fact in facts:
        grid.add_row(*fact)
    show_table(out, grid)


def bar(out: Console, share: float, width: int = 20) -> Text:
    """A bar for a share of the longest, from 0 to 1."""
    eighths = round(share * width * 8)
    if out.options.ascii_only:
        return Text("#" * (eighths // 8))
    return Text(("█" * (eighths // 8) + " ▏▎▍▌▋▊▉"[eighths % 8]).rstrip(), style="cyan")


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[float], None]]:
    """Yields a function to call with the share done. Work that is quick shows nothing."""
    from rich.progress import Progress

    out = console(stderr=True)
    progress = Progress(console=out, transient=True, disable=not out.is_terminal)
    task = progress.add_task(label, total=1)
    next_word = time.monotonic() + 1

    def report(done: float) -> None:
        nonlocal next_word
        progress.update(task, completed=done)
        if done < 1 and time.monotonic() >= next_word:
            progress.start()
            if not out.is_terminal:  # A log gets a plain line now and then.
                out.print(f"{label}: {done:.0%}")
            next_word = time.monotonic() + 10

    try:
        yield report
    finally:
        if progress.live.is_started:
            progress.stop()
