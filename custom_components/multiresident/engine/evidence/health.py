"""Notices sensors that can no longer be believed."""

from collections import Counter
from collections.abc import Mapping, Set
from dataclasses import asdict, dataclass, field
from math import inf

from ..estimates import Fault
from ..home import DAY, HOUR, MINUTE, Home, Kind, Role, Sensor
from ..schema import Section, decode
from ..space.graph import AreaGraph
from .chatter import Chatter
from .kinds import kind_of
from .signals import Signal, Signals

REVIEW = 10 * MINUTE  # durations are counted in reviews, so a jump of the clock makes no fault
STUCK_AFTER = {
    Role.MOTION: 6 * HOUR,
    Role.PRESENCE: 2 * DAY,
    Role.SEAT: 2 * DAY,
    # Two days ill in bed come with a night on either side.
    Role.BED: 3 * DAY,
    Role.COUNT: 3 * DAY,
}

BUSY = 50  # reviews with a detection, after which a motion sensor's silence is remarkable
OVERDUE = 18  # reviews in which only its neighbours fired, at least
OVERDUE_FACTOR = 3  # and this many times the most that it had before
OPTIONAL = frozenset({Kind.OFFICE, Kind.DINING, Kind.OTHER})  # people do without these for days
FADE = 0.999  # of that record with each detection, so that one holiday does not count for ever

# How long a sensor's first detection is waited for.
SOON = 3 * DAY  # in a room that nobody does without, or beside another that sees people
EVENTUALLY = 28 * DAY  # in any other, unless it may be a spare room or a store
FEW = 2  # with more sensors that see in an area, one may watch a corner where nobody goes
LIVED_IN = 1 / 8  # the share of that time in which people must have been seen nearby


@dataclass
class Record:
    """One sensor's history, counted in reviews."""

    fired: bool = False
    on: int = 0
    busy: int = 0
    missed: int = 0
    most_missed: float = 0
    number: int | None = None
    """What a sensor that counts has said while `on`."""
    waited: int = 0
    """For its first detection."""
    passed: int = 0
    """How many of those reviews saw people nearby."""
    outdone: int = 0
    """And how many saw them in its own area."""
    chatter: Chatter = field(default_factory=Chatter)
    level: bool = False
    """Its last, believed or not."""
    basis: str | None = None
    """The settings under which all this was seen."""


@dataclass(frozen=True, slots=True)
class _Saved:
    records: dict[str, Record]
    faults: dict[str, Fault]


