"""What corrections teach: an activity becomes likelier at moments like those it was given for."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..home import DAY, Activity
from ..whereabouts import Array
from .moments import Camera, Moment
from .possible import ACTIVITIES

MOST = 300
"""Lessons kept. The oldest go first."""
MOMENTS = 6
"""Moments kept of one spell."""
PULL = 40.0
"""The factor by which a lesson raises its activity's odds at a moment just like its own. It is
finite, so that a wrong lesson cannot overturn what the model is sure of."""
OTHERS = 0.3
"""What a lesson about one resident counts for with another."""
HALF_LIFE = 60 * DAY
"""Habits change, and a mistake that nobody puts right must not last."""


@dataclass(frozen=True, slots=True)
class Lesson:
    """A corrected spell."""

    resident: str
    activity: Activity
    start: int
    end: int
    moments: tuple[Moment, ...]


@dataclass(frozen=True, slots=True)
class _Shelf:
    """The moments of all lessons in one area, as arrays."""

    points: Array
    times: Array
    votes: dict[str, Array]
    """For each resident, (moments, activities)."""


class Lessons:
    """Every lesson of a home."""

    def __init__(self, camera: Camera, residents: tuple[str, ...]) -> None:
        self._camera = camera
        self._residents = residents
        self._lessons: list[Lesson] = []
        self._shelves: dict[str, _Shelf] = {}

    def __contains__(self, area: str) -> bool:
        return area in self._shelves

    def add(self, lesson: Lesson) -> None:
        """Learn a lesson, and unlearn what was said before about the same time."""
        kept = []
        for old in self._lessons:
            if old.resident == lesson.resident:
                outside = [m for m in old.moments if not lesson.start <= m.time <= lesson.end]
                old = replace(old, moments=tuple(outside))
            kept.append(old)
        every = -(-len(lesson.moments) // MOMENTS) or 1
        self._shelve([*kept, replace(lesson, moments=lesson.moments[every // 2 :: every])])

    def boost(self, resident: str, moment: Moment) -> Array:
        """Return the factor on each activity's odds at a moment in an area that has lessons."""
        shelf = self._shelves[moment.area]
        distances = np.square(shelf.points - self._camera.point(moment)).sum(1)
        ages = np.maximum(moment.time - shelf.times, 0)
        likeness = np.exp(-distances) * np.exp2(-ages / HALF_LIFE)
        boost: Array = 1 + PULL * likeness.dot(shelf.votes[resident])
        return boost

    def dump(self) -> list[Sequence[Any]]:
        """Return the lessons as plain data."""
        return [
            (each.resident, each.activity.value, each.start, each.end, each.moments)
            for each in self._lessons
        ]

    def adopt(self, saved: list[Sequence[Any]], layout: dict[str, list[str]]) -> None:
        """Take up the lessons of a dump that are not here yet and are still part of the home."""
        earlier = [
            Lesson(who, Activity(what), start, end, tuple(self._camera.refit(moments, layout)))
            for who, what, start, end, moments in saved
            if who in self._residents
        ]
        here = set(self._lessons)
        self._shelve([*(lesson for lesson in earlier if lesson not in here), *self._lessons])

    def _shelve(self, lessons: list[Lesson]) -> None:
        self._lessons = [lesson for lesson in lessons if lesson.moments][-MOST:]
        by_area = defaultdict(list)
        for lesson in self._lessons:
            for moment in lesson.moments:
                by_area[moment.area].append((lesson, moment))
        self._shelves = {area: self._shelf(pairs) for area, pairs in by_area.items()}

    def _shelf(self, pairs: list[tuple[Lesson, Moment]]) -> _Shelf:
        votes = np.eye(len(ACTIVITIES))[[ACTIVITIES.index(each.activity) for each, _ in pairs]]
        votes /= np.array([[len(each.moments)] for each, _ in pairs])
        whose = np.array([[each.resident] for each, _ in pairs])
        return _Shelf(
            np.array([self._camera.point(moment) for _, moment in pairs]),
            np.array([moment.time for _, moment in pairs], float),
            {key: votes * np.where(whose == key, 1, OTHERS) for key in self._residents},
        )
