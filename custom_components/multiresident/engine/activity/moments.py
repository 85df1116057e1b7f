"""Snapshots of what the model saw, kept so that a spell can be corrected after it has ended."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from ..home import DAY, MINUTE, Home
from ..whereabouts import Array
from .features import GROUPS

KEPT = 7 * DAY
"""As far back as the timeline that users correct."""
MOST = 2500
"""Moments kept for a resident: about twice a busy week's."""
GAP_SHARE, LEAST_GAP, MOST_GAP = 0.25, 2 * MINUTE, 30 * MINUTE
"""The gap between snapshots is a share of the stay so far, so that a night costs few."""

_WEIGHTS = {"clock": (0.6, 0.6), "stay": (0.0, 1.3, 1.3, 1.3), "posture": (0.6,) * 6}
_SENSOR_WEIGHT = 2.2
"""How far apart a full difference in a feature, or in the sensors in use, sets two moments."""

_COLUMNS = [GROUPS[name].start + i for name, own in _WEIGHTS.items() for i in range(len(own))]
_COLUMN_WEIGHTS = np.concatenate(list(_WEIGHTS.values()))
_STEPS = 127


class Moment(NamedTuple):
    """A resident's view at one time."""

    time: int
    area: str
    code: str
    """A signed byte, in hex, for some of the features and then for each sensor in the area."""


class Camera:
    """Takes moments and compares them. Unlike the model, it knows one sensor from another."""

    def __init__(self, home: Home) -> None:
        self.layout = {
            area: [key for key, sensor in home.sensors.items() if sensor.area == area]
            for area in home.areas
        }
        """The sensors of each area, in the order that codes hold them."""
        self._sensors = {
            area: np.flatnonzero([sensor.area == area for sensor in home.sensors.values()])
            for area in home.areas
        }

    def take(self, time: int, area: str, features: Array, warmth: Array) -> Moment:
        """Return the moment of a resident with these features."""
        values = np.concatenate((features.take(_COLUMNS), warmth.take(self._sensors[area])))
        return Moment(time, area, (values * _STEPS).round().astype(np.int8).tobytes().hex())

    def point(self, moment: Moment) -> Array:
        """Return a vector that is close to those of similar moments in the same area."""
        values = np.frombuffer(bytes.fromhex(moment.code), np.int8) / _STEPS
        values[: len(_COLUMNS)] *= _COLUMN_WEIGHTS
        sensors = values[len(_COLUMNS) :]
        # Scaled, or a room with fifteen PIRs would never look the same twice.
        sensors *= _SENSOR_WEIGHT / max(sensors.dot(sensors), 1) ** 0.5
        return values

    def refit(
        self, saved: Iterable[Sequence[Any]], layout: dict[str, list[str]]
    ) -> Iterator[Moment]:
        """Yield saved moments that were taken under `layout`, as they would be taken now."""
        for time, area, code in saved:
            if area not in self.layout:
                continue
            if layout[area] != self.layout[area]:
                head = 2 * len(_COLUMNS)
                old = dict(zip(layout[area], bytes.fromhex(code[head:]), strict=True))
                code = code[:head] + bytes(old.get(key, 0) for key in self.layout[area]).hex()
            yield Moment(time, area, code)


class Album:
    """One resident's recent moments, in time order."""

    def __init__(self, moments: Iterable[Moment] = ()) -> None:
        self.moments = deque(moments, MOST)

    def due(self, time: int, arrived: int, changed: int) -> bool:
        """Return whether to take one, given when their place and their activity last changed."""
        if not self.moments or not changed <= self.moments[-1].time <= time:
            return True
        gap = min(max((time - arrived) * GAP_SHARE, LEAST_GAP), MOST_GAP)
        return time - self.moments[-1].time >= gap

    def add(self, moment: Moment) -> None:
        """Keep a moment, and drop those that are too old to correct."""
        while self.moments and self.moments[-1].time > moment.time:  # The clock was set back.
            self.moments.pop()
        self.moments.append(moment)
        while self.moments[0].time < moment.time - KEPT:
            self.moments.popleft()

    def during(self, start: int, end: int) -> list[Moment]:
        """Return the moments of a spell or, if it fell between two, the one before it."""
        near = [moment for moment in self.moments if start - MOST_GAP <= moment.time < end]
        return [moment for moment in near if moment.time >= start] or near[-1:]
