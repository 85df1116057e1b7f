"""What is to be simulated."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum, auto
from functools import cached_property
from random import Random
from zoneinfo import ZoneInfo, available_timezones

from multiresident_engine.home import DAY, SECOND, Activity

from ..errors import InputError
from .plans import PLANS, Plan

NAMES = ("anna", "ben", "cleo", "dev", "eli", "fay")
TODDLER = "toddler"
FIRST_DAY = datetime.fromisoformat("2026-01-05T00:00")
"""A Monday, so that a simulated week is a calendar week."""


class Routine(StrEnum):
    """The shape of someone's working days."""

    COMMUTER = auto()
    HOME_WORKER = auto()
    STUDENT = auto()
    RETIRED = auto()
    EARLY_SHIFT = auto()
    NIGHT_SHIFT = auto()


class Kit(StrEnum):
    """Sensors that a home may have besides a PIR in each area."""

    EXIT = auto()
    DOORS = auto()
    MMWAVE = auto()
    """Instead of the PIRs of the living room, bedrooms and office."""
    ZONES = auto()
    """One mmWave device over the open-plan areas: an entity for each, and one for the whole."""
    BED = auto()
    SEAT = auto()
    TV = auto()
    STOVE = auto()
    SHOWER = auto()
    HUMIDITY = auto()
    TAP = auto()
    TOILET = auto()
    STORAGE = auto()
    CONTROL = auto()


class Clues(StrEnum):
    """How much the home is told about who is who."""

    NONE = auto()
    AREAS = auto()
    """Each resident's bedroom, office and side of the bed."""
    PERSON = auto()
    """Those, and their phones."""


@dataclass(frozen=True)
class Incident:
    """A resident lies motionless where the first spell of `activity` after `after` ends.

    The truth gives that spell an area and no activity.
    """

    resident: str
    after: int
    activity: Activity
    length: int


@dataclass(frozen=True, kw_only=True)
class Scenario:
    """A household, its home and its sensors. Other sensors or clues leave the lives the same."""

    seed: int = 0
    residents: int = 2
    plan: str = "house"
    days: float = 7
    start: datetime = FIRST_DAY
    """In `time_zone`, unless it has a zone of its own."""
    time_zone: str = "Europe/Berlin"
    routines: tuple[Routine, ...] = ()
    """Those of the first residents. The rest are drawn, each different."""
    couple: bool = False
    """Whether the first two share a bedroom. Others share only when the bedrooms run out."""
    toddler: bool = False
    """One more resident, who has no phone and goes everywhere with the first."""
    guests: bool = False
    carer: bool = False
    pets: bool = False
    incidents: tuple[Incident, ...] = ()
    clues: Clues = Clues.AREAS
    kit: frozenset[Kit] = frozenset({Kit.EXIT})
    unsensed: tuple[str, ...] = ()
    """Areas with no sensor at all."""
    hold: float = 60
    """Seconds for which a PIR stays on after the last movement it saw."""
    missed: float = 0.1
    """The chance that a PIR misses a movement, or a whole walk through its area."""
    spill: float = 0.1
    """The chance that someone walking through an area trips the PIR of one beside it."""
    false_per_day: float = 1
    """Detections of nobody, for each PIR."""

    def __post_init__(self) -> None:
        if self.plan not in PLANS:
            raise InputError(f"there is no plan {self.plan!r}; use one of {', '.join(PLANS)}")
        if not 1 <= self.residents <= len(NAMES):
            raise InputError(f"a simulated household has 1 to {len(NAMES)} residents")
        if len(self.routines) > self.residents:
            raise InputError("there are more routines than residents")
        if self.toddler and self.routines[:1] == (Routine.NIGHT_SHIFT,):
            raise InputError("the first resident minds the toddler, so cannot work nights")
        if self.time_zone not in available_timezones():
            raise InputError(f"{self.time_zone!r} is not a time zone, such as Europe/Berlin")
        areas = self.floor.areas
        if strange := [area for area in self.unsensed if area not in areas]:
            raise InputError(f"the {self.plan} has no {strange[0]!r}; it has {', '.join(areas)}")
        if set(areas) <= set(self.unsensed):
            raise InputError("at least one area needs a sensor")

    @property
    def floor(self) -> Plan:
        """The floor plan that `plan` names."""
        return PLANS[self.plan]

    @cached_property
    def period(self) -> tuple[int, int]:
        """The first and the last time of the recording."""
        begin = round(self._local_start.timestamp() * SECOND)
        return begin, begin + round(self.days * DAY)

    @property
    def calendar(self) -> range:
        """The days that are lived: from before the start, so that it finds people mid-life."""
        return range(-1, int(self.days) + 2)

    def at(self, day: int, hour: float) -> int:
        """Return the time at an hour on the wall clock of a day. Day 0 is that of the start."""
        midnight = self._local_start.replace(hour=0, minute=0, second=0, microsecond=0)
        return round((midnight + timedelta(day, hours=hour)).timestamp() * SECOND)

    def weekday(self, day: int) -> int:
        """Return the day of the week, with Monday as 0."""
        return (self._local_start.weekday() + day) % 7

    def random(self, *purpose: object) -> Random:
        """Return a stream of chance that nothing with another purpose disturbs."""
        return Random("/".join(map(str, (self.seed, *purpose))))

    @cached_property
    def _local_start(self) -> datetime:
        zone = ZoneInfo(self.time_zone)
        return self.start.astimezone(zone) if self.start.tzinfo else self.start.replace(tzinfo=zone)
