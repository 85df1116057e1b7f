"""The factorial CRF: a chain for each resident, coupled at every step, with exact inference."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from .crf import ITERATIONS
from .model import RESIDENTS, Floats, Integers, Steps
from .viterbi import viterbi


class Weights(NamedTuple):
    """The log potentials, or anything else that there is one of for each of them."""

    inputs: Floats
    """[residents, features, activities]"""
    transitions: Floats
    """[residents, from, to]"""
    coupling: Floats
    """[first resident's activity, second resident's activity]"""

    @classmethod
    def of(cls, vector: Floats, activities: int) -> Weights:
        """Return views of one flat vector."""
        edge = -(RESIDENTS + 1) * activities**2
        squares = vector[edge:].reshape(-1, activities, activities)
        return cls(vector[:edge].reshape(RESIDENTS, -1, activities), squares[:-1], squares[-1])

    def vector(self) -> Floats:
        """Return everything as one flat vector."""
        return np.concatenate([part.ravel() for part in self])


class Likelihood:
    """The negative log likelihood of labelled sequences, with its gradient.

    The two chains are one chain on the pairs of activities, whose transitions factorise, so a step
    of the forward or backward pass is two small matrix products. All sequences step together.
    """

    def __init__(self, sequences: Sequence[Steps]) -> None:
        # With the longest first, the sequences still running at any step are the first few.
        sequences = sorted(sequences, key=lambda sequence: -len(sequence.labels))
        steps = np.concatenate([np.arange(len(sequence.labels)) for sequence in sequences])
        inputs = np.concatenate([sequence.inputs for sequence in sequences])
        self._inputs = inputs[np.argsort(steps, kind="stable")].astype(float)
        running = np.bincount(steps).tolist()
        self._steps = [
            slice(end - count, end) for count, end in zip(running, np.cumsum(running), strict=True)
        ]
        self.activities = max(int(sequence.labels.max()) for sequence in sequences) + 1
        self._observed = self._count(sequences).vector()
        self.size = len(self._observed)
        self._beliefs = np.empty((len(inputs), self.activities, self.activities))

    def __call__(self, vector: Floats) -> tuple[float, Floats]:
        """Return the loss at these weights, and the expected counts less the observed ones."""
        weights = Weights.of(vector, self.activities)
        own = np.exp(self._inputs @ weights.inputs)
        first, second = moves = np.exp(weights.transitions)
        # Begins as the potentials, becomes the filtered beliefs and ends as the marginals.
        beliefs = np.einsum("ta,tb->tab", own[0], own[1], out=self._beliefs)
        beliefs *= np.exp(weights.coupling)
        totals = np.empty(len(beliefs))
        before = None
        for step in self._steps:
            now = beliefs[step]
            if before is not None:
                now *= first.T @ before[: len(now)] @ second
            totals[step] = now.sum(axis=(1, 2))
            now /= totals[step, None, None]
            before = now
        flows = np.zeros_like(moves)
        for step, following in zip(self._steps[-2::-1], self._steps[:0:-1], strict=True):
            after = beliefs[following]
            now = beliefs[step][: len(after)]
            half = first.T @ now
            surprise = after / (half @ second)
            back = surprise @ np.ascontiguousarray(second.T)
            flows[0] += (now @ back.mT).sum(axis=0)
            flows[1] += half.reshape(-1, self.activities).T @ surprise.reshape(-1, self.activities)
            now *= first @ back
        marginals = np.stack([np.einsum("tab->ta", beliefs), np.einsum("tab->tb", beliefs)])
        expected = Weights(self._inputs.T @ marginals, flows * moves, beliefs.sum(axis=0))
        loss = np.log(totals).sum() - vector @ self._observed
        return float(loss), expected.vector() - self._observed

    def _count(self, sequences: Sequence[Steps]) -> Weights:
        counts = []
        for sequence in sequences:
            own = np.eye(self.activities)[sequence.labels.T]
            counts.append((sequence.inputs.T @ own, own[:, :-1].mT @ own[:, 1:], own[0].T @ own[1]))
        return Weights(*(np.sum(part, axis=0) for part in zip(*counts, strict=True)))


class FactorialCrf:
    """Weights for each input with each resident's activity, their transitions, and their pairs."""

    def __init__(self, penalty: float, iterations: int = ITERATIONS) -> None:
        self._penalty = penalty
        self._iterations = iterations

    def fit(self, training: Sequence[Steps], validation: Sequence[Steps]) -> None:
        """Maximise the likelihood, less `penalty` times the sum of the squared weights."""
        likelihood = Likelihood(training)

        def objective(vector: Floats) -> tuple[float, Floats]:
            loss, gradient = likelihood(vector)
            pull = self._penalty * vector
            return loss + float(pull @ vector), gradient + 2 * pull

        start, options = np.zeros(likelihood.size), {"maxiter": self._iterations}
        best = minimize(objective, start, jac=True, method="L-BFGS-B", options=options)
        self.weights = Weights.of(best.x, likelihood.activities)

    def predict(self, inputs: Floats) -> Integers:
        """Return the most probable labels, given the whole sequence."""
        weights, (first, second), coupling = self.weights
        own = inputs @ weights
        scores = own[0, :, :, None] + own[1, :, None, :] + coupling
        pairs = coupling.size
        transitions = (first[:, None, :, None] + second[None, :, None, :]).reshape(pairs, pairs)
        path = viterbi(np.zeros(pairs), transitions, scores.reshape(-1, pairs))
        return np.stack(np.unravel_index(path, coupling.shape), axis=1)
