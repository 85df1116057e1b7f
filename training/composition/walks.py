"""Laying a life on a floor plan: the stays end to end, with the walks between them."""

from bisect import bisect_right
from collections.abc import Mapping
from functools import cache
from itertools import groupby, pairwise
from operator import attrgetter
from typing import NamedTuple

from multiresident_engine.home import AWAY, MINUTE, SECOND, Activity, Kind, Role

from ..simulation import tasks
from ..simulation.tasks import Stay, Task
from .household import Household, Member
from .segments import Segment

SHORTEST_SILENCE = 1 * MINUTE
"""What is left at least of a silence that makes up for time lost or gained in walking."""
LONGEST_WAIT = 30 * MINUTE
"""For a bathroom. After that they go in all the same."""
SITTING = 3 * MINUTE
LYING = 45 * MINUTE
"""From these lengths on, a segment is taken to be on a seat, or in bed."""


class Life(NamedTuple):
    """One resident on the plan."""

    stays: list[Stay]
    """End to end, walks included."""
    segments: list[Segment]
    """The same without the walks, and with their movements."""


def lay(household: Household, lives: Mapping[str, list[Segment]]) -> dict[str, Life]:
    """Return every resident's life on the plan. Each waits for those before them, if for any."""
    bathrooms: dict[str, list[Segment]] = {
        area: [] for area in household.plan.of_kind(Kind.BATHROOM)
    }
    laid = {}
    for member in household.residents:
        laid[member.name] = life = _lay(household, member, lives[member.name], bathrooms)
        for area, taken in bathrooms.items() if household.takes_turns else ():
            taken += (segment for segment in life.segments if segment.area == area)
            taken.sort(key=attrgetter("end"))
    return laid


def _lay(
    household: Household,
    member: Member,
    segments: list[Segment],
    bathrooms: dict[str, list[Segment]],
) -> Life:
    plan, chance = household.plan, household.random("walks", member.name)
    usable = _usable(household, member)
    life = Life([], [])
    now, here = segments[0].start, segments[0].area
    for area, run in groupby(segments, attrgetter("area")):
        stay = _joined(list(run))
        if area in bathrooms:
            until = now + stay[-1].end - stay[0].start
            waits = {room: _wait(bathrooms[room], now, until) for room in usable}
            area = min(usable, key=lambda room: (waits[room], len(plan.routes[here][room])))
            if life.stays and 0 < waits[area] < LONGEST_WAIT:
                now += waits[area]
                waiting = life.stays.pop()
                life.stays.append(Stay(waiting.start, now, waiting.area, waiting.task))
                life.segments[-1] = life.segments[-1]._replace(end=now).left()
        for step in plan.routes[here][area][1:-1]:
            start, now = now, now + round(chance.uniform(*household.crossing) * SECOND)
            life.stays.append(Stay(start, now, step, tasks.WALK))
        for segment in stay:
            segment = _started(segment, now)._replace(area=area)
            task = _task(segment.activity, plan.areas.get(area), _posture(segment))
            life.stays.append(Stay(segment.start, segment.end, area, task))
            life.segments.append(segment)
            now = segment.end
        here = area
    return life


def _usable(household: Household, member: Member) -> list[str]:
    """Return the bathrooms that are not behind someone else's bedroom."""
    plan = household.plan
    others = set(plan.of_kind(Kind.BEDROOM)) - {member.bedroom}
    rooms = plan.of_kind(Kind.BATHROOM)
    return [room for room in rooms if others.isdisjoint(plan.routes[member.bedroom][room])] or rooms


def _wait(taken: list[Segment], start: int, end: int) -> int:
    """Return how long until a bathroom is free for the whole of a stay."""
    wait = 0
    for index in range(bisect_right(taken, start, key=attrgetter("end")), len(taken)):
        if taken[index].start >= end + wait:
            break
        wait = taken[index].end - start
    return wait


def _joined(stay: list[Segment]) -> list[Segment]:
    """Make one segment of those in a row with one activity, such as a night's two halves."""
    joined = []
    for _, run in groupby(stay, attrgetter("activity")):
        segments = list(run)
        moved = [time for segment in segments for time in segment.movements]
        joined.append(segments[0]._replace(end=segments[-1].end, movements=moved))
    return joined


def _started(segment: Segment, start: int) -> Segment:
    """Move a segment to a new start. If it has a long silence, that changes and the end stays."""
    delay = start - segment.start
    times = [segment.start, *segment.movements, segment.end]
    before, after = max(pairwise(times), key=lambda gap: gap[1] - gap[0])
    if after - before < SHORTEST_SILENCE + 2 * abs(delay):
        return segment.shifted(delay)
    moved = [time + delay * (time <= before) for time in segment.movements]
    return segment._replace(start=start, movements=moved)


def _posture(segment: Segment) -> Role | None:
    if segment.length < SITTING or segment.area == AWAY:
        return None
    return Role.BED if segment.length >= LYING else Role.SEAT


@cache
def _task(activity: Activity | None, kind: Kind | None, posture: Role | None) -> Task:
    """Return the simulator's task that tells radars, furniture and doors what goes on."""
    match activity, kind:
        case Activity.AWAY, _:
            return tasks.OUT
        case Activity.SLEEPING, Kind.BEDROOM:
            return tasks.SLEEP
        case Activity.COOKING, _:
            return tasks.COOK
        case Activity.BATHING, _:
            return tasks.SHOWER
        case _, Kind.BATHROOM:
            return Task(activity, tasks.STANDING, tasks.TOILET.uses, private=True)
        case _, Kind.BEDROOM if posture is Role.BED and activity is not Activity.WORKING:
            return Task(activity, tasks.LOUNGING, (Role.BED,))
        case Activity.HOUSEWORK, _:
            return tasks.CLEAN
        case _, Kind.KITCHEN | Kind.HALL if activity is not Activity.EATING:
            return Task(activity, tasks.STANDING)
    return Task(activity, tasks.SEATED, (Role.SEAT,)) if posture else Task(activity, tasks.STANDING)
