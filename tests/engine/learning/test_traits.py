"""What sets a sensor apart from the usual one of its kind: its traits and its ghosts."""

import math
from dataclasses import replace

import numpy as np
import pytest

from multiresident_engine.evidence.detectors import detectors_of
from multiresident_engine.evidence.hindsight import Attribution, Mark
from multiresident_engine.evidence.likelihood import TRAITS
from multiresident_engine.evidence.observations import Event
from multiresident_engine.home import DAY, HOUR, MINUTE, SECOND
from multiresident_engine.learning.statistics import GHOST_MEMORY, Counts, SensorStatistics
from multiresident_engine.space.graph import AreaGraph

from ..story import FLAT

DETECTORS = detectors_of(FLAT)
INDEX = {detector.sensors[0]: index for index, detector in enumerate(DETECTORS)}
GRAPH = AreaGraph(frozenset(map(frozenset, FLAT.neighbours)))
USUAL_GHOSTS = 1e-5


@pytest.fixture
def statistics():
    return SensorStatistics(DETECTORS, Counts())


def spell(statistics, time, sensor, beyond_hold=0, ghost=0, rise=Event.ROSE):
    """Have a sensor rise and fall, and return when it fell."""
    index = INDEX[sensor]
    fell = time + statistics.holds[index].length + beyond_hold
    statistics.observe(time, index, rise, GRAPH, ghost)
    statistics.observe(fell, index, Event.FELL, GRAPH, 1)
    return fell


def trait(statistics, sensor, name, graph=GRAPH):
    """Return a trait's value and its certainty."""
    traits, cell = statistics.traits(graph), (INDEX[sensor], TRAITS.index(name))
    return traits.values[cell], traits.certainty[cell]


def ghosts(statistics, sensor):
    rates = statistics.traits(GRAPH).ghost_rates(np.full(len(DETECTORS), USUAL_GHOSTS))
    return rates[INDEX[sensor]]


def test_nothing_is_certain_of_a_new_sensor(statistics):
    assert [trait(statistics, "hall", name)[1] for name in TRAITS if name != "hold"] == [0] * 4
    assert ghosts(statistics, "hall") == pytest.approx(USUAL_GHOSTS)


def test_a_sitters_gaps_and_spells_are_timed_ever_more_surely(statistics):
    time, certainties = 0, []
    for _ in range(100):
        time = spell(statistics, time, "lounge", beyond_hold=40 * SECOND) + 3 * MINUTE
        certainties.append(trait(statistics, "lounge", "gap")[1])
    assert math.exp(trait(statistics, "lounge", "gap")[0]) == pytest.approx(180)
    assert math.exp(trait(statistics, "lounge", "length")[0]) == pytest.approx(40)
    assert certainties == sorted(certainties)
    assert 0.5 < certainties[-1] < 1


@pytest.mark.parametrize(("other", "counted"), [("hall", False), ("kitchen", True)])
def test_a_gap_counts_only_if_nobody_can_have_left(statistics, other, counted):
    for minute, sensor in ((0, "lounge"), (5, other), (10, "lounge")):
        spell(statistics, minute * MINUTE, sensor)
    assert (trait(statistics, "lounge", "gap")[1] > 0) == counted


def test_a_spell_that_was_skipped_teaches_nothing(statistics):
    spell(statistics, 0, "lounge")
    statistics.skip(INDEX["lounge"])
    spell(statistics, HOUR, "lounge", ghost=1)
    assert trait(statistics, "lounge", "gap")[1] == 0
    assert ghosts(statistics, "lounge") == pytest.approx(USUAL_GHOSTS)


def test_walks_that_went_unseen_are_misses(statistics):
    graph = replace(GRAPH, passes={"hall": (50, 50), "kitchen": (90, 10), "lounge": (100, 0)})
    hall, kitchen, lounge = (trait(statistics, key, "misses", graph)[0] for key in graph.passes)
    assert hall > kitchen > lounge == 0


def test_a_sensor_that_rises_with_another_echoes_and_is_no_ghost(statistics):
    for hour in range(20):
        spell(statistics, hour * HOUR, "hall")
        spell(statistics, hour * HOUR, "kitchen", ghost=1, rise=Event.ECHOED)
    assert trait(statistics, "kitchen", "echoes")[0] > trait(statistics, "hall", "echoes")[0] == 0
    assert ghosts(statistics, "kitchen") < USUAL_GHOSTS


def test_a_rise_that_nothing_follows_becomes_a_ghost_with_hindsight(statistics):
    for time in range(0, 20 * DAY, HOUR):
        for area, later in (("kitchen", 0.0), ("lounge", 1.0)):
            spell(statistics, time, area, ghost=0.3)
            statistics.attribute(Attribution(Mark(time, FLAT.places.index(area)), [later, 0, 0]))
    assert ghosts(statistics, "kitchen") == pytest.approx(1 / 3600, rel=0.2)
    assert ghosts(statistics, "lounge") < USUAL_GHOSTS / 2


def test_ghosts_are_learned_and_a_mended_sensor_is_trusted_again(statistics):
    for time in range(0, 20 * DAY, HOUR):
        spell(statistics, time, "kitchen", ghost=1)
        spell(statistics, time, "lounge")
    assert ghosts(statistics, "kitchen") == pytest.approx(1 / 3600, rel=0.2)
    assert ghosts(statistics, "lounge") < USUAL_GHOSTS / 2

    for time in range(20 * DAY, 20 * DAY + 3 * GHOST_MEMORY, HOUR):
        spell(statistics, time, "kitchen")
    assert ghosts(statistics, "kitchen") < USUAL_GHOSTS
