"""Tables that read well in a terminal and can be pasted into the docs."""

from collections.abc import Iterable, Sequence

type Cell = str | float | None


def table(title: str, header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> str:
    """Return a Markdown table below a title. A float gets two decimals, and None a dash."""
    body = [[_spell(cell) for cell in row] for row in rows]
    widths = [max(3, *map(len, column)) for column in zip(header, *body, strict=True)]
    lines = [
        "| " + " | ".join(map(str.ljust, cells, widths, strict=True)) + " |"
        for cells in (header, ["-" * width for width in widths], *body)
    ]
    return "\n".join([title, "", *lines])


def _spell(cell: Cell) -> str:
    if cell is None:
        return "-"
    return f"{cell:.2f}" if isinstance(cell, float) else str(cell)
