"""Reads one consistent, steady answer out of the hypotheses."""

import numpy as np

from ..tracking.tracker import Tracker
from ..whereabouts import Array, Posture, Whereabouts

LOYALTY = 0.25  # probability by which another answer must lead before the present one is given up
BEYOND_DOUBT = 0.5  # above this no other place can lead


def read(tracker: Tracker, best: tuple[int, ...] | None) -> tuple[Whereabouts, Array]:
    """Return the residents' whereabouts, and the visitor's probability of being in each place.

    Places are chosen together, from one hypothesis: when it is not known which of two people is
    in the kitchen, one of them is put there, and not both or neither. `best` is the last answer.
    """
    hypotheses, states, residents = tracker.hypotheses, tracker.states, tracker.clues.visitor
    postures = np.dot(hypotheses.marginals(), states.summary)
    postures = postures.reshape(len(postures), -1, len(Posture))
    places = np.add.reduce(postures, axis=2)
    if best is None or any(places[r, place] <= BEYOND_DOUBT for r, place in enumerate(best)):
        stories = (hypotheses.beliefs[:, :residents] @ states.places).argmax(axis=2)
        support = places[:residents].copy()
        if best is not None:
            support[range(residents), best] += LOYALTY
            stories = np.vstack([best, stories])
        totals = np.add.reduce(support[range(residents), stories], axis=1)
        best = tuple(stories[totals.argmax()].tolist())
    return Whereabouts(best, places[:residents], postures[:residents]), places[residents]
