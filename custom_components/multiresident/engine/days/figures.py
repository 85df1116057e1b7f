"""One resident's figures for one day, from their spells."""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from typing import Annotated, NamedTuple

from ..estimates import Spell
from ..home import AWAY, HOUR, MINUTE, SECOND, Activity, Home, Kind
from ..reporting.timeline import cut
from ..schema import Between, Time
from .caveats import Caveat, Caveats, Span, overlap
from .dates import Date, time_at
from .nights import Night, Window, find_night

# Hours on the wall clock. A negative one is of the day before.
EARLIEST_BEDTIME = -8
LATEST_BEDTIME = 15  # after a night shift. Sleep that starts later is a nap, or the next night
SMALL_HOURS = (1, 5)  # whoever is out for these was out all night
JUDGED_HOURS = (-3, 14)  # in which guests or faults would change what `routine` looks at
LATE_LUNCH = 15  # until when the first visit to a kitchen is waited for
DAYTIME = 9  # from when a household that does not stir is remarkable

SHORTEST_NIGHT = 3 * HOUR  # less is a nap, or a night of which most was missed
UP_FOR_GOOD = 15 * MINUTE  # longer than a trip to the toilet
UP_IN_THE_NIGHT = 2 * HOUR  # the same before the end of the small hours, or while unsure
UNSURE_EDGE = HOUR  # with so much unknown beside a night, it may well have gone on
UNSURE_SHARE = 1 / 3  # of a night, beyond which its length and trips are guesses
BRIEF = 30 * MINUTE  # a caveat that holds for less spoils nothing
UNSURE_AWAY = 2 * HOUR  # in which they may have been out unseen, beyond which no total is given
KITCHEN_VISIT = 90 * SECOND  # a shorter stay is passing through, or a PIR's hold
MAIN_KINDS = (Kind.BATHROOM, Kind.KITCHEN, Kind.LIVING, Kind.HALL)  # where getting up is seen
MEALS = (Activity.COOKING, Activity.EATING)  # in an unknown area, these count as a kitchen visit

type Amount = Annotated[int, Between(0, 48 * HOUR)]


class Day(NamedTuple):
    """A resident's day, with the night that ended on it. None cannot be told, or not yet."""

    date: Date
    sleep: Amount | None = None
    fell_asleep: Time | None = None
    woke_up: Time | None = None
    night_trips: Amount | None = None
    time_away: Amount | None = None
    out_all_night: bool = False
    asleep_until: Time | None = None
    """When they were last seen asleep, if the night is not over."""
    kitchen_at: Time | None = None
    """Their first visit to a kitchen after waking, if that is before `LATE_LUNCH`."""
    kitchen_after: Amount | None = None
    """For how long they were up and elsewhere in the home before that, or have been so far."""
    disturbed: bool = False
    """Whether guest mode, faults, a shutdown or a doubtful sleep make it no day to compare."""
    visitor: bool = False
    """Whether the night's trips may have been a visitor's."""


def measure(home: Home, date: int, spells: Sequence[Spell], caveats: Caveats, end: int) -> Day:
    """Return a day's figures up to `end`, given the spells from `EARLIEST_BEDTIME` until then."""
    midnight = time_at(home, date)
    day = Day(date, time_away=_time_away(cut(spells, midnight, end), caveats))
    since, until = (time_at(home, date, hour) for hour in SMALL_HOURS)
    window = Window(midnight, time_at(home, date, LATEST_BEDTIME), (since, until))
    night = find_night(spells, window)
    if earlier := night and _before_missed_departure(night, spells, window, caveats):
        night = earlier
    if night and night.asleep >= SHORTEST_NIGHT:
        day = _with_night(home, day, night, spells, caveats)
    if day.woke_up is not None:
        morning = cut(spells, day.woke_up, time_at(home, date, LATE_LUNCH))
        day = _with_kitchen(home, day, morning, caveats)
    out = _total(cut(spells, since, until), lambda spell: spell.area == AWAY)
    watched = [area for area, kind in home.areas.items() if kind in MAIN_KINDS]
    watched += [night.area] if night and night.area else []
    first, last = (min(time_at(home, date, hour), end) for hour in JUDGED_HOURS)
    troubles = caveats.during(first, last, Caveat.UNOBSERVED, Caveat.GUESTS, *watched)
    troubles += caveats.during(time_at(home, date, DAYTIME), last, Caveat.SILENT)
    return day._replace(
        out_all_night=end >= until and until - since - out < BRIEF,
        disturbed=bool(earlier) or overlap(troubles, first, last) >= BRIEF,
    )


def _before_missed_departure(
    night: Night, spells: Sequence[Spell], window: Window, caveats: Caveats
) -> Night | None:
    """Return the night until they got up, if what seems more sleep may be an empty home.

    Whoever was not seen up cannot have left, so someone who lies still from the night is believed.
    """
    for since, _ in caveats.during(window.small_hours[1], night.end, Caveat.MAYBE_EMPTY):
        earlier = find_night(cut(spells, spells[0].start, since), window)
        if not earlier or earlier.asleep < SHORTEST_NIGHT:
            continue
        morning = cut(spells, max(earlier.end, window.small_hours[1]), since)
        up = _total(morning, lambda spell: spell.area not in (night.area, None))
        if up >= UP_FOR_GOOD and not any(s.correction for s in cut(spells, since, night.end)):
            return earlier
    return None


