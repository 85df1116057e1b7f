"""Tracks: stretches of one person's movement."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from ..home import SECOND, Home

LINGER = 30 * SECOND  # credited to where a track starts and ends: nobody pops up or vanishes


class Visit(NamedTuple):
    """An unbroken stay in an area, from the first sign of it to the last."""

    area: str
    start: int
    end: int


class Anchor(NamedTuple):
    """A correction's word on whose a track is."""

    correction: str
    resident: str


@dataclass(frozen=True, kw_only=True)
class Track:
    """A stretch of movement that, names aside, was one person's."""

    number: int
    visits: tuple[Visit, ...]
    sensors: tuple[str, ...] = ()
    apart: tuple[int, ...] = ()
    """The numbers of earlier tracks that were elsewhere at the same time: the cannot-links."""
    absent: tuple[str, ...] = ()
    """Residents whose phones were away throughout."""
    told: str | None = None
    """Whose it was, by a room tracker or by a correction of release 0.1.0."""
    anchors: tuple[Anchor, ...] = ()
    """Whose corrections have said that it was, the latest last."""
    credit: Mapping[str, float] = field(default_factory=dict)
    """How many of its rises the tracker gave to each resident, with hindsight."""
    hour: float
    """The local hour at which it starts."""
    weekday: int

    @property
    def named(self) -> str | None:
        """Whose it is said to be. A correction outranks a room tracker."""
        return self.anchors[-1].resident if self.anchors else self.told

    @property
    def start(self) -> int:
        """The time of its first sign."""
        return self.visits[0].start

    @property
    def end(self) -> int:
        """The time of its last."""
        return self.visits[-1].end

    @cached_property
    def stays(self) -> Mapping[str, int]:
        """The time that it spent in each area."""
        times = [visit.start for visit in self.visits] + [self.visits[-1].end + LINGER]
        times[0] -= LINGER
        stays = Counter[str]()
        for visit, (came, left) in zip(self.visits, pairwise(times), strict=True):
            stays[visit.area] += left - came
        return stays


def make_track(home: Home, number: int, visits: Iterable[Visit]) -> Track:
    """Return a track of which only the visits are known."""
    visits = tuple(visits)
    return Track(
        number=number,
        visits=visits,
        hour=round(home.hour(visits[0].start), 2),
        weekday=home.local(visits[0].start).weekday(),
    )
