"""The recording of one person is cut into the stays that they really had."""

from dataclasses import replace

import pytest

from multiresident_engine.home import (
    AWAY,
    SECOND,
    Activity,
    Change,
    Home,
    Kind,
    Resident,
    Role,
    Sensor,
)
from multiresident_training.composition.stays import cut
from multiresident_training.recording import Label, Recording

AREAS = {"hall": Kind.HALL, "lounge": Kind.LIVING, "kitchen": Kind.KITCHEN}
HOME = Home(
    time_zone="UTC",
    residents={"anna": Resident()},
    areas=AREAS,
    sensors={area: Sensor(area, Role.MOTION) for area in AREAS}
    | {"door": Sensor("hall", Role.EXIT)},
)


def spells(*labels, **times):
    """Cut a story in which each sensor is on for a second at its times, or over its spans."""
    spans = [(e, t if isinstance(t, tuple) else (t, t + 1)) for e in times for t in times[e]]
    changes = [
        Change(time * SECOND, entity, state)
        for entity, span in spans
        for time, state in zip(span, ("on", "off"), strict=True)
    ]
    labels = [Label("anna", a * SECOND, b * SECOND, *what) for a, b, *what in labels]
    return cut(Recording(HOME, sorted(changes, key=lambda change: change.time), labels))


def stays(*labels, **times):
    return [(s.area, s.start // SECOND, s.end // SECOND) for s in spells(*labels, **times)]


def test_a_walk_through_the_hall_is_no_stay():
    found = stays(lounge=[0, 50, 100], hall=[103], kitchen=[106, 150, 200])
    assert found == [("lounge", 0, 103), ("kitchen", 106, 200)]


def test_a_glimpse_from_next_door_does_not_move_a_sitter():
    assert stays(lounge=[0, 30, 2000, 2030], kitchen=[40]) == [("lounge", 0, 2030)]


def test_silence_between_two_openings_of_the_front_door_is_an_outing():
    found = stays(lounge=[0, 60, 300, 360], door=[65, 295])
    assert found == [("lounge", 0, 61), (AWAY, 61, 300), ("lounge", 300, 360)]
    assert stays(lounge=[0, 60, 300, 360], door=[65]) == [("lounge", 0, 360)]


def test_a_pir_that_stays_on_means_continuing_movement():
    (spell,) = spells(lounge=[0, (100, 131), 500])
    assert [time // SECOND for time in spell.movements] == [0, *range(100, 131, 2)]


def test_labels_split_a_stay_by_activity():
    found = spells((20, 80, None, Activity.EATING), lounge=[0, 50, 90, 100])
    assert [(s.activity, len(s.movements)) for s in found] == [
        (None, 1),
        (Activity.EATING, 1),
        (None, 1),
    ]


@pytest.mark.parametrize("labelled", [True, False])
def test_the_stays_are_where_the_person_was(alone, labelled):
    found = cut(alone if labelled else replace(alone, labels=[]))
    right = sum(
        max(min(spell.end, label.end) - max(spell.start, label.start), 0)
        for spell in found
        for label in alone.labels
        if label.area == spell.area
    )
    assert right / (found[-1].end - found[0].start) > (0.97 if labelled else 0.9)
