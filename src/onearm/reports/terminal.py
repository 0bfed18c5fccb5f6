"""The terminal's look. Markup is off throughout, so that users' text stays text."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cache, partial
from itertools import zip_longest

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions
from rich.segment import Segment
from rich.text import Text

Cells = Sequence[str | Text]
GAP = "  "  # between columns


def console(*, stderr: bool = False) -> Console:
    return Console(stderr=stderr, markup=False, highlight=False, emoji=False)


def heading(out: Console, title: str) -> None:
    out.print()
    out.print(title, style="bold cyan")


def note(out: Console, text: str) -> None:
    out.print(text, style="dim")


@dataclass
class Column:
    cells: Cells  # with any header and footer
    is_left: bool
    no_wrap: bool
    style: str = ""

    @property
    def header(self) -> str:
        return str(self.cells[0])

    def width(self, split: Callable[[str], list[str]] = str.splitlines) -> int:
        return max((cell_len(part) for cell in self.cells for part in split(str(cell))), default=0)

    def lines(self, out: Console, row: int, width: int) -> list[list[Segment]]:
        """Those of one cell, each filled out to the width."""
        cell = self.cells[row]
        style = out.get_style(cell.style if isinstance(cell, Text) else self.style or "none")
        lines = [text := str(cell)]
        if "\n" in text or cell_len(text) > width:
            lines = [each.plain.rstrip() for each in Text(text).wrap(out, width, overflow="fold")]
        filled = ([Segment(line, style), Segment(" " * (width - cell_len(line)))] for line in lines)
        return [each if self.is_left else each[::-1] for each in filled]


@dataclass
class Table:
    """Rich's own takes longer to lay out a PAR sheet than the sheet takes to solve.

    It is wider than the screen if need be: a figure cut short is worse than a long line.
    """

    columns: list[Column]
    heads: tuple[int, ...] = ()  # the rows that are ruled off: the header, and any footer

    def _widths(self, room: int) -> list[int]:
        """The widest text gives way first, but no word is broken."""
        widths = [each.width() for each in self.columns]
        least = [each.width(str.splitlines if each.no_wrap else str.split) for each in self.columns]
        gaps = len(GAP) * (len(widths) - 1)
        for _ in range(sum(widths) - max(room - gaps, sum(least) + len(GAP))):
            if spare := [index for index, width in enumerate(widths) if width > least[index]]:
                widths[max(spare, key=widths.__getitem__)] -= 1
        return widths

    def __rich_console__(self, out: Console, options: ConsoleOptions) -> Iterator[Segment]:
        widths = self._widths(options.max_width)
        rule = GAP.join(" " * width for width in widths).replace(
            " ", "-" if options.ascii_only else "─"
        )
        for row in range(len(self.columns[0].cells)):
            if self.heads and (row == 1 or (row and row in self.heads)):
                yield from (Segment(rule, out.get_style("dim")), Segment.line())
            cells = (each.lines(out, row, n) for each, n in zip(self.columns, widths, strict=True))
            for across in zip_longest(*cells):
                line = []
                for cell, width in zip(across, widths, strict=True):
                    line += [*(cell or [Segment(" " * width)]), Segment(GAP)]
                while line and not line[-1].text.strip():
                    line.pop()
                bold = out.get_style("bold") if row in self.heads else None
                yield from (*Segment.apply_style(line, bold), Segment.line())


def table(
    headers: Sequence[str], rows: Iterable[Cells], text_columns: int = 1, footer: Cells = ()
) -> Table:
    """Text on the left, which may wrap, then figures, which never do. A bar has no header."""
    every = [headers, *rows, *[footer] * bool(footer)]
    columns = [
        Column(cells, index < text_columns or not cells[0], index >= text_columns)
        for index, cells in enumerate(zip_longest(*every, fillvalue=""))
    ]
    return Table(columns, (0, len(every) - 1) if footer else (0,))


def show_table(out: Console, grid: Table) -> None:
    out.print(grid, crop=False)


def show_facts(out: Console, facts: Iterable[tuple[str, str, str]]) -> None:
    """Lines of a name, a figure and a remark."""
    looks = (True, True, ""), (False, True, "bold"), (True, False, "dim")
    if columns := list(zip(*facts, strict=True)):
        show_table(out, Table([Column(c, *it) for c, it in zip(columns, looks, strict=True)]))


def bar(out: Console, share: float, width: int = 20) -> Text:
    """A bar for a share of the longest, from 0 to 1."""
    eighths = round(share * width * 8)
    if out.options.ascii_only:
        return Text("#" * (eighths // 8))
    return Text(("█" * (eighths // 8) + " ▏▎▍▌▋▊▉"[eighths % 8]).rstrip(), style="cyan")


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[float], None]]:
    """Yields a function to call with the share done. Work that is quick shows nothing."""
    out, next_word = console(stderr=True), time.monotonic() + 1

    @cache
    def drawn() -> Callable[..., None]:
        from rich.progress import Progress

        progress = stack.enter_context(Progress(console=out, transient=True))
        return partial(progress.update, progress.add_task(label, total=1))

    def report(done: float) -> None:
        nonlocal next_word
        if time.monotonic() < next_word:
            return
        if out.is_terminal:
            drawn()(completed=done)
        elif done < 1:  # A log gets a plain line now and then.
            out.print(f"{label}: {done:.0%}")
            next_word = time.monotonic() + 10

    with ExitStack() as stack:
        yield report