def _time_away(spells: Sequence[Spell], caveats: Caveats) -> int | None:
    """Return the time out. On the first day it is counted from when observation began."""
    if not any(spell.area or spell.activity for spell in spells):
        return None
    start, end = max(spells[0].start, caveats.first), spells[-1].end
    unseen = caveats.during(start, end, Caveat.UNOBSERVED)
    doubted = caveats.during(start, end, Caveat.UNOBSERVED, Caveat.SOMEONE_OUT)
    unsure = sum(
        overlap(unseen if spell.area or spell.activity else doubted, spell.start, spell.end)
        for spell in spells
        if not spell.correction
    )
    return None if unsure > UNSURE_AWAY else _total(spells, lambda spell: spell.area == AWAY)


def _with_night(
    home: Home, day: Day, night: Night, spells: Sequence[Spell], caveats: Caveats
) -> Day:
    start, end = spells[0].start, spells[-1].end
    unseen = caveats.during(start, end, Caveat.UNOBSERVED, night.area or Caveat.UNOBSERVED)
    unseen += caveats.during(time_at(home, day.date, DAYTIME), end, Caveat.SILENT)

    def missed(since: int, until: int, where: Sequence[Span] = unseen) -> int:
        estimated = (spell for spell in cut(spells, since, until) if not spell.correction)
        return sum(overlap(where, spell.start, spell.end) for spell in estimated) if where else 0

    def clear_edge(edge: int, beyond: Sequence[Spell]) -> bool:
        """Return whether the night surely began or ended at an edge."""
        told = any(spell.correction for spell in cut(spells, edge - 1, edge + 1))
        unsure = _total(beyond, _is_unknown) >= UNSURE_EDGE
        return told or not (unsure or missed(edge - BRIEF, edge + BRIEF) >= BRIEF / 2)

    after = cut(spells, night.end, end)
    awake = _total(after, lambda spell: not _is_unknown(spell) and not _is_asleep(spell))
    morning = end >= time_at(home, day.date, SMALL_HOURS[1])
    if not ((morning and awake >= UP_FOR_GOOD) or end - night.end >= UP_IN_THE_NIGHT):
        return day._replace(asleep_until=night.end)
    if not clear_edge(night.end, cut(after, night.end, night.end + UNSURE_EDGE)):
        return day
    day = day._replace(woke_up=night.end)
    if (
        night.start <= start
        or not clear_edge(night.start, cut(spells, night.start - UNSURE_EDGE, night.start))
        or missed(night.start, night.end) >= BRIEF
        or night.unknown > UNSURE_SHARE * (night.end - night.start)
    ):
        return day
    bathrooms = [area for area, kind in home.areas.items() if kind is Kind.BATHROOM]
    blind = missed(night.start, night.end, caveats.during(start, end, *bathrooms)) >= BRIEF
    mostly_unsure = night.possible_trips > 2 * night.trips
    visits = caveats.during(night.start, night.end, Caveat.VISITOR)
    return day._replace(
        sleep=night.asleep,
        fell_asleep=night.start,
        night_trips=None if blind or mostly_unsure else night.trips,
        visitor=overlap(visits, night.start, night.end) >= BRIEF,
    )


def _with_kitchen(home: Home, day: Day, spells: Sequence[Spell], caveats: Caveats) -> Day:
    kitchens = [area for area, kind in home.areas.items() if kind is Kind.KITCHEN]
    if not (spells and any(sensor.area in kitchens for sensor in home.sensors.values())):
        return day

    def in_kitchen(spell: Spell) -> bool:
        return spell.area in kitchens if spell.area else spell.activity in MEALS

    visit, waited = None, 0
    # In these, a visit could have gone unseen or been put down to someone else.
    excused = caveats.during(spells[0].start, spells[-1].end, Caveat.STILL, Caveat.VISITOR)
    for inside, group in groupby(spells, in_kitchen):
        run = list(group)
        if inside and run[-1].end - run[0].start >= KITCHEN_VISIT:
            visit = run[0].start
            break
        at_home = (spell for spell in run if spell.area not in (None, AWAY))
        waited += sum(s.end - s.start - overlap(excused, s.start, s.end) for s in at_home)
    start, end = spells[0].start, spells[-1].end if visit is None else visit
    unseen = caveats.during(start, end, Caveat.UNOBSERVED, Caveat.GUESTS, *kitchens)
    if overlap(unseen, start, end) >= BRIEF:
        return day
    return day._replace(kitchen_at=visit, kitchen_after=waited)


def _total(spells: Iterable[Spell], counts: Callable[[Spell], bool]) -> int:
    return sum(spell.end - spell.start for spell in spells if counts(spell))


def _is_unknown(spell: Spell) -> bool:
    return not (spell.area or spell.activity)


def _is_asleep(spell: Spell) -> bool:
    return spell.activity is Activity.SLEEPING
