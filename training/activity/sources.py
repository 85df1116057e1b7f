"""The homes that the shipped model learns from: recorded, refitted as users' are, and simulated."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import datetime, timedelta
from itertools import pairwise
from operator import attrgetter
from pathlib import Path
from random import Random

from multiresident_engine.home import DAY, MINUTE, SECOND, Change, Role, Sensor

from ..errors import InputError
from ..recording import Recording, read_recording
from ..simulation import PLANS, Clues, Kit, Routine, Scenario, simulate
from ..simulation.scenario import OTHER_ROLES
from ..simulation.setting import FIRST_DAY

FAMILIES = {
    "kyoto": ("kyoto-2010", "kyoto-2010-sparse", "kyoto-2009"),
    "aras-a": ("aras-a",),
    "aras-b": ("aras-b",),
    "single": ("single",),
}
"""The labelled reference homes. Recordings of one building are trained on or left out together."""

HOLDS = (5, 15, 30, 60, 90, 180)
"""Seconds for which the PIRs on sale stay on."""
STRETCH_DAYS = 3
"""The length of a refitted or simulated recording: many short ones vary more than a few long."""
UNSEEN_START, UNSEEN_DAYS = datetime.fromisoformat("2026-01-08T18:00"), 4
"""The simulated recordings that are scored run from a Thursday evening over a weekend."""
MMWAVE_BRIDGE = 10 * MINUTE
"""A shorter silence in an area is taken for someone keeping still, whom mmWave would see."""
NIGHT_SHIFTS = 0.25
"""How common they are, against any other routine. Too many make daytime a time for sleep."""
RARE = {Role.DESK: 0.3, Role.LIGHT: 0.1, Role.LOCK: 0.1}
"""The share of simulated homes with each of the sensors that no recorded home has."""
UNWATCHED_EVERY = 4
FURNITURE = (Role.SEAT, Role.BED, Role.SHOWER)


def read_references(folder: Path) -> dict[str, Recording]:
    """Return the labelled reference homes in a folder, by name."""
    names = [name for family in FAMILIES.values() for name in family]
    if missing := [name for name in names if not (folder / name).is_dir()]:
        raise InputError(f"{folder} lacks the reference homes {', '.join(missing)}")
    return {name: read_recording(folder / name) for name in names}


def without_phones(recording: Recording) -> Recording:
    """Return a recording whose residents have no `person` entity."""
    residents = {key: replace(r, person=None) for key, r in recording.home.residents.items()}
    return replace(recording, home=replace(recording.home, residents=residents))


def refits(recording: Recording, count: int, random: Random) -> Iterator[Recording]:
    """Yield stretches spread over a recording, each as another set of sensors would see it."""
    first, last = recording.changes[0].time, recording.changes[-1].time
    spare = max(last - first - STRETCH_DAYS * DAY, 0)
    for index in range(count):
        earliest = first + spare * index // max(count - 1, 1)
        start = next(change.time for change in recording.changes if change.time >= earliest)
        changes = [c for c in recording.changes if start <= c.time < start + STRETCH_DAYS * DAY]
        yield refit(replace(recording, changes=changes), random)


def refit(recording: Recording, random: Random) -> Recording:
    """Give each area one PIR or mmWave sensor, drop other sensors, and perhaps shift the clock."""
    if random.random() < 0.5:
        recording = without_phones(recording)
    home = recording.home
    share_kept, share_mmwave = random.choice((0, 0.3, 0.7)), random.choice((0, 0, 0.6))
    sensors = {
        key: sensor
        for key, sensor in home.sensors.items()
        if sensor.role is not Role.MOTION
        and random.random() < (0.8 if sensor.role is Role.EXIT else share_kept)
    }
    changes = [c for c in recording.changes if c.entity in sensors or c.entity not in home.sensors]
    hold = random.choice(HOLDS) * SECOND
    for area, spans in _movements(recording).items():
        role = Role.PRESENCE if random.random() < share_mmwave else Role.MOTION
        if role is Role.PRESENCE:
            spans += [(a, b) for (a, _), (b, _) in pairwise(spans) if b - a < MMWAVE_BRIDGE]
            spans += [
                (spell.start, spell.end)
                for spell in recording.labels
                if spell.area == area and spans[0][0] <= spell.start <= recording.changes[-1].time
            ]
        key = f"refitted.{area}"
        sensors[key] = Sensor(area, role)
        changes += _held(key, sorted(spans), hold)
    residents = {
        key: replace(r, sensors=tuple(sensor for sensor in r.sensors if sensor in sensors))
        for key, r in home.residents.items()
    }
    zone = f"Etc/GMT{random.randint(-12, 12):+}" if random.random() < 0.1 else home.time_zone
    return Recording(
        replace(home, sensors=sensors, residents=residents, time_zone=zone),
        sorted(changes, key=attrgetter("time", "entity")),
        recording.labels,
    )


def scenario(seed: int) -> Scenario:
    """Return a simulated household, drawn from the range that users have."""
    random = Random(seed)
    residents = random.choice((1, 2, 2, 2, 3))
    share = random.choice((0.1, 0.3, 0.7))
    chances = dict.fromkeys(Kit, share) | {Kit.EXIT: 0.8, Kit.MMWAVE: 0.35, Kit.ZONES: 0.1}
    return Scenario(
        seed=seed,
        residents=residents,
        plan=random.choice(sorted(PLANS)),
        days=STRETCH_DAYS,
        routines=tuple(random.choices(list(Routine), k=residents)),
        couple=residents > 1 and random.random() < 0.6,
        pets=random.random() < 0.15,
        clues=random.choice(list(Clues)),
        kit=frozenset(kit for kit, chance in chances.items() if random.random() < chance),
        hold=random.choice(HOLDS),
    )


def varied_home(seed: int) -> Recording:
    """Simulate such a household with tastes of its own, from any day of the week.

    Some have sensors on most of their furniture and fittings, and none that watch those rooms.
    """
    drawn, random = scenario(seed), Random(f"varied/{seed}")
    weights = [NIGHT_SHIFTS if routine is Routine.NIGHT_SHIFT else 1 for routine in Routine]
    routines = tuple(random.choices(list(Routine), weights, k=drawn.residents))
    drawn = replace(drawn, varied=True, routines=routines, start=FIRST_DAY + timedelta(seed % 7))
    drawn = replace(
        drawn, kit=drawn.kit | {r for r in OTHER_ROLES if random.random() < RARE.get(r, 0)}
    )
    if seed % UNWATCHED_EVERY:
        return simulate(drawn)
    recording = simulate(replace(drawn, kit=drawn.kit | {Kit.SEAT, Kit.BED}))
    return _unwatched(recording, random)


def unseen_scenarios() -> list[Scenario]:
    """Return a couple in each floor plan, with seeds that no model is trained or chosen on."""
    return [
        Scenario(
            seed=-seed,
            plan=plan,
            start=UNSEEN_START,
            days=UNSEEN_DAYS,
            couple=True,
            clues=Clues.PERSON,
        )
        for seed, plan in enumerate(sorted(PLANS), 1)
    ]


def _unwatched(recording: Recording, random: Random) -> Recording:
    """Take the PIRs and radars out of most of the areas that have a seat, a bed or a shower."""
    home = recording.home
    furnished = {home.sensors[key].area for role in FURNITURE for key in home.fitted(role)}
    bare = {area for area in sorted(furnished) if random.random() < 0.8}
    sensors = {
        key: sensor
        for key, sensor in home.sensors.items()
        if sensor.area not in bare or sensor.role not in (Role.MOTION, Role.PRESENCE)
    }
    home = replace(home, sensors=sensors)
    changes = [change for change in recording.changes if change.entity in home.entities]
    return replace(recording, home=home, changes=changes)


def _movements(recording: Recording) -> dict[str, list[tuple[int, int]]]:
    """Return when something moved in each area: while a PIR was on, or as any sensor changed."""
    spans = defaultdict(list)
    rose: dict[str, int] = {}
    for change in recording.changes:
        sensor = recording.home.sensors.get(change.entity)
        if sensor is None or sensor.role is Role.STOVE:
            continue
        start = change.time
        if change.state == "on":
            rose[change.entity] = start
        elif change.entity not in rose:
            continue
        elif start - (began := rose.pop(change.entity)) < MINUTE and sensor.role is Role.MOTION:
            start = began
        spans[sensor.area].append((start, change.time))
    return {area: sorted(own) for area, own in spans.items()}


def _held(entity: str, spans: Iterable[tuple[int, int]], hold: int) -> Iterator[Change]:
    """Yield the changes of a sensor that stays on for `hold` after each of the sorted spans."""
    until = None
    for start, end in spans:
        if until is None or start > until:
            if until is not None:
                yield Change(until, entity, "off")
            yield Change(start, entity, "on")
        until = max(until or 0, end + hold)
    if until is not None:
        yield Change(until, entity, "off")