class Health:
    """Keeps the faults, and the levels of the sensors at fault at None.

    A fault lasts until the sensor does what it failed to do. Restarting it is no proof of that.
    """

    def __init__(self, home: Home, signals: Signals, section: Section | None = None) -> None:
        self._home, self._signals = home, signals
        self._records = {key: Record(basis=_basis(s)) for key, s in home.sensors.items()}
        self._patience = _patience(home)
        self._watchers = Counter(s.area for s in home.sensors.values() if kind_of(s).sees)
        self.faults: Mapping[str, Fault] = {}
        """Replaced, never changed in place."""
        if section:
            saved = decode(_Saved, section)
            for key in self._unchanged(saved):
                self._records[key] = saved.records[key]
                self._records[key].basis = _basis(home.sensors[key])
            self._take_faults(saved, {*Fault} - {Fault.DOWN})

    def believes(self, signal: Signal) -> bool:
        """Note a sensor's signal, and return whether to go by it."""
        key = signal.sensor
        record, sensor = self._records[key], self._home.sensors[key]
        if signal.on is None:
            if not kind_of(sensor).optional:
                self._set(key, Fault.DOWN)
            return True
        record.level = signal.on
        if signal.on and signal.edge and sensor.role is Role.MOTION:
            record.chatter.rise(signal.time)
        moved = signal.edge and not self._signals.flapping(signal.time, key)
        if moved or not signal.on:
            record.on = 0
        self._note_number(key)
        fault = self.faults.get(key)
        if (
            fault is Fault.CHATTERING
            or (fault is Fault.STUCK and record.on)
            or (fault in (Fault.SILENT, Fault.NEVER_FIRED) and not signal.on)
        ):
            self._signals.distrust(signal.time, key)
            return False
        record.fired |= signal.on
        if fault:
            # A silence that ends was no dead battery, and sets the record for the next.
            if fault is not Fault.SILENT:
                record.missed = 0
            self._set(key, None)
        return True

    def review(self, time: int, graph: AreaGraph, at_home: Set[str]) -> list[Signal]:
        """Return a signal for each sensor that is newly distrusted, or trusted again."""
        sensors, residents = self._home.sensors, self._home.residents
        fired = [sensors[key] for key, record in self._records.items() if record.fired]
        stirred = {sensor.area for sensor in fired}
        seen = {sensor.area for sensor in fired if kind_of(sensor).sees}
        unused = {a for key, r in residents.items() if key not in at_home for a in r.areas}
        signals = []
        for key, record in self._records.items():
            area, fault = sensors[key].area, self.faults.get(key)
            record.chatter.review(
                flapping=sensors[key].role is Role.MOTION and self._signals.flapping(time, key),
                company=not stirred <= {area},
            )
            if fault is Fault.CHATTERING and record.chatter.calmed:
                record.chatter, record.on, record.missed = Chatter(), 0, 0
                self._set(key, None)
                signals.append(self._signals.trust(time, key, record.level))
                self.believes(signals[-1])
            elif not fault and sensors[key].role in STUCK_AFTER:
                near = area not in unused and any(graph.adjacent(area, a) for a in stirred)
                # A room whose sensor never fires has no doorway that could have been learned.
                about = near or (area not in unused and len(stirred) > 1)
                self._count(key, near=near, about=about, outdone=area in seen)
                if fault := self._diagnose(key):
                    self._set(key, fault)
                    signals.append(self._signals.distrust(time, key))
            record.fired = False
        return signals

    def dump(self) -> Section:
        """Return what the constructor and `load` need."""
        return {
            "records": {key: asdict(record) for key, record in self._records.items()},
            "faults": {key: fault.value for key, fault in self.faults.items()},
        }

    def load(self, section: Section) -> None:
        """Take back the faults that go with the saved levels."""
        self._take_faults(decode(_Saved, section), {*Fault})

    def _take_faults(self, saved: _Saved, kinds: Set[Fault]) -> None:
        kept = self._unchanged(saved)
        self.faults = {
            k: fault for k, fault in saved.faults.items() if k in kept and fault in kinds
        }
        for key in self.faults:
            self._signals.distrust(0, key)

    def _unchanged(self, saved: _Saved) -> set[str]:
        """Return the sensors that still have the area and the settings that they had."""
        return {
            key
            for key, sensor in self._home.sensors.items()
            if key in saved.records and saved.records[key].basis in (None, _basis(sensor))
        }

    def _note_number(self, key: str) -> None:
        record, number = self._records[key], self._signals.number(key)
        if number not in (None, record.number):
            record.number, record.on = number, 0

    def _count(self, key: str, *, near: bool, about: bool, outdone: bool) -> None:
        record, level = self._records[key], self._signals.levels[key]
        self._note_number(key)
        record.on = record.on + 1 if level else 0
        if record.fired or level:
            record.busy += 1
            record.most_missed = max(record.missed, record.most_missed * FADE)
            record.missed = 0
            return
        record.missed += near and self._home.areas[self._home.sensors[key].area] not in OPTIONAL
        if not record.busy:
            record.waited += 1
            record.passed += about
            record.outdone += outdone

    def _diagnose(self, key: str) -> Fault | None:
        record, sensor = self._records[key], self._home.sensors[key]
        if record.chatter.certain:
            return Fault.CHATTERING
        if record.on * REVIEW > STUCK_AFTER[sensor.role]:
            return Fault.STUCK
        if not kind_of(sensor).sees or kind_of(sensor).optional:
            return None
        overdue = record.missed >= max(OVERDUE, OVERDUE_FACTOR * record.most_missed)
        if record.busy >= BUSY and overdue:
            return Fault.SILENT
        waits = (record.passed, self._patience[sensor.area]), (record.outdone, SOON)
        soonest = EVENTUALLY if self._watchers[sensor.area] > FEW else SOON
        if not record.busy and any(
            min(record.waited, reviews / LIVED_IN) * REVIEW >= max(wait, soonest)
            for reviews, wait in waits
        ):
            return Fault.NEVER_FIRED
        return None

    def _set(self, key: str, fault: Fault | None) -> None:
        others = {other: each for other, each in self.faults.items() if other != key}
        self.faults = others | ({key: fault} if fault else {})


def _basis(sensor: Sensor) -> str:
    return f"{sensor.area} {sensor.role} {sensor.inverted} {sensor.above}"


def _patience(home: Home) -> dict[str, float]:
    """Return, for each area, how long it may go unused while people are about."""
    alike = Counter(home.areas.values())
    owned = {area for resident in home.residents.values() for area in resident.areas}
    # Without a phone, nothing says that a bedroom's owner is not away for the term.
    slept_in = {area for r in home.residents.values() if r.person for area in r.areas}

    def patience(area: str, kind: Kind) -> float:
        if kind is Kind.BEDROOM and area in slept_in:
            return SOON
        if kind in (Kind.BEDROOM, Kind.OTHER):
            return EVENTUALLY if area in owned else inf
        return SOON if kind not in OPTIONAL and alike[kind] == 1 else EVENTUALLY

    return {area: patience(area, kind) for area, kind in home.areas.items()}
