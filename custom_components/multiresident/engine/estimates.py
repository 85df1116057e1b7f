"""What the engine says about a home."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from .home import Activity


class Doing(NamedTuple):
    """What someone is taken to be doing."""

    activity: Activity
    sure: bool
    """Whether it is sure enough to show."""
    own: str | None = None
    """The own activity that refines it."""


def counts_as(activity: Activity | None, own: str | None) -> list[str]:
    """Return the keys that triggers and conditions know an activity by, if it is known."""
    return [key for key in (activity, own) if activity and key]


class Estimate(NamedTuple):
    """Where one resident is and what they are doing."""

    area: str
    """The best guess: an area's key, or `AWAY`."""
    activity: Activity
    """The best guess."""
    confidence: float
    """The probability that `area` is right, in coarse steps."""
    shown_area: str | None
    """`area`, or None while it is too uncertain to act on."""
    shown_activity: Activity | None
    """`activity`, or None while it is too uncertain to act on."""
    last_active: int | None
    """The last movement that was confidently theirs, moving at most every few minutes."""
    own: str | None = None
    """The own activity that refines `activity`."""

    @property
    def shown_own(self) -> str | None:
        """`own`, or None while the activity is too uncertain to act on."""
        return self.own if self.shown_activity else None


class Fault(StrEnum):
    """Why a sensor is not being believed."""

    DOWN = "down"
    STUCK = "stuck"
    SILENT = "silent"
    CHATTERING = "chattering"
    NEVER_FIRED = "never_fired"


class Status(StrEnum):
    """How far the estimates can be relied on."""

    LEARNING = "learning"
    READY = "ready"
    DEGRADED = "degraded"


@dataclass(frozen=True, slots=True)
class Household:
    """What can be said of the home without knowing who is who."""

    people: Mapping[str, int]
    """How many people are in each area."""
    occupied: frozenset[str]
    """The areas with a count, and those in which someone may well still be."""
    people_home: int
    """How many of the residents are at home."""
    activities: frozenset[str]
    """What any resident was last known to be doing, an own activity with its built-in one."""
    everyone_asleep: bool | None
    """False in an empty home, and None when it cannot be told."""
    last_active: int | None
    unexplained_presence: bool
    status: Status
    faults: Mapping[str, Fault]
    """The sensors at fault."""


@dataclass(frozen=True, slots=True)
class Transition:
    """A change from one last known value to another. A pass through unknown and back is none.

    With a `resident`, `before` and `after` are that resident's. Without one they are the values
    that anyone has, which are known even while the names are not. An own activity is a value
    beside its built-in one, so going from one to the other neither leaves nor takes the built-in.
    """

    time: int
    resident: str | None
    subject: Subject
    before: tuple[str, ...]
    """The values left."""
    after: tuple[str, ...]
    """The values taken."""


class Subject(StrEnum):
    """What a transition is a change of."""

    AREA = "area"
    ACTIVITY = "activity"
    OCCUPANCY = "occupancy"
    """The areas that are occupied, by a resident or a visitor. It is never one resident's."""


@dataclass(frozen=True, slots=True)
class Spell:
    """A stretch of time over which a resident's shown area and activity stayed the same."""

    start: int
    end: int
    area: str | None
    activity: Activity | None
    correction: str | None = None
    """The id of the latest correction that lies over it."""
    own: str | None = None
    """The own activity that refines `activity`."""

    def same_as(self, other: Spell) -> bool:
        """Return whether two spells differ only in time.

        A corrected spell stays apart from its neighbours, so that it can be corrected again.
        """
        mine = self.area, self.activity, self.own, self.correction
        return mine == (other.area, other.activity, other.own, other.correction)


@dataclass(frozen=True, slots=True)
class Correction:
    """A user's word on a resident's area, activity or both."""

    resident: str
    area: str | None = None
    activity: Activity | None = None
    span: tuple[int, int] | None = None
    """The start and end of a past spell, or None for the present one."""
    own: str | None = None
    """The own activity that refines `activity`. `Home.resolve` gives the two."""


class Jump(NamedTuple):
    """The clock was set."""

    step: int
    misdated: tuple[int, int] | None
    """The stretch for which it had been wrong, if it was. What happened then is moved by `step`."""

    def dated(self, time: int) -> int:
        """Return a time from before the jump by the right clock."""
        wrong = self.misdated and self.misdated[0] <= time <= self.misdated[1]
        return time + self.step if wrong else time


class Ground(StrEnum):
    """A kind of reason for an estimate."""

    DETECTED = "detected"
    """`sensor` in `area` fired at `time`, and it was taken to be them."""
    HELD = "held"
    """`sensor` in `area` has been on since `time`."""
    STAYED = "stayed"
    """Nothing has shown them leaving `area` since `time`."""
    LEFT = "left"
    """They seem to have gone out at `time`."""
    OWN_AREA = "own_area"
    """`area` is mostly theirs."""
    OWN_SENSOR = "own_sensor"
    """`sensor` is mostly theirs."""
    HABIT = "habit"
    """At this hour it is usually they who are in `area`."""
    PHONE_HOME = "phone_home"
    PHONE_AWAY = "phone_away"
    TRACKER = "tracker"
    """Their room tracker says `area`."""
    SIGN = "sign"
    """Their sign on the entity `sensor` has been showing since `time`, and points to `area`."""
    COUNTED = "counted"
    """`sensor` counts someone in `area`."""
    CORRECTED = "corrected"
    """A user said at `time` that they were in `area`."""
    MIXED_UP = "mixed_up"
    """They may have been mistaken for the resident `other`."""
    NO_SIGN = "no_sign"
    """Nothing has placed them yet."""


@dataclass(frozen=True, slots=True)
class Reason:
    """One ground for an estimate, with the particulars that `Ground` lists for it."""

    ground: Ground
    area: str | None = None
    sensor: str | None = None
    time: int | None = None
    other: str | None = None
