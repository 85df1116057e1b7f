"""What each part of the saved state holds. A `Section` is decoded by the class that wrote it."""

from dataclasses import dataclass, field
from typing import Annotated, TypedDict

from ..activity.snapshots import Inputs
from ..activity.spots import SpotUse
from ..corrections.records import Record
from ..corrections.restorations import Restoration
from ..days.history import SavedDays
from ..estimates import Subject
from ..evidence.trust import Sums
from ..home import Activity
from ..reporting.timeline import Run
from ..schema import SKIP_DAMAGED, Between, Section, Time


@dataclass(frozen=True, slots=True)
class SavedCorrections:
    """`Part.CORRECTIONS`."""

    records: Annotated[list[Record], SKIP_DAMAGED]
    guest_mode: Annotated[bool, SKIP_DAMAGED] = False


@dataclass(frozen=True, slots=True)
class SavedTimeline:
    """`Part.TIMELINE`."""

    runs: Annotated[list[Run], SKIP_DAMAGED]
    snapshots: Annotated[dict[str, Inputs], SKIP_DAMAGED] = field(default_factory=dict)
    last_active: Annotated[list[tuple[str | None, Time]], SKIP_DAMAGED] = field(
        default_factory=list
    )
    """For each resident and, as None, for anyone."""
    restorations: Annotated[list[Restoration], SKIP_DAMAGED] = field(default_factory=list)
    days: Annotated[SavedDays, SKIP_DAMAGED] = field(default_factory=SavedDays)


@dataclass(frozen=True, slots=True)
class SavedLearning:
    """`Part.LEARNED`."""

    learner: Section
    health: Section
    spots: SpotUse
    trust: dict[str, dict[str, Sums]] = field(default_factory=dict)


class _Signals(TypedDict):
    levels: dict[str, bool | None]
    unheard: list[str]
    automated: list[str]
    pending: dict[str, tuple[int, bool | None, bool]]
    edges: dict[str, list[int]]
    readings: dict[str, tuple[int, float, float]]
    numbers: dict[str, Annotated[int, Between(0)]]


class _Estimate(TypedDict):
    area: str
    activity: Activity
    confidence: Annotated[float, Between(0, 1)]
    shown_area: str | None
    shown_activity: Activity | None
    last_active: Time | None
    own: str | None


class _Reporter(TypedDict):
    estimates: dict[str, _Estimate]
    unexplained: bool
    stranger: bool
    movements: Section
    being: dict[str, str]
    doing: dict[str, str]
    transitions: list[tuple[str | None, Subject, list[str]]]


@dataclass(frozen=True, slots=True)
class SavedPresent:
    """`Part.PRESENT`."""

    time: Time
    start: int
    settled: bool
    informed: bool
    job_failed: bool
    overruled: bool
    signals: _Signals
    health: Section
    tracker: Section
    readout: Section
    recognizer: Section
    reporter: _Reporter
    reasons: Section
    refiner: Section
    tallies: Section
