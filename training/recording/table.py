"""The rows of a CSV file, wherever a spreadsheet has put them."""

import csv
import io
from collections.abc import Iterator, Sequence
from itertools import islice

from ..errors import InputError
from .files import LineError, Source, read_text
from .names import fold

DELIMITERS = ",;\t|"
TITLE_LINES = 50
"""How many lines may stand above the header."""


def read_table(
    source: Source, columns: Sequence[str], optional: Sequence[str] = ()
) -> Iterator[tuple[int, list[str]]]:
    """Yield the line number and the named cells of each row that is neither blank nor a header.

    The cells of the `optional` columns come last, and are blank if the file has no such column.
    """
    file = io.StringIO(read_text(source))
    above, delimiter, header = _find_header(source, file, columns)
    for column in (*columns, *map(fold, optional)):
        if header.count(column) > 1:
            raise LineError(source, above, f"there are two columns called {column}")
    places = [header.index(column) for column in columns]
    width = max(places) + 1
    reader = csv.reader(file, delimiter=delimiter, skipinitialspace=True)
    line = above + 1
    try:
        for row in reader:
            if _is_unsplit(row, width):
                cause = f"the whole row is in one cell; separate its cells by {delimiter!r}"
                raise LineError(source, line, cause)
            row += [""] * (width - len(row))
            cells = [row[place].strip() for place in places]
            if above + reader.line_num > line and any(_holds_rows(c, delimiter) for c in cells):
                raise LineError(source, line, "a quotation mark is not closed")
            if any(cells) and not _is_header(cells, columns):
                named = dict(zip(header, row, strict=False)) if optional else {}
                yield line, cells + [named.get(fold(column), "").strip() for column in optional]
            line = above + reader.line_num + 1
    except csv.Error as error:
        raise LineError(source, line, f"a quotation mark is not closed ({error})") from error


def _is_header(cells: list[str], columns: Sequence[str]) -> bool:
    return all(fold(cell) == column for cell, column in zip(cells, columns, strict=True))


def _is_unsplit(row: list[str], width: int) -> bool:
    """Tell whether a whole row stands in its first cell, as when two exports were joined."""
    return bool(row) and not any(row[1:]) and max(map(row[0].count, DELIMITERS)) >= width - 1


def _holds_rows(cell: str, delimiter: str) -> bool:
    return delimiter in cell.partition("\n")[2]


def _find_header(
    source: Source, file: io.StringIO, columns: Sequence[str]
) -> tuple[int, str, list[str]]:
    """Return the header's line number, delimiter and names, and leave `file` just below it."""
    closest: tuple[int, list[str]] = (1, list(columns))
    for line, text in enumerate(islice(file, TITLE_LINES), 1):
        for delimiter in DELIMITERS:
            header = [fold(cell.strip().strip('"')) for cell in text.split(delimiter)]
            missing = [column for column in columns if column not in header]
            if not missing:
                return line, delimiter, header
            if len(missing) < len(closest[1]):
                closest = line, missing
    if not file.getvalue().strip():
        raise InputError(f"{source} is empty")
    line, missing = closest
    cause = f"the header needs the columns {', '.join(columns)}"
    if len(missing) < len(columns):
        cause += f", and lacks {', '.join(missing)}"
    raise LineError(source, line, cause)
