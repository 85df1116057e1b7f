"""The recent past of the sensors, pooled by area and role so that no entity is named."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ..evidence.kinds import BY_ROLE
from ..home import MINUTE, SECOND, Home, Kind, Role, Sensor
from ..space.whereabouts import Array

SHARE_MINUTES = (1, 10, 60)
"""The spans over which a channel's share of on-time is averaged."""
RECENCY_MINUTES = (0.5, 5)
"""The spans over which the memory of a channel's last change fades."""
NEWS = 30 * SECOND
"""A change is news after this much quiet. A channel that chatters can wait for the next tick."""

LOCAL = tuple(role for role, kind in BY_ROLE.items() if kind.channel is None)
"""The channels of each area."""
SHARED = (Kind.KITCHEN, Role.STOVE, Role.EXIT, Kind.BATHROOM)
"""The channels seen from every area: a meal follows the kitchen, an outing the front door, and a
night's sleep the bathroom."""

READINGS = (
    "working",
    "on",
    *(f"share_{minutes}m" for minutes in SHARE_MINUTES),
    *(f"recency_{minutes}m" for minutes in RECENCY_MINUTES),
)
"""A channel reads: whether it has a working sensor, whether one is on, shares, recencies."""
WIDTH = len(READINGS)

_RATES = tuple(-1 / (minutes * MINUTE) for minutes in (*SHARE_MINUTES, *RECENCY_MINUTES))
_FRESH = [1.0] * len(RECENCY_MINUTES)
_FADED = [0.0] * len(RECENCY_MINUTES)


@dataclass(slots=True)
class _Channel:
    """Sensors read as one. Between changes, each reading relaxes exponentially to a level."""

    cells: Array
    """(3, WIDTH), a view: the level of each reading, its distance from it, and since when."""
    working: set[str] = field(default_factory=set)
    on: set[str] = field(default_factory=set)

    def update(self, time: int, *, changed: bool) -> float:
        """Start relaxing towards the present levels, and return how long it had been quiet."""
        levels, gaps, since = self.cells.tolist()
        quiet: float = max(time - since[0], 0)
        gaps = [gap * math.exp(quiet * rate) for gap, rate in zip(gaps[2:], _RATES, strict=True)]
        on = float(bool(self.on))
        shares = [gap + levels[1] - on for gap in gaps[: len(SHARE_MINUTES)]]
        self.cells[:] = (
            [float(bool(self.working)), on, *[on] * len(shares), *_FADED],
            [0.0, 0.0, *shares, *(_FRESH if changed else gaps[len(shares) :])],
            [float(time)] * WIDTH,
        )
        return quiet


class Channels:
    """Every channel of a home. Sensors start as off, and `optional` ones as giving no evidence."""

    def __init__(self, home: Home) -> None:
        # The row after the places holds the shared channels.
        self._cells = np.zeros((3, len(home.places) + 1, len(LOCAL) * WIDTH))
        self._rates = np.tile((0, 0, *_RATES), len(LOCAL))
        self._channels: dict[str, _Channel] = {}
        self._of = {key: self._wire(home, key, sensor) for key, sensor in home.sensors.items()}
        self._levels: dict[str, bool | None] = dict.fromkeys(home.sensors, False)
        for key, sensor in home.sensors.items():
            if BY_ROLE[sensor.role].optional:
                self.sense(0, key, None)

    def sense(self, time: int, sensor: str, on: bool | None) -> bool:
        """Take in a sensor's level, and return whether that is news in its area."""
        before = self._levels[sensor]
        if on == before:
            return False
        self._set(sensor, on)
        changed = on is not None and before is not None
        quiet = [channel.update(time, changed=changed) for channel in self._of[sensor]]
        return changed and quiet[0] >= NEWS

    def read(self, time: int, places: Sequence[int]) -> tuple[Array, Array]:
        """Return the local channels of each of the places, and the shared ones."""
        cells = self._cells.take((*places, -1), axis=1)
        # In place, on the copy: at this size, making an array costs as much as filling it.
        values = cells[2]
        np.subtract(float(time), values, values)
        np.maximum(values, 0.0, out=values)
        values *= self._rates
        np.exp(values, values)
        values *= cells[1]
        values += cells[0]
        # The root lets a cupboard that was open for seconds register beside a sofa.
        np.sqrt(np.abs(values, values), values)
        return values[:-1], values[-1, : len(SHARED) * WIDTH]

    def dump(self) -> dict[str, Any]:
        """Return what `load` needs."""
        return {
            "levels": dict(self._levels),
            "cells": {name: each.cells.ravel().tolist() for name, each in self._channels.items()},
        }

    def load(self, saved: dict[str, Any]) -> None:
        """Take up a dump, keeping what is still part of the home."""
        for sensor in self._levels.keys() & saved["levels"].keys():
            self._set(sensor, saved["levels"][sensor])
        for name, channel in self._channels.items():
            if name in saved["cells"]:
                channel.cells[:] = np.reshape(saved["cells"][name], channel.cells.shape)
            if channel.cells[0, :2].tolist() != [bool(channel.working), bool(channel.on)]:
                channel.update(int(channel.cells[2, 0]), changed=False)

    def _set(self, sensor: str, on: bool | None) -> None:
        self._levels[sensor] = on
        for channel in self._of[sensor]:
            (channel.on.add if on else channel.on.discard)(sensor)
            (channel.working.discard if on is None else channel.working.add)(sensor)

    def _wire(self, home: Home, key: str, sensor: Sensor) -> list[_Channel]:
        """Return the channels that a sensor feeds, its local one first."""
        row, role = home.places.index(sensor.area), BY_ROLE[sensor.role].channel or sensor.role
        wires = [(f"{sensor.area}/{role}", row, LOCAL.index(role))]
        shared = role, home.areas[sensor.area]
        wires += [(str(name), -1, SHARED.index(name)) for name in shared if name in SHARED]
        for name, row, column in wires:
            cells = self._cells[:, row, column * WIDTH : (column + 1) * WIDTH]
            cells[0, 0] = 1
            self._channels.setdefault(name, _Channel(cells)).working.add(key)
        return [self._channels[name] for name, _, _ in wires]
