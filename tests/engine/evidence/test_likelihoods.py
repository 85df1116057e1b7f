"""Each likelihood sums to one over what can be observed.

The tracker keeps only posteriors. By the law of total probability, its likelihoods sum to one just
if the belief that it would have without looking is a mixture of those after each outcome.
"""

from dataclasses import replace

import numpy as np
import pytest

from multiresident_engine.evidence.faults import Condition, at_check, at_last_movement, at_rise
from multiresident_engine.evidence.kinds import KINDS, kind_of
from multiresident_engine.evidence.phone import FOLLOWING, PhoneModel, Reading
from multiresident_engine.evidence.signals import Signal
from multiresident_engine.home import Resident, Role, Sensor
from multiresident_engine.parameters import shipped_parameters
from multiresident_engine.space.states import LEVELS, TICK, Level
from multiresident_engine.tracking import placement

from ..driver import Driver
from ..story import COUPLE, PHONES

# With next to no pause between ghosts, so that the very first tick can have one.
ASSUMED = shipped_parameters().assumed._replace(ghosts_apart=1e-6)
SENSORS = {
    kind_of(sensor): sensor
    for sensor in (
        *(Sensor("lounge", role) for role in Role),
        Sensor("lounge", Role.SHOWER, rise=8),
    )
}
LASTING = [kind for kind in KINDS if kind.lasting]


def each(kinds):
    return pytest.mark.parametrize("kind", kinds, ids=lambda kind: kind.name)


def in_doubt(kind, level, condition=Condition.WORKING, home=COUPLE):
    """Return a home with one sensor, at a level, in which anyone may be anywhere."""
    parameters = shipped_parameters()._replace(assumed=ASSUMED)
    driver = Driver(replace(home, sensors={"it": SENSORS[kind]}), parameters=parameters)
    driver.sense(Signal(0, "it", level, edge=False))
    hypotheses = driver.tracker.hypotheses
    people, _, states = hypotheses.beliefs.shape
    hypotheses.beliefs = np.random.default_rng(0).dirichlet(np.ones(states), (people, 1))
    hypotheses.faults = np.eye(len(Condition))[None, [condition]]
    return driver


def chance_of(outcome, opposite, unobserved):
    """Return the first outcome's share in the mixture, having checked that there is one."""
    first, second, prior = (
        driver.tracker.hypotheses.marginals().ravel() for driver in (outcome, opposite, unobserved)
    )
    apart = first - second
    chance = (prior - second) @ apart / (apart @ apart)
    assert 0 < chance < 1
    assert np.abs(second + chance * apart - prior).max() < 1e-4 * np.abs(prior - second).max()
    return chance


@each([kind for kind in KINDS if not kind.counts])
@pytest.mark.parametrize("condition", [Condition.WORKING, Condition.GHOSTING])
def test_a_tick_is_silent_or_has_a_rise(kind, condition):
    rose, silent, down = (in_doubt(kind, level, condition) for level in (False, False, None))
    rose.sense(Signal(TICK, "it", True, edge=True))
    silent.advance(TICK)
    down.advance(TICK)
    chance = chance_of(rose, silent, down)

    world = down.tracker.world
    unseen = (down.tracker.hypotheses.marginals() * np.exp(-world.rises[0])).sum(axis=1).prod()
    (empty,) = down.tracker.hypotheses.empty(down.tracker.detectors[0].place)
    ghosts = world.ghosts[0] + ASSUMED.ghosting_rate * (condition is Condition.GHOSTING) * (
        empty if kind.lasting else 1
    )
    ghosts += ASSUMED.weighed_down * kind.bears_weight * (1 - empty)
    assert chance == pytest.approx(1 - unseen * np.exp(-ghosts * TICK / 1000), rel=0.01, abs=1e-5)


