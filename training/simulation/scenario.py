"""What is to be simulated."""

from dataclasses import dataclass
from enum import StrEnum, auto
from zoneinfo import available_timezones

from multiresident_engine.home import Activity, Role

from ..errors import InputError
from .plans import PLANS, Plan
from .setting import BaseScenario

NAMES = ("anna", "ben", "cleo", "dev", "eli", "fay", "gus", "hana")
TODDLER = "toddler"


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


OTHER_ROLES = tuple(
    role for role in Role if role not in Kit and role not in (Role.MOTION, Role.PRESENCE, Role.DOOR)
)
"""The rest of the roles, which a kit may hold too."""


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
class Scenario(BaseScenario):
    """A household, its home and its sensors. Other sensors or clues leave the lives the same."""

    residents: int = 2
    plan: str = "house"
    routines: tuple[Routine, ...] = ()
    """Those of the first residents. The rest are drawn, each different."""
    varied: bool = False
    """Whether each resident has tastes of their own, drawn from a wide range."""
    couple: bool = False
    """Whether the first two share a bedroom. Others share only when the bedrooms run out."""
    toddler: bool = False
    """One more resident, who has no phone and goes everywhere with the first."""
    guests: bool = False
    carer: bool = False
    pets: bool = False
    incidents: tuple[Incident, ...] = ()
    clues: Clues = Clues.AREAS
    kit: frozenset[Kit | Role] = frozenset({Kit.EXIT})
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
        if not 1 <= self.residents <= len(Routine):
            raise InputError(f"a simulated household has 1 to {len(Routine)} residents")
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
