"""Read ARAS: a file a day and a row a second, of 20 sensors and two residents' activities."""

import re
from collections import defaultdict
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from ..errors import InputError
from ..recording import Source
from .files import Report, quote, read_lines

SENSORS = 20
ACTIVITIES = 27
SECONDS_A_DAY = 86_400

_DAY = re.compile(r"day_?(\d+)\.txt", re.IGNORECASE)
_HOUSE = re.compile(r"(?:house|aras)[ _-]?([ab])(?![a-z])", re.IGNORECASE)


def find_days(files: Iterable[Source]) -> dict[str | None, dict[int, Source]]:
    """Return the files by house and day. The house is `a`, `b`, or None if no folder names it."""
    houses: dict[str | None, dict[int, Source]] = defaultdict(dict)
    for file in files:
        if day := _DAY.fullmatch(file.name):
            named = _HOUSE.findall(str(file))
            houses[named[-1].lower() if named else None].setdefault(int(day[1]), file)
    return dict(houses)


def read_day(file: Source, report: Report) -> tuple[NDArray[np.bool_], NDArray[np.int8]]:
    """Return the sensors [seconds, 20] and the activities [seconds, 2], numbered from 1.

    A row's place is its only time stamp, so a bad row is an error: skipping it would shift the day.
    """
    lines = read_lines(file)
    if not lines:
        raise InputError(f"{file} is empty")
    # Most seconds repeat the one before, so each distinct line is parsed once.
    places: dict[str, int] = {}
    rows: list[list[int]] = []
    for number, line in lines:
        if line not in places:
            places[line] = len(rows)
            rows.append(_parse(file, number, line))
    if len(lines) > SECONDS_A_DAY:
        raise InputError(
            f"{file}, line {lines[SECONDS_A_DAY][0]}: a day has only {SECONDS_A_DAY} seconds"
        )
    if len(lines) < SECONDS_A_DAY:
        report(f"{file}: the day ends after {len(lines)} of its {SECONDS_A_DAY} seconds")
    table = np.array(rows, np.int8)[[places[line] for _, line in lines]]
    return table[:, :SENSORS].astype(bool), table[:, SENSORS:]


def _parse(file: Source, number: int, line: str) -> list[int]:
    fields = line.split()
    if len(fields) == SENSORS + 2 and all(field.isdecimal() for field in fields):
        row = [int(field) for field in fields]
        if max(row[:SENSORS]) <= 1 and all(1 <= label <= ACTIVITIES for label in row[SENSORS:]):
            return row
    raise InputError(
        f"{file}, line {number}: expected {SENSORS} sensor values of 0 or 1 and two activities "
        f"from 1 to {ACTIVITIES}, separated by spaces, but found {quote(line)}"
    )
