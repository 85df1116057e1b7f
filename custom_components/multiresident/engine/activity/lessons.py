"""What corrections teach: an activity becomes likelier at inputs like those it was given for."""

from collections import Counter
from collections.abc import Sequence
from itertools import count, groupby
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from ..home import DAY, Activity, Home, Role
from ..space.whereabouts import Array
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

_TIME, _LESSON, _OVERRULED, _RESIDENT, _ACTIVITY, _WEIGHT, _POINT = range(7)
"""The columns of an area's examples. `_OVERRULED` counts the later lessons about the same time,
and the point takes up the rest of the row."""
_area = attrgetter("area")


def sample(snapshots: Sequence[Snapshot]) -> Sequence[Snapshot]:
    """Return at most `SAMPLES` of a spell's snapshots, evenly spread."""
    every = -(-len(snapshots) // SAMPLES) or 1
    return snapshots[every // 2 :: every]


class Lesson(NamedTuple):
    """What it takes to unlearn a lesson."""

    number: int
    resident: int
    span: tuple[int, int]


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
        self._numbers = count()

    def __contains__(self, area: str) -> bool:
        return area in self._examples

    def add(
        self, resident: str, activity: Activity, span: tuple[int, int], inputs: Inputs | None
    ) -> Lesson:
        """Learn a lesson, which overrules what was said before about the same time."""
        lesson = Lesson(next(self._numbers), self._residents.index(resident), span)
        self._overrule(lesson, 1)
        snapshots = self._encoder.refit(inputs) if inputs else []
        for area, own in groupby(sorted(snapshots, key=_area), _area):
            weight = self._weights[area] / len(snapshots)
            label = lesson.number, 0, lesson.resident, ACTIVITIES.index(activity), weight
            rows = np.array([(each.time, *label, *self._encoder.point(each)) for each in own])
            self._examples[area] = np.concatenate((self._examples.get(area, rows[:0]), rows))
        return lesson

    def remove(self, lesson: Lesson) -> None:
        """Unlearn a lesson, so that those count again which only it overruled."""
        self._overrule(lesson, -1)
        kept = {a: rows[rows[:, _LESSON] != lesson.number] for a, rows in self._examples.items()}
        self._examples = {area: rows for area, rows in kept.items() if len(rows)}

    def clear(self) -> None:
        """Unlearn everything."""
        self._examples = {}

    def boost(self, resident: str, snapshot: Snapshot) -> Array:
        """Return the factor on each activity's odds at a snapshot in an area that has lessons."""
        rows = self._examples[snapshot.area]
        distances = np.square(rows[:, _POINT:] - self._encoder.point(snapshot)).sum(1)
        ages = np.maximum(snapshot.time - rows[:, _TIME], 0)
        votes = rows[:, _WEIGHT] * np.exp(-distances) * np.exp2(-ages / HALF_LIFE)
        votes[rows[:, _OVERRULED] > 0] = 0
        votes[rows[:, _RESIDENT] != self._residents.index(resident)] *= OTHERS
        totals = np.bincount(rows[:, _ACTIVITY].astype(int), votes, len(ACTIVITIES))
        factors: Array = PULL ** np.minimum(totals, 1)
        return factors

    def _overrule(self, lesson: Lesson, change: int) -> None:
        start, end = lesson.span
        for rows in self._examples.values():
            times, earlier = rows[:, _TIME], rows[:, _LESSON] < lesson.number
            same = (start <= times) & (times <= end) & (rows[:, _RESIDENT] == lesson.resident)
            rows[same & earlier, _OVERRULED] += change
