"""Teaching the whole engine an own activity. Anna lives alone, and the stories begin at six."""

import json
from dataclasses import replace

import pytest

from multiresident_engine.corrections.records import LABELS_KEPT
from multiresident_engine.engine import Engine
from multiresident_engine.estimates import Correction
from multiresident_engine.home import Activity, OwnActivity, Role, Sensor
from multiresident_engine.storage.parts import Part
from tests.engine.story import ALONE, Story, fitted, model

HOME = replace(
    fitted(ALONE, stool=Sensor("lounge", Role.SEAT)),
    activities={"piano": OwnActivity(Activity.RELAXING)},
)
TOMORROW = 24 * 60


def piano(story, start, end):
    span = story.time(start), story.time(end)
    return Correction("anna", None, Activity.RELAXING, span, "piano")


def evening(story, start):
    """Anna spends 40 minutes in the lounge, and goes to the kitchen."""
    story.walk(start, "hall", "lounge")
    story.busy(start + 0.2, start + 40, "lounge", every=50)
    story.walk(start + 40, "lounge", "hall", "kitchen")
    story.busy(start + 40.5, start + 100, "kitchen", every=50)


def own(story, minute):
    return story.at(minute).estimates["anna"].shown_own


def test_it_takes_the_seat_that_was_in_use_when_it_was_taught():
    story = Story(HOME)
    for start in (0, TOMORROW):
        evening(story, start)
    story.use(0.3, "stool", seconds=39 * 60)
    story.use(TOMORROW + 10, "stool", seconds=20 * 60)
    story.at(45).correct(story.time(45), piano(story, 1, 40))

    assert [own(story, TOMORROW + minute) for minute in (9, 11, 29, 35)] == [
        None,
        "piano",
        "piano",
        None,
    ]


def test_a_forgotten_label_teaches_only_the_stay_that_it_began_with():
    story = Story(HOME)
    for start in (0, TOMORROW):
        evening(story, start)
    story.at(100).label(story.time(100), piano(story, 1, 100))

    assert story.engine.corrections == []
    assert not any(s.own for s in story.engine.timeline("anna", story.time(0), story.time(100)))
    assert [own(story, TOMORROW + minute) for minute in (20, 70)] == ["piano", None]


def test_labels_take_no_more_room_once_there_are_enough():
    story = Story(HOME)
    story.busy(0, 130, "lounge", every=50)
    stored = []
    for end in range(5, 130, 5):
        story.at(end).label(story.time(end), piano(story, end - 5, end))
        stored.append(len(json.dumps(story.engine.dump(Part.CORRECTIONS))))

    assert stored[-1] == pytest.approx(stored[LABELS_KEPT - 1], rel=0.03)
    assert stored[-1] > 1.1 * stored[LABELS_KEPT - 5]


def test_its_history_follows_what_it_refines_and_outlasts_it():
    story = Story(HOME)
    evening(story, 0)
    story.at(10).correct(story.time(10), piano(story, 2, 6))
    story.at(20).correct(story.time(20), replace(piano(story, 0, 0), span=None))
    engine = story.at(30)

    def reopened(engine, **activities):
        saved = json.loads(json.dumps(engine.dump()))
        return Engine(replace(HOME, activities=activities), model(), engine.time, saved)

    def history(engine):
        times = (story.time(minute) for minute in (4, 25))
        spells = [engine.timeline("anna", time, time + 1)[0] for time in times]
        return {(each.activity, each.own) for each in (*spells, *engine.corrections)}

    assert history(reopened(engine, **HOME.activities)) == {("relaxing", "piano")}
    changed = reopened(engine, piano=OwnActivity(Activity.WORKING))
    assert history(changed) == {("working", "piano")}
    removed = reopened(changed)
    assert history(removed) == history(reopened(removed, **HOME.activities)) == {("working", None)}
    assert not removed.damage
