"""A sensor or a phone that can fail proves only so much."""

import math
from dataclasses import replace

import numpy as np
import pytest

from multiresident_engine.evidence.faults import Condition, at_check, at_rise
from multiresident_engine.evidence.kinds import KINDS
from multiresident_engine.evidence.phone import PhoneModel, Reading
from multiresident_engine.home import AWAY, Role, Sensor
from multiresident_engine.parameters import shipped_parameters
from multiresident_engine.space.states import LEVELS, Level, Outing
from multiresident_engine.tracking.hypotheses import Axes, Hypotheses

from ..driver import Driver
from ..story import ALONE, ANNA, Story, fitted

ASSUMED = shipped_parameters().assumed


def proof(unaided, missed, times, silent_ticks=0):
    """Return the log-odds that some detections give for someone there, who might be far off."""
    working = np.eye(len(Condition))[None, [Condition.WORKING]]
    hypotheses = Hypotheses(np.ones(1), np.array([[[1e-9, 1.0]]]), working, Axes(1, 2, 1), limit=2)
    for _ in range(times):
        faults = hypotheses.faults[:, 0] @ unaided.change
        lasted = faults.sum(axis=1)
        hypotheses.weigh(np.array([[missed**silent_ticks, 1]]), lasted)
        hypotheses.detect(np.array([[missed, 1]]), 0, faults / lasted[:, None], unaided.on)
    there, far_off = hypotheses.marginals()[0]
    return math.log(there / far_off / 1e-9)


@pytest.mark.parametrize("kind", [k for k in KINDS if k.lasting], ids=lambda kind: kind.name)
def test_two_hours_of_staying_on_prove_little_more_than_that_sticking_is_rare(kind):
    def held(kind):
        return proof(at_check(ASSUMED, 0.05, kind.sticks, renewed=False), missed=0.01, times=240)

    assert held(kind) < 2 - math.log(kind.sticks) < held(replace(kind, sticks=0)) - 5


@pytest.mark.parametrize("kind", [k for k in KINDS if k.ghosting], ids=lambda kind: kind.name)
def test_lone_pulses_soon_prove_no_more(kind):
    def pulses(kind, times):
        return proof(at_rise(kind, ASSUMED, 1e-6, quiet=240), 0.999, times, silent_ticks=120)

    assert pulses(kind, 30) < pulses(kind, 3) + 1 < pulses(replace(kind, ghosting=0), 30) - 5


def test_a_phone_that_goes_on_saying_away_soon_proves_no_more():
    model = PhoneModel(shipped_parameters(), places=2)
    beliefs = np.zeros((1, 1, 4 * LEVELS))
    beliefs[..., [Level.DORMANT, LEVELS + Outing.OUT]] = 0.5
    odds = []
    for _ in range(6 * 60):
        beliefs = model.silence([Reading.AWAY], 60).apply(beliefs)
        home, away = beliefs.reshape(2, 2, LEVELS).sum(axis=(0, 2))
        odds.append(math.log(away / home))
    assert odds[-1] > 0
    assert max(odds) < 20
    assert odds[-1] - odds[-61] < 1


def asleep(home):
    """Return a night in which Anna goes to bed, and then turns over now and again."""
    story = Story(home, start="2026-03-02T23:00")
    story.walk(0, "bathroom", "hall", "bedroom")
    story.busy(0.5, 10, "bedroom", every=50)
    story.busy(10, 300, "bedroom", every=1100)
    return story, Driver(home, story.start)


def test_a_stuck_radar_takes_no_sleeper_out_of_bed():
    story, driver = asleep(fitted(ALONE, radar=Sensor("lounge", Role.PRESENCE)))
    story.set(60, "radar", "on")
    for minute in range(90, 300, 5):
        driver.play(story.changes(), story.time(minute))
        assert driver.chance("bedroom") > 0.5, minute
    assert driver.condition("radar")[Condition.STUCK] > 0.5


def test_a_ghosting_pir_takes_no_sleeper_out_of_bed():
    story, driver = asleep(ALONE)
    story.busy(60, 300, "kitchen", every=610)
    for minute in range(120, 300, 5):
        driver.play(story.changes(), story.time(minute))
        assert driver.chance("bedroom") > 0.5, minute
    assert driver.condition("kitchen")[Condition.GHOSTING] > 0.5


def test_a_phone_that_strays_takes_no_sleeper_out_of_the_home():
    story, driver = asleep(replace(ALONE, residents={"anna": replace(ANNA, person="person.anna")}))
    driver.tracker.phone(story.start, "anna", "home")
    driver.play(story.changes(), story.time(60))
    driver.tracker.phone(story.time(60), "anna", "not_home")
    for minute in range(90, 300, 5):
        driver.play(story.changes(), story.time(minute))
        assert driver.chance(AWAY) < 0.5, minute


def test_a_radar_that_stays_on_outweighs_a_pet_that_walks_off():
    story = Story(
        replace(fitted(ALONE, ["lounge"], radar=Sensor("lounge", Role.PRESENCE)), pets=True)
    )
    story.busy(0, 8, "kitchen")
    story.walk(8, "hall")
    story.set(8.05, "radar", "on")
    story.walk(35, "hall", "kitchen")
    story.busy(36, 42, "kitchen", every=45)
    assert {story.shown(minute) for minute in range(37, 45)} == {("lounge",)}
