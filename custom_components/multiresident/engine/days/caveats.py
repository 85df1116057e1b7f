"""The periods in which the timeline cannot be taken at its word."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated

from ..estimates import Fault, Household
from ..evidence.kinds import kind_of
from ..home import HOUR, MINUTE, Home, Role
from ..schema import SKIP_DAMAGED, Section, Time

LONGEST_RESTART = 30 * MINUTE  # the engine bridges a shorter break, and so do the figures
INDISPENSABLE = (Role.BED, Role.EXIT)  # no other sensor in the area says what these do
STILL_AFTER = 2 * HOUR  # nobody who is up goes so long without tripping a sensor
RESTING = (Role.BED, Role.PRESENCE, Role.COUNT)  # they show a sleeper who does not move

type Span = tuple[int, int]


class Caveat(StrEnum):
    """What was the matter. An area's key stands for that area being unwatched."""

    UNOBSERVED = ":unobserved"
    """The engine was not running, or most areas were unwatched."""
    GUESTS = ":guests"
    """Guest mode was on."""
    VISITOR = ":visitor"
    """Someone who is no resident seemed to be there."""
    SOMEONE_OUT = ":someone_out"
    """A resident whose area is unknown may have been the one who was out."""
    STILL = ":still"
    """No movement was seen for hours."""
    SILENT = ":silent"
    """The same with several at home and only their movement to go by.

    By day, that is sensors which have stopped reporting, or a departure that was missed.
    """
    MAYBE_EMPTY = ":maybe_empty"
    """The same with some out and no phone to say who, so the others may have left too."""


@dataclass(frozen=True, slots=True)
class SavedCaveats:
    """What `Caveats.dump` returns."""

    first: Time
    last: Time
    periods: Annotated[list[tuple[str, Time, Time]], SKIP_DAMAGED]


