"""Notices sensors that can no longer be believed."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ..estimates import Fault
from ..home import HOUR, MINUTE, Home, Kind, Role
from ..learning.graph import AreaGraph
from .kinds import kind_of
from .signals import Signal

REVIEW = 10 * MINUTE  # durations are counted in reviews, so a jump of the clock makes no fault
STUCK_AFTER = {Role.MOTION: 6 * HOUR, Role.PRESENCE: 48 * HOUR}
BUSY = 50  # reviews with a detection, after which a motion sensor's silence is remarkable
OVERDUE = 18  # reviews in which only its neighbours fired, at least
OVERDUE_FACTOR = 3  # and this many times the most that it had before
OPTIONAL = frozenset({Kind.OFFICE, Kind.DINING, Kind.OTHER})  # people do without these for days
FADE = 0.999  # of that record with each detection, so that one holiday does not count for ever


@dataclass
class Record:
    """One sensor's history, counted in reviews."""

    fired: bool = False
    on: int = 0
    busy: int = 0
    missed: int = 0
    most_missed: float = 0


class Health:
    """Keeps the faults. Any signal from a sensor clears the one it had."""

    def __init__(self, home: Home, saved: dict[str, Any] | None = None) -> None:
        self._home = home
        self._records = {key: Record() for key in home.sensors}
        self.faults: Mapping[str, Fault] = {}
        """Replaced, never changed in place."""
        if saved:
            known = home.sensors.keys()
            self._records |= {k: Record(**r) for k, r in saved["records"].items() if k in known}

    def observe(self, signal: Signal) -> None:
        """Note a sensor's signal."""
        record = self._records[signal.sensor]
        record.on = 0
        record.fired |= bool(signal.on)
        if signal.on is None and not kind_of(self._home.sensors[signal.sensor]).optional:
            self.faults = {**self.faults, signal.sensor: Fault.DOWN}
        elif signal.sensor in self.faults:
            # A silence that ends was no dead battery, and sets the record for the next.
            if self.faults[signal.sensor] is not Fault.SILENT:
                record.missed = 0
            self.faults = {key: f for key, f in self.faults.items() if key != signal.sensor}

    def review(
        self, levels: Mapping[str, bool | None], graph: AreaGraph, unused: set[str]
    ) -> list[str]:
        """Return the sensors newly found stuck or silent. `unused` areas are rightly silent."""
        sensors = self._home.sensors
        stirred = {sensors[key].area for key, record in self._records.items() if record.fired}
        unused = unused | {area for area, kind in self._home.areas.items() if kind in OPTIONAL}
        found = {}
        for key, record in self._records.items():
            role, area = sensors[key].role, sensors[key].area
            fired, record.fired = record.fired, False
            if key in self.faults or role not in STUCK_AFTER:
                continue
            if fired or levels[key]:
                record.on += bool(levels[key])
                record.busy += 1
                record.most_missed = max(record.missed, record.most_missed * FADE)
                record.missed = 0
            elif area not in unused and any(graph.adjacent(area, other) for other in stirred):
                record.missed += 1
            if record.on * REVIEW > STUCK_AFTER[role]:
                found[key] = Fault.STUCK
            elif record.busy >= BUSY and record.missed >= max(
                OVERDUE, OVERDUE_FACTOR * record.most_missed
            ):
                found[key] = Fault.SILENT
        if found:
            self.faults = {**self.faults, **found}
        return list(found)

    def dump(self) -> dict[str, Any]:
        """Return what the constructor and `load` need."""
        return {
            "records": {key: dict(vars(record)) for key, record in self._records.items()},
            "faults": {key: fault.value for key, fault in self.faults.items()},
        }

    def load(self, saved: dict[str, Any]) -> None:
        """Take back the faults too."""
        self.faults = {k: Fault(f) for k, f in saved["faults"].items() if k in self._records}
