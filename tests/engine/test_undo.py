"""Undoing a correction takes back all that it did, and nothing else."""

import json
from dataclasses import replace

import pytest

from multiresident_engine.engine import Engine
from multiresident_engine.estimates import Correction
from multiresident_engine.home import MINUTE, Activity, Resident
from multiresident_engine.storage.parts import Part

from .story import ALONE, PHONES, Story, model
from .test_hindsight import BOTH, spell


def areas(story, resident, start, end):
    spells = story.engine.timeline(resident, story.time(start), story.time(end))
    return {each.area for each in spells}


def undo(story, minute):
    engine = story.at(minute)
    assert engine.undo(story.time(minute), engine.corrections[-1].id)


def test_what_hindsight_found_of_the_others_stays():
    home = replace(PHONES, residents=BOTH | {"carl": Resident(areas=("spare",))})
    story = Story(home, start="2026-03-02T04:00")
    for key in BOTH:
        story.set(0, f"person.{key}", "home")
    story.busy(0, 3, "bedroom")
    story.busy(0, 170, "bedroom", every=1400)
    story.busy(0, 170, "spare", every=200)
    story.walk(120, "bedroom", "hall", "kitchen")
    story.busy(120.3, 150, "kitchen", every=47)
    story.leave(150, "kitchen")
    story.set(152, "person.ben", "not_home")
    story.at(1).correct(story.time(1), Correction("carl", "spare"))
    story.at(125).correct(story.time(125), Correction("carl", "spare", Activity.WORKING))
    undo(story, 170)
    assert [spell(story, key, 135)[0] for key in BOTH] == ["bedroom", "kitchen"]


def in_the_lounge():
    story = Story(ALONE)
    story.settle()
    story.walk(10, "bedroom", "hall", "lounge")
    story.busy(10.3, 20, "lounge", every=50)
    return story


def test_a_mistaken_away_is_taken_back_however_long_it_stood():
    story = in_the_lounge()
    story.at(21.5).correct(story.time(21.5), Correction("anna", "away"))
    undo(story, 60)
    assert story.shown(70) == ("lounge",)
    assert areas(story, "anna", 19, 70) == {"lounge"}
    assert story.engine.days.today()["anna"].time_away == 0


def test_a_stay_that_the_sensors_bear_out_is_not_taken_back():
    story = in_the_lounge()
    story.at(21.5).correct(story.time(21.5), Correction("anna", "kitchen"))
    story.busy(22, 100, "kitchen", every=50)
    undo(story, 100)
    assert areas(story, "anna", 70, 100) == {"kitchen"}


@pytest.mark.parametrize("pair", [("anna", "ben"), ("ben", "anna")])
def test_a_past_swap_outlasts_the_other_resident(pair):
    story = Story()
    story.settle()
    story.at(10).swap(story.time(10), *pair, (story.time(5), story.time(8)))
    before = story.engine.timeline("anna", story.time(4), story.time(9))
    assert areas(story, "anna", 5, 8) == {"spare"}
    for _ in range(2):
        saved = json.loads(json.dumps(story.engine.dump()))
        del saved[Part.PRESENT]
        story.engine = Engine(ALONE, model(), story.engine.time + MINUTE, saved)
        assert story.engine.timeline("anna", story.time(4), story.time(9)) == before
        assert not story.engine.corrections
