"""Splits the one file of release 0.1.0, `learned.json` version 1, into today's parts."""

from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from typing import Annotated, Any, NamedTuple, TypedDict

from ..activity.snapshots import Inputs, Snapshot
from ..corrections.records import Record
from ..evidence.detectors import detectors_of
from ..home import SECOND, Activity, Home, Kind
from ..learning.statistics import Counts, DetectorStatistics, hold_of
from ..reporting.timeline import Entry, Run, spells_of
from ..schema import SKIP_DAMAGED, Between, DamageError, Section, Time, decode
from ..separation.habits import HOURS
from .parts import READ_ERRORS, Part

_PACE_FEATURE, _PACE_FIELD = 4, 5  # where a centre and a track of version 1 have a walking pace
_RESTFUL = frozenset({Kind.BEDROOM, Kind.LIVING, Kind.OFFICE, Kind.OTHER})
"""Where a lone movement is as likely a sleeper's as a ghost."""


class _Quirks(TypedDict):
    on_times: dict[str, list[int]]
    strays: dict[str, Annotated[float, Between(0)]]
    """For each sensor, its firings with no other sensor's before or after."""
    quiet: Annotated[float, Between(0)]
    """The milliseconds of silence in which those came."""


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


def migrate(old: Any, home: Home) -> Migrated:
    """Return all that version 1 holds of the engine, except for the present."""
    migrated = Migrated({}, {})
    converters: dict[Part, Callable[[Any, list[DamageError]], Section]] = {
        Part.CORRECTIONS: _corrections,
        Part.TIMELINE: _timeline,
        Part.LEARNED: partial(_learned, home),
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


def _learned(home: Home, old: Any, _: list[DamageError]) -> Section:
    """Convert the map, the habits and the sensors' statistics, as `Engine` takes them."""
    learner = old["learner"]
    quirks = decode(_Quirks, learner["layout"]["quirks"])
    areas = dict(learner["separation"]["sensors"])
    on_times = {
        key: kept
        for key, times in quirks["on_times"].items()
        if (kept := [time for time in times if time > 0])
    }
    holds = {key: hold_of(times) for key, times in on_times.items()}
    counts = Counts(
        on_times,
        holds,
        detectors=_ghosts(home, quirks, areas),
    )
    return {
        "learner": {
            "watched": learner["watched"],
            "due": learner["due"],
            "doorways": learner["layout"]["doorways"],
            "statistics": asdict(counts),
            "separation": _separation(learner["separation"]),
        },
        "health": old["health"],
        "spots": {
            "minutes": old["activity"]["spots"]["minutes"],
            "sums": {key: row[2:] for key, row in old["activity"]["spots"]["sensors"].items()},
        },
    }


def _ghosts(home: Home, quirks: _Quirks, areas: dict[str, str]) -> dict[str, DetectorStatistics]:
    """Count strays as ghosts, for the sensors that are still in the `areas` where they strayed."""
    statistics = {}
    for detector in detectors_of(home):
        sensors = [key for key in detector.sensors if areas.get(key) == home.sensors[key].area]
        if sensors and not (detector.kind.sees and home.areas[areas[sensors[0]]] in _RESTFUL):
            strays = sum(quirks["strays"].get(key, 0) for key in sensors)
            statistics[detector.key] = DetectorStatistics(
                ghosts=strays, quiet=quirks["quiet"] / SECOND
            )
    return statistics


def _separation(old: Any) -> Section:
    """Keep the habits, the centres and the finished tracks. Open tracks belong to the present."""
    kept = ("residents", "areas", "sensors", "past", "recent", "absent", "count")
    unrecorded = [[0] * HOURS for _ in old["residents"]]
    return {key: old[key] for key in kept} | {
        "centres": [_without(centre, _PACE_FEATURE) for centre in old["centres"]],
        "tracks": [[*_without(track, _PACE_FIELD), {}, []] for track in old["tracks"]],
        "presence": unrecorded,
        "presence_now": unrecorded,
        "open": [],
    }


def _without(row: list[Any], index: int) -> list[Any]:
    return [*row[:index], *row[index + 1 :]]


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
