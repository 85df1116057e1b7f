"""Read CASAS: an event a line, as `date time sensor [place] value [labels]`."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from zoneinfo import ZoneInfo

from ..errors import InputError
from ..recording import Source
from ..recording.times import Times
from .files import Report, quote, read_lines
from .layouts import CASAS_ZONE

TASKS = 15
"""The scripted tasks of adlmr, numbered from 1."""

_LEVELS = {"ON": True, "OPEN": True, "ABSENT": True, "OFF": False, "CLOSE": False, "PRESENT": False}
# Only slips that can mean one thing: `O` and `ONF` could be either ON or OFF.
_MISSPELT = {"OF": "OFF", "OFFF": "OFF", "OPENV": "OPEN"}
_SESSION = re.compile(r"p(\d\d)\.txt", re.IGNORECASE)
_TASK = re.compile(r"([12]) ?(\d+)")
# The files on Zenodo have commas, and marks like `Sleep="begin"`.
# Spreadsheets part and quote fields in their own ways, and may put a decimal comma in a time.
_FIELD = re.compile(r'\d+:\d\d:\d\d,\d+|[^\s,;"=]+')
_VALUE_COLUMN = 3


@dataclass(frozen=True, slots=True)
class Event:
    """One line of a CASAS file."""

    line: int
    time: datetime
    """The time on the home's clock, with no zone."""
    sensor: tuple[str, ...]
    """An id such as `M17`, or a room and a place in it."""
    value: str
    """As it is spelt in the file."""
    labels: tuple[str, ...]

    @property
    def level(self) -> bool | None:
        """Whether the sensor is on, open or its item taken; None for any other reading."""
        return _LEVELS.get(self._word)

    @property
    def contact(self) -> bool:
        """Whether the sensor opened or closed."""
        return self._word in ("OPEN", "CLOSE")

    @property
    def _word(self) -> str:
        value = self.value.upper()
        return _MISSPELT.get(value, value)

    @property
    def tasks(self) -> dict[int, int]:
        """The adlmr task of each resident named, by resident from 0. The last mention counts."""
        pairs = _TASK.findall(" ".join(self.labels))
        return {int(resident) - 1: int(task) for resident, task in pairs}


def find_sessions(files: Iterable[Source]) -> dict[int, Source]:
    """Return the files of adlmr by session number."""
    sessions: dict[int, Source] = {}
    for file in files:
        if name := _SESSION.fullmatch(file.name):
            sessions.setdefault(int(name[1]), file)
    return sessions


def read_events(file: Source, report: Report) -> list[Event]:
    """Return the events in the file's order, and report the lines that are not events."""
    lines = read_lines(file)
    if not lines:
        raise InputError(f"{file} is empty")
    rows = [_FIELD.findall(line) for _, line in lines]
    column = _value_column(rows)
    times = Times(ZoneInfo(CASAS_ZONE), (row[0] for row in rows if row))
    events, skipped = [], []
    for (number, line), row in zip(lines, rows, strict=True):
        try:
            time = times.parse(f"{row[0]} {row[1]}").replace(tzinfo=None)
            sensor, value, labels = row[2:column], row[column], row[column + 1 :]
        except ValueError, IndexError:
            skipped.append(f"line {number}: {quote(line)}")
        else:
            events.append(Event(number, time, tuple(sensor), value, tuple(labels)))
    if len(skipped) > len(events):
        raise InputError(
            f"{file}, {skipped[0]} is not a CASAS event, nor are most of its lines. Expected "
            "a date, time, sensor and value, as in '2009-02-02 07:15:16.57 M35 ON'"
        )
    if skipped:
        report(f"{file}: skipped {len(skipped)} of {len(lines)} lines, first {skipped[0]}")
    return events


def read_session(file: Source, report: Report) -> list[Event]:
    """Return the events of one adlmr session, whose labels are pairs of resident and task."""
    events = read_events(file, report)
    for event in events:
        labels = " ".join(event.labels)
        if _TASK.sub("", labels).strip() or not all(1 <= t <= TASKS for t in event.tasks.values()):
            raise InputError(
                f"{file}, line {event.line}: expected pairs of a resident (1 or 2) and a task "
                f"(1 to {TASKS}) after the value, but found {quote(labels)}"
            )
    if not any(event.labels for event in events):
        raise InputError(f"{file}, line {events[0].line} and on: no resident or task is named")
    return events


def _value_column(rows: list[list[str]]) -> int:
    """Return where the values stand, which depends on how many words name a sensor."""
    columns = Counter(
        column
        for row in rows
        for column, field in enumerate(row[_VALUE_COLUMN:], _VALUE_COLUMN)
        if field.upper() in _LEVELS
    )
    return max(columns, key=columns.__getitem__, default=_VALUE_COLUMN)
