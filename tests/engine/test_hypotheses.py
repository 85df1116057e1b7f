"""The hypotheses against an exact filter over the joint state."""

import numpy as np
import pytest

from multiresident_engine.tracking.hypotheses import Detection, Hypotheses

STATES = 6


def _exact(joint, detection, affinity, clutter):
    fire = np.zeros((STATES, STATES))
    fire[:, detection.targets] = detection.rates
    first, second = (own[:, None] * fire for own in affinity)
    shade = np.diag(detection.shade)
    terms = [first.T @ joint @ shade, shade @ joint @ second, clutter * shade @ joint @ shade]
    total = sum(term.sum() for term in terms)
    return sum(terms) / total, [term.sum() / total for term in terms[:2]]


def _detection(random):
    target = int(random.integers(STATES))
    rates = random.random((STATES, 1)) ** 4
    return Detection(slice(target, target + 1), rates, random.uniform(0.5, 1, STATES))


@pytest.mark.parametrize("seed", range(5))
def test_the_hypotheses_follow_the_exact_joint_filter(seed):
    random = np.random.default_rng(seed)
    beliefs = random.dirichlet(np.ones(STATES), 2)
    hypotheses = Hypotheses(np.ones(1), beliefs[None], np.arange(STATES), limit=STATES**2)
    joint = np.outer(*beliefs)
    silence = 0.8 * np.eye(STATES) + 0.02 * random.random((STATES, STATES))
    for step in range(200):
        strain, affinity = random.uniform(0.7, 1, (2, 2, STATES))
        hypotheses.drift(silence, strain)
        joint = silence.T @ joint @ silence * np.outer(*strain)
        detection = _detection(random)
        blame = hypotheses.detect(detection, affinity, 0.01)
        joint, chances = _exact(joint, detection, affinity, 0.01)
        # Nothing has been merged after one detection, so the two are then the same.
        tolerance = 0.05 if step else 1e-5
        assert blame.chances == pytest.approx(chances, abs=tolerance)
        exact = np.array([joint.sum(axis=1), joint.sum(axis=0)])
        assert hypotheses.marginals() == pytest.approx(exact, abs=tolerance)


def test_their_number_is_bounded():
    random = np.random.default_rng(0)
    beliefs = random.dirichlet(np.ones(STATES), (1, 6))
    hypotheses = Hypotheses(np.ones(1), beliefs, np.arange(STATES), limit=10)
    for _ in range(50):
        hypotheses.detect(_detection(random), np.ones((6, STATES)), 0.01)
    assert len(hypotheses.weights) == 10
    assert hypotheses.weights.sum() == pytest.approx(1)
