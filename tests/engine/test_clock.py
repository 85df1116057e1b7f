"""A start with a wrong clock, which is set right sooner or later."""

import json

import pytest

from multiresident_engine.days.figures import Day
from multiresident_engine.engine import Engine
from multiresident_engine.estimates import Correction
from multiresident_engine.home import DAY, HOUR, MINUTE, SECOND, Activity, Change
from multiresident_engine.recording.playback import play

from .story import ALONE, Story, model

EVER = 0, 10**14


def restarted(engine, time):
    return Engine(engine.home, model(), time, json.loads(json.dumps(engine.dump())))


def sit(engine, area, minutes):
    times = range(engine.time + SECOND, engine.time + minutes * MINUTE, MINUTE)
    pulses = [Change(t + held, area, s) for t in times for held, s in ((0, "on"), (9000, "off"))]
    for _ in play(engine, pulses, engine.time + minutes * MINUTE):
        pass


@pytest.fixture(scope="module")
def lived():
    """Return an engine that has watched two nights, up to half past eleven in the evening."""
    story = Story(ALONE, start="2026-03-02T21:00")
    for day in (0, 1440):
        story.busy(day, day + 20, "lounge", every=60)
        story.walk(day + 120, "lounge", "hall", "bedroom")
        for minute in range(150, 600, 45):
            story.pulse(day + minute, "bedroom")
        story.walk(day + 600, "bedroom", "hall", "kitchen", "hall", "lounge")
        story.busy(day + 601, day + 1440, "lounge", every=900)
    story.busy(2880, 3030, "lounge", every=600)
    return story.at(3030)


def boot(lived, clock, *stages):
    """Start a minute after the stop, and go through stages of 20 minutes, each with a correction.

    Each gives by how much the clock is wrong after it, and whether there is a restart.
    """
    engine = restarted(lived, lived.time + MINUTE + clock)
    for later, restart in stages:
        sit(engine, "lounge", 20)
        span = engine.time - 10 * MINUTE, engine.time - 5 * MINUTE
        engine.correct(engine.time, Correction("anna", "lounge", Activity.WORKING, span))
        time, clock = engine.time + later - clock, later
        if restart:
            engine = restarted(engine, time)
        else:
            engine.advance(time)
    sit(engine, "lounge", 20)
    return engine


def account(engine, until):
    """Return what users are told of the time up to `until`, and of the corrections."""
    date = engine.home.local(until).toordinal()
    return {
        "before": engine.timeline("anna", 0, until),
        "days": [engine.days.day("anna", date - back) for back in (1, 2, 3000)],
        "corrections": [(r.time, r.span, bool(r.inputs)) for r in engine.corrections],
        "corrected": [(s.start, s.end) for s in engine.timeline("anna", *EVER) if s.correction],
        "last active": (engine.time - engine.household.last_active) // (10 * MINUTE),
        "first": engine.timeline("anna", *EVER)[0].start,
    }


WAYS = {
    "while running": lambda error: [(0, False)],
    "after a restart": lambda error: [(error, True), (0, False)],
    "while stopped": lambda error: [(0, True)],
    "while stopped again": lambda error: [(error, True), (0, True)],
}


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("error", [-3000 * DAY, -2 * DAY, 7 * DAY])
def test_once_it_is_set_right_all_is_as_if_it_had_been_right(lived, error, way):
    engine, right = (boot(lived, each, *WAYS[way](each)) for each in (error, 0))

    assert account(engine, lived.time) == account(right, lived.time)
    assert engine.days.today()["anna"].sleep == right.days.today()["anna"].sleep > 6 * HOUR
    since = engine.timeline("anna", lived.time, engine.time)
    placed = sum(spell.end - spell.start for spell in since if spell.area == "lounge")
    assert placed > 0.9 * (engine.time - lived.time)
    later = restarted(engine, engine.time + 4000 * DAY)
    assert not any(spell.area for spell in later.timeline("anna", engine.time, later.time))


@pytest.mark.parametrize("pause", [2 * HOUR, 7 * DAY, 400 * DAY])
def test_time_switched_off_is_not_taken_for_a_wrong_clock(lived, pause):
    engine = boot(lived, 0, (pause, True), (2 * pause, True), (2 * pause, True))

    made = [record.time - lived.time - MINUTE for record in engine.corrections]
    assert made == [20 * MINUTE, pause + 40 * MINUTE, 2 * pause + 60 * MINUTE]
    assert not engine.take_jumps()


def test_a_clock_that_goes_wrong_after_a_holiday_is_followed_back_over_a_restart(lived):
    away = 10 * DAY
    wrong = away - 7 * DAY
    engine = boot(lived, away, (wrong, False), (wrong, True), (away, False))
    right = boot(lived, away, (away, False), (away, True), (away, False))

    assert account(engine, lived.time) == account(right, lived.time)


def test_undoing_a_correction_from_before_a_pause_does_not_fill_the_pause_in(lived):
    engine = restarted(lived, lived.time)
    engine.correct(engine.time, Correction("anna", "kitchen"))
    engine.advance(stopped := engine.time + MINUTE)
    engine = restarted(engine, stopped + 3 * DAY)
    engine.undo(engine.time, engine.corrections[-1].id)

    assert engine.timeline("anna", lived.time, stopped)[0].area == lived.estimates["anna"].area
    assert not any(spell.area for spell in engine.timeline("anna", stopped, engine.time))


def test_a_suspension_is_not_taken_for_an_earlier_step_of_the_clock_going_back(lived):
    engine = boot(lived, 2 * HOUR, (0, False))
    before = engine.timeline("anna", 0, suspended := engine.time), engine.corrections

    engine.jump(90 * MINUTE)

    assert (engine.timeline("anna", 0, suspended), engine.corrections) == before


def test_a_midnight_and_a_restart_under_a_clock_that_is_ahead_leave_no_day(lived):
    engine = boot(lived, 7 * DAY, (7 * DAY, False), (7 * DAY, True), (0, False))
    date = engine.home.local(lived.time).toordinal()

    assert engine.days.day("anna", date + 7)[0] == Day(date + 7)
    assert engine.days.day("anna", date)[0].sleep == lived.days.day("anna", date)[0].sleep
