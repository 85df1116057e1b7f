"""One day of the home, as one user may see it."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from ..const import now
from ..engine.corrections.records import Record
from ..engine.days.dates import date_of, time_at
from ..engine.days.figures import Day
from ..engine.days.routine import Routine
from ..engine.estimates import Spell
from ..texts.routine import routine_sentences
from .view import legible
from .viewer import Viewer

DAYS_SHOWN = 7
"""Today and the six days before it, which the engine's timeline holds whole."""


def describe_day(viewer: Viewer, texts: Mapping[str, str], days_ago: int) -> dict[str, Any]:
    """Return a local day's bounds and ticks, its corrections, and what each resident did."""
    engine, present = viewer.coordinator.engine, now()
    date = date_of(engine.home, present) - days_ago
    *ticks, end = (time_at(engine.home, date, hour) for hour in range(0, 25, 6))
    start = ticks[0]
    spells = {key: engine.timeline(key, start, min(end, present)) for key in viewer.residents}
    return {
        "days_ago": days_ago,
        "now": present,
        "start": start,
        "end": end,
        "ticks": ticks,
        "spells": {key: legible(own) for key, own in spells.items()},
        "totals": {key: _totals(own) for key, own in spells.items()},
        "figures": {key: _figures(texts, *engine.days.day(key, date)) for key in spells},
        "corrections": [
            _correction(viewer, record)
            for record in viewer.corrections()
            if (
                (start < record.span[1] and record.span[0] < end)
                if record.past
                else start <= record.time < end
            )
        ],
    }


def _totals(spells: Iterable[Spell]) -> dict[str, int]:
    """Return the time in each activity as the bar draws it: an own one apart from its built-in."""
    totals = Counter[str]()
    for spell in spells:
        totals[spell.own or str(spell.activity or "unknown")] += spell.end - spell.start
    return dict(totals)


def _figures(texts: Mapping[str, str], day: Day, routine: Routine) -> dict[str, Any]:
    return {
        "sleep": day.sleep,
        "woke_up": day.woke_up,
        "night_trips": day.night_trips,
        "unusual": [sentence._asdict() for sentence in routine_sentences(texts, routine)],
    }


def _correction(viewer: Viewer, record: Record) -> dict[str, Any]:
    return {
        "id": record.id,
        "residents": record.residents,
        "past": record.past,
        "start": record.span[0],
        "end": record.span[1],
        "area": record.area,
        "activity": record.activity,
        "own": record.own,
        "may_undo": all(map(viewer.may_correct, record.residents)),
    }
