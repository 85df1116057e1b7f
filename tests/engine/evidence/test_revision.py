"""What a PIR's going off says of the past."""

import pytest

from multiresident_engine.evidence.observations import Event, LastMovement, Listening, Observation
from multiresident_engine.evidence.revision import MOST_STEPS, RecentSteps, Step
from multiresident_engine.home import SECOND

from ..driver import Driver
from ..story import ALONE, COUPLE, Story

HOLD = 90
BLIND = Listening(frozenset({1}), frozenset(), exit_in_use=False)
LISTENING = BLIND._replace(silent=frozenset({0, 1}))


def after_the_falls(stop, exact):
    """Anna looks into the kitchen, and stays or goes back. The same sensors rise either way."""
    story = Story(ALONE, hold=HOLD)
    story.busy(0, 10, "lounge", every=40)
    story.walk(10, "lounge", "hall", "kitchen")
    if stop == "lounge":
        story.walk(10.3, "kitchen", "hall", "lounge")
    story.busy(10.5, 10.8, stop, every=8)
    driver = Driver(ALONE, story.start, HOLD, exact)
    driver.play(story.changes(), story.changes()[-1].time + SECOND)
    return driver


@pytest.mark.parametrize("stop", ["kitchen", "lounge"])
def test_a_walker_is_in_the_room_whose_pir_fell_last(stop):
    assert after_the_falls(stop, exact=True).chance(stop) > 0.7


def test_going_back_is_what_tells_that_they_returned():
    exact, inexact = (after_the_falls("lounge", exact).chance("lounge") for exact in (True, False))
    assert exact > inexact


@pytest.mark.parametrize("start", ["18:10:00", "18:19:30"], ids=["a new hold", "the half hour"])
def test_a_change_of_the_model_during_a_hold_does_not_stop_it_from_going_back(start):
    """One of two leaves the lounge for the bedroom. The hall's fall shows that they stayed."""
    story = Story(COUPLE, start=f"2026-03-02T{start}", hold=60)
    story.busy(0, 9, "lounge", every=70)
    story.walk(1, "hall", "bathroom")
    story.busy(1.5, 10, "bathroom", every=30)
    story.walk(10, "bathroom", "hall", "bedroom", "bedroom")
    story.pulse(10.6, "lounge")
    assert story.at(12).whereabouts.places[:, COUPLE.places.index("bedroom")].sum() > 0.8


def noted(*steps):
    recent = RecentSteps(0)
    for step in steps:
        recent.add(f"before {step.time}", step)
    return recent


def fall(time, moved, again=True):
    return Step(time, BLIND, Observation(0, Event.FELL, LastMovement(moved, again)))


@pytest.mark.parametrize("again", [True, False])
def test_the_hold_is_taken_again_as_silence_without_its_own_checks(again):
    held, other = Observation(0, Event.HELD), Observation(1, Event.ROSE)
    recent = noted(Step(10, BLIND), Step(30, BLIND, other), Step(40, BLIND, held))
    checkpoint, steps = recent.revise(fall(50, moved=20, again=again))

    assert checkpoint == "before 30"
    assert steps == [
        Step(20, BLIND, Observation(0, Event.LAST) if again else None),
        Step(30, LISTENING, other),
        Step(50, LISTENING),
    ]


def test_it_never_goes_back_past_a_change_from_outside():
    recent = noted(Step(10, BLIND), Step(30, BLIND))
    recent.close()
    assert recent.revise(fall(50, moved=20)) == (None, [fall(50, moved=20)])


def test_it_goes_back_only_so_many_steps():
    recent = noted(*(Step(time, BLIND) for time in range(1, 3 * MOST_STEPS)))
    assert len(recent.checkpoints) == MOST_STEPS
    assert recent.revise(fall(1000, moved=5)) == (None, [fall(1000, moved=5)])


def test_it_keeps_only_the_steps_that_the_longest_hold_reaches():
    recent = RecentSteps(0)
    for second in range(10, 101, 10):
        recent.add(second, Step(second * SECOND, BLIND), hold=30 * SECOND)
    assert recent.checkpoints == [70, 80, 90, 100]
    assert recent.revise(fall(100 * SECOND, moved=69 * SECOND))[0] == 70
