"""One tick of movement, and the two ways to take many."""

from dataclasses import replace

import numpy as np
import pytest

from multiresident_engine.parameters import shipped_parameters
from multiresident_engine.space.states import LEVELS, TICK, Level, ticks_between
from multiresident_engine.tracking.drift import Squaring, Striding
from multiresident_engine.tracking.movement import transitions
from multiresident_engine.tracking.setting import floor_of

from ..driver import Driver
from ..story import COUPLE, FLAT


def tick(home, hour=8, closed=(), exit_in_use=False, guests=False, pull=1):
    tracker = Driver(home).tracker
    people = tracker.world.people(hour, guests=guests)
    people = people._replace(pull=people.pull * pull)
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
    [{"hour": 3}, {"closed": ["kitchen"]}, {"exit_in_use": True}, {"guests": True}, {"pull": 3}],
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


def tick_by_tick(beliefs, matrix, silence, ticks):
    for _ in range(ticks):
        beliefs = beliefs @ matrix * silence[:, None]
    return beliefs


@pytest.mark.parametrize(
    ("drift", "ticks"), [("squaring", 1), ("squaring", 7), ("squaring", 30), ("striding", 2)]
)
@pytest.mark.parametrize("exit_in_use", [False, True])
def test_squaring_and_the_shortest_strides_are_exact(drift, ticks, exit_in_use):
    random = np.random.default_rng(ticks)
    moves = tick(replace(FLAT, pets=True), 8, ["bathroom"], exit_in_use)
    people, states, _ = (matrix := moves.matrix()).shape
    silence = random.uniform(0.3, 1, (people, states))
    beliefs = random.dirichlet(np.ones(states), (people, 3))

    drift = Squaring(matrix, silence) if drift == "squaring" else Striding(moves, silence)
    expected = tick_by_tick(beliefs, matrix, silence, ticks)
    np.testing.assert_allclose(drift(beliefs, ticks), expected, rtol=1e-9)


@pytest.mark.parametrize("ticks", [7, 30, 300])
@pytest.mark.parametrize("level", [Level.WALKING, Level.ACTIVE, Level.STILL])
@pytest.mark.parametrize("blind", [(), ("hall",), ("hall", "kitchen", "lounge")])
def test_long_strides_leave_people_in_nearly_the_same_places(ticks, level, blind):
    tracker, moves = Driver(COUPLE).tracker, tick(COUPLE)
    silent = [detector.area not in blind for detector in tracker.detectors]
    silence = np.exp(-tracker.world.rises[silent].sum(axis=0))
    beliefs = np.zeros((len(silence), 1, silence.shape[1]))
    beliefs[..., COUPLE.places.index("kitchen") * LEVELS + level] = 1

    exact, strode = (
        (places := each[0].reshape(-1, LEVELS).sum(axis=1)) / places.sum()
        for each in (
            tick_by_tick(beliefs, moves.matrix(), silence, ticks),
            Striding(moves, silence)(beliefs, ticks),
        )
    )
    assert strode == pytest.approx(exact, abs=0.2)


def test_no_time_is_lost_to_rounding():
    clock = total = 0
    for time in range(0, 1000 * TICK + 1, TICK * 5 // 8):
        ticks, clock = ticks_between(clock, time, rise=False)
        total += ticks
    assert total == 1000
