"""Cutting the recording of one resident into stays."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import groupby, pairwise
from operator import attrgetter

from multiresident_engine.home import AWAY, MINUTE, SECOND, Activity, Kind, Role

from ..recording import Label, Recording
from .movements import Movement, movements
from .segments import Segment

SHORTEST_VISIT = 12 * SECOND
"""Anything shorter is a walk through the source's floor plan, or two PIRs that overlap."""
SHORTEST_OUTING = 2 * MINUTE
"""A shorter silence by the front door is someone who stands there."""
AT_THE_DOOR = 1 * MINUTE
"""How near to both ends of a silence the front door must move, to make it an outing."""
LONGEST_IN_HALL = 5 * MINUTE
"""Nobody keeps still in a hall for longer, so they have gone out."""


def cut(recording: Recording) -> list[Segment]:
    """Return the resident's segments in order, with gaps where they walked."""
    labels = sorted(recording.labels, key=attrgetter("start"))
    seen = [time for time in movements(recording) if _place(labels, time.time) != AWAY]
    stays = _settled(list(_visits(recording, labels, seen)), labels)
    return [segment for stay in stays for segment in _by_activity(stay, labels)]


def _visits(recording: Recording, labels: list[Label], seen: list[Movement]) -> Iterator[Segment]:
    """Yield each run of movements in one area, lasting until the next, and each outing."""
    exits = set(recording.home.fitted(Role.EXIT))
    door = [change.time for change in recording.changes if change.entity in exits]

    def by_the_door(time: int) -> bool:
        return bisect_left(door, time - AT_THE_DOOR) < bisect_right(door, time + AT_THE_DOOR)

    def out(last: Movement, then: Movement) -> bool:
        if (silence := then.time - last.time) < SHORTEST_OUTING:
            return False
        if place := _place(labels, last.time + silence // 2):
            return place == AWAY
        in_hall = recording.home.areas[last.area] is Kind.HALL and silence > LONGEST_IN_HALL
        return in_hall or (by_the_door(last.time) and by_the_door(then.time))

    run: list[int] = []
    for last, then in pairwise(seen):
        run.append(last.time)
        if out(last, then):
            yield Segment(run[0], last.time + SECOND, last.area, None, run)
            yield Segment(last.time + SECOND, then.time, AWAY, Activity.AWAY)
            run = []
        elif then.area != last.area or then is seen[-1]:
            yield Segment(run[0], then.time, last.area, None, run)
            run = []


def _settled(visits: list[Segment], labels: list[Label]) -> list[Segment]:
    """Return the stays that are left once brief visits are dropped."""
    stays: list[Segment] = []
    passing: list[int] = []
    for visit, following in zip(visits, [*visits[1:], None], strict=False):
        area = visit.area
        if area != AWAY and visit.movements[-1] - visit.start < SHORTEST_VISIT:
            # A glimpse from next door, and then silence, does not move someone who sits still.
            returns = bool(stays and following and following.area == stays[-1].area != AWAY)
            area = _place(labels, visit.start + visit.length // 2) or (
                stays[-1].area if returns else area
            )
            if area != visit.area and visit.length >= SHORTEST_VISIT:
                visit = visit._replace(area=area, movements=())
        if stays and stays[-1].area == visit.area:
            moved = () if visit.area == AWAY else [*stays[-1].movements, *passing, *visit.movements]
            stays[-1] = stays[-1]._replace(end=visit.end, movements=moved)
        elif visit.length >= SHORTEST_VISIT:
            stays.append(visit if visit.area == AWAY else visit.entered())
        else:
            passing += visit.movements
            continue
        passing = []
    return stays


def _by_activity(stay: Segment, labels: list[Label]) -> Iterator[Segment]:
    """Split a stay where a labelled activity starts or ends."""
    if stay.area == AWAY:
        yield stay._replace(activity=Activity.AWAY)
        return
    first = max(bisect_right(labels, stay.start, key=attrgetter("start")) - 1, 0)
    near = labels[first : bisect_left(labels, stay.end, key=attrgetter("start"))]
    edges = {time for label in near for time in (label.start, label.end)}
    cuts = sorted({stay.start, stay.end, *(t for t in edges if stay.start < t < stay.end)})

    def activity(span: tuple[int, int]) -> Activity | None:
        label = _label(near, span[0])
        fits = label and label.area in (None, stay.area) and label.activity is not Activity.AWAY
        return label.activity if label and fits else None

    for doing, run in groupby(pairwise(cuts), activity):
        spans = list(run)
        yield stay.clipped(spans[0][0], spans[-1][1])._replace(activity=doing)


def _label(labels: list[Label], time: int) -> Label | None:
    index = bisect_right(labels, time, key=attrgetter("start")) - 1
    return labels[index] if index >= 0 and time < labels[index].end else None


def _place(labels: list[Label], time: int) -> str | None:
    label = _label(labels, time)
    return label.area if label else None
