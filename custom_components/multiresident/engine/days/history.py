"""Keeps each resident's days, which outlast the timeline that they were measured from."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import pairwise, takewhile
from typing import Annotated, NamedTuple

from ..corrections.records import Record
from ..estimates import Household, Spell
from ..home import AWAY, DAY, HOUR, MINUTE, Activity, Home
from ..reporting.timeline import KEPT, WRONG_CLOCK, Timeline, cut
from ..schema import SKIP_DAMAGED, Section
from .caveats import Caveats, SavedCaveats, Span
from .dates import Date, date_of, time_at
from .figures import DAYTIME, EARLIEST_BEDTIME, SMALL_HOURS, UP_FOR_GOOD, Day, measure
from .routine import Routine, judge

DAYS_KEPT = 400
REFRESH = 5 * MINUTE  # how often today is measured anew, unless it is corrected
REFRESH_YESTERDAY = HOUR  # which only hindsight changes
AWAY_STEP = 30 * MINUTE  # by which the time away grows while someone is out


@dataclass(frozen=True, slots=True)
class SavedResident:
    """One resident's part of `SavedDays`."""

    first: Date
    days: Annotated[list[Day], SKIP_DAMAGED]


@dataclass(frozen=True, slots=True)
class SavedDays:
    """What `Days.dump` returns."""

    residents: Annotated[dict[str, SavedResident], SKIP_DAMAGED] = field(default_factory=dict)
    caveats: Annotated[list[SavedCaveats], SKIP_DAMAGED] = field(default_factory=list)
    """One, in a list so that damage to it costs no figures."""


class Today(NamedTuple):
    """What a resident's daily entities show. None cannot be told."""

    midnight: int
    """When today began."""
    sleep: int | None
    """Of the last night that is over, as are the next two."""
    woke_up: int | None
    night_trips: int | None
    time_away: int | None
    routine: Routine


