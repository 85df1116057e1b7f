"""Counts and signs: each table is a likelihood, and the filter's branching on it is exact."""

from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from multiresident_engine.evidence.faults import Condition
from multiresident_engine.evidence.headcount import headcounts
from multiresident_engine.evidence.tally import Interval
from multiresident_engine.evidence.trust import Prior, Trust
from multiresident_engine.home import Resident, Role, Sensor, Sign
from multiresident_engine.tracking.hypotheses import Axes, Hypotheses
from multiresident_engine.tracking.signs import area_signs

from ..story import FLAT, fitted

CONDITIONS = len(Condition)


def test_branching_on_a_tally_gives_the_joint_posterior():
    random, people, states = np.random.default_rng(0), 3, 4
    beliefs = random.dirichlet(np.ones(states), (people, 2))
    faults = random.dirichlet(np.ones(CONDITIONS), (2, 1))
    weights, table = np.array([0.3, 0.7]), random.random((3, CONDITIONS, CONDITIONS))
    inside, worths = np.array([1.0, 1, 0, 0]), (1, 2, 0)
    joint = np.einsum("h,ha,hb,hc,hf->abcf", weights, *beliefs, faults[:, 0])
    for where in product(range(states), repeat=people):
        joint[where] = joint[where] @ table[min(int(inside[list(where)] @ worths), 2)]
    joint /= joint.sum()

    hypotheses = Hypotheses(weights, beliefs, faults, Axes(1, states, 1), 100)
    posterior = hypotheses.tally(inside, worths, 0, table)

    sides = np.array([inside, 1 - inside])
    factors = hypotheses.weights, *(hypotheses.beliefs[:2] @ sides.T), hypotheses.faults[:, 0]
    expected = np.einsum("abcf,xa,yb->xyf", joint, sides, sides)
    assert np.einsum("h,hx,hy,hf->xyf", *factors) == pytest.approx(expected)
    assert posterior[0] == pytest.approx(expected[1, 1])
    assert posterior[1] == pytest.approx(expected[0, 1])


def test_the_chances_of_a_new_number_sum_to_about_one():
    (counter,) = headcounts(fitted(FLAT, heads=Sensor("lounge", Role.COUNT)))
    tables = [counter.likelihood(Interval(None, value, 0), Trust()) for value in range(6)]
    # For one resident and for two. With nobody there, it can err only one way.
    assert sum(tables).sum(axis=2)[1:3] == pytest.approx(1, abs=0.02)


@pytest.mark.parametrize("value", [0, 1])
def test_a_sign_either_stays_as_it_is_or_changes(value):
    anna = Resident(signs=(Sign("tablet", "on", "lounge"),))
    (sign,) = area_signs(replace(FLAT, residents={"anna": anna, "ben": Resident()}))
    stays, changes = (
        sign.likelihood(Interval(value, after, 1), Trust()).sum(axis=2)[:2]
        for after in (value, 1 - value)
    )
    assert 1 - stays == pytest.approx(changes, rel=0.02, abs=1e-5)


def test_trust_starts_at_its_prior_and_follows_a_change_of_habit():
    trust, prior = Trust(), Prior("share", 0.5, 4)
    assert trust.estimate("tablet", prior) == 0.5
    for hits in (1, 0):
        for _ in range(300):
            trust.count("tablet", prior, hits, 1)
        assert trust.estimate("tablet", prior) == pytest.approx(hits, abs=0.05)
