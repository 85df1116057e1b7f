"""The steps of the mixture filter, against enumerating every joint state."""

import numpy as np
import pytest

from multiresident_engine.tracking.hypotheses import Axes, Hypotheses

PEOPLE, STATES, DETECTORS, CONDITIONS = 3, 4, 2, 3


def mixture(random, count=5, limit=100, people=PEOPLE):
    beliefs = random.dirichlet(np.ones(STATES), (people, count))
    faults = random.dirichlet(np.ones(CONDITIONS), (count, DETECTORS))
    return Hypotheses(random.dirichlet(np.ones(count)), beliefs, faults, Axes(1, STATES, 1), limit)


def joint(hypotheses):
    """Return the chance of each state of the three people and condition of the two detectors."""
    factors = hypotheses.weights, *hypotheses.beliefs, *hypotheses.faults.swapaxes(0, 1)
    return np.einsum("h,ha,hb,hc,hf,hg->abcfg", *factors)


def marginals(table):
    axes = set(range(table.ndim))
    return np.concatenate([table.sum(axis=tuple(axes - {axis})) for axis in sorted(axes)])


def sensor(random):
    """Return the chances of missing each person, of the first detector's change, and of a ghost."""
    change = random.dirichlet(np.ones(CONDITIONS), CONDITIONS)
    return random.uniform(0.1, 1, (PEOPLE, STATES)), change, random.uniform(0, 0.5, CONDITIONS)


def enumerate_outcomes(prior, missed, change, unaided):
    """Return the joint chance of each state with a detection, and with none."""
    detected, lapsed = np.zeros((2, *prior.shape))
    for *states, before, other in np.ndindex(prior.shape):
        for after in range(CONDITIONS):
            chance = prior[*states, before, other] * change[before, after]
            none = missed[range(PEOPLE), states].prod() * (1 - unaided[after])
            detected[*states, after, other] += chance * (1 - none)
            lapsed[*states, after, other] += chance * none
    return detected, lapsed


@pytest.mark.parametrize("seed", range(3))
def test_a_lapse_is_exact(seed):
    random = np.random.default_rng(seed)
    hypotheses, (missed, change, unaided) = mixture(random), sensor(random)
    _, lapsed = enumerate_outcomes(joint(hypotheses), missed, change, unaided)
    hypotheses.lapse(missed, 0, hypotheses.faults[:, 0] @ change * (1 - unaided))
    np.testing.assert_allclose(joint(hypotheses), lapsed / lapsed.sum(), rtol=1e-9)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("limit", [1, 3, 100])
def test_a_detection_gives_exact_marginals_however_much_is_merged(seed, limit):
    random = np.random.default_rng(seed)
    hypotheses, (missed, change, unaided) = mixture(random, limit=limit), sensor(random)
    detected, _ = enumerate_outcomes(joint(hypotheses), missed, change, unaided)
    hypotheses.detect(missed, 0, hypotheses.faults[:, 0] @ change, unaided)
    assert len(hypotheses.weights) <= limit
    assert marginals(joint(hypotheses)) == pytest.approx(marginals(detected / detected.sum()))


def test_a_detection_is_exact_in_the_joint_where_nothing_is_merged():
    random = np.random.default_rng(0)
    hypotheses, (_, change, unaided) = mixture(random, count=1), sensor(random)
    # Each is likelier in state 1 than in the sensor's state 0, so each cause places them anew.
    hypotheses.beliefs = np.tile([0.3, 0.5, 0.1, 0.1], (PEOPLE, 1, 1))
    missed = np.ones((PEOPLE, STATES))
    missed[:, 0] = 0.2, 0.5, 0.7
    detected, _ = enumerate_outcomes(joint(hypotheses), missed, change, unaided)
    hypotheses.detect(missed, 0, hypotheses.faults[:, 0] @ change, unaided)
    np.testing.assert_allclose(joint(hypotheses), detected / detected.sum(), rtol=1e-9)


def test_two_who_are_alike_have_the_same_share_in_a_detection():
    hypotheses = mixture(np.random.default_rng(0), count=1)
    hypotheses.beliefs = np.eye(STATES)[[0, 0, 1], None]
    missed = np.tile([0.1, 1, 1, 1], (PEOPLE, 1))
    shares = hypotheses.detect(missed, 0, hypotheses.faults[:, 0], np.full(CONDITIONS, 1e-6))
    assert shares == pytest.approx([0.5, 0.5, 0], abs=1e-5)


def test_confusing_two_names_mixes_their_beliefs():
    hypotheses = mixture(np.random.default_rng(0))
    before = hypotheses.marginals()
    hypotheses.confuse([[1, 0, 2]], np.full((1, 5), 0.2))
    assert hypotheses.marginals() == pytest.approx(0.8 * before + 0.2 * before[[1, 0, 2]])


def test_their_number_is_bounded():
    random = np.random.default_rng(0)
    hypotheses, counts = mixture(random, count=1, limit=10, people=6), []
    for _ in range(50):
        missed = 1 - np.eye(STATES)[random.integers(STATES, size=6)] * 0.5
        hypotheses.detect(missed, 0, hypotheses.faults[:, 0], np.full(CONDITIONS, 0.01))
        counts.append(len(hypotheses.weights))
    assert max(counts) == 10
    assert hypotheses.weights.sum() == pytest.approx(1)
