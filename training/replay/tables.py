"""The CSV files that a replay writes."""

from collections.abc import Iterable, Iterator

from multiresident_engine.estimates import Household
from multiresident_engine.recording.formats import stamp, table

from .rows import Row
from .run import Event

UNKNOWN = "unknown"
TIMELINE_COLUMNS = tuple(field for field in Row._fields if field != "own")
_BINARY = {True: "on", False: "off", None: UNKNOWN}


def timeline_csv(timeline: Iterable[Row]) -> str:
    """Return a row for every change in what is said of a resident."""
    rows = (
        (
            stamp(row.time),
            row.resident,
            row.area,
            row.own or row.activity,
            f"{row.confidence:g}",
            row.shown_area or UNKNOWN,
            row.shown_state or UNKNOWN,
        )
        for row in timeline
    )
    return table(TIMELINE_COLUMNS, rows)


def events_csv(events: Iterable[Event]) -> str:
    """Return a row for every time that a sensor turned on."""
    rows = ((stamp(event.time), event.entity, event.resident) for event in events)
    return table(("time", "entity_id", "resident"), rows)


def household_csv(households: Iterable[tuple[int, Household]]) -> str:
    """Return a row whenever one of the household's entities would change."""
    return table(("time", "key", "value"), _changes(households))


def _changes(households: Iterable[tuple[int, Household]]) -> Iterator[tuple[str, str, str]]:
    shown: dict[str, str] = {}
    for time, household in households:
        for key, value in _states(household):
            if shown.get(key) != value:
                shown[key] = value
                yield stamp(time), key, value


def _states(household: Household) -> Iterator[tuple[str, str]]:
    occupied = household.occupied
    for area, count in household.people.items():
        yield f"occupancy.{area}", _BINARY[area in occupied]
        yield f"people.{area}", str(count)
    yield "people_home", str(household.people_home)
    yield "everyone_asleep", _BINARY[household.everyone_asleep]
    yield "unexplained_presence", _BINARY[household.unexplained_presence]
    yield "last_active", UNKNOWN if household.last_active is None else stamp(household.last_active)
