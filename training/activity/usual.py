"""What most people do in each kind of room at each hour, which a model should say when in doubt."""

import math
from dataclasses import replace

import numpy as np

from multiresident_engine.activity.features import GROUPS

from .corpus import Corpus

SLOTS = 12
"""Into which the day is cut."""
FAVOUR = 2.0
"""The odds by which the evidence must speak for anything else. What a model takes for evidence in a
new home is often only a peculiarity of its sensors."""


def favour_usual(corpus: Corpus) -> Corpus:
    """Return a corpus in which the commonest activity of each kind of room and hour weighs more."""
    sine, cosine = corpus.features[:, GROUPS["clock"]][:, :2].T.astype(float)
    slots = np.floor(np.arctan2(sine, cosine) / math.tau * SLOTS).astype(int) % SLOTS
    cells = corpus.features[:, GROUPS["kind"]].argmax(1) * SLOTS + slots
    totals = np.array([np.bincount(cells, weights) for weights in corpus.targets.T])
    targets = corpus.targets.copy()
    targets[np.arange(len(cells)), totals.argmax(0)[cells]] *= FAVOUR
    return replace(corpus, targets=targets)
