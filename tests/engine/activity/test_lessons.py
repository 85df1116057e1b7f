"""Unlearning one lesson among others."""

from itertools import permutations

import numpy as np

from multiresident_engine.activity.lessons import Lessons
from multiresident_engine.activity.snapshots import SnapshotEncoder
from multiresident_engine.home import Activity

from ..story import FLAT, Story


def test_unlearning_a_lesson_is_as_if_it_had_never_been_given():
    story = Story()
    story.settle()
    recognizer, encoder = story.at(10).recognizer, SnapshotEncoder(FLAT)
    said = [
        ("anna", activity, span, recognizer.inputs("anna", activity, span))
        for activity, span in (
            (Activity.WORKING, (story.time(1), story.time(10))),
            (Activity.EATING, (story.time(4), story.time(10))),
            (Activity.HOUSEWORK, (story.time(1), story.time(7))),
        )
    ]
    moment = said[0][3].snapshots[-1]

    for order in permutations(range(len(said)), 2):
        lessons, fresh = Lessons(FLAT, encoder), Lessons(FLAT, encoder)
        given = [lessons.add(*each) for each in said]
        for index in order:
            lessons.remove(given[index])
        fresh.add(*said[3 - sum(order)])
        assert np.allclose(lessons.boost("anna", moment), fresh.boost("anna", moment))
        assert fresh.boost("anna", moment).max() > 1
