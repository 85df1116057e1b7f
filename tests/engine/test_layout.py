"""What is learned of a home from its history alone."""

from dataclasses import replace
from random import Random

import pytest

from multiresident_engine.home import Role, Sensor
from multiresident_engine.layout import Layout
from multiresident_engine.signals import Signal

from .story import FLAT, Story, fitted

UNMAPPED = replace(FLAT, neighbours=())


def _graph(story):
    layout, levels = Layout(story.home), dict.fromkeys(story.home.sensors, False)
    for change in story.changes():
        levels[change.entity] = change.state == "on"
        layout.observe(Signal(change.time, change.entity, change.state == "on", True), levels)
    return layout.graph()


def _pace(story, trips=30):
    for minute in range(0, trips * 20, 20):
        story.walk(minute, "lounge", "hall", "kitchen")
        story.walk(minute + 10, "kitchen", "hall", "lounge")


@pytest.mark.parametrize("hold", [5, 60, 180])
def test_doorways_and_holds_are_learned(hold):
    story = Story(UNMAPPED, hold=hold)
    _pace(story)
    graph = _graph(story)
    assert graph.areas == {frozenset(("hall", "lounge")), frozenset(("hall", "kitchen"))}
    assert graph.holds["hall"] == hold


def test_walking_times_are_learned():
    story = Story(UNMAPPED)
    for minute in range(0, 300, 10):
        story.pulse(minute, "lounge")
        story.pulse(minute + 2 / 60, "hall")
    assert _graph(story).walks["lounge", "hall"] == pytest.approx(2)


@pytest.mark.parametrize("gaps", [(5, 120), (60, 60), (30, 300)])
def test_two_people_in_two_rooms_make_no_doorway(gaps):
    story, random = Story(UNMAPPED, hold=2), Random(1)
    for room, gap in zip(("kitchen", "bedroom"), gaps, strict=True):
        minute = 0
        while (minute := minute + random.expovariate(60 / gap)) < 1440:
            story.pulse(minute, room)
    assert _graph(story).areas == frozenset()


def test_a_hall_that_is_sometimes_missed_makes_no_short_cut():
    story = Story(UNMAPPED)
    _pace(story)
    for minute in range(1000, 1200, 20):
        story.walk(minute, "lounge", "kitchen")
    assert not _graph(story).adjacent("lounge", "kitchen")


def test_a_doorway_missing_from_the_neighbours_is_learned():
    story = Story()
    for minute in range(0, 400, 20):
        story.walk(minute, "lounge", "kitchen")
    assert _graph(story).adjacent("lounge", "kitchen")


def test_a_door_that_people_pass_while_it_reads_closed_is_leaky():
    story = Story(fitted(FLAT, door=Sensor("kitchen", Role.DOOR)))
    _pace(story)
    assert _graph(story).leaky == {"door"}
