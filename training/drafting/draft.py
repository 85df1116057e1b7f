"""A home guessed from the entities in a history."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from multiresident_engine import guesses
from multiresident_engine.evidence.kinds import BY_ROLE, KINDS
from multiresident_engine.guesses import Device, Entity
from multiresident_engine.guesses.proposals import NOT_PEOPLE
from multiresident_engine.guesses.roles import RADAR
from multiresident_engine.home import Change, Home, HomeError, Kind, Resident, Role, Sensor
from multiresident_engine.recording.formats import HISTORY_COLUMNS

from ..errors import InputError
from ..recording import Source
from ..recording.history import history_in
from ..recording.home import ENTITY_ID
from ..recording.states import NO_STATE, NUMBER
from ..recording.table import read_table
from . import entities

UNPLACED = "unplaced"
"""The area of the sensors whose ids name no room."""
NAMELESS = "resident_1"

type States = Mapping[str, Collection[str]]
"""The states that each entity took."""


@dataclass(frozen=True)
class Draft:
    """A home that can be replayed as it is, and what its owner should look at first."""

    home: Home
    doubts: Mapping[tuple[str, str], list[str]]
    """What could not be guessed, by the section and the key in home.yaml."""
    left_out: Mapping[str, Sensor | None]
    """The other entities, each with the settings that it would get if it could be a sensor."""


def draft_home(source: Source, time_zone: str | None) -> Draft:
    """Return the home that set-up would propose, as far as a history's entity ids tell."""
    table = list(read_table(source, HISTORY_COLUMNS))
    states = _states(table)
    usable = [entity for entity in states if _is_usable(entity, states[entity])]
    devices = _devices(states)
    areas = _place(usable, devices)
    described = {entity: _describe(entity, areas[entity][0], devices[entity]) for entity in usable}
    chosen = _propose(described)
    if not chosen:
        raise InputError(
            f"{source} has no entity that seems to tell of people, such as "
            "binary_sensor.hall_motion; select the sensors in the History panel and download again"
        )

    def sensor(entity: str, past: Sequence[Change] = ()) -> Sensor:
        return _sensor(described[entity], areas[entity][0], past)

    sensors = {e: sensor(e) for e in sorted(chosen, key=lambda e: (areas[e][0], e))}
    try:
        home = Home(
            time_zone=time_zone or "UTC",
            residents=_residents(states, sensors),
            areas={each.area: guesses.kind_of([each.area]) for each in sensors.values()},
            sensors=sensors,
            vacuums=tuple(entity for entity in states if entity.startswith("vacuum.")),
        )
    except HomeError as error:
        raise InputError(f"{source}: {error}; download fewer entities") from error
    past = defaultdict(list)
    for change in history_in(source, table, home):
        past[change.entity].append(change)
    home = replace(home, sensors={entity: sensor(entity, past[entity]) for entity in sensors})

    doubts = _doubts(home, described)
    for entity in sensors:
        if not areas[entity][1]:
            doubts["sensors", entity].insert(0, "its id names no room")
    if time_zone is None:
        doubts["time_zone", ""].append("a download does not say; use a name like Europe/Berlin")
    left_out = {e: sensor(e) if e in described else None for e in states if e not in home.entities}
    return Draft(home, {key: why for key, why in doubts.items() if why}, left_out)


def _states(table: Sequence[tuple[int, list[str]]]) -> States:
    states = defaultdict(set)
    for _, (name, state, _) in table:
        states[name.lower()].add(state.lower() or "unknown")
    return {entity: states[entity] for entity in sorted(filter(ENTITY_ID.fullmatch, states))}


def _is_usable(entity: str, states: Collection[str]) -> bool:
    """Tell whether set-up would let the user choose an entity."""
    if entities.is_estimate(entity):
        return False
    domain, device_class = entity.partition(".")[0], entities.device_class(entity)
    if domain == "sensor":
        is_known = device_class in ("power", "humidity") or entities.is_count(entity)
        return is_known and any(map(NUMBER.fullmatch, states))
    # A light's states are no evidence unless they say who switched it.
    readers = {kind.read for kind in KINDS if domain in kind.domains}
    readings = (read(Change(0, entity, state)) for read in readers for state in states)
    return device_class != "unrelated" and any(readings)


def _devices(ids: Collection[str]) -> dict[str, Device]:
    """Return each entity's device, which is that of all whose ids start alike."""
    classes = defaultdict[str, set[str]](set)
    for entity in ids:
        words = entity.partition(".")[0], entities.device_class(entity)
        classes[entities.device(entity)].update(filter(None, words))
        if guesses.has("camera cam", entities.device(entity)):
            classes[entities.device(entity)].add("camera")
    devices = {key: Device(key=key, classes=frozenset(own)) for key, own in classes.items()}
    return {entity: devices[entities.device(entity)] for entity in ids}


