"""For how long each PIR stays on, as learned from its on-times."""

import pytest

from multiresident_engine.evidence.detectors import detectors_of
from multiresident_engine.evidence.observations import Hold
from multiresident_engine.evidence.signals import Signal
from multiresident_engine.home import HOUR, SECOND, Role, Sensor
from multiresident_engine.learning.statistics import (
    LONGEST_HOLD,
    ON_TIMES,
    Counts,
    SensorStatistics,
    hold_of,
)

from ..story import FLAT, fitted


def holds_after(home=FLAT, edge=True, **on_times):
    """Return each sensor's detector's hold, after some have been on for so many seconds."""
    detectors = detectors_of(home)
    statistics = SensorStatistics(detectors, Counts())
    for sensor, lengths in on_times.items():
        for hour, seconds in enumerate(lengths):
            statistics.sense(Signal(hour * HOUR, sensor, True, edge))
            statistics.sense(Signal(hour * HOUR + seconds * SECOND, sensor, False, True))
    pairs = zip(detectors, statistics.holds, strict=True)
    return {key: hold for detector, hold in pairs for key in detector.sensors}


@pytest.mark.parametrize(
    ("on_times", "length", "exact"),
    [
        pytest.param([60, 60, 75, 300], 60, True, id="prolonged by a second movement"),
        pytest.param([60, 60.4, 75], 60, True, id="with jitter"),
        pytest.param([3, *[60] * 10, 75], 60, True, id="with a glitch"),
        pytest.param([52, 75, 300], 52, False, id="seen once"),
        pytest.param([60, 75, 300], 60, True, id="seen once, and round"),
        pytest.param([652, 652], 652, False, id="two long stays"),
        pytest.param([60, 60, 120, 180] * 8, 60, False, id="blind while it holds"),
        pytest.param([5, 5, 7.2], 5, False, id="too short to go back for"),
        pytest.param([600, 600, 700], 600, False, id="too long to go back for"),
    ],
)
def test_the_hold_is_the_shortest_usual_on_time(on_times, length, exact):
    assert hold_of(round(time * SECOND) for time in on_times) == Hold(length * SECOND, exact)


def test_a_few_long_on_times_are_taken_for_people_who_kept_moving():
    busy = [212, 407, 128]
    assert 60 * SECOND < holds_after(kitchen=busy)["kitchen"].length < 128 * SECOND
    assert holds_after(hall=[52, 52], kitchen=busy)["kitchen"] == Hold(52 * SECOND, True, True)
    always = range(1203, 1803, 50)
    assert holds_after(hall=[52, 52], kitchen=always)["kitchen"].length > 1200 * SECOND


def test_a_sensor_that_was_stuck_has_no_endless_hold():
    assert hold_of([9 * HOUR]).length == LONGEST_HOLD


def test_a_sensor_that_has_not_fired_is_taken_to_be_like_the_others():
    holds = holds_after(hall=[90, 90, 100])
    assert holds["kitchen"] == Hold(90 * SECOND, exact=True)
    assert holds["front_door"] == Hold(0)


def test_a_sensor_that_is_set_anew_is_followed():
    holds = holds_after(hall=[30, 30, 35] * 10 + [120, 120, 130] * (ON_TIMES // 3))
    assert holds["hall"] == Hold(120 * SECOND, exact=True)


def test_a_spell_whose_start_was_not_seen_is_not_timed():
    assert holds_after(edge=False, hall=[7, 7, 7]) == holds_after()


@pytest.mark.parametrize(("other", "exact"), [(60, True), (30, False)])
def test_two_sensors_in_a_room_hold_exactly_only_if_alike(other, exact):
    home = fitted(FLAT, corner=Sensor("hall", Role.MOTION))
    holds = holds_after(home, hall=[60, 60, 70], corner=[other, other, other + 10])
    assert holds["hall"] == Hold(60 * SECOND, exact)
