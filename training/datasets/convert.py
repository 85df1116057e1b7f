"""Turn a published recording into a home, as Home Assistant would have seen it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from itertools import pairwise
from operator import attrgetter
from pathlib import Path
from zoneinfo import ZoneInfo

import numpy as np

from multiresident_engine.home import (
    AWAY,
    HOUR,
    SECOND,
    Activity,
    Change,
    Home,
    HomeError,
    Kind,
    Role,
)

from ..errors import InputError
from ..recording import Label, Recording, Source
from . import aras, casas, layouts
from .activities import ARAS, meaning
from .annotations import Annotation, Timed, annotated, scripted
from .files import Report, find_files

ARAS_DAY_1 = datetime(2013, 1, 1, tzinfo=ZoneInfo(layouts.ARAS_ZONE))
"""ARAS has no dates, so its weekdays mean nothing."""
LOST_OFF = 5 * SECOND
"""How long a PIR is taken to have stayed on when its `off` is missing: about its usual hold."""
KYOTO_NAMES = ("twor", "kyoto")
"""What the names of the Kyoto apartment's recordings contain."""


def convert(source: Path, house: str | None, kyoto: bool, report: Report) -> Recording:
    """Return the one recording at `source`, or the ARAS `house` if one is given."""
    files = list(find_files(source))
    houses, sessions = aras.find_days(files), casas.find_sessions(files)
    logs = files if len(files) == 1 else _logs(files, "", ".txt") or _logs(files, ".csv")
    if house:
        if not (days := houses.get(house) or houses.get(None)):
            raise InputError(f"{source} has no days of ARAS House {house.upper()}")
        return _from_aras(house, days, report)
    if not logs:
        raise InputError(f"{source} holds neither a CASAS file nor days of ARAS")
    if sum(map(len, houses.values())) == len(logs):
        if len(houses) > 1 or (house := next(iter(houses))) is None:
            raise InputError(f"say which ARAS house to take from {source}: add --house a or b")
        return _from_aras(house, houses[house], report)
    if len(sessions) == len(logs):
        timed = [_timed(casas.read_session(file, report)) for file in sessions.values()]
        spells = [spell for events in timed for spell in scripted(events)]
        return _from_casas(source, [e for events in timed for e in events], spells, True, report)
    if len(logs) > 1:
        raise InputError(
            f"{source} holds several recordings, such as {logs[0]} and {logs[-1]}; name one file "
            "(unpacked, if it is in a zip), the folder of adlmr, or an ARAS --house"
        )
    events = _timed(casas.read_events(logs[0], report))
    kyoto = kyoto or any(name in str(logs[0]).lower() for name in KYOTO_NAMES)
    return _from_casas(logs[0], events, list(annotated(logs[0], events, report)), kyoto, report)


def _logs(files: Iterable[Source], *suffixes: str) -> list[Source]:
    """Return the files that are data, and not the notes and plans that come with it."""
    return [
        file
        for file in files
        if file.suffix.lower() in suffixes and not file.name.lower().startswith("readme")
    ]


def _from_aras(house: str, days: Mapping[int, Source], report: Report) -> Recording:
    home = layouts.aras_home(house)
    changes, spells = [], []
    for day, file in sorted(days.items()):
        sensors, activities = aras.read_day(file, report)
        midnight = _milliseconds(ARAS_DAY_1 + timedelta(days=day - 1))
        for entity, levels in zip(home.sensors, sensors.T, strict=True):
            changes += [
                Change(midnight + start * SECOND, entity, "on" if levels[start] else "off")
                for start, _ in _runs(levels)
            ]
            if day + 1 not in days:
                changes.append(Change(midnight + len(levels) * SECOND, entity, "unavailable"))
        for resident, own in zip(home.residents, activities.T, strict=True):
            spells += [
                Annotation(
                    resident,
                    ARAS[own[start] - 1],
                    midnight + start * SECOND,
                    midnight + end * SECOND,
                )
                for start, end in _runs(own)
            ]
    labels = _labels(home, spells, report)
    if house == "a":
        labels = [_on_the_couch(label) for label in labels]
    return Recording(home, _history(changes), labels)


def _runs(values: np.ndarray) -> Iterator[tuple[int, int]]:
    return pairwise([0, *(np.flatnonzero(np.diff(values)) + 1).tolist(), len(values)])


