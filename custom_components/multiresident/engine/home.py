"""What the engine is told about a home: its residents, areas and sensors."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from functools import cached_property
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

AWAY = "away"
"""The place of a resident who is not at home. No area may have this key."""

MAX_RESIDENTS = 8
MAX_SENSORS = 400
MAX_AREAS = 60
MAX_OWN_ACTIVITIES = 16
MAX_SIGNS = 24

# Times are whole milliseconds since 1970, UTC.
SECOND = 1000
MINUTE = 60 * SECOND
HOUR = 60 * MINUTE
DAY = 24 * HOUR


class Kind(StrEnum):
    """What an area is for."""

    BEDROOM = "bedroom"
    BATHROOM = "bathroom"
    KITCHEN = "kitchen"
    LIVING = "living"
    DINING = "dining"
    OFFICE = "office"
    HALL = "hall"
    OTHER = "other"


class Role(StrEnum):
    """What it means when a sensor is on."""

    MOTION = "motion"
    PRESENCE = "presence"
    DOOR = "door"
    EXIT = "exit"
    BED = "bed"
    SEAT = "seat"
    STORAGE = "storage"
    STOVE = "stove"
    TAP = "tap"
    SHOWER = "shower"
    TOILET = "toilet"
    TV = "tv"
    CONTROL = "control"
    DESK = "desk"
    COUNT = "count"
    LOCK = "lock"
    BUTTON = "button"
    LIGHT = "light"


class Activity(StrEnum):
    """What a resident is doing, in the order of the model's outputs."""

    AWAY = "away"
    SLEEPING = "sleeping"
    COOKING = "cooking"
    EATING = "eating"
    BATHING = "bathing"
    PERSONAL_CARE = "personal_care"
    WORKING = "working"
    RELAXING = "relaxing"
    HOUSEWORK = "housework"
    OTHER = "other"


REFINABLE = tuple(activity for activity in Activity if activity is not Activity.AWAY)
"""The activities that an own one can refine. No sensor sees what someone does while out."""
RESERVED_KEYS = frozenset({*Activity, "unknown", "unavailable"})
"""The states that an activity sensor has already."""
ACTIVITY_KEY = re.compile(r"[a-z0-9]+(_[a-z0-9]+)*")


MANUAL, AUTOMATED = "manual:", "automated:"
"""Before the state of a light or a control: whether a person or Home Assistant brought it about."""


def without_cause(state: str) -> str:
    """Return the state of a light or a control without who brought it about."""
    return state.removeprefix(MANUAL).removeprefix(AUTOMATED)


class HomeError(ValueError):
    """The description of a home contradicts itself or exceeds a limit."""


@dataclass(frozen=True, slots=True)
class Change:
    """An entity took a state, spelt as Home Assistant spells it."""

    time: int
    entity: str
    state: str


@dataclass(frozen=True, slots=True)
class Sensor:
    """An entity that tells of people in one area.

    A numeric entity is on while it is `above` a level (power), or while it stands `rise` over its
    recent baseline (humidity).
    """

    area: str
    role: Role
    above: float | None = None
    rise: float | None = None
    inverted: bool = False
    """Whether its `off` means what another's `on` does."""

    @property
    def numeric(self) -> bool:
        """Whether its states are readings, and not on or off."""
        return self.above is not None or self.rise is not None


@dataclass(frozen=True, slots=True)
class Sign:
    """An entity's state, in any letter case, that gives something away.

    A resident's says that they are probably in the `area`, or at the `activity`, or both. An own
    activity's says that someone is at it: in the `area`, or in any.
    """

    entity: str
    state: str
    area: str | None = None
    activity: Activity | None = None
    attribute: str | None = None
    """What is matched in place of the entity's state."""

    @property
    def source(self) -> str:
        """The key under which its changes come: an attribute is an entity of its own."""
        return f"{self.entity}[{self.attribute}]" if self.attribute else self.entity


@dataclass(frozen=True, slots=True, kw_only=True)
class Resident:
    """The clues to one resident. None is required."""

    areas: tuple[str, ...] = ()
    """Areas that are mostly theirs. Two residents may name the same one."""
    sensors: tuple[str, ...] = ()
    """Sensors that are mostly theirs."""
    person: str | None = None
    """An entity whose state is `home` while their phone is."""
    tracker: str | None = None
    """An entity whose state is the key of the area their phone or tag is in."""
    never_alone: bool = False
    """Whether they are only ever at home with another resident, as a toddler is."""
    signs: tuple[Sign, ...] = ()


