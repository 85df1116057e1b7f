"""An HMM and a CRF on the GRU's features. Like the GRU, they answer without seeing the future."""

import tempfile
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np
import pycrfsuite
from numpy.typing import NDArray
from scipy.special import softmax
from sklearn.naive_bayes import BernoulliNB

from multiresident_engine.activity.features import FEATURES
from multiresident_engine.activity.possible import ACTIVITIES
from multiresident_engine.space.whereabouts import Array

from .corpus import Corpus, Floats

WINDOWS = 2000
"""Windows drawn to train on, by the same weights as the GRU's."""
CRF_SETTINGS = {"c2": 1.0, "max_iterations": 60, "feature.possible_transitions": True}
NEGLIGIBLE = 0.02
"""Features below this are left out of the CRF's sparse input."""
BINARY_THRESHOLD = 0.5
"""The HMM sees whether each feature is above this."""


@dataclass(frozen=True)
class Chain:
    """A linear chain, as log-potentials."""

    emissions: Array
    """(FEATURES + 1, activities). The last row is the bias."""
    transitions: Array
    """(activities, activities)"""
    binary: bool

    def predict(self, features: NDArray[np.floating]) -> Array:
        """Filter (minutes, residents, FEATURES) into (minutes, residents, activities)."""
        seen = features > BINARY_THRESHOLD if self.binary else features
        beliefs: Array = softmax(seen @ self.emissions[:-1] + self.emissions[-1], axis=-1)
        moves = np.exp(self.transitions)
        for before, now in pairwise(beliefs):
            now *= before @ moves
            now /= now.sum(1, keepdims=True)
        return beliefs


def fit_hmm(corpus: Corpus, rng: np.random.Generator) -> Chain:
    """Count transitions, and fit independent binary emissions."""
    runs = _labelled_runs(corpus, rng)
    counts = np.ones((len(ACTIVITIES), len(ACTIVITIES)))
    for _, labels in runs:
        np.add.at(counts, (labels[:-1], labels[1:]), 1)
    bayes = BernoulliNB(binarize=BINARY_THRESHOLD).fit(
        *map(np.concatenate, zip(*runs, strict=True))
    )
    high = bayes.feature_log_prob_
    low = np.log1p(-np.exp(high))
    emissions = _impossible()
    emissions[:, bayes.classes_] = np.vstack(((high - low).T, low.sum(1)))
    return Chain(emissions, np.log(counts / counts.sum(1, keepdims=True)), binary=True)


def fit_crf(corpus: Corpus, rng: np.random.Generator) -> Chain:
    """Fit a linear-chain CRF with CRFsuite, and read its weights."""
    trainer = pycrfsuite.Trainer(params=CRF_SETTINGS, verbose=False)
    emissions, transitions = _impossible(), np.zeros((len(ACTIVITIES), len(ACTIVITIES)))
    for features, labels in _labelled_runs(corpus, rng):
        items = [
            {
                str(column): value
                for column, value in enumerate([*row, 1])
                if abs(value) > NEGLIGIBLE
            }
            for row in features.tolist()
        ]
        trainer.append(items, [str(label) for label in labels])
        emissions[-1, labels] = 0
    with tempfile.TemporaryDirectory() as folder:
        path = str(Path(folder, "crf"))
        trainer.train(path)
        tagger = pycrfsuite.Tagger()
        with tagger.open(path):
            fitted = tagger.info()
    for table, weights in ((emissions, fitted.state_features), (transitions, fitted.transitions)):
        for (row, column), weight in weights.items():
            table[int(row), int(column)] = weight
    return Chain(emissions, transitions, binary=False)


def _impossible() -> Array:
    """Return emissions under which no activity is possible."""
    emissions = np.zeros((FEATURES + 1, len(ACTIVITIES)))
    emissions[-1] = -np.inf
    return emissions


def _labelled_runs(
    corpus: Corpus, rng: np.random.Generator
) -> list[tuple[Floats, NDArray[np.intp]]]:
    """Return the features and labels of unbroken stretches of labelled minutes."""
    count = min(WINDOWS, int(np.count_nonzero(corpus.targets)))
    features, targets, _ = (batch.swapaxes(0, 1) for batch in next(corpus.windows(count, rng)))
    runs = []
    for seen, wanted in zip(features, targets, strict=True):
        edges = np.flatnonzero(np.diff(wanted.any(1), prepend=False, append=False))
        runs += [(seen[a:b], wanted[a:b].argmax(1)) for a, b in edges.reshape(-1, 2)]
    return runs
