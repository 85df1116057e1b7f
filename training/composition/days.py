"""Each resident's days: those of the source, moved to their own hours and rooms."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import attrgetter
from random import Random

from multiresident_engine.home import AWAY, DAY, HOUR, MINUTE, Activity, Kind

from ..errors import InputError
from .household import Household, Member
from .segments import Segment, between, join, overwrite
from .source import SourceDays
from .stays import SHORTEST_VISIT

OWN_PLACE = {Activity.COOKING, Activity.EATING, Activity.WORKING}
"""The activities whose area depends on the resident, and not on where the source had them."""
LONG_STAY = 3 * MINUTE
"""From this length on, a stay is for the room's own sake and no errand."""
PUNCTUALITY = 0.25
"""Hours: the standard deviation of the times of leaving for work and of coming back."""
GETTING_READY = 30 * MINUTE
"""The least time between getting up and leaving for work."""


def live(source: SourceDays, household: Household) -> dict[str, list[Segment]]:
    """Return each resident's segments. No two live the same day of the source on one day."""
    count, members = len(source.days), household.residents
    if count < len(members):
        raise InputError(
            f"the source is too short: {len(members)} residents need as many whole days, "
            f"and it has {count}"
        )
    chance = household.random("days")
    order = chance.sample(source.days, count)
    offsets = chance.sample(range(count), len(members))
    lives = {}
    for member, offset in zip(members, offsets, strict=True):
        chance = household.random("life", member.name)
        life: list[Segment] = []
        # A late source day, shifted later still, must cover the first hour of the recording.
        for day in range(household.calendar.start - 1, household.calendar.stop):
            start, end = (household.at(d, source.hour + member.shift) for d in (day, day + 1))
            segments = [segment.shifted(start) for segment in order[(day + offset) % count]]
            # The day on which the clocks go back has an hour more.
            segments[-1] = segments[-1]._replace(end=segments[-1].end + max(end - start - DAY, 0))
            placed = _placed(source, household, member, between(segments, start, end), chance)
            join(life, list(placed))
        _go_to_work(life, household, member)
        lives[member.name] = life
    return lives


def _placed(
    source: SourceDays, household: Household, member: Member, day: list[Segment], chance: Random
) -> Iterator[Segment]:
    """Yield a day's segments in the areas where this resident would have them."""
    here = AWAY
    for area, run in groupby(day, attrgetter("area")):
        stay = list(run)
        if area == AWAY:
            yield from stay
            here = AWAY
            continue
        if here != AWAY and _is_errand(source, stay) and chance.random() < household.fewer_errands:
            yield from (segment._replace(area=here) for segment in stay)
            continue
        placed: list[Segment] = []
        for part in _parts(stay):
            if _main_activity(part) is Activity.COOKING and chance.random() >= member.cooks:
                lounge = household.plan.first(Kind.LIVING)
                rest = Segment(part[0].start, part[-1].end, lounge, Activity.RELAXING)
                join(placed, [source.sitting(rest, chance).entered().left()])
            else:
                own = _area(household, member, source.kinds[area], part, chance)
                join(placed, [segment._replace(area=own) for segment in part])
        yield from placed
        here = placed[-1].area


def _is_errand(source: SourceDays, stay: list[Segment]) -> bool:
    """Return whether a stay is brief, in a room where most people's stays are not."""
    brief = stay[-1].end - stay[0].start < LONG_STAY
    return brief and source.kinds[stay[0].area] not in (Kind.BATHROOM, Kind.KITCHEN, Kind.HALL)


def _parts(stay: list[Segment]) -> Iterator[list[Segment]]:
    """Split a stay between activities that may go to different areas, such as cooking and eating.

    The unlabelled moments around an activity stay with it.
    """
    part: list[Segment] = []
    for segment in stay:
        so_far = _main_activity(part)
        another = (
            so_far and segment.activity not in (None, so_far) and segment.length >= SHORTEST_VISIT
        )
        if another and OWN_PLACE & {so_far, segment.activity}:
            yield part
            part = []
        part.append(segment)
    yield part


def _area(
    household: Household, member: Member, kind: Kind, stay: Sequence[Segment], chance: Random
) -> str:
    plan, activity = household.plan, _main_activity(stay)
    long = stay[-1].end - stay[0].start >= LONG_STAY
    if activity is Activity.EATING:
        return member.table
    if activity is Activity.WORKING:
        return member.desk
    match kind:
        case Kind.BEDROOM if (
            activity is Activity.SLEEPING and chance.random() < household.sofa_nights
        ):
            return plan.first(Kind.LIVING)
        case Kind.BEDROOM:
            return member.bedroom
        case Kind.BATHROOM:
            # Which bathroom depends on where they come from, so `walks` chooses.
            return plan.first(Kind.BATHROOM)
        case Kind.HALL:
            return plan.entrance
        case Kind.DINING:
            return member.table
        case Kind.OFFICE:
            return member.desk if long or chance.random() < 0.3 else member.table
        case Kind.LIVING if long and chance.random() < member.retreats:
            return member.den
        case Kind.LIVING if chance.random() < household.other_use:
            return plan.first(Kind.OTHER, Kind.LIVING)
    return plan.first(kind, Kind.LIVING)


def _main_activity(stay: Sequence[Segment]) -> Activity | None:
    lengths = Counter[Activity]()
    for segment in stay:
        if segment.activity:
            lengths[segment.activity] += segment.length
    return max(lengths, key=lengths.__getitem__, default=None)


def _go_to_work(life: list[Segment], household: Household, member: Member) -> None:
    if not member.out:
        return
    chance = household.random("work", member.name)
    for day in household.calendar[:-1]:
        leaves, returns = (household.at(day, chance.gauss(h, PUNCTUALITY)) for h in member.out)
        for segment in between(life, leaves - GETTING_READY, leaves + 2 * HOUR):
            if segment.activity is Activity.SLEEPING and segment.start <= leaves:
                leaves = max(leaves, segment.end + GETTING_READY)
        if household.weekday(day) < 5 and leaves < returns:
            overwrite(life, Segment(leaves, returns, AWAY, Activity.AWAY))
