"""Weighted examples from several recordings, and windows drawn from them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from multiresident_engine.activity.features import FEATURES
from multiresident_engine.activity.possible import ACTIVITIES

from .examples import UNLABELLED, Examples

type Floats = NDArray[np.float32]

WINDOW = 48
"""Minutes in a training sequence. The features carry what is older."""
BALANCE = 0.5
"""An activity weighs in proportion to its minutes to this power. At 1, sleep drowns the rest; at 0,
the model would see housework everywhere."""


class Batch(NamedTuple):
    """Windows of a corpus. Each array is as the corpus's, with (WINDOW, windows) for minutes."""

    features: Floats
    targets: Floats
    households: NDArray[np.int8]


@dataclass(frozen=True)
class Corpus:
    """Every resident's minutes, end to end."""

    features: NDArray[np.float16]
    """(minutes, FEATURES)"""
    targets: Floats
    """(minutes, activities): the wanted probabilities, times the minute's weight."""
    households: NDArray[np.int8]
    """(minutes): a number from 1 for each household whose own habits are not to be learned."""

    def windows(self, count: int, rng: np.random.Generator) -> Iterator[Batch]:
        """Yield batches without end.

        A window is drawn in proportion to its weight and then scaled to weigh one, so that little
        time goes on sleep and none on unlabelled days.
        """
        padded = np.pad(self.targets.sum(1, dtype=np.float64), WINDOW - 1)
        weights = np.convolve(padded, np.ones(WINDOW), "valid")
        cumulative = weights.cumsum()
        while True:
            ends = cumulative.searchsorted(rng.uniform(0, cumulative[-1], count), side="right")
            rows = ends + np.arange(1 - WINDOW, 1)[:, None]
            inside = (rows >= 0) & (rows < len(self.targets))
            targets = self.targets.take(rows, 0, mode="clip") * (inside / weights[ends])[..., None]
            features = self.features.take(rows, 0, mode="clip")
            households = self.households.take(rows, mode="clip")
            yield Batch(features.astype(np.float32), targets.astype(np.float32), households)


def end_to_end[T: np.generic](arrays: Iterable[NDArray[T]]) -> NDArray[T]:
    """Join arrays of (minutes, residents, ...), one resident after another."""
    return np.concatenate([own for array in arrays for own in array.swapaxes(0, 1)])


def balanced(group: Sequence[Examples], weight: float = 1.0, household: int = 0) -> Corpus:
    """Return recordings that together have the given weight, with rare activities weighted up."""
    labels = end_to_end(examples.labels for examples in group)
    known = np.flatnonzero(labels != UNLABELLED)
    minutes = np.bincount(labels[known])[labels[known]]
    targets = np.zeros((len(labels), len(ACTIVITIES)), np.float32)
    targets[known, labels[known]] = minutes ** (BALANCE - 1)
    features = end_to_end(examples.features for examples in group).reshape(-1, FEATURES)
    targets *= weight / (targets.sum() or 1)
    return Corpus(features, targets, np.full(len(labels), household, np.int8))


def join(corpora: Sequence[Corpus]) -> Corpus:
    """Return the corpora as one."""
    return Corpus(
        np.concatenate([corpus.features for corpus in corpora]),
        np.concatenate([corpus.targets for corpus in corpora]),
        np.concatenate([corpus.households for corpus in corpora]),
    )
