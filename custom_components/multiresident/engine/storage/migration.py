"""Splits the one file of release 0.1.0, `learned.json` version 1, into today's parts."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Annotated, Any, NamedTuple, TypedDict

from ..activity.snapshots import Inputs, Snapshot
from ..corrections import Record
from ..home import Activity
from ..reporting.timeline import Entry, Run, spells_of
from .parts import READ_ERRORS, Part
from .schema import SKIP_DAMAGED, DamageError, Section, Time, decode


class _Correction(NamedTuple):
    resident: str
    area: str | None
    activity: Activity | None
    start: Time
    end: Time


class _Lesson(NamedTuple):
    resident: str
    activity: Activity
    start: Time
    end: Time
    snapshots: tuple[Snapshot, ...]


class _Rows(TypedDict):
    """Where a damaged row costs only itself."""

    corrections: Annotated[list[_Correction], SKIP_DAMAGED]
    lessons: Annotated[list[_Lesson], SKIP_DAMAGED]


class Migrated(NamedTuple):
    """The parts that could be read, and what was wrong with any of them."""

    saved: dict[Part, Any]
    damage: dict[Part, Exception]


def migrate(old: Any) -> Migrated:
    """Return all that version 1 holds of the engine, except for the present."""
    migrated = Migrated({}, {})
    converters: dict[Part, Callable[[Any, list[DamageError]], Section]] = {
        Part.CORRECTIONS: _corrections,
        Part.TIMELINE: _timeline,
        Part.LEARNED: _learned,
    }
    for part, convert in converters.items():
        skipped: list[DamageError] = []
        try:
            migrated.saved[part] = convert(old, skipped)
        except READ_ERRORS as error:
            migrated.damage[part] = error
        if skipped:
            migrated.damage[part] = skipped[0]
    return migrated


def _learned(old: Any, _: list[DamageError]) -> Section:
    """Convert the map, the habits and the sensors' statistics, as `Engine` takes them."""
    return {
        "learner": {key: value for key, value in old["learner"].items() if key != "corrections"},
        "health": old["health"],
        "spots": {
            "minutes": old["activity"]["spots"]["minutes"],
            "sums": {key: row[2:] for key, row in old["activity"]["spots"]["sensors"].items()},
        },
    }


def _timeline(old: Any, skipped: list[DamageError]) -> Section:
    sensors, active = old["activity"]["layout"], dict(old["reporter"]["active"])
    return {
        "runs": [_run(old, skipped).dump()],
        "snapshots": {
            key: {"sensors": sensors, "snapshots": own["moments"]}
            for key, own in old["activity"]["residents"].items()
        },
        "last_active": list(active.items()),
    }


def _run(old: Any, skipped: list[DamageError]) -> Run:
    entries = old["reporter"]["journal"]
    run = decode(Run, {"start": 0, "end": old["time"], "entries": entries}, skipped)
    run.start = min([run.end, *(own[0][0] for own in run.entries.values() if own)])
    return run


def _corrections(old: Any, skipped: list[DamageError]) -> Section:
    """Join each correction to what it taught. The rest of the file may be damaged."""
    rows: Any = {"corrections": old["learner"]["corrections"], "lessons": []}
    sensors: dict[str, list[str]] = {}
    entries: dict[str, list[Entry]] = {}
    try:
        entries = _run(old, []).entries
    except READ_ERRORS as error:
        skipped.append(DamageError(repr(error)))
    try:
        sensors = decode(dict[str, list[str]], old["activity"]["layout"])
        rows["lessons"] = list(old["activity"]["lessons"])
    except READ_ERRORS as error:
        skipped.append(DamageError(repr(error)))
    rows = decode(_Rows, rows, skipped)

    lessons = {(each.resident, each.activity, each.end): each for each in rows["lessons"]}
    # Of two corrections of one spell, it is the later whose lesson was kept.
    pairs = [
        (each, lessons.pop((each.resident, each.activity, each.end), None))
        for each in reversed(rows["corrections"])
    ]
    pairs += [
        (_Correction(each.resident, None, each.activity, each.start, each.end), each)
        for each in lessons.values()
    ]
    records = []
    for number, (said, lesson) in enumerate(reversed(pairs), 1):
        try:
            record = Record(
                id=f"{said.end:x}-{number}",
                time=said.end,
                resident=said.resident,
                area=said.area,
                activity=said.activity,
                span=(said.start, said.end),
                past=_shows(entries.get(said.resident, []), said),
                estimate_lost=True,
                inputs=lesson and Inputs.of(lesson.snapshots, sensors),
            )
        except READ_ERRORS as error:
            skipped.append(DamageError(repr(error)))
        else:
            records.append(asdict(record))
    return {"records": records, "guest_mode": old.get("guest_mode")}


def _shows(entries: list[Entry], said: _Correction) -> bool:
    """Return whether a correction was written into the timeline, and still stands there whole."""
    spells = spells_of(entries, said.start, said.end)
    return bool(spells) and all(
        said.area in (None, spell.area) and said.activity in (None, spell.activity)
        for spell in spells
    )
