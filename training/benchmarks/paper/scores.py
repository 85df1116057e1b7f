"""How good a labelling is."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from .model import RESIDENTS, Integers


@dataclass(frozen=True)
class Score:
    """Percentages. The accuracies are means over episodes, as in Equations 6 and 7."""

    r1: float
    r2: float
    all: float
    """The accuracy with which both residents are right at once."""
    macro_f1: float
    """Over the activities that a resident has in the test data, averaged over residents."""
    episodes: list[float]
    """`all` for each episode."""


def score(truths: Sequence[Integers], guesses: Sequence[Integers]) -> Score:
    """Compare labels [rows, residents], episode by episode."""
    from sklearn.metrics import f1_score

    right = [truth == guess for truth, guess in zip(truths, guesses, strict=True)]
    r1, r2 = (100 * np.mean([rows.mean(axis=0) for rows in right], axis=0)).tolist()
    both = [100 * float(rows.all(axis=1).mean()) for rows in right]
    truth, guess = np.concatenate(truths).T, np.concatenate(guesses).T
    f1 = [
        f1_score(truth[r], guess[r], labels=np.unique(truth[r]), average="macro")
        for r in range(RESIDENTS)
    ]
    return Score(r1, r2, float(np.mean(both)), 100 * float(np.mean(f1)), both)
