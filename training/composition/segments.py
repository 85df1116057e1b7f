"""A stretch of a real life with its movements, and the ways to cut and join such stretches."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from operator import attrgetter
from typing import NamedTuple

from multiresident_engine.home import SECOND, Activity

GETTING_UP = (4 * SECOND, 1 * SECOND)
"""How long before leaving an area someone moves, where no recorded movement says so."""


class Segment(NamedTuple):
    """Someone is in one area at one activity. Segments in a row in one area are a stay."""

    start: int
    end: int
    area: str
    activity: Activity | None
    movements: Sequence[int] = ()
    """The times at which a PIR saw them move, in order."""

    @property
    def length(self) -> int:
        """How long it lasts."""
        return self.end - self.start

    def shifted(self, by: int) -> Segment:
        """Return it at a later time."""
        movements = [time + by for time in self.movements]
        return Segment(self.start + by, self.end + by, self.area, self.activity, movements)

    def clipped(self, start: int, end: int) -> Segment:
        """Return the part of it between two times."""
        times = self.movements
        kept = times[bisect_left(times, start) : bisect_left(times, end)]
        return Segment(max(start, self.start), min(end, self.end), self.area, self.activity, kept)

    def entered(self) -> Segment:
        """Return it with the movement of someone who comes in at its start."""
        return self._replace(movements=sorted({self.start, *self.movements}))

    def left(self) -> Segment:
        """Return it with the movements of someone who gets up and goes at its end."""
        last = (max(self.end - before, self.start) for before in GETTING_UP)
        return self._replace(movements=sorted({*self.movements, *last}))


def between(life: Sequence[Segment], start: int, end: int) -> list[Segment]:
    """Return what a life holds between two times."""
    first = bisect_right(life, start, key=attrgetter("end"))
    last = bisect_left(life, end, key=attrgetter("start"))
    return [segment.clipped(start, end) for segment in life[first:last]]


def join(life: list[Segment], more: Sequence[Segment]) -> None:
    """Continue a life with segments from another time, with movement where the area changes."""
    if life and more and life[-1].area != more[0].area:
        life[-1] = life[-1].left()
        more = [more[0].entered(), *more[1:]]
    life += more


def overwrite(life: list[Segment], segment: Segment) -> None:
    """Put a segment in place of whatever a life holds at that time."""
    first = bisect_right(life, segment.start, key=attrgetter("end"))
    last = bisect_left(life, segment.end, key=attrgetter("start"))
    before, after = life[: first + 1], life[max(last - 1, 0) :]
    life[:] = before[:first] + between(before[first:], 0, segment.start)
    join(life, [segment])
    join(life, between(after[:1], segment.end, after[0].end) + after[1:])
