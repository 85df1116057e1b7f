"""What happens just after a restart is news, unlike the states that appear then."""

import json

from multiresident_engine.engine import Engine
from multiresident_engine.estimates import Correction
from multiresident_engine.home import AWAY

from .story import PHONES, Story, model


def restart(story, minute):
    saved = json.loads(json.dumps(story.at(minute).dump()))
    story.engine = Engine(story.home, model(), story.time(minute) + 1, saved)
    story.transitions.clear()


def at_home():
    story = Story(PHONES)
    story.settle()
    for key in PHONES.residents:
        story.set(0, f"person.{key}", "home")
    return story


def test_a_phone_that_leaves():
    story = at_home()
    story.leave(11, "bedroom")
    restart(story, 11.3)
    story.set(11.4, "person.anna", "not_home")
    story.at(15)
    assert (AWAY,) in {each.after for each in story.transitions if each.resident == "anna"}


def test_a_correction():
    story = at_home()
    restart(story, 12)
    story.engine.correct(story.time(12.1), Correction("anna", "kitchen"))
    assert ("kitchen",) in {each.after for each in story.engine.take_transitions()}
