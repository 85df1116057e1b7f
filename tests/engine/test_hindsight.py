"""Later evidence names earlier stretches of the timeline."""

from dataclasses import replace

import pytest

from multiresident_engine.estimates import Correction
from multiresident_engine.home import Activity, Resident

from .story import PHONES, Story

BOTH = {key: Resident(areas=("bedroom",), person=f"person.{key}") for key in PHONES.residents}
either = pytest.mark.parametrize(("early", "late"), [("anna", "ben"), ("ben", "anna")])


def morning(early):
    """One of a couple gets up, spends half an hour in the kitchen, and goes out with a phone."""
    story = Story(replace(PHONES, residents=BOTH), start="2026-03-02T04:00")
    for key in BOTH:
        story.set(0, f"person.{key}", "home")
    story.busy(0, 3, "bedroom")
    story.busy(0, 240, "bedroom", every=1400)
    story.walk(120, "bedroom", "hall", "kitchen")
    story.busy(120.3, 150, "kitchen", every=47)
    story.leave(150, "kitchen")
    story.set(152, f"person.{early}", "not_home")
    return story


def spell(story, resident, minute):
    (found,) = story.engine.timeline(resident, story.time(minute), story.time(minute) + 1)
    return found.area, found.activity


@either
def test_a_phone_that_leaves_names_who_got_up(early, late):
    story = morning(early)
    assert story.shown(145) == (None, None)
    assert spell(story, early, 135) == (None, None)
    (doing,) = story.engine.household.activities - {Activity.SLEEPING}

    story.at(160)
    assert spell(story, early, 135) == ("kitchen", doing)
    assert spell(story, late, 135) == ("bedroom", Activity.SLEEPING)


def test_it_changes_no_estimate_and_fires_nothing():
    story = morning("ben")
    estimates = story.at(154.9).estimates
    story.transitions.clear()
    assert story.shown(160) == tuple(each.shown_area for each in estimates.values())
    assert not story.transitions
    assert spell(story, "ben", 135)[0] == "kitchen"


def test_what_a_user_has_corrected_is_not_renamed_beneath_the_correction():
    story = morning("ben")
    span = story.time(125), story.time(140)
    story.at(145).correct(story.time(145), Correction("anna", None, Activity.EATING, span))
    story.at(170)
    assert spell(story, "anna", 135) == (None, Activity.EATING)


def test_correcting_an_earlier_time_leaves_hindsight_on_what_followed():
    story = morning("ben")
    span = story.time(20), story.time(40)
    story.at(145).correct(story.time(145), Correction("anna", None, Activity.RELAXING, span))
    story.at(160)
    assert spell(story, "ben", 135)[0] == "kitchen"
    assert spell(story, "anna", 30) == ("bedroom", Activity.RELAXING)


@either
def test_correcting_a_renamed_spell_teaches_from_its_own_room(early, late):
    story = morning(early)
    span = story.time(125), story.time(145)
    story.at(160).correct(story.time(160), Correction(early, None, Activity.HOUSEWORK, span))
    assert {each.area for each in story.engine.corrections[0].inputs.snapshots} == {"kitchen"}
    assert spell(story, late, 135) == ("bedroom", Activity.SLEEPING)
