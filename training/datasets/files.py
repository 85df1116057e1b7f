"""Find a recording's files, whether or not its download was unpacked."""

import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path

from ..errors import InputError
from ..recording.files import Source, read_text

type Report = Callable[[str], None]
"""Tells the user of a fault that does not stop the reading."""


def find_files(source: Source) -> Iterator[Source]:
    """Yield `source` or the files under it, looking inside zip archives and past hidden files."""
    if isinstance(source, Path) and source.suffix.lower() == ".zip" and source.is_file():
        try:
            source = zipfile.Path(source)
        except (zipfile.BadZipFile, OSError) as error:
            raise InputError(f"{source} cannot be opened as a zip archive: {error}") from error
    if not source.is_dir():
        yield source
        return
    try:
        children: list[Source] = list(source.iterdir())
    except OSError as error:
        raise InputError(f"cannot read {source}: {error.strerror}") from error
    for child in sorted(children, key=str):
        if not child.name.startswith("."):
            yield from find_files(child)


def read_lines(file: Source) -> list[tuple[int, str]]:
    """Return the lines that are not blank, each with its number."""
    text = read_text(file)
    return [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]


def quote(line: str) -> str:
    """Return as much of a line as is of use in a message."""
    return repr(line.strip()[:70])
