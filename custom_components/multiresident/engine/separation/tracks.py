"""Tracks: stretches of one person's movement."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from ..graph import SensorGraph
from ..home import SECOND, Home

LINGER = 30 * SECOND  # credited to where a track starts and ends: nobody pops up or vanishes
WALK = 15 * SECOND  # the usual gap between the last sign in a room and the first in the next


class Visit(NamedTuple):
    """An unbroken stay in an area, from the first sign of it to the last."""

    area: str
    start: int
    end: int


@dataclass(frozen=True, kw_only=True)
class Track:
    """A stretch of movement that, by timing and adjacency alone, was one person's."""

    number: int
    visits: tuple[Visit, ...]
    sensors: tuple[str, ...] = ()
    pace: float = 0.0
    """The median log of walking speed over the usual speed between the same sensors."""
    apart: tuple[int, ...] = ()
    """The numbers of earlier tracks that were elsewhere at the same time: the cannot-links."""
    absent: tuple[str, ...] = ()
    """Residents whose phones were away throughout."""
    told: str | None = None
    """Whose it was, by a correction or a room tracker."""
    hour: float
    """The local hour at which it starts."""
    weekday: int

    @property
    def start(self) -> int:
        """The time of its first sign."""
        return self.visits[0].start

    @cached_property
    def stays(self) -> dict[str, tuple[int, int]]:
        """For each area: when it first came there, and the time it spent there in all."""
        times = [visit.start for visit in self.visits] + [self.visits[-1].end + LINGER]
        times[0] -= LINGER
        stays: dict[str, tuple[int, int]] = {}
        for visit, (came, left) in zip(self.visits, pairwise(times), strict=True):
            first, spent = stays.get(visit.area, (visit.start, 0))
            stays[visit.area] = (first, spent + left - came)
        return stays


def make_track(
    home: Home, number: int, visits: Iterable[Visit], paces: Sequence[float] = ()
) -> Track:
    """Return a track of which only the visits, and the pace of some steps, are known."""
    visits = tuple(visits)
    return Track(
        number=number,
        visits=visits,
        hour=round(home.hour(visits[0].start), 2),
        weekday=home.local(visits[0].start).weekday(),
        pace=round(median(paces), 2) if paces else 0.0,
    )


def step_pace(graph: SensorGraph, origin: str, target: str, gap: int) -> float | None:
    """Return the log of a step's speed over the usual one, or None if it was not a walk."""
    usual = graph.walks.get((origin, target))
    return round(math.log(usual * SECOND / gap), 2) if usual and 0 < gap < WALK else None
