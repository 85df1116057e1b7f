"""Each decoder against enumeration, and the one hand-written gradient against differences."""

from collections import Counter
from itertools import pairwise, product

import numpy as np
import pytest
from scipy.optimize import approx_fprime
from scipy.special import logsumexp

from multiresident_training.benchmarks.paper.crf import Crf
from multiresident_training.benchmarks.paper.fcrf import FactorialCrf, Likelihood, Weights
from multiresident_training.benchmarks.paper.hmm import FactorialHmm, Hmm
from multiresident_training.benchmarks.paper.model import Steps

SYMBOLS = 3
SMOOTHING = 0.3
PAIRS = list(product(range(2), repeat=2))


@pytest.fixture(params=range(4))
def random(request):
    return np.random.default_rng(request.param)


def sequence(random, steps):
    """Return random symbols, of which the first resident's label is a noisy copy."""
    symbols = random.integers(SYMBOLS, size=steps)
    labels = random.integers(2, size=(steps, 2))
    labels[:, 0] = np.where(random.random(steps) < 0.6, symbols % 2, labels[:, 0])
    return Steps(np.eye(SYMBOLS)[symbols], labels)


def path_of(labels):
    return [tuple(pair) for pair in labels.tolist()]


def share(outcome, seen, kinds):
    return (Counter(seen)[outcome] + SMOOTHING) / (len(seen) + SMOOTHING * kinds)


@pytest.mark.parametrize("kind", [Hmm, FactorialHmm])
def test_an_hmm_finds_the_path_that_the_papers_equation_makes_most_probable(random, kind):
    training = [sequence(random, 15) for _ in range(3)]
    inputs = sequence(random, 4).inputs
    paths = [path_of(s.labels) for s in training]
    moves = [move for path in paths for move in pairwise([None, *path])]
    shown = [
        pair for s in training for pair in zip(path_of(s.labels), s.inputs.argmax(1), strict=True)
    ]

    def probability(path):
        total = 1
        for (before, now), symbol in zip(pairwise([None, *path]), inputs.argmax(1), strict=True):
            total *= share(symbol, [s for pair, s in shown if pair == now], SYMBOLS + 1)
            after = [b for a, b in moves if a == before]
            if kind is Hmm:
                total *= share(now, after, len(PAIRS))
            else:
                total *= np.prod([share(now[r], [b[r] for b in after], 2) for r in range(2)])
        return total

    model = kind(SMOOTHING)
    model.fit(training, [])
    greatest = max(map(probability, product(PAIRS, repeat=4)))
    assert probability(path_of(model.predict(inputs))) == pytest.approx(greatest)


def test_an_hmm_carries_on_through_a_symbol_it_has_never_seen():
    model = Hmm(1e-6)
    model.fit([Steps(np.eye(3)[[0, 0, 0, 1, 1, 1]], np.repeat([[1, 2], [3, 0]], 3, axis=0))], [])
    assert path_of(model.predict(np.eye(3)[[0, 2, 0, 1]])) == [(1, 2)] * 3 + [(3, 0)]


def test_the_crf_finds_the_path_that_its_weights_score_highest(random):
    model = Crf(0.1)
    model.fit([sequence(random, 30) for _ in range(3)], [])
    inputs = sequence(random, 5).inputs
    weights = model.tagger.info()

    def score(path):
        states = [str(path_of(model.pairs).index(pair)) for pair in path]
        return sum(weights.transitions.get(move, 0) for move in pairwise(states)) + sum(
            weights.state_features.get((attribute, state), 0)
            for symbol, state in zip(inputs.argmax(1), states, strict=True)
            for attribute in ("bias", str(symbol))
        )

    greatest = max(map(score, product(PAIRS, repeat=5)))
    assert greatest > 0
    assert score(path_of(model.predict(inputs))) == pytest.approx(greatest, abs=1e-4)


def potential(weights, inputs, path):
    total = sum(weights.coupling[pair] for pair in path)
    for resident, own in enumerate(zip(*path, strict=True)):
        total += sum(x @ weights.inputs[resident, :, a] for x, a in zip(inputs, own, strict=True))
        total += sum(weights.transitions[resident][move] for move in pairwise(own))
    return total


def every_potential(weights, inputs):
    return [potential(weights, inputs, path) for path in product(PAIRS, repeat=len(inputs))]


def test_the_factorial_crf_finds_the_best_path(random):
    model = FactorialCrf(0)
    model.weights = Weights.of(random.normal(size=24), activities=2)
    inputs = sequence(random, 5).inputs
    found = potential(model.weights, inputs, path_of(model.predict(inputs)))
    assert found == pytest.approx(max(every_potential(model.weights, inputs)))


def test_the_factorial_crfs_loss_and_gradient_are_exact_on_unequal_sequences(random):
    sequences = [sequence(random, steps) for steps in (2, 4, 1, 3)]
    likelihood = Likelihood(sequences)
    vector = random.normal(size=likelihood.size)
    weights = Weights.of(vector, activities=2)
    loss, gradient = likelihood(vector)
    assert loss == pytest.approx(
        sum(
            logsumexp(every_potential(weights, s.inputs))
            - potential(weights, s.inputs, path_of(s.labels))
            for s in sequences
        )
    )
    assert gradient == pytest.approx(approx_fprime(vector, lambda v: likelihood(v)[0]), abs=1e-5)


def test_the_factorial_crf_learns_what_only_coupled_chains_can():
    """The residents always differ, and nothing else says what either does."""
    first = np.random.default_rng(0).integers(2, size=200)
    model = FactorialCrf(0.1)
    model.fit([Steps(np.ones((200, 1)), np.stack([first, 1 - first], axis=1))], [])
    coupling = model.weights.coupling
    assert min(coupling[0, 1], coupling[1, 0]) > coupling.diagonal().max() + 2
    assert model.predict(np.ones((6, 1))).sum(axis=1).tolist() == [1] * 6
