"""Markdown tables, which read well in a terminal too."""

from collections.abc import Iterable, Sequence

Cell = str | float | None


def show(cell: Cell) -> str:
    return "" if cell is None else cell if isinstance(cell, str) else f"{cell:,.10g}"


def table(header: Sequence[str], rows: Iterable[Sequence[Cell]], text_columns: int = 1) -> str:
    """Columns after the first `text_columns` are aligned to the right."""
    lines = [list(header), *([show(cell) for cell in row] for row in rows)]
    widths = [max(4, *map(len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * (w - 1) + "-:"[i >= text_columns] for i, w in enumerate(widths)])

    def pad(index: int, text: str) -> str:
        return text.ljust(widths[index]) if index < text_columns else text.rjust(widths[index])

    return "\n".join("| " + " | ".join(map(pad, range(len(line)), line)) + " |" for line in lines)
