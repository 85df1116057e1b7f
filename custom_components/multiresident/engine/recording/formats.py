"""The files of a recording as they are written: home.yaml, history.csv and truth.csv."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields, is_dataclass
from datetime import UTC, datetime, timedelta
from enum import Enum
from typing import Any

from ..home import Activity, Change, Home

HOME_FILE = "home.yaml"
HISTORY_FILE = "history.csv"
TRUTH_FILE = "truth.csv"
HISTORY_COLUMNS = ("entity_id", "state", "last_changed")
TRUTH_COLUMNS = ("resident", "start", "end", "area", "activity")

NO_VALUE = "none"
"""The state of an attribute that its entity lacks. Unlike `unknown`, it ends a sign at once."""

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)

_FORMULA = re.compile(r"(?!-\d+(\.\d+)?\Z)\s*[=+\-@]")


@dataclass(frozen=True, slots=True)
class Label:
    """Where a resident really was over a spell, and what they did. None is not known."""

    resident: str
    start: int
    end: int
    area: str | None
    activity: Activity | None
    own: str | None = None
    """The own activity that refines `activity`."""


def describe(home: Home) -> dict[str, Any]:
    """Return what home.yaml holds, in plain types, leaving out whatever is not set."""
    described: dict[str, Any] = _plain(home)
    floors = described.pop("floors", {})
    described["areas"] = {
        key: {"kind": kind} | ({"floor": floors[key]} if key in floors else {})
        for key, kind in described["areas"].items()
    }
    return described


def history_csv(changes: Iterable[Change]) -> str:
    """Return changes in the form that the History panel downloads."""
    return table(HISTORY_COLUMNS, ((c.entity, c.state, stamp(c.time)) for c in changes))


def truth_csv(labels: Iterable[Label]) -> str:
    """Return labels as truth.csv holds them."""
    rows = ((s.resident, stamp(s.start), stamp(s.end), s.area, s.own or s.activity) for s in labels)
    return table(TRUTH_COLUMNS, rows)


def table(columns: Sequence[str], rows: Iterable[Iterable[str | None]]) -> str:
    """Return a CSV file in which None is blank and no cell is a formula to a spreadsheet."""
    file = io.StringIO()
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(columns)
    writer.writerows([as_text(cell or "") for cell in row] for row in rows)
    return file.getvalue()


def as_text(cell: str) -> str:
    """Put an apostrophe before what a spreadsheet would otherwise run as a formula."""
    return f"'{cell}" if _FORMULA.match(cell) else cell


def stamp(time: int) -> str:
    """Return a time in ISO 8601, in UTC and to the millisecond."""
    moment = EPOCH + timedelta(milliseconds=time)
    return moment.isoformat(timespec="milliseconds").replace("+00:00", "Z")


def _plain(value: Any) -> Any:
    if is_dataclass(value):
        settings = {field.name: _plain(getattr(value, field.name)) for field in fields(value)}
        # A threshold of zero equals False, and is a setting all the same.
        return {k: v for k, v in settings.items() if v is not False and v not in (None, [], {})}
    if isinstance(value, Mapping):
        return {key: _plain(each) for key, each in value.items()}
    if isinstance(value, tuple | list):
        return [*map(_plain, value)]
    return value.value if isinstance(value, Enum) else value
