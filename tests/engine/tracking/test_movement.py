"""One tick of movement, and the two ways to take many."""

from dataclasses import replace

import numpy as np
import pytest

from multiresident_engine.parameters import shipped_parameters
from multiresident_engine.tracking.drift import Squaring, Stepping
from multiresident_engine.tracking.movement import transitions
from multiresident_engine.tracking.setting import floor_of
from multiresident_engine.tracking.states import LEVELS, TICK, ticks_between

from ..driver import Driver
from ..story import COUPLE, FLAT


def tick(home, hour=8, closed=(), exit_in_use=False, guests=False, shares=1):
    tracker = Driver(home).tracker
    people = tracker.world.people(hour, tracker.knowledge.shares[0] * shares, guests=guests)
    floor = floor_of(home, tracker.knowledge.graph)
    doors = np.isin(home.places, closed) * 1.0, np.array(exit_in_use)
    return transitions(shipped_parameters().movement, floor, people, *doors)


@pytest.mark.parametrize(
    "home",
    [COUPLE, replace(COUPLE, neighbours=()), replace(COUPLE, pets=True)],
    ids=["mapped", "unmapped", "with a pet"],
)
@pytest.mark.parametrize(
    "moment",
    [{"hour": 3}, {"closed": ["kitchen"]}, {"exit_in_use": True}, {"guests": True}],
    ids=str,
)
def test_everyone_goes_somewhere(home, moment):
    matrix = tick(home, **moment).matrix()
    assert matrix.min() >= 0
    assert matrix.sum(axis=2) == pytest.approx(1, abs=1e-12)


def test_only_being_in_anothers_area_is_weighed_down():
    annas = tick(FLAT).matrix()[0].sum(axis=1).reshape(-1, LEVELS)
    spare = FLAT.places.index("spare")
    assert (annas[spare] < 1).all()
    assert np.delete(annas, spare, axis=0) == pytest.approx(1, abs=1e-12)


@pytest.mark.parametrize("ticks", [1, 2, 7, 30])
@pytest.mark.parametrize("exit_in_use", [False, True])
def test_squaring_and_stepping_agree(ticks, exit_in_use):
    random = np.random.default_rng(ticks)
    shares = random.uniform(0.2, 1, (2, len(FLAT.areas)))
    moves = tick(replace(FLAT, pets=True), 8, ["bathroom"], exit_in_use, shares=shares)
    people, states, _ = (matrix := moves.matrix()).shape
    silence = random.uniform(0.3, 1, (people, states))
    beliefs = expected = random.dirichlet(np.ones(states), (people, 3))
    for _ in range(ticks):
        expected = expected @ matrix * silence[:, None]

    for drift in (Squaring(matrix, silence), Stepping(moves, silence)):
        np.testing.assert_allclose(drift(beliefs, ticks), expected, rtol=1e-9)


def test_no_time_is_lost_to_rounding():
    clock = total = 0
    for time in range(0, 1000 * TICK + 1, TICK * 5 // 8):
        ticks, clock = ticks_between(clock, time, rise=False)
        total += ticks
    assert total == 1000
