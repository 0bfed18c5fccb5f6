"""Tables in Markdown, as the manual has them, printed a row at a time."""


class Table:
    def __init__(self, title: str, first: str, *headings: str, width: int = 26) -> None:
        self._widths = [width, *(max(len(each), 8) for each in headings)]
        print(f"\n## {title}\n")
        self.row(first, *headings)
        print(f"|{'-' * (width + 2)}|" + "".join(f"{'-' * n}-:|" for n in self._widths[1:]))

    def row(self, first: str, *cells: str) -> None:
        rest = (f" {cell:>{n}} |" for cell, n in zip(cells, self._widths[1:], strict=True))
        print(f"| {first:{self._widths[0]}} |{''.join(rest)}", flush=True)


def duration(seconds: float | None) -> str:
    if seconds is None:
        return ""
    return f"{seconds:.3g} s" if seconds >= 0.9995 else f"{seconds * 1000:.3g} ms"


def ratio(more: float | None, less: float | None) -> str:
    if not more or not less:
        return ""
    return f"{more / less:,.0f}" if more / less >= 10 else f"{more / less:.2g}"
