"""What each part of the saved state holds. A `Section` is decoded by the class that wrote it."""

from dataclasses import dataclass, field
from typing import Annotated

from ..activity.snapshots import Inputs
from ..activity.spots import SpotUse
from ..corrections.records import Record
from ..corrections.restorations import Restoration
from ..days.history import SavedDays
from ..evidence.trust import Sums
from ..reporting.timeline import Run
from ..schema import SKIP_DAMAGED, Section, Time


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
    days: SavedDays = field(default_factory=SavedDays)


@dataclass(frozen=True, slots=True)
class SavedLearning:
    """`Part.LEARNED`."""

    learner: Section
    health: Section
    spots: SpotUse
    trust: dict[str, dict[str, Sums]] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class SavedPresent:
    """`Part.PRESENT`."""

    time: Time
    start: int
    settled: bool
    informed: bool
    job_failed: bool
    overruled: bool
    signals: Section
    health: Section
    tracker: Section
    readout: Section
    recognizer: Section
    reporter: Section
    reasons: Section
    refiner: Section
    tallies: Section
