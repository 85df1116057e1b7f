"""The timeline, the corrections that lie over it, and what the clock can do to both."""

import json

import pytest

from multiresident_engine.engine import Engine
from multiresident_engine.estimates import Correction
from multiresident_engine.home import AWAY, DAY, HOUR, MINUTE, Activity
from multiresident_engine.storage.parts import Part

from .story import ALONE, Story, model


@pytest.fixture
def story():
    """Anna and Ben have spent half an hour in their own rooms."""
    story = Story()
    story.busy(0, 30, "bedroom", every=50)
    story.busy(0, 30, "spare", every=50)
    story.at(30)
    return story


def restarted(engine, time, *parts):
    return Engine(engine.home, model(), time, json.loads(json.dumps(engine.dump(*parts))))


def shown(engine, resident, start, end):
    return {(spell.area, spell.activity) for spell in engine.timeline(resident, start, end)}


def placed(engine, resident):
    """Return for how long the timeline has a resident anywhere."""
    return sum(s.end - s.start for s in engine.timeline(resident, 0, engine.time) if s.area)


def test_without_its_corrections_the_timeline_is_as_it_was_estimated(story):
    engine, span = story.engine, (story.time(5), story.time(20))
    estimated = [engine.timeline(key, 0, engine.time) for key in ("anna", "ben")]
    engine.correct(engine.time, Correction("anna", "kitchen", Activity.COOKING, span))
    engine.swap(engine.time, "anna", "ben", (story.time(10), story.time(25)))

    assert shown(engine, "ben", story.time(10), story.time(20)) == {("kitchen", "cooking")}
    assert len({record.id for record in engine.corrections}) == 2
    bare = restarted(engine, engine.time, Part.TIMELINE)
    assert [bare.timeline(key, 0, engine.time) for key in ("anna", "ben")] == estimated


def test_being_away_never_mixes_with_an_area_or_an_activity_at_home(story):
    engine, span = story.engine, (story.time(5), story.time(20))
    for said, expected in (
        ({"area": AWAY}, (AWAY, "away")),
        ({"activity": Activity.WORKING}, (None, "working")),
        ({"activity": Activity.AWAY}, (AWAY, "away")),
        ({"area": "kitchen"}, ("kitchen", None)),
    ):
        engine.correct(engine.time, Correction("anna", span=span, **said))
        assert shown(engine, "anna", *span) == {expected}


def test_an_exchanged_spell_teaches_from_what_was_seen_of_it(story):
    engine, span = story.engine, (story.time(5), story.time(20))
    engine.swap(engine.time, "anna", "ben", span)
    engine.correct(engine.time, Correction("ben", activity=Activity.WORKING, span=span))
    assert {snapshot.area for snapshot in engine.corrections[-1].inputs.snapshots} == {"bedroom"}


def test_fourteen_observed_days_are_kept_however_long_ago_they_were():
    story = Story(ALONE)
    for minute in range(0, 10 * 24 * 60, 120):
        story.pulse(minute, "bedroom")
    engine = story.at(10 * 24 * 60)
    engine.correct(engine.time, Correction("anna", "kitchen", span=(story.time(0), story.time(9))))
    engine = restarted(engine, engine.time + 300 * DAY)
    for _ in range(12):
        engine.advance(engine.time + 12 * HOUR)

    assert shown(engine, "anna", story.time(9), story.start + 2 * DAY - HOUR) <= {(None, None)}
    assert engine.timeline("anna", story.start + 2 * DAY, story.start + 3 * DAY)[0].area
    assert engine.timeline("anna", story.time(0), story.time(9))[0].area == "kitchen"


@pytest.mark.parametrize("error", [-3000 * DAY, -7 * DAY, 7 * DAY, 3000 * DAY])
def test_a_clock_that_goes_wrong_and_is_set_right_loses_and_invents_nothing(story, error):
    engine, time = story.engine, story.engine.time
    before = engine.timeline("ben", 0, time)
    engine.advance(time + error)
    engine.advance(time + error + 10 * MINUTE)
    engine.advance(time + 10 * MINUTE)

    assert engine.timeline("ben", 0, time) == before
    assert placed(engine, "ben") == pytest.approx(40 * MINUTE, abs=MINUTE)


def test_a_long_pause_is_not_filled_in(story):
    story.engine.advance(story.time(30) + 7 * DAY)
    assert placed(story.engine, "ben") <= 30 * MINUTE
