"""The care check-in blueprint's rule, run beside a replay so that months take seconds.

A test plays the same days through the blueprint itself, and expects the same alerts.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import NamedTuple

from multiresident_engine.engine import Engine
from multiresident_engine.home import HOUR, MINUTE, Activity, Kind

# The blueprint's defaults and constants.
EVERY = 5 * MINUTE
UP_BY = 10.5
BEDTIME = 21.0
INACTIVE = 3 * HOUR
IN_BATHROOM = 45 * MINUTE
MORNING = 6 * HOUR
UP_FOR = 15 * MINUTE
ARRIVING = 10 * MINUTE


class Check(StrEnum):
    """What an alert is about."""

    NOT_UP = auto()
    NO_MOVEMENT = auto()
    BATHROOM = auto()


class Finding(StrEnum):
    """What an alert says of itself."""

    INACTIVE = auto()
    CANNOT_TELL = auto()
    SENSORS_DOWN = auto()


class Alert(NamedTuple):
    """One run of the blueprint's alert actions."""

    time: int
    check: Check
    finding: Finding


@dataclass
class CheckIn:
    """Watches one resident, or with None the household. Call it after every step of an engine."""

    resident: str | None
    alerts: list[Alert] = field(default_factory=list)
    _started: int = 0
    _failed: int = 0
    _looked: int = 0
    _last_run: int = 0
    _occupied_since: dict[str, int] = field(default_factory=dict)

    def __call__(self, engine: Engine) -> None:
        """Follow the bathrooms, and run the checks if their time has come."""
        time = engine.time
        self._started = self._started or time
        self._failed = (self._failed or time) if engine.household.faults else 0
        self._occupied_since = {
            area: self._occupied_since.get(area, time)
            for area, kind in engine.home.areas.items()
            if kind is Kind.BATHROOM and area in engine.household.occupied
        }
        if time % EVERY or time == self._looked:
            return
        self._looked = time
        if due := list(self._due(engine)):
            self._last_run = time
            if Check.NOT_UP in due and self._up(engine):
                due.remove(Check.NOT_UP)
            self.alerts += (Alert(time, check, self._finding(engine)) for check in due)

    def _due(self, engine: Engine) -> Iterator[Check]:
        time, hour = engine.time, engine.home.hour(engine.time)
        if hour == UP_BY:
            yield Check.NOT_UP
        night = not UP_BY <= hour < BEDTIME
        excused = {Activity.SLEEPING, None} if night else set()
        if night or not engine.household.faults:
            excused.add(Activity.AWAY)
        moved = self._last_active(engine) or self._started
        overdue = max(moved + INACTIVE, self._failed)
        if self._doing(engine) - excused and self._last_run < overdue <= time:
            yield Check.NO_MOVEMENT
        if any(self._last_run < t + IN_BATHROOM <= time for t in self._occupied_since.values()):
            yield Check.BATHROOM

    def _up(self, engine: Engine) -> bool:
        def awake(resident: str) -> int:
            spells = engine.timeline(resident, engine.time - MORNING, engine.time)
            idle = (Activity.SLEEPING, Activity.AWAY, None)
            return sum(spell.end - spell.start for spell in spells if spell.activity not in idle)

        out = self._doing(engine) == {Activity.AWAY}
        return out or any(awake(resident) >= UP_FOR for resident in self._watched(engine))

    def _finding(self, engine: Engine) -> Finding:
        if engine.household.faults:
            return Finding.SENSORS_DOWN
        if (moved := self._last_active(engine)) is None:
            lost = True
        elif self.resident:
            spells = engine.timeline(self.resident, moved + ARRIVING, engine.time)
            areas = {engine.estimates[self.resident].shown_area, *(s.area for s in spells)}
            lost = None in areas or len(areas) > 1
        else:
            lost = None in self._doing(engine)
        return Finding.CANNOT_TELL if lost else Finding.INACTIVE

    def _watched(self, engine: Engine) -> list[str]:
        return [self.resident] if self.resident else list(engine.estimates)

    def _doing(self, engine: Engine) -> set[Activity | None]:
        return {engine.estimates[resident].shown_activity for resident in self._watched(engine)}

    def _last_active(self, engine: Engine) -> int | None:
        if self.resident:
            return engine.estimates[self.resident].last_active
        return engine.household.last_active
