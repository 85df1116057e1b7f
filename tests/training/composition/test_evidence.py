"""What the evidence benchmark adds to a composed couple, and that it helps."""

from dataclasses import replace
from itertools import islice

from multiresident_engine.home import Role
from multiresident_training.benchmarks.evidence import ADDITIONS, STARTS, couples, dressed, figures


def test_each_addition_leaves_the_lives_and_the_other_sensors_alone(source):
    couple = replace(next(couples(0, 2)), sofa_nights=0)
    plain, *others = (
        dressed(source, couple, STARTS["no clue"], each) for each in ADDITIONS.values()
    )
    for recording in others:
        assert recording.home != plain.home
        assert recording.labels == plain.labels
        assert [c for c in recording.changes if c.entity in plain.home.entities] == plain.changes
        assert {recording.home.sensors[k].area for k in recording.home.fitted(Role.COUNT)} <= {
            "dining_room"
        }


def test_a_sign_and_a_count_tell_a_couple_apart(source):
    households, start = list(islice(couples(0, 2), 2)), STARTS["no clue"]
    before, after = (
        figures(source, households, start, ADDITIONS[name])
        for name in ("nothing", "that sign and that count")
    )
    assert after[0] > before[0] + 0.05
