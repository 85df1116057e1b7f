"""What corrections teach: an activity becomes likelier at inputs like those it was given for."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from operator import attrgetter

import numpy as np

from ..home import DAY, Activity, Home, Role
from ..whereabouts import Array
from .possible import ACTIVITIES
from .snapshots import Inputs, Snapshot, SnapshotEncoder

SAMPLES = 6
"""Snapshots kept of one spell."""
PULL = 20.0
"""The most by which lessons raise an activity's odds, which one does only at inputs just like its
own. Further off it takes several that agree, so that a lone mistake stays where it was made."""
FURNISHED = 2.5
"""What a lesson counts for in an area with several seats or beds, which tell its moments apart."""
OTHERS = 0.3
"""What a lesson about one resident counts for with another."""
HALF_LIFE = 60 * DAY
"""Habits change, and a mistake that nobody puts right must not last."""

_TIME, _RESIDENT, _ACTIVITY, _WEIGHT, _POINT = range(5)
"""The columns of an area's examples. The point takes up the rest of the row."""
_area = attrgetter("area")


def sample(snapshots: Sequence[Snapshot]) -> Sequence[Snapshot]:
    """Return at most `SAMPLES` of a spell's snapshots, evenly spread."""
    every = -(-len(snapshots) // SAMPLES) or 1
    return snapshots[every // 2 :: every]


class Lessons:
    """Labelled examples for each area. They are never saved, since the corrections give them."""

    def __init__(self, home: Home, encoder: SnapshotEncoder) -> None:
        self._encoder = encoder
        self._residents = tuple(home.residents)
        furniture = Counter(
            s.area for s in home.sensors.values() if s.role in (Role.SEAT, Role.BED)
        )
        self._weights = {area: FURNISHED if furniture[area] > 1 else 1 for area in home.areas}
        self._examples: dict[str, Array] = {}

    def __contains__(self, area: str) -> bool:
        return area in self._examples

    def add(
        self, resident: str, activity: Activity, span: tuple[int, int], inputs: Inputs | None
    ) -> None:
        """Learn a lesson, and unlearn what was said before about the same time."""
        who = self._residents.index(resident)
        for area, rows in self._examples.items():
            times = rows[:, _TIME]
            stale = (span[0] <= times) & (times <= span[1]) & (rows[:, _RESIDENT] == who)
            if stale.any():
                self._examples[area] = rows[~stale]
        snapshots = self._encoder.refit(inputs) if inputs else []
        for area, own in groupby(sorted(snapshots, key=_area), _area):
            label = who, ACTIVITIES.index(activity), self._weights[area] / len(snapshots)
            rows = np.array([(each.time, *label, *self._encoder.point(each)) for each in own])
            self._examples[area] = np.concatenate((self._examples.get(area, rows[:0]), rows))

    def clear(self) -> None:
        """Unlearn everything."""
        self._examples = {}

    def boost(self, resident: str, snapshot: Snapshot) -> Array:
        """Return the factor on each activity's odds at a snapshot in an area that has lessons."""
        rows = self._examples[snapshot.area]
        distances = np.square(rows[:, _POINT:] - self._encoder.point(snapshot)).sum(1)
        ages = np.maximum(snapshot.time - rows[:, _TIME], 0)
        votes = rows[:, _WEIGHT] * np.exp(-distances) * np.exp2(-ages / HALF_LIFE)
        votes[rows[:, _RESIDENT] != self._residents.index(resident)] *= OTHERS
        totals = np.bincount(rows[:, _ACTIVITY].astype(int), votes, len(ACTIVITIES))
        factors: Array = PULL ** np.minimum(totals, 1)
        return factors
