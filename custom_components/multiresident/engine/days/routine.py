"""Compares a resident's day with their own past weeks."""

from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum
from statistics import median, median_low
from typing import NamedTuple

from ..home import HOUR, Home
from .dates import is_weekend, time_at
from .figures import Day

LEARNING_DAYS = 14  # two of each day of the week
PAST_DAYS = 28  # that a day is compared with
MEMORY = 91  # days within which those must lie
FEWEST_DAYS = 5  # with a figure, before anything is unusual in it
TRIP = 18 * HOUR  # out for this much of a day and both its nights, they are on a trip
NIGHTS_OUT = 2  # so many in the past weeks make another one usual

LATE = 1.25  # hours after the latest usual time of getting up
KITCHEN_HOUR = 13.5  # until then, only breakfast has been missed
KITCHEN_WAIT = 3.0  # hours up and at home, at least
KITCHEN_MARGIN = 0.5  # hours beyond the longest usual wait
MORE_TRIPS = 2  # than on a middling night, at least
FEWEST_TRIPS = 3
RESTLESS_EVERY = 7  # nights. As many trips more often than that are usual


class Verdict(StrEnum):
    """How a day compares."""

    USUAL = "usual"
    UNUSUAL = "unusual"
    LEARNING = "learning"


class Deviation(StrEnum):
    """A way in which a day is unusual."""

    NOT_UP = "not_up"
    """They are still asleep, and usually up by `time`."""
    UP_LATE = "up_late"
    """They got up at `time`, `amount` hours later than on a middling day."""
    NO_KITCHEN = "no_kitchen"
    KITCHEN_LATE = "kitchen_late"
    """They first went to the kitchen at `time`."""
    NIGHT_TRIPS = "night_trips"
    """They were up `amount` times, and on a middling night `usual` times."""
    OUT_ALL_NIGHT = "out_all_night"


class Finding(NamedTuple):
    """One reason why a day is unusual, with the particulars that `Deviation` lists for it."""

    deviation: Deviation
    time: int | None = None
    amount: float | None = None
    usual: int | None = None


class Routine(NamedTuple):
    """The verdict on a day, or None if it cannot be compared, and the reasons."""

    verdict: Verdict | None
    findings: tuple[Finding, ...] = ()


def judge(home: Home, day: Day, days: Mapping[int, Day], end: int, first: int) -> Routine:
    """Compare a day, as far as the time `end`, with the `days` before it since the date `first`."""
    if day.date - first < LEARNING_DAYS:
        return Routine(Verdict.LEARNING)
    earlier = (days.get(date) for date in range(day.date - 1, day.date - MEMORY, -1))
    past = [each for each in earlier if each and _comparable(each, days)][:PAST_DAYS]
    if not _comparable(day, days) or len(past) < FEWEST_DAYS:
        return Routine(None)
    if day.out_all_night:
        departures = {each.date for each in past if _on_trip(days.get(each.date + 1), days)}
        if sum(d.out_all_night and d.date not in departures for d in past) < NIGHTS_OUT:
            return Routine(Verdict.UNUSUAL, (Finding(Deviation.OUT_ALL_NIGHT),))
    findings = (*_waking(home, day, past, end), *_trips(day, past), *_kitchen(home, day, past, end))
    if findings:
        return Routine(Verdict.UNUSUAL, findings)
    seen = day.woke_up or day.asleep_until or day.out_all_night
    return Routine(Verdict.USUAL if seen or end < time_at(home, day.date, KITCHEN_HOUR) else None)


def _comparable(day: Day, days: Mapping[int, Day]) -> bool:
    return not day.disturbed and not _on_trip(day, days)


def _on_trip(day: Day | None, days: Mapping[int, Day]) -> bool:
    """Return whether a day follows one that was spent away, and so is part of a trip."""
    before = day and days.get(day.date - 1)
    if not (day and before and before.out_all_night and (before.time_away or 0) >= TRIP):
        return False
    return day.out_all_night or not (day.woke_up or day.asleep_until)


def _waking(home: Home, day: Day, past: Sequence[Day], end: int) -> Iterator[Finding]:
    """Yield a late morning. A weekday goes by weekdays, and a weekend by every day."""
    weekend = is_weekend(day.date)
    alike = [
        (is_weekend(each.date) == weekend, home.hour(each.woke_up))
        for each in past
        if each.woke_up and (weekend or not is_weekend(each.date))
    ]
    if len(alike) < FEWEST_DAYS or not (time := day.woke_up or day.asleep_until):
        return
    hours = [hour for _, hour in alike]
    latest = _highest_usual(hours, LATE)
    if min(time, end) < time_at(home, day.date, latest + LATE):
        return
    if day.woke_up:
        middling = median([hour for same, hour in alike if same] or hours)
        yield Finding(Deviation.UP_LATE, time, round(2 * (home.hour(time) - middling)) / 2)
    else:
        yield Finding(Deviation.NOT_UP, time_at(home, day.date, latest))


def _trips(day: Day, past: Sequence[Day]) -> Iterator[Finding]:
    counts = [d.night_trips for d in past if d.night_trips is not None and not d.visitor]
    if day.night_trips is None or day.visitor or len(counts) < FEWEST_DAYS:
        return
    usual = median_low(counts)
    most = sorted(counts, reverse=True)[max(len(counts) // RESTLESS_EVERY, 1)]
    if day.night_trips >= max(FEWEST_TRIPS, usual + MORE_TRIPS, most + 1):
        yield Finding(Deviation.NIGHT_TRIPS, amount=day.night_trips, usual=usual)


def _kitchen(home: Home, day: Day, past: Sequence[Day], end: int) -> Iterator[Finding]:
    waits = [d.kitchen_after / HOUR for d in past if d.kitchen_after is not None]
    if day.kitchen_after is None or len(waits) < FEWEST_DAYS:
        return
    longest = max(KITCHEN_WAIT, _highest_usual(waits, KITCHEN_MARGIN) + KITCHEN_MARGIN)
    due = time_at(home, day.date, KITCHEN_HOUR)
    if day.kitchen_after / HOUR >= longest and (day.kitchen_at or end) >= due:
        deviation = Deviation.KITCHEN_LATE if day.kitchen_at else Deviation.NO_KITCHEN
        yield Finding(deviation, day.kitchen_at)


def _highest_usual(values: Sequence[float], margin: float) -> float:
    """Return the highest value, unless it stands alone: what has happened twice is usual."""
    *_, second, highest = sorted(values)
    return highest if highest - second <= margin else second