class Days:
    """Today and yesterday are measured when they are asked for, and a day again when corrected."""

    def __init__(
        self,
        home: Home,
        timeline: Timeline,
        spells: Callable[[str, int, int], list[Spell]],
        time: int,
        saved: SavedDays,
    ) -> None:
        self._home, self._timeline, self._spells, self._time = home, timeline, spells, time
        caveats = next(iter(saved.caveats), None)
        # Without the caveats, the days still show that the timeline once reached further back.
        earlier = [] if caveats else [time_at(home, r.first) for r in saved.residents.values()]
        self._caveats = Caveats(home, min([timeline.start, *earlier]), time, caveats)
        new = SavedResident(date_of(home, time if saved.residents else timeline.start), [])
        own = {key: saved.residents.get(key, new) for key in home.residents}
        self._first = {key: each.first for key, each in own.items()}
        self._days = {key: {day.date: day for day in each.days} for key, each in own.items()}
        """Each resident's days before today."""
        self._trusted = own
        """The days as they were before the clock was last set, in case it was set wrong."""
        self._date = date_of(home, caveats.last if caveats else time)
        self._bounds = 0, 0
        """Of today, once the first `note` has measured what the timeline holds."""
        self._corrections: Mapping[str, Record] | None = None
        self._today: dict[str, Today] = {}
        self._measured: int | None = None
        """When `_today` was."""

    def note(self, time: int, household: Household, guests: bool) -> None:
        """Take in how things stand at a time, up to which the timeline is complete."""
        self._time = time
        self._caveats.note(time, household, guests)
        if not self._bounds[0] <= time < self._bounds[1]:
            self._turn_day()

    def follow(self, corrections: Iterable[Record]) -> None:
        """Measure anew the days of the corrections that have come or gone since the last call."""
        before, self._corrections = self._corrections, {each.id: each for each in corrections}
        if before is None:
            return
        for key in before.keys() ^ self._corrections.keys():
            record = before.get(key) or self._corrections[key]
            # One of the present changes the estimates from then on.
            self._revise(record.span[0], record.span[1] if record.past else self._time)

    def today(self) -> Mapping[str, Today]:
        """Return what each resident's entities show."""
        time, measured = self._time, self._measured
        if measured is None or time // REFRESH != measured // REFRESH:
            if measured is None or time // REFRESH_YESTERDAY != measured // REFRESH_YESTERDAY:
                self._close([self._date - 1])
            self._today = {key: self._show(key) for key in self._home.residents}
            self._measured = time
        return self._today

    def day(self, resident: str, date: int) -> tuple[Day, Routine]:
        """Return a resident's figures for a date, and how the day compares."""
        days = self._days[resident]
        day = self._measure(resident, date)[0] if date == self._date else days.get(date)
        if day is None:
            return Day(date), Routine(None)
        return day, self._judge(resident, day)

    def spells(self, resident: str, start: int, end: int) -> list[Spell]:
        """Return a resident's spells between two times, unknown before the timeline begins."""
        spells = self._spells(resident, start, end)
        kept = spells[0].start if spells else end
        return [Spell(start, kept, None, None), *spells] if kept > start else spells

    def jump(self, step: int, misdated: Span | None) -> None:
        """Follow a jump of the clock, given the stretch for which it had been wrong, if any."""
        self._caveats.jump(step, misdated)
        if misdated:
            self._redate(*misdated, step)
        elif abs(step) >= WRONG_CLOCK:
            self._trusted = {
                key: SavedResident(self._first[key], list(days.values()))
                for key, days in self._days.items()
            }

    def adopt(self, past: Days) -> None:
        """Take in the days that a second engine has from before this one, after its timeline."""
        seam = self._caveats.first
        self._caveats.adopt(past._caveats)
        for key, days in self._days.items():
            self._days[key] = past._days[key] | days
            self._first[key] = min(self._first[key], past._first[key])
        self._revise(seam, seam + DAY)
        for record in (self._corrections or {}).values():
            if record.span[0] < seam:
                self._revise(*record.span)

    def dump(self) -> Section:
        """Return the days as plain data."""
        residents = {
            key: {"first": self._first[key], "days": [days[date] for date in sorted(days)]}
            for key, days in self._days.items()
        }
        # A restart would forget which of them were measured by a wrong clock.
        if behind := self._timeline.behind:
            residents = {k: {"first": r.first, "days": r.days} for k, r in self._trusted.items()}
        return {"residents": residents, "caveats": [self._caveats.dump(behind=behind)]}

    def _redate(self, start: int, end: int, step: int) -> None:
        """Take back what was measured by a wrong clock, whose stretch has moved by `step`."""
        dates = range(date_of(self._home, start), date_of(self._home, end) + 1)
        for key, trusted in self._trusted.items():
            days = {date: day for date, day in self._days[key].items() if date not in dates}
            # A clock that was ahead covered no true days, and a restart may have kept its own.
            days |= {day.date: day for day in trusted.days if day.date in dates and step > 0}
            self._days[key] = days
            if self._first[key] in dates:
                self._first[key] = min([date_of(self._home, start + step), *days])
        # The corrections of that stretch move too, and may be undone before they are seen again.
        self._corrections = self._corrections and {
            key: replace(each, span=(each.span[0] + min(step, 0), each.span[1] + max(step, 0)))
            if start <= each.time <= end
            else each
            for key, each in self._corrections.items()
        }
        self._bounds = 0, 0

    def _turn_day(self) -> None:
        """Close the last two days or, at a start, all that the timeline may hold."""
        before, self._date = self._date, date_of(self._home, self._time)
        back = 2 if self._bounds[1] else KEPT // DAY + 1
        self._bounds = time_at(self._home, self._date), time_at(self._home, self._date + 1)
        self._first = {key: min(first, self._date) for key, first in self._first.items()}
        self._close({before - 1, before, *range(self._date - back, self._date)})
        self._caveats.trim(self._timeline.start)
        for days in self._days.values():
            for date in sorted(days)[:-DAYS_KEPT]:
                del days[date]
        self._today, self._measured = {}, None

    def _revise(self, start: int, end: int) -> None:
        first = max(date_of(self._home, start), date_of(self._home, self._timeline.start))
        last = date_of(self._home, end - EARLIEST_BEDTIME * HOUR + HOUR)
        self._close(range(first, min(last + 1, self._date)), revised=True)
        self._today, self._measured = {}, None

    def _close(self, dates: Iterable[int], *, revised: bool = False) -> None:
        """Keep the figures of some past days, unless the timeline no longer has all of a day."""
        for date in dates:
            start = max(time_at(self._home, date, EARLIEST_BEDTIME), self._caveats.first)
            for key, days in self._days.items():
                if not self._first[key] <= date < self._date:
                    continue
                if date not in days or self._timeline.start <= start:
                    day, spells = self._measure(key, date)
                    if any(spell.area or spell.activity for spell in spells):
                        days[date] = day
                    elif revised:
                        days.pop(date, None)

    def _end(self, date: int) -> int:
        return min(self._time + 1, time_at(self._home, date + 1))

    def _measure(self, resident: str, date: int) -> tuple[Day, list[Spell]]:
        start, end = time_at(self._home, date, EARLIEST_BEDTIME), self._end(date)
        spells = self.spells(resident, start, end)
        return measure(self._home, date, spells, self._caveats, end), spells

    def _judge(self, resident: str, day: Day) -> Routine:
        end = self._end(day.date)
        if day.date == self._date:
            end = self._caveats.heard_until(end)
        return judge(self._home, day, self._days[resident], end, self._first[resident])

    def _show(self, resident: str) -> Today:
        (midnight, tomorrow), days = self._bounds, self._days[resident]
        day, spells = self._measure(resident, self._date)
        night = day.sleep, day.woke_up, day.night_trips
        if self._night_goes_on(day):
            last = self._before_back_to_bed(spells) or days.get(self._date - 1, day)
            night = last.sleep, last.woke_up, last.night_trips
        away = day.time_away
        # The day's last state is its total, for the long-term statistics.
        if away and self._time < tomorrow - REFRESH:
            absence = takewhile(lambda spell: spell.area == AWAY, reversed(spells))
            left = min((spell.start for spell in absence), default=spells[-1].end)
            away -= (spells[-1].end - max(left, midnight)) % AWAY_STEP
        return Today(midnight, *night, away, self._judge(resident, day))

    def _before_back_to_bed(self, spells: list[Spell]) -> Day | None:
        """Return today as it stood when they last went back to bed after a night that was over."""
        asleep = [spell for spell in spells if spell.activity is Activity.SLEEPING]
        for earlier, later in reversed([*pairwise(asleep)]):
            if (end := later.start) > self._bounds[0] and end - earlier.end >= UP_FOR_GOOD:
                so_far = cut(spells, spells[0].start, end)
                if (day := measure(self._home, self._date, so_far, self._caveats, end)).woke_up:
                    return day
        return None

    def _night_goes_on(self, day: Day) -> bool:
        """Return whether today's night is still to end, so that last night is yesterday's."""
        if day.woke_up or day.out_all_night:
            return False
        hour = self._home.hour(self._time)
        return bool(day.asleep_until) or hour < (SMALL_HOURS[1] if day.disturbed else DAYTIME)
