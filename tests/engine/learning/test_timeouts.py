"""A radar that stays on for minutes after the room has emptied."""

import pytest

from multiresident_engine.home import SECOND, Role, Sensor

from ..story import FLAT, Story, fitted

VISIT = 40
"""Minutes from one of Anna's visits to the lounge to the next."""
STAYS = (3, 11, 7, 16, 5, 9)


def visits(timeout):
    """Ben keeps to the kitchen. Anna sits in the lounge now and then, and goes back to her room."""
    story = Story(fitted(FLAT, ("lounge",), radar=Sensor("lounge", Role.PRESENCE)))
    story.settle()
    story.walk(10, "spare", "hall", "kitchen")
    story.busy(10.3, 7 * VISIT, "kitchen", every=45)
    for count, stay in enumerate(STAYS, 1):
        story.walk(start := count * VISIT, "bedroom", "hall")
        story.set(start + 0.15, "radar", "on")
        story.walk(start + stay, "hall", "bedroom")
        story.set(start + stay + timeout / 60, "radar", "off")
        story.busy(start + stay + 5, start + VISIT, "bedroom", every=200)
    return story


@pytest.mark.parametrize(("timeout", "learned"), [(10, 0), (90, 90), (240, 240)])
def test_a_long_timeout_is_learned(timeout, learned):
    hold = visits(timeout).hold(4 * VISIT, "radar")
    assert hold.length / SECOND == pytest.approx(learned, abs=3)


def test_a_radar_that_is_timing_out_keeps_nobody_in_its_room():
    story = visits(240)
    assert story.shown(6 * VISIT + STAYS[-1] - 1) == ("lounge", "kitchen")
    assert story.shown(6 * VISIT + STAYS[-1] + 3.5) == ("bedroom", "kitchen")
