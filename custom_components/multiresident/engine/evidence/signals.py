"""Turns the states of sensor entities into levels and edges."""

from collections import deque
from dataclasses import dataclass
from math import exp, inf, isfinite
from typing import Any

from ..home import MINUTE, SECOND, Change, Home, Role, Sensor
from .kind import Reading
from .kinds import kind_of

NO_STATE = frozenset({"unavailable", "unknown", ""})

GRACE = 90 * SECOND  # a sensor keeps its level this long without a state, as over a bridge restart
FLAP_EDGES = 8  # this many edges within FLAP_TIME are a fault, not a person
FLAP_TIME = 4 * SECOND
BASELINE = 15 * MINUTE  # how fast a humidity baseline follows the readings
HUMIDITIES = (5, 100)  # percent. A hygrometer that has just reconnected may say 0, or 655.35


@dataclass(frozen=True, slots=True)
class Signal:
    """A sensor took a level. None is no evidence, which is not the same as off."""

    time: int
    sensor: str
    on: bool | None
    edge: bool
    """Whether it happened just now, rather than at some time while the sensor was not heard."""


class Signals:
    """The level of every sensor. One that has never reported is off, unless it is `optional`."""

    def __init__(self, home: Home) -> None:
        self._home = home
        self.levels: dict[str, bool | None] = {
            key: None if kind_of(sensor).optional else False for key, sensor in home.sensors.items()
        }
        self._unheard: set[str] = set()
        self._automated: set[str] = set()
        """The sensors that Home Assistant was the last to switch."""
        self._pending: dict[str, tuple[int, bool | None, bool]] = {}
        """For each sensor: when it is to take which level, and whether as an edge."""
        self._edges = {key: deque[int](maxlen=FLAP_EDGES) for key in home.sensors}
        self._readings: dict[str, tuple[int, float, float]] = {}
        """For each humidity sensor: the time and value of its last reading, and its baseline."""
        self._numbers: dict[str, int] = {}
        """The last number of people from each sensor that counts."""
        self.due: float = inf
        """When `expire` next has something to do."""

    def read(self, change: Change, edge: bool) -> Signal | None:
        """Return the signal in a sensor's change, if any. `edge` is False for a first state."""
        time, key = change.time, change.entity
        sensor, level = self._home.sensors[key], self.levels[key]
        if (reading := self._interpret(change, sensor)) is None:
            if key not in self._unheard and level is not None:
                # Many televisions drop off the network when they are switched off.
                self._postpone(key, time + GRACE, False if sensor.role is Role.TV else None)
            self._unheard.add(key)
            return None
        if reading.number is not None:
            self._numbers[key] = reading.number
        # What Home Assistant switches on stays off here, or activities would go by it.
        on = reading.on != sensor.inverted and (reading.by_person or bool(level))
        edge &= reading.by_person and (reading.momentary or key not in self._unheard)
        self._unheard.discard(key)
        if not reading.by_person:
            self._automated.add(key)
        elif key in self._automated:
            self._automated.remove(key)
            # Whatever its level here, a person has now changed it.
            self.levels[key] = not on
        flapping = False
        if edge and on != self._pending.get(key, (0, level))[1]:
            edges = self._edges[key]
            edges.append(time)
            flapping = len(edges) == FLAP_EDGES and 0 <= time - edges[0] < FLAP_TIME
        if flapping:
            self._postpone(key, time + FLAP_TIME, on)
            return self._set(time, key, True, edge)
        if edge and level and not on and (dropout := kind_of(sensor).dropout):
            if key not in self._pending:
                self._postpone(key, time + dropout, False, edge=True)
            return None
        if key in self._pending:
            del self._pending[key]
            self._reschedule()
        if on and (reading.momentary or sensor.rise is not None):
            self._postpone(key, time + (SECOND if reading.momentary else BASELINE), False)
        return self._set(time, key, on, edge)

    def number(self, sensor: str) -> int | None:
        """Return how many people a sensor counts, unless it gives no evidence."""
        return None if self.levels[sensor] is None else self._numbers.get(sensor)

    def expire(self, time: int) -> list[Signal]:
        """Return the signals that were waiting for this time."""
        ripe = {key: pending for key, pending in self._pending.items() if pending[0] <= time}
        for key in ripe:
            del self._pending[key]
        self._reschedule()
        signals = (self._set(time, key, on, edge) for key, (_, on, edge) in sorted(ripe.items()))
        return [signal for signal in signals if signal]

    def distrust(self, time: int, sensor: str) -> Signal:
        """Take a sensor for giving no evidence, until it next changes."""
        self.levels[sensor] = None
        return Signal(time, sensor, None, edge=False)

    def trust(self, time: int, sensor: str, on: bool) -> Signal:
        """Give a distrusted sensor its last level back, unless it has no state."""
        self.levels[sensor] = level = None if sensor in self._unheard else on
        return Signal(time, sensor, level, edge=False)

    def flapping(self, time: int, sensor: str) -> bool:
        """Return whether a sensor is changing faster than anyone could make it."""
        edges = self._edges[sensor]
        return len(edges) == FLAP_EDGES and 0 <= time - edges[0] < 2 * FLAP_TIME

    def shift(self, step: int) -> None:
        """Keep what is pending as far ahead as it was when the clock jumps."""
        self._pending = {k: (due + step, on, edge) for k, (due, on, edge) in self._pending.items()}
        self._reschedule()

    def _set(self, time: int, key: str, on: bool | None, edge: bool) -> Signal | None:
        if on == self.levels[key]:
            return None
        self.levels[key] = on
        return Signal(time, key, on, edge)

    def _postpone(self, key: str, due: int, on: bool | None, edge: bool = False) -> None:
        self._pending[key] = (due, on, edge)
        self._reschedule()

    def _reschedule(self) -> None:
        self.due = min((due for due, _, _ in self._pending.values()), default=inf)

    def _interpret(self, change: Change, sensor: Sensor) -> Reading | None:
        if change.state in NO_STATE:
            off = sensor.role is Role.TV and not self.levels[change.entity]
            return Reading(sensor.inverted) if off else None
        if not sensor.numeric:
            return kind_of(sensor).read(change)
        try:
            value = float(change.state)
        except ValueError:
            return None
        if not isfinite(value):
            return None
        if sensor.rise is None:
            return Reading(value > (sensor.above or 0))
        if not HUMIDITIES[0] <= value <= HUMIDITIES[1]:
            return None
        before, last, baseline = self._readings.get(change.entity, (change.time, value, value))
        baseline = min(value, last + (baseline - last) * exp(-abs(change.time - before) / BASELINE))
        self._readings[change.entity] = (change.time, value, baseline)
        return Reading(value >= baseline + sensor.rise)

    def dump(self) -> dict[str, Any]:
        """Return what `load` needs."""
        return {
            "levels": dict(self.levels),
            "unheard": sorted(self._unheard),
            "automated": sorted(self._automated),
            "pending": dict(self._pending),
            "edges": {key: list(times) for key, times in self._edges.items()},
            "readings": dict(self._readings),
            "numbers": dict(self._numbers),
        }

    def load(self, saved: dict[str, Any]) -> None:
        """Take back the levels of the sensors that remain."""
        for key in self.levels.keys() & saved["levels"].keys():
            self.levels[key] = saved["levels"][key]
            self._edges[key].extend(saved["edges"][key])
            if key in saved["unheard"]:
                self._unheard.add(key)
            if key in saved["automated"]:
                self._automated.add(key)
            if key in saved["pending"]:
                self._postpone(key, *saved["pending"][key])
            if key in saved["numbers"]:
                self._numbers[key] = int(saved["numbers"][key])
            if key in saved["readings"]:
                self._readings[key] = tuple(saved["readings"][key])
