"""Which sensors are distrusted, and when they are believed again. Times are in minutes."""

import json
from dataclasses import replace
from itertools import accumulate
from random import Random

import pytest

from multiresident_engine.engine import Engine
from multiresident_engine.estimates import Fault
from multiresident_engine.evidence.health import REVIEW, Health
from multiresident_engine.evidence.signals import Signals
from multiresident_engine.home import MINUTE, Change, Kind, Resident, Role, Sensor
from multiresident_engine.space.graph import AreaGraph

from ..story import ALONE, Story, fitted, model

HOUR, DAY = 60, 24 * 60
HOME = fitted(
    ALONE,
    bed=Sensor("bedroom", Role.BED),
    sofa=Sensor("lounge", Role.SEAT),
    heads=Sensor("lounge", Role.COUNT),
    lamp=Sensor("lounge", Role.LIGHT),
)
USED = ("hall", "lounge", "kitchen", "bathroom", "bedroom")


class Watched:
    """Signals and health alone, which get through weeks in no time."""

    def __init__(self, changes, home=HOME):
        self.changes = sorted((Change(round(m * MINUTE), *c) for m, *c in changes), key=_time)[::-1]
        self.review = REVIEW
        self.start(home)

    def start(self, home, saved=None):
        self.home, self.signals = home, Signals(home)
        self.health = Health(home, self.signals, saved)

    def restart(self, home=None, **states):
        self.start(home or self.home, json.loads(json.dumps(self.health.dump())))
        for key, state in states.items():
            self._take(self.signals.read(Change(self.review - REVIEW, key, state), edge=False))

    def faults(self, minute):
        graph = AreaGraph(frozenset(map(frozenset, self.home.neighbours)))
        while True:
            coming = self.changes[-1].time if self.changes else float("inf")
            time = min(coming, self.signals.due, self.review)
            if time > minute * MINUTE:
                assert all(self.signals.levels[key] is None for key in self.health.faults)
                return self.health.faults
            if time == self.signals.due:
                self._take(*self.signals.expire(time))
            elif time == self.review:
                self.health.review(time, graph, {*self.home.residents})
                self.review += REVIEW
            else:
                self._take(self.signals.read(self.changes.pop(), edge=True))

    def _take(self, *signals):
        for signal in filter(None, signals):
            self.health.believes(signal)


def _time(change):
    return change.time


def pulses(sensor, minutes, hold=0.1):
    return [(m + d, sensor, state) for m in minutes for d, state in ((0, "on"), (hold, "off"))]


def at_random(start, end, mean):
    chance = Random(start)
    gaps = (0.11 + chance.expovariate(1 / mean) for _ in range(round(2 * (end - start) / mean)))
    return [minute for minute in accumulate(gaps, initial=start) if minute < end]


def life(days, rooms=USED):
    """Someone goes round some rooms every 25 minutes, for 15 hours a day."""
    rounds = [day * DAY + m for day in range(days) for m in range(7 * HOUR, 22 * HOUR, 25)]
    return [c for n, room in enumerate(rooms) for c in pulses(room, (m + n / 5 for m in rounds))]


@pytest.mark.parametrize(
    ("sensor", "on", "off", "days"),
    [("bed", "on", "off", 3), ("sofa", "on", "off", 2), ("heads", "2", "1", 3)],
)
def test_on_for_days_is_stuck_until_it_really_changes(sensor, on, off, days):
    end = days * DAY
    states = {1: on, DAY: "unavailable", DAY + 5: on, end + 60: "unavailable", end + 70: on}
    states |= {end + 80: "unavailable", end + 90: off}
    watched = Watched(life(4) + [(minute, sensor, state) for minute, state in states.items()])

    assert not watched.faults(end - 10)
    assert watched.faults(end + 30) == watched.faults(end + 71) == {sensor: Fault.STUCK}
    assert not watched.faults(end + 91)
    assert not watched.faults(end + 120)


