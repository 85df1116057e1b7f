"""From entity states to levels."""

import pytest

from multiresident_engine.evidence.signals import GRACE, Signal, Signals
from multiresident_engine.home import MINUTE, SECOND, Change, Role, Sensor

from ..story import FLAT, fitted

HOME = fitted(
    FLAT,
    tv=Sensor("lounge", Role.TV),
    hob=Sensor("kitchen", Role.STOVE, above=100),
    steam=Sensor("bathroom", Role.SHOWER, rise=8),
    sofa=Sensor("lounge", Role.SEAT),
)


def _levels(sensor, states, every=MINUTE):
    signals, levels = Signals(HOME), []
    for step, state in enumerate(states):
        signals.expire(step * every)
        signals.read(Change(step * every, sensor, state), edge=True)
        levels.append(signals.levels[sensor])
    return levels


@pytest.mark.parametrize(
    ("sensor", "states", "on"),
    [
        ("tv", "unavailable unavailable playing paused standby", [2, 3]),
        ("hob", "3.5 1800 100.0 nan 0", [1]),
        ("steam", "50 51 50 60 75 70 55", [3, 4, 5]),
    ],
)
def test_what_counts_as_on(sensor, states, on):
    levels = _levels(sensor, states.split())
    assert levels == [step in on for step in range(len(levels))]


def test_a_television_that_drops_off_the_network_is_off():
    assert _levels("tv", ["playing", *["unavailable"] * 3]) == [True, True, True, False]


def test_a_humid_day_is_no_shower():
    assert not any(_levels("steam", [str(50 + step) for step in range(30)], every=10 * MINUTE))


def test_a_mat_that_opens_for_a_moment_stays_on():
    assert all(_levels("sofa", ["on", "off", "on", "off", "on"], every=2 * SECOND))


def test_unavailable_is_no_evidence_and_the_return_is_no_edge():
    signals = Signals(HOME)
    assert signals.read(Change(0, "hall", "unavailable"), edge=True) is None
    assert signals.expire(GRACE) == [Signal(GRACE, "hall", None, edge=False)]
    back = 2 * GRACE
    assert signals.read(Change(back, "hall", "on"), edge=True) == Signal(back, "hall", True, False)
