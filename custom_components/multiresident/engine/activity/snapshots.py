"""Snapshots of what the model saw, kept so that a spell can be corrected after it has ended."""

from collections import deque
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from ..home import MINUTE, Home
from ..schema import Section, Time
from ..space.whereabouts import Array
from .features import GROUPS

MOST = 5000
"""Snapshots kept for a resident: about twice those of two busy weeks."""
GAP_SHARE, LEAST_GAP, MOST_GAP = 0.25, 2 * MINUTE, 30 * MINUTE
"""The gap between snapshots is a share of the stay so far, so that a night costs few."""

_WEIGHTS = {"clock": (0.6, 0.6), "stay": (0.0, 1.3, 1.3, 1.3), "posture": (0.6,) * 6}
_SENSOR_WEIGHT = 2.2
"""How far apart a full difference in a feature, or in the sensors in use, sets two snapshots."""

_COLUMNS = [GROUPS[name].start + i for name, own in _WEIGHTS.items() for i in range(len(own))]
_COLUMN_WEIGHTS = np.concatenate(list(_WEIGHTS.values()))
_STEPS = 127


class Snapshot(NamedTuple):
    """The model's inputs for one resident at one time."""

    time: Time
    area: str
    code: str
    """A signed byte, in hex, for some of the features and then for each sensor in the area."""


@dataclass(frozen=True, slots=True)
class Inputs:
    """Snapshots with the order of the sensors in them, so that they outlast a change of sensors."""

    snapshots: tuple[Snapshot, ...]
    sensors: dict[str, list[str]]
    """The sensors of each area, in the order that the codes hold them."""

    def __post_init__(self) -> None:
        for _, area, code in self.snapshots:
            if area not in self.sensors:
                raise ValueError("a snapshot's sensors are not listed")
            size = len(_COLUMNS) + len(self.sensors[area])
            if len(code) != 2 * size or len(bytes.fromhex(code)) != size:
                raise ValueError("a snapshot does not fit its sensors")

    @classmethod
    def of(cls, snapshots: Iterable[Snapshot], sensors: Mapping[str, list[str]]) -> Self:
        """Return snapshots with the sensors of just their own areas."""
        snapshots = tuple(snapshots)
        return cls(snapshots, {each.area: list(sensors[each.area]) for each in snapshots})

    def warmth(self, area: str, sensor: str) -> list[float]:
        """Return, for each snapshot in an area, how recently a sensor there had been on."""
        if sensor not in (sensors := self.sensors.get(area, [])):
            return []
        column = sensors.index(sensor) - len(sensors)
        return [bytes.fromhex(s.code)[column] / _STEPS for s in self.snapshots if s.area == area]

    def shifted(self, step: int) -> Inputs:
        """Return the same inputs, later by `step`."""
        return Inputs(tuple(s._replace(time=s.time + step) for s in self.snapshots), self.sensors)


class SnapshotEncoder:
    """Makes snapshots comparable. Unlike the model, it knows one sensor from another."""

    def __init__(self, home: Home) -> None:
        self.sensors = {
            area: [key for key, sensor in home.sensors.items() if sensor.area == area]
            for area in home.areas
        }
        """The sensors of each area, in the order that codes hold them."""
        self._indices = {
            area: np.flatnonzero([sensor.area == area for sensor in home.sensors.values()])
            for area in home.areas
        }

    def encode(self, time: int, area: str, features: Array, warmth: Array) -> Snapshot:
        """Return the snapshot of a resident with these features."""
        values = np.concatenate((features.take(_COLUMNS), warmth.take(self._indices[area])))
        return Snapshot(time, area, (values * _STEPS).round().astype(np.int8).tobytes().hex())

    def point(self, snapshot: Snapshot) -> Array:
        """Return a vector that is close to those of similar snapshots in the same area."""
        values = np.frombuffer(bytes.fromhex(snapshot.code), np.int8) / _STEPS
        values[: len(_COLUMNS)] *= _COLUMN_WEIGHTS
        sensors = values[len(_COLUMNS) :]
        # Scaled, or a room with fifteen PIRs would never look the same twice.
        sensors *= _SENSOR_WEIGHT / max(sensors.dot(sensors), 1) ** 0.5
        return values

    def refit(self, inputs: Inputs) -> list[Snapshot]:
        """Return the snapshots of the areas that remain, as today's sensors would give them."""
        snapshots, head = [], 2 * len(_COLUMNS)
        for time, area, code in inputs.snapshots:
            if area not in self.sensors:
                continue
            if inputs.sensors[area] != self.sensors[area]:
                old = dict(zip(inputs.sensors[area], bytes.fromhex(code[head:]), strict=True))
                code = code[:head] + bytes(old.get(key, 0) for key in self.sensors[area]).hex()
            snapshots.append(Snapshot(time, area, code))
        return snapshots


class SnapshotBuffer:
    """One resident's recent snapshots, in the order that they were taken."""

    def __init__(self, encoder: SnapshotEncoder) -> None:
        self._encoder = encoder
        self._snapshots = deque[Snapshot](maxlen=MOST)

    def due(self, time: int, arrived: int, changed: int) -> bool:
        """Return whether to take one, given when their place and their activity last changed."""
        if not self._snapshots or not changed <= self._snapshots[-1].time <= time:
            return True
        gap = min(max((time - arrived) * GAP_SHARE, LEAST_GAP), MOST_GAP)
        return time - self._snapshots[-1].time >= gap

    def add(self, snapshot: Snapshot) -> None:
        """Keep a snapshot."""
        self._snapshots.append(snapshot)

    def during(self, start: int, end: int) -> list[Snapshot]:
        """Return the snapshots of a spell or, if it fell between two, the one before it."""
        near: list[Snapshot] = []
        # From the latest back, since a clock that is behind gives some times for a second time.
        for each in reversed(self._snapshots):
            if each.time < start - MOST_GAP:
                break
            if each.time < end and (not near or each.time <= near[0].time):
                near.insert(0, each)
        return [each for each in near if each.time >= start] or near[-1:]

    def inputs(self, snapshots: Iterable[Snapshot]) -> Inputs:
        """Return some of the snapshots in the form that outlasts a change of sensors."""
        return Inputs.of(snapshots, self._encoder.sensors)

    def trim(self, kept: Callable[[int], bool]) -> None:
        """Drop the oldest snapshots, up to the first whose time is `kept`."""
        while self._snapshots and not kept(self._snapshots[0].time):
            self._snapshots.popleft()

    def shift(self, start: int, end: int, step: int) -> None:
        """Move the latest snapshots, which were taken while the clock was wrong by `step`."""
        moved = []
        while self._snapshots and start <= self._snapshots[-1].time <= end:
            moved.append(self._snapshots.pop())
        self._snapshots.extend(each._replace(time=each.time + step) for each in reversed(moved))

    def load(self, saved: Inputs) -> None:
        """Take back saved snapshots."""
        self._snapshots.extend(self._encoder.refit(saved))

    def adopt(self, past: SnapshotBuffer) -> None:
        """Take in what another buffer of the same home has of the time before this one."""
        own = self._snapshots
        earlier = [each for each in past._snapshots if not own or each.time < own[0].time]
        self._snapshots = deque([*earlier, *own], MOST)

    def dump(self) -> Section:
        """Return `Inputs` as plain data."""
        return {"snapshots": list(self._snapshots), "sensors": self._encoder.sensors}