def test_two_days_ill_in_bed_and_a_room_that_is_never_empty_are_no_faults():
    bed = [(22 * HOUR, "bed", "on"), (3 * DAY + 9 * HOUR, "bed", "off")]
    heads = [(hour * HOUR, "heads", str(1 + hour // 12 % 2)) for hour in range(0, 120, 12)]
    tossing = pulses("bedroom", at_random(22 * HOUR, 3 * DAY + 9 * HOUR, mean=6))
    watched = Watched(life(1) + bed + heads + tossing)

    assert not any(watched.faults(hour * HOUR) for hour in range(120))


@pytest.mark.parametrize(
    ("firings", "hours"),
    [
        (range(0, 2 * DAY, 2), 12),
        (range(5, 2 * DAY, 10), 12),
        (at_random(0, 2 * DAY, mean=1), 24),
        (at_random(0, 2 * DAY, mean=0.02), 6),
    ],
    ids=["regular", "slow", "restless", "frantic"],
)
def test_a_pir_that_chatters_is_distrusted_for_as_long_as_it_does(firings, hours):
    watched = Watched(pulses("spare", firings))

    assert not watched.faults(hours * HOUR - 20)
    for minute in range((hours + 3) * HOUR, 2 * DAY, 7):
        assert watched.faults(minute) == {"spare": Fault.CHATTERING}
    assert not watched.faults(2 * DAY + 70)
    assert watched.signals.levels["spare"] is False


def test_a_home_that_never_sleeps_is_no_chatter():
    rooms = [pulses(room, at_random(n, 2 * DAY, mean=1)) for n, room in enumerate(USED)]
    assert not Watched([change for room in rooms for change in room]).faults(2 * DAY)


def test_a_pir_that_flaps_chatters():
    watched = Watched(pulses("spare", (n / 120 for n in range(7 * HOUR * 120)), hold=1 / 240))
    assert watched.faults(6.5 * HOUR) == watched.faults(7 * HOUR) == {"spare": Fault.CHATTERING}


def test_long_busy_days_and_a_radar_that_flickers_are_no_chatter():
    days = [at_random(day * DAY, day * DAY + 18 * HOUR, mean=0.5) for day in range(4)]
    changes = [change for day in days for change in pulses("lounge", day)] + life(4)
    home = fitted(HOME, radar=Sensor("bedroom", Role.PRESENCE))
    watched = Watched(changes + pulses("radar", range(4 * DAY), hold=0.9), home)

    assert not any(watched.faults(hour * HOUR) for hour in range(96))


def test_a_sensor_that_never_fires_is_named_until_it_does():
    rooms = [room for room in USED if room != "kitchen"]
    back = [(4 * DAY, "kitchen", "unavailable"), (4 * DAY + 5, "kitchen", "off")]
    watched = Watched(life(5, rooms) + back + pulses("kitchen", [5 * DAY]))

    assert not watched.faults(3 * DAY - 10)
    assert watched.faults(3 * DAY) == watched.faults(5 * DAY - 1) == {"kitchen": Fault.NEVER_FIRED}
    assert not watched.faults(5 * DAY + 1)


def test_nobody_misses_a_sensor_in_an_empty_home():
    assert not Watched(pulses("hall", range(0, 40 * DAY, DAY))).faults(40 * DAY)


def test_a_study_is_given_weeks_and_a_spare_room_for_ever():
    home = replace(HOME, areas=HOME.areas | {"study": Kind.OFFICE})
    watched = Watched(life(40), fitted(home, study=Sensor("study", Role.MOTION)))

    assert not watched.faults(27 * DAY)
    assert watched.faults(40 * DAY) == {"study": Fault.NEVER_FIRED}


@pytest.mark.parametrize(("others", "faults"), [(0, {"hue": Fault.NEVER_FIRED}), (1, {})])
def test_a_twin_that_fires_shows_one_up_unless_each_watches_a_corner(others, faults):
    corners = {f"corner_{n}": Sensor("spare", Role.MOTION) for n in range(others)}
    home = fitted(HOME, hue=Sensor("spare", Role.MOTION), **corners)

    assert Watched(life(5, [*USED, "spare", *corners]), home).faults(5 * DAY) == faults


def test_a_fault_outlasts_a_restart_but_not_a_new_role():
    watched = Watched([(1, "hall", "on")])
    assert watched.faults(7 * HOUR) == {"hall": Fault.STUCK}

    watched.restart(hall="on")
    assert watched.faults(7 * HOUR) == {"hall": Fault.STUCK}
    watched.restart(fitted(HOME, hall=Sensor("hall", Role.PRESENCE)), hall="on")
    assert not watched.faults(8 * HOUR)


def test_chatter_draws_nobody_out_of_bed_even_after_a_restart():
    story = Story(replace(ALONE, residents={"anna": Resident()}), "2026-03-02T09:00", hold=5)
    story.busy(0, 16 * HOUR, "spare", every=120)
    story.walk(13 * HOUR, "spare", "hall", "bedroom")
    story.busy(13 * HOUR + 0.3, 13 * HOUR + 10, "bedroom")

    assert story.shown(14 * HOUR) == ("bedroom",)
    assert story.engine.household.faults == {"spare": Fault.CHATTERING}
    saved = json.loads(json.dumps(story.engine.dump()))
    later = Engine(story.home, model(), story.time(14 * HOUR + 40), saved)
    assert later.household.faults == {"spare": Fault.CHATTERING}
    assert not story.at(18 * HOUR).household.faults
