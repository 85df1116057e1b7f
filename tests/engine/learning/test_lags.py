"""A bed that reports minutes late."""

import pytest

from multiresident_engine.home import MINUTE, Role, Sensor

from ..story import ALONE, Story, fitted

NAP = 150
"""Minutes from one going to bed to the next."""


def naps(lag, count, without=()):
    story = Story(fitted(ALONE, without, bed=Sensor("bedroom", Role.BED)))
    for start in range(0, count * NAP, NAP):
        story.busy(start, start + 20, "kitchen", every=45)
        story.walk(start + 20, "kitchen", "hall", "bedroom", "bedroom", "bedroom")
        story.set(start + 20.3 + lag, "bed", "on")
        story.set(start + NAP - 0.3 + lag, "bed", "off")
        story.walk(start + NAP - 0.3, "bedroom", "bedroom", "bedroom", "hall", "kitchen")
    return story


@pytest.mark.parametrize("without", [(), ("bedroom",)])
@pytest.mark.parametrize("lag", [0, 7])
def test_the_lag_is_learned(lag, without):
    learned = naps(lag, 6, without).hold(5 * NAP + 20, "bed").lag
    assert learned / MINUTE == pytest.approx(lag, abs=1)


def test_a_bed_that_is_known_to_be_late_holds_nobody_back():
    story = naps(7, 6)
    first, last = (story.at(nap * NAP + 0.3).whereabouts.places[0, 4] for nap in (2, 5))
    assert last < first / 2
    assert story.shown(5 * NAP + 1) == ("kitchen",)
    assert story.shown(5 * NAP + 100) == ("bedroom",)
