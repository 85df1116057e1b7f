"""The days of a whole engine."""

import json

from multiresident_engine.days.dates import date_of
from multiresident_engine.engine import Engine
from multiresident_engine.estimates import Correction, Spell
from multiresident_engine.home import DAY, HOUR, MINUTE, Activity
from multiresident_engine.storage.parts import Part
from tests.engine.story import ALONE, Story, model


def night():
    """Anna goes to bed at 23:00, to the toilet at 3:00, and gets up at 7:00."""
    story = Story(ALONE, start="2026-03-02T22:00")
    story.busy(0, 60, "lounge", every=120)
    story.walk(60, "lounge", "hall", "bedroom")
    story.busy(61, 540, "bedroom", every=1500)
    story.walk(300, "bedroom", "hall", "bathroom")
    story.busy(301, 303, "bathroom")
    story.walk(303, "bathroom", "hall", "bedroom")
    story.walk(540, "bedroom", "hall", "kitchen")
    story.busy(541, 570, "kitchen", every=60)
    return story


def test_a_night_is_read_from_motion_sensors_alone():
    story = night()
    today = story.at(570).days.today()["anna"]
    assert abs(today.sleep - 8 * HOUR) < 20 * MINUTE
    assert abs(today.woke_up - story.time(540)) < MINUTE
    assert (today.night_trips, today.time_away) == (1, 0)


def test_the_time_before_the_timeline_is_unknown():
    story = Story(ALONE)
    story.settle()
    engine, start, end = story.at(20), story.start - DAY, story.time(20)
    kept = engine.timeline("anna", start, end)
    assert engine.days.spells("anna", start, end) == [
        Spell(start, kept[0].start, None, None),
        *kept,
    ]


def test_a_past_day_follows_a_correction_and_its_undoing():
    story = night()
    engine, date = story.at(570), date_of(ALONE, story.time(570))
    for _ in range(2):
        engine.advance(engine.time + DAY - HOUR)
    before = engine.days.day("anna", date)[0]
    out = story.time(550), story.time(565)
    engine.correct(engine.time, Correction("anna", "away", Activity.AWAY, out))
    assert engine.days.day("anna", date)[0].time_away == before.time_away + 15 * MINUTE
    engine.undo(engine.time, engine.corrections[-1].id)
    assert engine.days.day("anna", date)[0] == before


def test_figures_come_from_the_recorder_and_from_a_timeline_that_had_none():
    past = (story := night()).at(570)
    shown = past.days.today()
    saved = json.loads(json.dumps(past.dump(Part.TIMELINE)))
    del saved[Part.TIMELINE]["days"]
    upgraded, new = (Engine(ALONE, model(), story.time(570), each) for each in (saved, None))
    assert new.days.today()["anna"].sleep is None
    new.adopt(past)
    assert upgraded.days.today() == new.days.today() == shown


def test_undoing_leaves_no_figures_on_a_day_that_was_not_watched():
    story = Story(ALONE)
    story.settle()
    engine = Engine(ALONE, model(), story.start + 4 * DAY, story.at(20).dump())
    date = date_of(ALONE, story.start + 2 * DAY)
    before = engine.days.day("anna", date)
    span = story.start + DAY + 5 * HOUR, story.start + DAY + 13 * HOUR
    engine.correct(engine.time, Correction("anna", "bedroom", Activity.SLEEPING, span))
    assert engine.days.day("anna", date)[0].sleep == 8 * HOUR
    engine.undo(engine.time, engine.corrections[-1].id)
    assert engine.days.day("anna", date) == before


def test_a_correction_made_by_a_wrong_clock_leaves_no_figures_when_it_is_undone():
    story = Story(ALONE)
    story.settle()
    midnight, date = story.start + 6 * HOUR, date_of(ALONE, story.start)
    engine = Engine(ALONE, model(), story.time(300) - 90 * DAY, story.at(290).dump())
    start = engine.time
    engine.correct(start + 70 * MINUTE, Correction("anna", "away", span=(start, start + HOUR)))
    engine.advance(midnight + 10 * MINUTE)
    assert engine.days.day("anna", date)[0].time_away == HOUR
    engine.undo(engine.time, engine.corrections[-1].id)
    assert engine.days.day("anna", date)[0].time_away == 0
