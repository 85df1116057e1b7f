"""How each kind of sensor's states are read."""

from datetime import UTC, datetime

import pytest

from multiresident_engine.estimates import Status
from multiresident_engine.evidence.kinds import BY_ROLE
from multiresident_engine.evidence.signals import Signals
from multiresident_engine.home import MINUTE, Change, Role, Sensor

from ..story import ALONE, Story, fitted

START = 1_800_000_000_000


def edges(sensor, *states):
    """Return the level that each state brings about as an edge, or None."""
    signals, seen = Signals(fitted(ALONE, thing=sensor)), []
    for index, state in enumerate(states):
        time = START + 2 * index * MINUTE
        signals.expire(time)
        signal = signals.read(Change(time, "thing", state), edge=index > 0)
        seen.append(signal.on if signal and signal.edge else None)
    return seen[1:]


def at(minute):
    return datetime.fromtimestamp((START + minute * MINUTE) / 1000, UTC).isoformat()


def test_every_role_has_a_kind():
    assert list(BY_ROLE) == list(Role)


def test_an_inverted_sensor_is_on_while_it_says_off():
    sensor = Sensor("lounge", Role.MOTION, inverted=True)
    assert edges(sensor, "on", "off", "on") == [True, False]


def test_only_what_a_person_switched_is_an_edge():
    control, light = Sensor("lounge", Role.CONTROL), Sensor("lounge", Role.LIGHT)
    assert edges(control, "off", "automated:on", "off", "on") == [None, False, True]
    assert edges(light, "automated:off", "manual:on", "automated:off") == [True, None]


def test_each_press_of_a_button_is_an_edge_and_a_restored_one_is_not():
    states = "unknown", at(2), at(4), "unavailable", at(4), at(10)
    assert edges(Sensor("lounge", Role.BUTTON), *states) == [True, True, None, None, True]


def test_a_lock_is_on_from_when_it_starts_to_unlock():
    states = "locked", "unlocking", "unlocked", "locking", "locked"
    assert edges(Sensor("hall", Role.LOCK), *states) == [True, None, False, None]


@pytest.mark.parametrize("glitch", ["0", "655.35", "1e308"])
def test_a_hygrometer_that_reconnects_with_a_wild_reading_invents_no_shower(glitch):
    sensor = Sensor("bathroom", Role.SHOWER, rise=5)
    assert edges(sensor, "55", "unavailable", glitch, "55", "56", "70") == [None] * 4 + [True]


def test_lights_are_ignored_in_a_history_that_does_not_say_who_switched_them():
    def believed(home):
        story = Story(home)
        story.busy(0, 10, "kitchen")
        story.walk(10, "hall", "lounge")
        story.use(12, "lamp", seconds=60)
        engine = story.at(15)
        return [*engine.whereabouts.places[0], *engine.recognizer.probabilities[0]]

    lit = fitted(ALONE, lamp=Sensor("lounge", Role.LIGHT))
    assert believed(lit) == pytest.approx(believed(ALONE))


@pytest.mark.parametrize("role", [Role.LIGHT, Role.CONTROL])
def test_what_home_assistant_switches_changes_nothing(role):
    def believed(*states):
        story = Story(fitted(ALONE, lamp=Sensor("lounge", role)))
        story.busy(0, 30, "lounge", every=100)
        for minute, state in enumerate(("automated:off", *states)):
            story.set(5 * minute, "lamp", state)
        engine = story.at(16)
        return [*engine.whereabouts.places[0], *engine.recognizer.probabilities[0]]

    assert believed("automated:on", "automated:off", "automated:on") == believed()


def test_a_bulb_whose_power_is_cut_is_no_fault():
    story = Story(fitted(ALONE, lamp=Sensor("lounge", Role.LIGHT)))
    story.set(1, "lamp", "manual:on")
    story.set(2, "lamp", "unavailable")
    assert story.at(20).household.status is not Status.DEGRADED


def test_someone_at_a_desk_for_hours_works_and_does_not_sleep():
    story = Story(fitted(ALONE, computer=Sensor("spare", Role.DESK)), start="2026-03-02T13:00")
    story.busy(0, 5, "kitchen")
    story.walk(5, "kitchen", "hall", "spare")
    story.set(6, "computer", "on")
    story.busy(6, 180, "spare", every=420)
    shown = {story.at(minute).estimates["anna"].shown_activity for minute in range(15, 180, 15)}
    assert shown == {"working"}
