"""The linear-chain conditional random field over combined labels, by CRFsuite."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pycrfsuite

from .model import Floats, Integers, Steps, combine

ITERATIONS = 100
"""Steps of L-BFGS for either CRF: a tenth of the paper's, to keep a fit on ARAS to seconds."""


class Crf:
    """Weights for each input with each combined label, and for each transition."""

    def __init__(self, penalty: float, iterations: int = ITERATIONS) -> None:
        self._penalty = penalty
        self._iterations = iterations

    def fit(self, training: Sequence[Steps], validation: Sequence[Steps]) -> None:
        """Maximise the likelihood, less `penalty` times the sum of the squared weights."""
        self.pairs, paths = combine(training)
        trainer = pycrfsuite.Trainer(
            params={"c2": self._penalty, "max_iterations": self._iterations}, verbose=False
        )
        for sequence, path in zip(training, paths, strict=True):
            trainer.append(_attributes(sequence.inputs), [str(state) for state in path])
        with TemporaryDirectory() as folder:
            file = Path(folder, "model")
            trainer.train(str(file))
            # The tagger reads these bytes in place, so they must live as long as it does.
            self._weights = file.read_bytes()
        self.tagger = pycrfsuite.Tagger()
        self.tagger.open_inmemory(self._weights)

    def predict(self, inputs: Floats) -> Integers:
        """Return the most probable labels, given the whole sequence."""
        return self.pairs[[int(state) for state in self.tagger.tag(_attributes(inputs))]]


def _attributes(inputs: Floats) -> list[list[str]]:
    return [["bias", *map(str, np.flatnonzero(row))] for row in inputs]