@dataclass(frozen=True, slots=True)
class OwnActivity:
    """An activity that a user has added. It also counts as the built-in one that it refines."""

    refines: Activity
    signs: tuple[Sign, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Home:
    """A home. Keys mean nothing to the engine, but what it learns is filed under them."""

    time_zone: str
    residents: Mapping[str, Resident]
    areas: Mapping[str, Kind]
    sensors: Mapping[str, Sensor]
    neighbours: tuple[tuple[str, str], ...] = ()
    """Pairs of areas with a way between them: a hint, which may be partial or empty."""
    floors: Mapping[str, str] = field(default_factory=dict)
    """The floor of each area that is on one."""
    pets: bool = False
    vacuums: tuple[str, ...] = ()
    """Robot vacuums, whose motion is discounted while they run."""
    activities: Mapping[str, OwnActivity] = field(default_factory=dict)
    """The own activities, by the state that each gives an activity sensor."""

    def __post_init__(self) -> None:
        if problem := next(self._problems(), None):
            raise HomeError(problem)

    @cached_property
    def zone(self) -> ZoneInfo:
        """The time zone in which the residents keep their hours."""
        return ZoneInfo(self.time_zone)

    @cached_property
    def places(self) -> tuple[str, ...]:
        """Everywhere a resident can be: the areas, then `AWAY`."""
        return (*self.areas, AWAY)

    @cached_property
    def clues(self) -> frozenset[str]:
        """The vacuums, and the residents' phones and room trackers."""
        clues = (entity for r in self.residents.values() for entity in (r.person, r.tracker))
        return frozenset((*self.vacuums, *filter(None, clues)))

    @cached_property
    def signs(self) -> tuple[Sign, ...]:
        """The signs of the residents and of the own activities."""
        holders: list[Resident | OwnActivity] = [*self.residents.values()]
        return tuple(sign for each in (*holders, *self.activities.values()) for sign in each.signs)

    @cached_property
    def entities(self) -> frozenset[str]:
        """Every entity the engine listens to."""
        return self.clues.union(self.sensors, (sign.source for sign in self.signs))

    @cached_property
    def activity_keys(self) -> tuple[str, ...]:
        """Every activity: the built-in ones, and then the own ones."""
        return (*(activity.value for activity in Activity), *self.activities)

    def resolve(self, key: str) -> tuple[Activity, str | None]:
        """Return the built-in activity that a key counts as, and the key if it is an own one."""
        own = self.activities.get(key)
        return (own.refines, key) if own else (Activity(key), None)

    def fitted(self, role: Role, area: str | None = None) -> tuple[str, ...]:
        """Return the sensors that have a role, in one area or in all."""
        return tuple(
            k for k, s in self.sensors.items() if s.role is role and area in (None, s.area)
        )

    def local(self, time: int) -> datetime:
        """Return a time as the clock on the home's wall shows it."""
        return datetime.fromtimestamp(time / SECOND, self.zone)

    def hour(self, time: int) -> float:
        """Return the hour of the local day, from 0 up to 24."""
        local = self.local(time)
        return local.hour + local.minute / 60 + local.second / 3600

    def _problems(self) -> Iterator[str]:
        try:
            _ = self.zone
        except ZoneInfoNotFoundError, ValueError, OSError:
            yield f"{self.time_zone!r} is not a time zone; use a name such as Europe/Berlin"
        for what, count, limit in (
            ("residents", len(self.residents), MAX_RESIDENTS),
            ("areas", len(self.areas), MAX_AREAS),
            ("sensors", len(self.sensors), MAX_SENSORS),
        ):
            if not 1 <= count <= limit:
                yield f"a home needs 1 to {limit} {what}, and this one has {count}"
        if AWAY in self.areas:
            yield f"an area cannot be called {AWAY!r}"
        mentions = [(f"sensor {key}", sensor.area) for key, sensor in self.sensors.items()]
        mentions += [("neighbours", area) for pair in self.neighbours for area in pair]
        mentions += [("floors", area) for area in self.floors]
        for key, resident in self.residents.items():
            mentions += [(f"resident {key}", area) for area in resident.areas]
            mentions += [(f"resident {key}", sign.area) for sign in resident.signs if sign.area]
            yield from (f"resident {key} {problem}" for problem in self._problems_of(resident))
        for key, own in self.activities.items():
            mentions += [(f"activity {key}", sign.area) for sign in own.signs if sign.area]
            if key in RESERVED_KEYS or not ACTIVITY_KEY.fullmatch(key):
                yield f"an own activity cannot have the key {key!r}"
            if own.refines not in REFINABLE:
                yield f"activity {key} cannot refine {own.refines}"
        if len(self.activities) > MAX_OWN_ACTIVITIES:
            yield f"a home can have at most {MAX_OWN_ACTIVITIES} own activities"
        for source, area in mentions:
            if area not in self.areas:
                yield f"{source} names the area {area!r}, which is not under areas"
        if all(resident.never_alone for resident in self.residents.values()):
            yield "at least one resident must be able to be at home alone"

    def _problems_of(self, resident: Resident) -> Iterator[str]:
        for sensor in resident.sensors:
            if sensor not in self.sensors:
                yield f"names the sensor {sensor!r}, which is not under sensors"
        if len(resident.signs) > MAX_SIGNS:
            yield f"can have at most {MAX_SIGNS} signs"
        for sign in resident.signs:
            if not (sign.area or sign.activity):
                yield f"has a sign on {sign.entity} with neither an area nor an activity"
            if sign.activity is Activity.AWAY:
                yield f"has a sign on {sign.entity} for being away, which only a person can tell"
