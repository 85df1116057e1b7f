"""The map that is learned of a home from its detections alone."""

import json
from dataclasses import replace
from random import Random

import pytest

from multiresident_engine.home import Kind, Role, Sensor
from multiresident_engine.learning.doorways import Doorways

from ..story import FLAT, Story, fitted

UNMAPPED = replace(FLAT, neighbours=())


def counted(story):
    doorways, levels = Doorways(story.home), dict.fromkeys(story.home.sensors, False)
    for change in story.changes():
        levels[change.entity] = change.state == "on"
        if levels[change.entity]:
            doorways.detect(change.time, story.home.sensors[change.entity].area, levels)
    return doorways


def to_and_fro(story, trips=30):
    for minute in range(0, trips * 20, 20):
        story.walk(minute, "lounge", "hall", "kitchen")
        story.walk(minute + 10, "kitchen", "hall", "lounge")
    return story


@pytest.mark.parametrize("hold", [5, 60, 180])
def test_doorways_are_learned(hold):
    graph = counted(to_and_fro(Story(UNMAPPED, hold=hold))).graph()
    assert graph.doorways == {frozenset(("hall", "lounge")), frozenset(("hall", "kitchen"))}


@pytest.mark.parametrize("gaps", [(5, 120), (60, 60), (30, 300)])
def test_two_people_in_two_rooms_make_no_doorway(gaps):
    story, random = Story(UNMAPPED, hold=2), Random(1)
    for room, gap in zip(("kitchen", "bedroom"), gaps, strict=True):
        minute = 0
        while (minute := minute + random.expovariate(60 / gap)) < 1440:
            story.pulse(minute, room)
    assert counted(story).graph().doorways == frozenset()


def test_a_hall_that_is_sometimes_missed_makes_no_short_cut_and_is_known_to_miss():
    story = to_and_fro(Story(UNMAPPED))
    for minute in range(1000, 1200, 20):
        story.walk(minute, "lounge", "kitchen")
    graph = counted(story).graph()
    assert not graph.adjacent("lounge", "kitchen")
    assert graph.passes["hall"] == pytest.approx((60, 10), abs=1)
    assert graph.passes["kitchen"][1] == 0


def test_a_doorway_missing_from_the_neighbours_is_learned():
    story = Story()
    for minute in range(0, 400, 20):
        story.walk(minute, "lounge", "kitchen")
    assert counted(story).graph().adjacent("lounge", "kitchen")


@pytest.mark.parametrize(("state", "leaky"), [("off", {"door"}), ("on", set())])
def test_a_door_is_leaky_if_people_pass_it_while_it_reads_closed(state, leaky):
    story = to_and_fro(Story(fitted(FLAT, door=Sensor("kitchen", Role.DOOR))))
    story.set(-10, "door", state)
    assert counted(story).graph().leaky == leaky


def test_the_counts_outlive_a_restart_and_the_loss_of_an_area():
    doorways = counted(to_and_fro(Story(UNMAPPED)))
    saved = json.loads(json.dumps(doorways.dump()))
    assert Doorways(UNMAPPED, saved).graph() == doorways.graph()

    areas = {key: kind for key, kind in FLAT.areas.items() if key != "kitchen"}
    smaller = replace(fitted(UNMAPPED, without=["kitchen"]), areas=areas)
    assert Doorways(smaller, saved).graph().doorways == {frozenset(("hall", "lounge"))}


STOREYS = replace(
    UNMAPPED,
    areas={**FLAT.areas, "landing": Kind.HALL},
    floors=dict.fromkeys(("hall", "lounge", "kitchen"), "ground")
    | dict.fromkeys(("landing", "bedroom", "spare"), "first"),
)


def test_floors_give_a_first_map_which_walks_replace():
    def joined(story):
        return {" ".join(sorted(pair)) for pair in counted(story).graph().doorways}

    upstairs = {"hall landing", "bedroom landing", "landing spare"}
    story = Story(STOREYS)
    assert joined(story) == upstairs | {"hall lounge", "hall kitchen"}
    for minute in range(0, 600, 20):
        story.walk(minute, "hall", "lounge", "kitchen")
        story.walk(minute + 10, "kitchen", "lounge", "hall")
    assert joined(story) == upstairs | {"hall lounge", "kitchen lounge"}


def test_rooms_on_two_floors_need_more_walks_to_be_taken_for_neighbours():
    def crossed(home, walks):
        story = Story(home)
        for minute in range(0, walks * 20, 20):
            story.walk(minute, "kitchen", "bedroom")
        return bool(counted(story).graph().crossings)

    assert [crossed(UNMAPPED, 6), crossed(STOREYS, 6), crossed(STOREYS, 30)] == [True, False, True]