class Caveats:
    """A log of periods, each with a `Caveat` or an area's key."""

    def __init__(self, home: Home, first: int, time: int, saved: SavedCaveats | None) -> None:
        self._home = home
        self.first = min(first, saved.first) if saved else first
        """When observation began."""
        self._saved_first = saved and saved.first
        """Which a clock that starts far behind must not cost."""
        self._last = saved.last if saved else time
        self._closed = list(saved.periods) if saved else []
        self._open: dict[str, int] = {}
        self._noted: tuple[Household | None, bool] = None, False
        self._faults: Mapping[str, Fault] = {}
        self._unwatched: set[str] = set()
        self._sees_rest = any(sensor.role in RESTING for sensor in home.sensors.values())
        self._phones = all(resident.person for resident in home.residents.values())

    def note(self, time: int, household: Household, guests: bool) -> None:
        """Take in how things stand at a time."""
        if household is self._noted[0] and guests == self._noted[1]:
            self._last = time
            return
        if self._noted[0] is None and time - self._last > LONGEST_RESTART:
            self._closed.append((Caveat.UNOBSERVED.value, self._last, time))
        if (before := self._noted[0]) and (
            before.last_active != household.last_active
            or before.people_home != household.people_home
        ):
            self._closed += self._stillness(time)
        self._noted, self._last = (household, guests), time
        if household.faults != self._faults:
            self._faults = household.faults
            self._unwatched = _unwatched(self._home, household.faults)
        holding = {
            Caveat.UNOBSERVED: 2 * len(self._unwatched) > len(self._home.areas),
            Caveat.GUESTS: guests,
            Caveat.VISITOR: household.unexplained_presence,
            Caveat.SOMEONE_OUT: household.people_home < len(self._home.residents),
        }
        now = self._unwatched.union(caveat.value for caveat, holds in holding.items() if holds)
        self._closed += [(key, since, time) for key, since in self._open.items() if key not in now]
        self._open = {key: self._open.get(key, time) for key in sorted(now)}

    def during(self, start: int, end: int, *keys: str) -> list[Span]:
        """Return, in order and without overlap, when any of some caveats held between two times."""
        closed = [*self._closed, *self._stillness(max(end, self._last))]
        spans = [(since, until) for key, since, until in closed if key in keys]
        spans += [(since, end) for key, since in self._open.items() if key in keys]
        if Caveat.UNOBSERVED in keys:
            spans.append((start, self.first))
        joined: list[Span] = []
        for since, until in sorted(spans):
            since, until = max(since, joined[-1][1] if joined else start), min(until, end)
            if since < until:
                joined.append((since, until))
        return joined

    def heard_until(self, end: int) -> int:
        """Return the last movement if the time since may yet turn out `SILENT`, or else `end`."""
        household = self._noted[0]
        if household and household.last_active and Caveat.SILENT in self._if_still(household):
            return min(household.last_active, end)
        return end

    def jump(self, step: int, misdated: Span | None) -> None:
        """Follow a jump of the clock, which moves any stretch for which it had been wrong."""
        self._closed, self._open, self._noted = self._periods(), {}, (None, False)
        if not misdated:
            self.first = min(self.first, self._last + step)
            return
        start, end = misdated
        self._closed = [
            (key, since + step, until + step) if start <= since <= end else (key, since, until)
            for key, since, until in self._closed
            # What seemed to be a long break before that stretch was the clock's error.
            if (key, until) != (Caveat.UNOBSERVED, start)
        ]
        self._last += step
        if start <= self.first <= end:
            self.first = min(self.first + step, self._saved_first or self.first + step)

    def adopt(self, past: Caveats) -> None:
        """Take in what another log has of the time before this one."""
        self._closed[:0] = [
            (key, since, min(until, self.first))
            for key, since, until in past._periods()
            if since < self.first
        ]
        self.first = min(self.first, past.first)

    def trim(self, start: int) -> None:
        """Forget what ended before a time."""
        self._closed = [period for period in self._closed if period[2] >= start]

    def dump(self, *, behind: bool = False) -> Section:
        """Return the log as plain data. A clock that is `behind` has no say in when it began."""
        first = self._saved_first if behind and self._saved_first else self.first
        return {"first": first, "last": self._last, "periods": self._periods()}

    def _stillness(self, time: int) -> list[tuple[str, int, int]]:
        """Return the periods that the time since the last movement makes, if it is long."""
        household = self._noted[0]
        if not (household and household.last_active) or time - household.last_active < STILL_AFTER:
            return []
        return [(key.value, household.last_active, time) for key in self._if_still(household)]

    def _if_still(self, household: Household) -> list[Caveat]:
        """Return what a long time without movement would mean."""
        some_out = household.people_home < len(self._home.residents)
        holding = {
            Caveat.STILL: True,
            Caveat.SILENT: household.people_home > 1 and not self._sees_rest,
            Caveat.MAYBE_EMPTY: some_out and not (self._sees_rest or self._phones),
        }
        return [caveat for caveat, holds in holding.items() if holds]

    def _periods(self) -> list[tuple[str, int, int]]:
        return [*self._closed, *((key, since, self._last) for key, since in self._open.items())]


def overlap(spans: Iterable[Span], start: int, end: int) -> int:
    """Return how much of some spans lies between two times."""
    return sum(max(min(until, end) - max(since, start), 0) for since, until in spans)


def _unwatched(home: Home, faults: Mapping[str, Fault]) -> set[str]:
    """Return the areas in which faults would let someone go unnoticed.

    A sensor that has never fired is missing from the usual days too, so it changes nothing.
    """
    failed = {key for key, fault in faults.items() if fault is not Fault.NEVER_FIRED}
    areas = set()
    for key in failed:
        sensor = home.sensors[key]
        there = {other for other, each in home.sensors.items() if each.area == sensor.area}
        watchers = {other for other in there if kind_of(home.sensors[other]).sees} or there
        if sensor.role in INDISPENSABLE or watchers <= faults.keys():
            areas.add(sensor.area)
    return areas