@each(LASTING)
@pytest.mark.parametrize("condition", Condition)
def test_at_a_check_it_is_held_or_has_fallen(kind, condition):
    held, fell, down = (in_doubt(kind, level, condition) for level in (True, True, None))
    due = held.tracker.observer.states[0].due
    fell.sense(Signal(due if kind.holds else due - kind.release, "it", False, edge=True))
    for driver in (held, fell, down):
        driver.advance(due)
    chance = chance_of(held, fell, down)

    after = chance * held.condition("it") + (1 - chance) * fell.condition("it")
    expected = at_check(ASSUMED, 0, kind.sticks, renewed=False).change[condition]
    # Whether a radar is lingering goes by who held it.
    faults = [Condition.GHOSTING, Condition.STUCK]
    assert after[faults] == pytest.approx(expected[faults], abs=1e-6)


@each(KINDS)
def test_a_sensors_condition_changes_with_chances_that_sum_to_one(kind):
    for change, on, _ in (
        at_check(ASSUMED, 0.1, kind.sticks, renewed=False),
        at_check(ASSUMED, 0.1, kind.sticks, renewed=True),
        at_last_movement(ASSUMED, 1e-3),
        at_rise(kind, ASSUMED, 1e-5, quiet=0),
    ):
        assert change.sum(axis=1) == pytest.approx(1)
        assert change.min() >= 0
        assert 0 <= on.min() <= on.max() <= 1


@each(KINDS)
def test_a_ghosting_sensor_fires_sooner_or_later_unless_it_mends_first(kind):
    step = 20
    assumed = shipped_parameters().assumed
    waits = [at_rise(kind, assumed, 0, quiet) for quiet in range(step // 2, 20_000, step)]
    lasted = [each.change[Condition.GHOSTING, Condition.GHOSTING] for each in waits]
    fires = np.dot(lasted, [each.on[Condition.GHOSTING] for each in waits]) * step * 1000 / TICK
    mends = waits[-1].change[Condition.GHOSTING, Condition.WORKING]
    assert fires + mends == pytest.approx(1, abs=0.005)


@each(KINDS)
@pytest.mark.parametrize("already", range(4))
def test_another_person_never_makes_a_detection_less_likely(kind, already):
    home = replace(COUPLE, residents={str(n): Resident() for n in range(already + 1)})
    for table in ("rises", "keeps")[: 1 + kind.lasting]:
        tracker = in_doubt(kind, False, home=home).tracker
        hypotheses, missed = tracker.hypotheses, np.exp(-getattr(tracker.world, table)[0])
        states, place = missed.shape[1], tracker.detectors[0].place
        hypotheses.beliefs[:already] = np.eye(states)[place * LEVELS + Level.ACTIVE]
        hypotheses.beliefs[already] = 1 / states
        hypotheses.detect(missed, 0, hypotheses.faults[:, 0], np.full(len(Condition), 1e-3))

        by_place = hypotheses.marginals()[already].reshape(-1, LEVELS)
        far_off = by_place[home.places.index("spare")].max()
        assert by_place.min() >= far_off * (1 - 1e-6)
        assert by_place[place].max() > far_off


@pytest.mark.parametrize("at_home", [True, False])
@pytest.mark.parametrize("seconds", [2, 60])
def test_a_phone_is_silent_or_changes(at_home, seconds):
    model = PhoneModel(shipped_parameters(), len(PHONES.places))
    silent = sum(model.silence([Reading.HOME if at_home else Reading.AWAY, None], seconds))
    rate = sum(model.change(2, 0, not at_home))
    assert silent[0] - np.expm1(-rate[0] * seconds) == pytest.approx(1, abs=1e-12)
    assert (silent[1] == 1).all()


def test_a_phones_first_reading_is_home_or_away():
    model = PhoneModel(shipped_parameters(), len(PHONES.places))
    total = sum(sum(model.first(1, 0, at_home)) for at_home in (True, False))
    assert total[0, FOLLOWING] == pytest.approx(1)


def test_a_room_tracker_names_one_of_the_places():
    hypotheses = Driver(PHONES).tracker.hypotheses
    tables = [
        placement.likelihood(hypotheses, {0: place}, ASSUMED.tracker_misleads)
        for place in range(len(PHONES.places))
    ]
    assert sum(tables)[0] == pytest.approx(1)
    assert all((table[1:] == 1).all() for table in tables)
