"""Meals, evenings and outings that residents take together."""

from multiresident_engine.home import AWAY, HOUR, MINUTE, SECOND, Activity, Kind

from .household import Household
from .segments import Segment, between, overwrite
from .source import SourceDays

SHORTEST = 8 * MINUTE
LONGEST_OUTING = 4.5 * HOUR
"""Longer ones are for work, to which nobody comes along."""
EVENING = 18
"""The hour from which residents sit together."""
APART_AT_THE_DOOR = 6 * SECOND
APART_AT_THE_TABLE = 90 * SECOND
"""The most by which one comes or goes before the other."""


def gather(source: SourceDays, household: Household, lives: dict[str, list[Segment]]) -> None:
    """Let the other residents join the one who cooks most, when they are up and at home."""
    if not household.together:
        return
    host = max(household.residents, key=lambda member: member.cooks).name
    occasions = [segment for segment in lives[host] if _is_occasion(household, segment)]
    for name, life in lives.items():
        chance = household.random("together", name)
        for occasion in occasions if name != host else ():
            apart = APART_AT_THE_DOOR if occasion.area == AWAY else APART_AT_THE_TABLE
            start, end = (t + chance.randint(-apart, apart) for t in (occasion.start, occasion.end))
            own = between(life, start, end)
            free = own and all(s.activity not in (Activity.SLEEPING, Activity.AWAY) for s in own)
            if free and chance.random() < household.together:
                segment = Segment(start, end, occasion.area, occasion.activity)
                overwrite(
                    life, segment if segment.area == AWAY else source.sitting(segment, chance)
                )


def _is_occasion(household: Household, segment: Segment) -> bool:
    if segment.length < SHORTEST:
        return False
    if segment.area == AWAY:
        return segment.length < LONGEST_OUTING
    in_lounge = household.plan.areas[segment.area] is Kind.LIVING
    evening = household.hour(segment.start) >= EVENING and segment.activity is not Activity.SLEEPING
    return segment.activity is Activity.EATING or (in_lounge and evening)
