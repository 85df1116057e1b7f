"""Reads one consistent, steady answer out of the hypotheses."""

import numpy as np

from ..activity.possible import ACTIVITIES, possible
from ..home import Activity, Home
from ..tracking.tracker import Tracker
from ..whereabouts import Array, Posture, Whereabouts

LOYALTY = 0.25  # probability by which another answer must lead before the present one is given up
MISCOUNT = 0.25  # what an answer loses for each person too many or too few in a place
BEYOND_DOUBT = 0.6  # above this no other place can lead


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
        counts = np.add.reduce(stories[:, :, None] == np.arange(places.shape[1]), axis=1)
        miscount = np.add.reduce(np.abs(counts - np.add.reduce(places[:residents])), axis=1)
        totals = np.add.reduce(support[range(residents), stories], axis=1) - MISCOUNT * miscount
        best = tuple(stories[totals.argmax()].tolist())
    return Whereabouts(best, places[:residents], postures[:residents]), places[residents]


def likeliest_for(home: Home, whereabouts: Whereabouts, resident: int, activity: Activity) -> str:
    """Return where a resident most likely is, given what a user says they are doing."""
    # Where another resident is placed comes before a room that nobody seems to be in.
    chances = whereabouts.places[resident] + whereabouts.places.mean(axis=0) / 10 + 1e-9
    chances[whereabouts.best[resident]] += 1
    allowed = chances * possible(home)[:, ACTIVITIES.index(activity)]
    return home.places[(allowed if allowed.any() else chances).argmax()]
