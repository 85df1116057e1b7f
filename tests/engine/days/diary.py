"""Days that are written down as spells, and what `Days` makes of them.

Times are hours on the wall clock, counted from the midnight that begins day 0.
"""

import json
from dataclasses import replace
from datetime import date

from multiresident_engine.days.dates import time_at
from multiresident_engine.days.history import Days, SavedDays
from multiresident_engine.estimates import Estimate, Fault, Household, Status
from multiresident_engine.home import AWAY, HOUR, MINUTE, Activity
from multiresident_engine.reporting.timeline import Run, Timeline
from multiresident_engine.schema import decode
from tests.engine.story import ALONE

BED = "bedroom", Activity.SLEEPING
AWAKE_IN_BED = "bedroom", Activity.RELAXING
TOILET = "bathroom", Activity.PERSONAL_CARE
KITCHEN = "kitchen", Activity.COOKING
SOFA = "lounge", Activity.RELAXING
OUT = AWAY, Activity.AWAY
UNKNOWN = None, None
QUIET = Household({}, frozenset(), 1, frozenset(), None, None, False, Status.READY, {})


class Diary:
    """Anna's life from noon on the day before day 0, which is a Monday unless it is given."""

    def __init__(self, first="2026-01-05", home=ALONE):
        self.home, self.first = home, date.fromisoformat(first).toordinal()
        self.time, self.household, self.guests = self.at(-1, 12), QUIET, False
        self.timeline = Timeline(home, self.time)
        self.days = Days(home, self.timeline, self.timeline.spells, self.time, SavedDays())
        self.do(-1, 23, SOFA)

    def at(self, day, hour):
        return time_at(self.home, self.first + day, hour)

    def do(self, day, hour, doing):
        """Be at something from now until an hour of a day."""
        shown = Estimate("hall", Activity.OTHER, 1, *doing, None)
        estimates, end = dict.fromkeys(self.home.residents, shown), self.at(day, hour)
        for time in (*range(self.time, end, 6 * HOUR), end):
            self.timeline.note(time, estimates)
            self.days.note(time, self.household, self.guests)
            self.timeline.trim()
        self.time = end

    def night(self, day, rise=7, trips=1):
        for trip in range(trips):
            self.do(day, 1 + trip, BED)
            self.do(day, 1.1 + trip, TOILET)
        self.do(day, rise, BED)

    def live(self, day, rise=7, trips=1):
        self.night(day, rise, trips)
        self.do(day, rise + 0.5, KITCHEN)
        self.do(day, 23, SOFA)

    def live_weeks(self, weeks=2):
        """Get up at seven, and at ten on Saturdays and Sundays."""
        for day in range(7 * weeks):
            self.live(day, rise=10 if day % 7 >= 5 else 7)

    def set(self, **fields):
        self.household = replace(self.household, **fields)

    def break_down(self, *sensors):
        self.set(faults=dict.fromkeys(sensors, Fault.DOWN))

    def restart(self, day, hour, damage=lambda saved: None):
        saved = json.loads(json.dumps([self.timeline.dump(), self.days.dump()]))
        damage(saved[1])
        self.time = self.at(day, hour)
        self.timeline = Timeline(self.home, self.time, decode(list[Run], saved[0]))
        days = decode(SavedDays, saved[1])
        self.days = Days(self.home, self.timeline, self.timeline.spells, self.time, days)
        self.days.note(self.time, self.household, self.guests)

    def day(self, day):
        return self.days.day("anna", self.first + day)[0]

    @property
    def today(self):
        return self.days.today()["anna"]

    @property
    def night_shown(self):
        """The minutes asleep, the hour of waking and the trips."""
        _, sleep, woke_up, trips, *_ = self.today
        return sleep and sleep // MINUTE, woke_up and self.home.hour(woke_up), trips

    @property
    def routine(self):
        verdict, findings = self.today.routine
        return verdict, *(finding.deviation for finding in findings)
