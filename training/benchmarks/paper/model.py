"""What every model of the benchmark is given, and what it must do."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

type Floats = NDArray[np.floating]
type Integers = NDArray[np.integer]

RESIDENTS = 2


@dataclass(frozen=True)
class Steps:
    """One session or day, as a model steps through it."""

    inputs: Floats
    """[steps, features]"""
    labels: Integers
    """[steps, residents]"""
    symbols: Integers | None = None
    """[steps], which event each is, where steps are events."""


class Model(Protocol):
    """Labels each step of a sequence with an activity for each resident."""

    def fit(self, training: Sequence[Steps], validation: Sequence[Steps]) -> None:
        """Learn from `training`. `validation` may only decide when to stop."""

    def predict(self, inputs: Floats) -> Integers:
        """Return the labels [steps, residents] of inputs [steps, features]."""


def combine(sequences: Sequence[Steps]) -> tuple[Integers, list[Integers]]:
    """Return the combined labels that occur [pairs, residents], and each step's row among them."""
    labels = np.concatenate([sequence.labels for sequence in sequences])
    base = int(labels.max()) + 1
    codes, rows = np.unique(labels @ np.array([base, 1]), return_inverse=True)
    ends = np.cumsum([len(sequence.labels) for sequence in sequences])
    return np.stack(np.divmod(codes, base), axis=1), np.split(rows, ends[:-1])
