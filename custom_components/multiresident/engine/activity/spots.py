"""What each spot in a home is like, learned without labels.

A dining chair, a desk chair and a sofa are all `seat`s, and a bedside PIR is `motion` like the one
over the desk. They differ in how they are used: how much, for how long, at what hours, with the
television on or after cooking. The model sees that of the spots in use, and never which they are.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

import numpy as np

from ..home import MINUTE, Home, Kind, Role
from ..schema import Between, Section
from ..space.whereabouts import Array

SPOTS = frozenset({Role.MOTION, Role.PRESENCE, Role.SEAT, Role.BED})
"""The roles that say where in an area someone is."""

TRAITS = ("sine", "cosine", "tv", "kitchen", "lasting", "use")
"""Averaged over a spot's time in use: the time of day, whether a television was on, how busy the
kitchen had been, and how long the spot had been in use. Then the share of time it is in use."""

SAMPLE_MINUTES = 4
"""How often use is sampled. Traits settle over days, so more often would only cost time."""
WARM_MINUTES = 1.5
"""How fast a sensor that has turned off stops counting as in use."""
LATELY_MINUTES = 20
"""The span over which "had been" is averaged: about the time from cooking to eating."""
MEMORY_MINUTES = 30 * 24 * 60
"""Furniture is moved and habits change, so a spot's past fades over about a month."""
PRIOR_MINUTES = 10
"""Use needed before a spot's traits count for half."""
CROWD = 3
"""Spots in use at once beyond which more mean little."""

_ON = 1e15
"""Stands for the time at which a sensor that is still on turned off."""


@dataclass(frozen=True, slots=True)
class SpotUse:
    """What has been learned of the spots."""

    minutes: Annotated[float, Between(0)]
    sums: dict[str, list[float]]
    """For each sensor, its traits summed over its minutes of use, and last those minutes."""

    def __post_init__(self) -> None:
        if any(len(row) != len(TRAITS) or row[-1] < 0 for row in self.sums.values()):
            raise ValueError("a spot's sums do not fit its traits")


class Spots:
    """How recently each sensor was on, and the traits of those that are spots."""

    def __init__(self, home: Home) -> None:
        sensors = home.sensors.values()
        self._index = {key: index for index, key in enumerate(home.sensors)}
        self._in_place = np.array(
            [[s.area == place and s.role in SPOTS for s in sensors] for place in home.places], float
        )
        self._tv = np.array([s.role is Role.TV for s in sensors], float)
        self._kitchen = np.array([home.areas[s.area] is Kind.KITCHEN for s in sensors], float)
        self._off_at = np.zeros(len(sensors))
        self._lately = np.zeros(len(sensors))
        # A row for each trait, summed over minutes of use. The last row is those minutes.
        self._sums = np.zeros((len(TRAITS), len(sensors)))
        self._minutes = 0.0
        # A row for each trait, one of ones that counts spots, and one for each resident's own.
        own = [[key in r.sensors for key in home.sensors] for r in home.residents.values()]
        self._traits = np.vstack((np.ones((len(TRAITS) + 1, len(sensors))), own))
        self._average()

    def sense(self, time: int, sensor: str, on: bool | None) -> None:
        """Take in a sensor's level."""
        index = self._index[sensor]
        self._off_at[index] = _ON if on else min(time, self._off_at[index])

    def warmth(self, time: int) -> Array:
        """Return for each sensor 1 while it is on, fading to 0 afterwards."""
        warmth: Array = np.exp(np.minimum(self._off_at - time, 0) / (WARM_MINUTES * MINUTE))
        return warmth

    def learn(self, warmth: Array, hour: float) -> None:
        """Count this moment for `SAMPLE_MINUTES`."""
        self._lately += (warmth - self._lately) * (SAMPLE_MINUTES / LATELY_MINUTES)
        angle = hour * math.tau / 24
        tv, kitchen = min(warmth.dot(self._tv), 1), min(self._lately.dot(self._kitchen), 1)
        seen = np.multiply.outer((math.sin(angle), math.cos(angle), tv, kitchen, 1, 1), warmth)
        seen[TRAITS.index("lasting")] *= self._lately
        keep = 1 - SAMPLE_MINUTES / MEMORY_MINUTES
        self._sums = self._sums * keep + seen * SAMPLE_MINUTES
        self._minutes = self._minutes * keep + SAMPLE_MINUTES
        self._average()

    def read(self, warmth: Array, places: Sequence[int]) -> list[list[float]]:
        """Return each one's traits of the spots in use, their count, and whether one is theirs."""
        sums = (self._in_place.take(places, axis=0) * warmth).dot(self._traits.T).tolist()
        rows = []
        for resident, row in enumerate(sums):
            count, *own = row[len(TRAITS) :]
            traits = [trait / max(count, 1) for trait in row[: len(TRAITS)]]
            rows.append([*traits, math.tanh(count / CROWD), min(own[resident], 1)])
        return rows

    def shift(self, step: int) -> None:
        """Leave each sensor as recently used as it was when the clock jumps."""
        self._off_at[(self._off_at > 0) & (self._off_at < _ON)] += step

    def dump(self) -> dict[str, list[float]]:
        """Return what `load` needs."""
        rows = np.column_stack((self._off_at, self._lately)).tolist()
        return dict(zip(self._index, rows, strict=True))

    def load(self, saved: dict[str, tuple[float, float]]) -> None:
        """Take back how recently the sensors that remain were on."""
        for sensor in self._index.keys() & saved.keys():
            index = self._index[sensor]
            self._off_at[index], self._lately[index] = saved[sensor]

    def dump_use(self) -> Section:
        """Return `SpotUse` as plain data."""
        sums = dict(zip(self._index, self._sums.T.tolist(), strict=True))
        return {"minutes": self._minutes, "sums": sums}

    def load_use(self, saved: SpotUse) -> None:
        """Take back the traits of the sensors that remain."""
        self._minutes = saved.minutes
        for sensor in self._index.keys() & saved.sums.keys():
            self._sums[:, self._index[sensor]] = saved.sums[sensor]
        self._average()

    def adopt(self, past: Spots) -> None:
        """Take over the traits that have been learned from the same home's past."""
        self._minutes, self._sums = past._minutes, past._sums
        self._average()

    def _average(self) -> None:
        use = self._sums[-1]
        self._traits[: len(TRAITS) - 1] = self._sums[:-1] / (use + PRIOR_MINUTES)
        self._traits[len(TRAITS) - 1] = np.sqrt(use / (self._minutes + 24 * 60))
