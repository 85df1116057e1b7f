"""Own activities on top of the shipped model's errands."""

from dataclasses import replace
from itertools import groupby

from multiresident_engine.estimates import Correction
from multiresident_engine.home import Activity, OwnActivity, Sign

from ..story import ALONE, Story

GAMER = replace(
    ALONE,
    activities={
        "gaming": OwnActivity(Activity.RELAXING, (Sign("console", "playing", "lounge"),)),
        "piano": OwnActivity(Activity.RELAXING),
    },
)


def states(story, start, end):
    """Return Anna's known states in turn."""
    estimates = (story.at(n / 12).estimates["anna"] for n in range(start * 12, end * 12))
    known = (each.shown_own or each.shown_activity for each in estimates if each.shown_activity)
    return [state for state, _ in groupby(known)]


def console_on(hold=30):
    story = Story(GAMER, hold=hold)
    story.set(0.1, "console", "playing")
    return story


def test_an_errand_past_the_console_starts_nothing():
    story = console_on()
    story.busy(0, 10, "kitchen", every=12)
    story.walk(10, "kitchen", "hall", "lounge")
    story.busy(10.2, 11.3, "lounge", every=10)
    story.walk(11.3, "lounge", "hall", "kitchen")
    story.busy(11.5, 15, "kitchen", every=12)
    assert states(story, 9, 15) == [Activity.COOKING]


def test_it_does_not_come_back_in_the_hall_after_it_has_ended():
    story = console_on()
    story.busy(0, 20, "lounge", every=50)
    story.walk(20, "lounge", "hall", "bathroom")
    story.busy(20.2, 21.5, "bathroom", every=10)
    story.walk(21.5, "bathroom", "hall", "bedroom")
    first, *rest = states(story, 19, 25)
    assert first == "gaming"
    assert Activity.PERSONAL_CARE in rest
    assert "gaming" not in rest


def test_answering_the_door_does_not_end_it():
    story = console_on(hold=10)
    story.busy(0, 20, "lounge", every=50)
    story.leave(20, "lounge")
    story.arrive(20.5, "lounge")
    story.busy(20.8, 25, "lounge")
    assert states(story, 19, 24) == ["gaming"]


def test_correcting_the_spell_undoes_a_mistaken_tap():
    story, day = Story(GAMER), 24 * 60
    story.busy(0, 15, "lounge", every=50)
    story.walk(15, "lounge", "hall", "kitchen")
    story.busy(15.2, 60, "kitchen")
    story.walk(day, "kitchen", "hall", "lounge")
    story.busy(day + 0.2, day + 60, "lounge", every=50)
    story.at(10).correct(story.time(10), Correction("anna", None, Activity.RELAXING, None, "piano"))
    span = story.time(0), story.time(17)
    story.at(50).correct(story.time(50), Correction("anna", None, Activity.RELAXING, span))
    assert "piano" not in states(story, day + 1, day + 60)
