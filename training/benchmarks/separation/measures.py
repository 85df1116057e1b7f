"""How well memberships agree with whose the tracks really were."""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import linear_sum_assignment
from sklearn.metrics import rand_score

from multiresident_engine.space.whereabouts import Array, Indices

KEPT = np.arange(100, 9, -5) / 100
"""The shares of tracks at which filtering by membership is measured."""


@dataclass(frozen=True)
class Measures:
    """One method's figures on some tracks."""

    rand: float
    filtered: Array
    """The accuracy on each share `KEPT`, keeping the tracks with the highest membership."""

    @property
    def accuracy(self) -> float:
        """The share of all tracks that go to the right resident."""
        return float(self.filtered[0])


def best_names(memberships: Array, owners: Indices) -> Array:
    """Return the memberships of nameless clusters, in the order that fits the owners best."""
    one_hot = np.eye(memberships.shape[1])
    agreement = one_hot[owners].T @ one_hot[memberships.argmax(axis=1)]
    return memberships[:, linear_sum_assignment(agreement, maximize=True)[1]]


def measure(memberships: Array, owners: Indices) -> Measures:
    """Score (tracks, residents) memberships. Tracks that tie are kept in equal part."""
    guesses = memberships.argmax(axis=1)
    _, level, counts = np.unique(
        -memberships.max(axis=1).round(9), return_inverse=True, return_counts=True
    )
    right = np.bincount(level, guesses == owners)
    kept = KEPT * len(owners)
    filtered = np.interp(kept, [0, *counts.cumsum()], [0, *right.cumsum()]) / kept
    return Measures(float(rand_score(owners, guesses)), filtered)