def _place(ids: Sequence[str], devices: Mapping[str, Device]) -> dict[str, tuple[str, bool]]:
    """Return each entity's area, and whether its id names that area."""
    named = {entity: entities.named_room(entity) for entity in ids}
    known = set(filter(None, named.values()))
    known |= {
        name
        for entity in ids
        if not named[entity]
        and entities.device_class(entity) in guesses.SEES
        and guesses.kind_of([entity.partition(".")[2]]) is Kind.OTHER
        and (name := entities.leading_name(entity))
    }
    areas = {}
    for entity in ids:
        role = guesses.role_of(_describe(entity, UNPLACED, devices[entity]))
        is_outside = BY_ROLE[role].outside
        if area := named[entity] or (not is_outside and entities.mentioned(entity, known)):
            areas[entity] = area, True
            continue
        # A fridge is in the kitchen and a front door in the hall, if there is only one.
        kind = Kind.HALL if is_outside else guesses.kind_of([entity.partition(".")[2]])
        fitting = [key for key in known if guesses.kind_of([key]) is kind is not Kind.OTHER]
        areas[entity] = fitting[0] if len(fitting) == 1 else UNPLACED, False
    return areas


def _describe(entity: str, area: str, device: Device) -> Entity:
    domain, _, name = entity.partition(".")
    device_class, kind = entities.device_class(entity), guesses.kind_of([area])
    return Entity(
        domain=domain,
        device_class=device_class,
        text=guesses.without_area(name, device_class, area, kind),
        device=device,
        own_name=name.removeprefix(device.key).strip("_"),
        area=area,
        kind=kind,
    )


def _propose(described: Mapping[str, Entity]) -> set[str]:
    indoors = {k: e for k, e in described.items() if not guesses.is_outdoors(e.area, e.kind)}
    # Their class is not in their ids, and they were downloaded for a reason.
    unknown = {
        key
        for key, entity in indoors.items()
        if entity.domain == "binary_sensor" and entity.device_class is None
        if not guesses.has(NOT_PEOPLE, entity.text)
    }
    return unknown.union(guesses.propose({k: _with_its_device(e) for k, e in indoors.items()}))


def _with_its_device(entity: Entity) -> Entity:
    """Take a count in a room for a radar's or a camera's, whose other entities may be left out."""
    is_local = entity.area != UNPLACED or guesses.has(RADAR, entity.text)
    if not (is_local and guesses.role_of(entity) is Role.COUNT):
        return entity
    device = replace(entity.device, classes=entity.device.classes | {"occupancy"})
    return replace(entity, device=device)


def _sensor(entity: Entity, area: str, past: Sequence[Change]) -> Sensor:
    sensor = Sensor(area, guesses.role_of(entity, past))
    if entity.domain != "sensor" or BY_ROLE[sensor.role].counts:
        return sensor
    if entity.device_class == "humidity":
        return replace(sensor, rise=guesses.DEFAULT_RISE)
    return replace(sensor, above=guesses.DEFAULT_WATTS)


def _residents(states: States, sensors: Mapping[str, Sensor]) -> dict[str, Resident]:
    people = [entity for entity in states if entity.startswith("person.")]
    tracked = [entity for entity in people if set(states[entity]).difference(NO_STATE)]
    residents = {}
    for person in tracked or people:
        name = person.partition(".")[2]
        areas = sorted({s.area for s in sensors.values() if guesses.named_after(name, s.area)})
        own = tuple(
            entity
            for entity, sensor in sensors.items()
            if sensor.area not in areas and guesses.named_after(name, entity.partition(".")[2])
        )
        residents[name] = Resident(areas=tuple(areas), sensors=own, person=person)
    return residents or {NAMELESS: Resident()}


def _doubts(home: Home, described: Mapping[str, Entity]) -> defaultdict[tuple[str, str], list[str]]:
    doubts = defaultdict[tuple[str, str], list[str]](list)
    for key, resident in home.residents.items():
        if resident.person is None:
            doubts["residents", key].append("the history has no person; list everyone at home")
        elif len(home.residents) > 1 and not (resident.areas or resident.sensors):
            doubts["residents", key].append("add the areas or sensors that are mostly theirs")
    for key, kind in home.areas.items():
        if key == UNPLACED:
            doubts["areas", key].append("not a room; move its sensors, then delete it")
        elif kind is Kind.OTHER:
            doubts["areas", key].append("its name does not tell its kind")
    for key, sensor in home.sensors.items():
        if described[key].device_class is None and sensor.role is Role.MOTION:
            doubts["sensors", key].append("its id does not tell its role")
        if sensor.above is not None:
            doubts["sensors", key].append("`above` takes it to be in watts")
    return doubts
