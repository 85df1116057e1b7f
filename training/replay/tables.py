"""The two CSV files that a replay writes."""

from collections.abc import Iterable

from multiresident_engine.formats import stamp, table

from .run import Event, Row

UNKNOWN = "unknown"


def timeline_csv(timeline: Iterable[Row]) -> str:
    """Return a row for every change in what is said of a resident."""
    rows = (
        (
            stamp(row.time),
            row.resident,
            row.area,
            row.activity,
            f"{row.confidence:g}",
            row.shown_area or UNKNOWN,
            row.shown_activity or UNKNOWN,
        )
        for row in timeline
    )
    return table(Row._fields, rows)


def events_csv(events: Iterable[Event]) -> str:
    """Return a row for every time that a sensor turned on."""
    rows = ((stamp(event.time), event.entity, event.resident) for event in events)
    return table(("time", "entity_id", "resident"), rows)