def _on_the_couch(label: Label) -> Label:
    """Move the sleep of House A's first resident, who has no bedroom, to the living room."""
    sleeps = label.resident == "r1" and label.area == "bedroom"
    return replace(label, area="living_room") if sleeps else label


def _timed(events: Iterable[casas.Event]) -> Timed:
    zone = ZoneInfo(layouts.CASAS_ZONE)
    return [(_milliseconds(event.time.replace(tzinfo=zone)), event) for event in events]


def _milliseconds(time: datetime) -> int:
    return round(time.timestamp() * SECOND)


def _from_casas(
    source: Source, events: Timed, spells: Sequence[Annotation], kyoto: bool, report: Report
) -> Recording:
    binary = _doors_apart([(time, event) for time, event in events if event.level is not None])
    if not binary:
        raise InputError(f"{source}, line {events[0][1].line} and on: nothing turns on or off")
    if others := Counter(event.sensor for _, event in events if event.level is None):
        report(
            f"{source}: skipped {others.total()} readings that are neither on nor off, of "
            + ", ".join(" ".join(sensor) for sensor in sorted(others))
        )
    contacts = {event.sensor for _, event in binary if event.contact}
    sensors = {
        layouts.entity(name): layouts.casas_sensor(name, name in contacts, kyoto)
        for name in sorted({event.sensor for _, event in binary})
    }
    if unplaced := sum(sensor.area == layouts.UNPLACED for sensor in sensors.values()):
        report(f"{unplaced} sensors are in the area '{layouts.UNPLACED}': move them in home.yaml")
    residents = {spell.resident for spell in spells if spell.resident} or {"r1"}
    try:
        home = layouts.casas_home(sensors, residents)
    except HomeError as error:
        raise InputError(f"{source}: {error}") from error
    return Recording(home, _history(_changes(home, binary)), _labels(home, spells, report))


def _doors_apart(events: Timed) -> Timed:
    """Give a door a name of its own where it shares its room's name with the motion sensors."""
    return [
        (time, replace(event, sensor=(*event.sensor, "Door")))
        if event.contact and layouts.is_room(event.sensor)
        else (time, event)
        for time, event in events
    ]


def _changes(home: Home, events: Timed) -> Iterator[Change]:
    """Yield each sensor's changes in the order of the file, although its clock may step back."""
    latest: dict[str, Change] = {}
    for time, event in events:
        entity = layouts.entity(event.sensor)
        if last := latest.get(entity):
            if 0 <= last.time - time <= HOUR:
                time = last.time + 1
            motion = home.sensors[entity].role is Role.MOTION
            if motion and event.level and last.state == "on" and time - last.time > LOST_OFF:
                yield Change(last.time + LOST_OFF, entity, "off")
        latest[entity] = Change(time, entity, "on" if event.level else "off")
        yield latest[entity]


def _history(changes: Iterable[Change]) -> list[Change]:
    """Return the changes in time order, less those that repeat a state."""
    states: dict[str, str] = {}
    kept = []
    for change in sorted(changes, key=attrgetter("time", "entity")):
        if states.get(change.entity) != change.state:
            states[change.entity] = change.state
            kept.append(change)
    return kept


def _labels(home: Home, spells: Iterable[Annotation], report: Report) -> list[Label]:
    labels = []
    unknown: Counter[str] = Counter()
    nobodys: Counter[str] = Counter()
    for spell in spells:
        resident = spell.resident or next(iter(home.residents))
        if not spell.resident and len(home.residents) > 1:
            nobodys[spell.label] += 1
        elif not (meant := meaning(spell.label)):
            unknown[spell.label] += 1
        elif spell.start < spell.end:
            activity, kind = meant
            area = AWAY if activity is Activity.AWAY else _area(home, resident, kind)
            labels.append(Label(resident, spell.start, spell.end, area, activity))
    for counts, why in ((unknown, "of no known activity"), (nobodys, "that name no resident")):
        if counts:
            report(f"skipped {counts.total()} spells {why}: {', '.join(sorted(counts))}")
    return sorted(labels, key=attrgetter("start", "resident"))


def _area(home: Home, resident: str, kind: Kind | None) -> str | None:
    """Return the resident's own area of that kind, or else the home's only one."""
    for areas in (home.residents[resident].areas, home.areas):
        if len(matches := [area for area in areas if home.areas[area] is kind]) == 1:
            return matches[0]
    return None
