"""Reads one consistent, steady answer out of the hypotheses."""

from math import inf
from typing import Any

import numpy as np

from ..activity.possible import ACTIVITIES, possible
from ..home import SECOND, Activity, Home
from ..tracking.tracker import Tracker
from ..whereabouts import Array, Posture, Whereabouts

LOYALTY = 0.12  # probability by which another answer must lead before the present one is given up
MISCOUNT = 0.25  # what an answer loses for each person too many or too few in a place
BEYOND_DOUBT = 0.6  # above this no other place can lead
THRESHOLD = 3 * SECOND  # in a room of many sensors, those at its doorway also see people pass by


class Readout:
    """Chooses everyone's place together, from one hypothesis.

    When it is not known which of two people is in the kitchen, one of them is put there, and not
    both or neither.
    """

    whereabouts: Whereabouts
    visitor: Array
    """(places,): the visitor's probability of being in each."""

    def __init__(self, home: Home, tracker: Tracker) -> None:
        self._home = home
        self._tracker = tracker
        self._divided = {spot.area for spot in tracker.states.spots if not spot.whole}
        self._beliefs: Array | None = None
        self.story: tuple[int, ...] = ()
        """Each resident's place, which `whereabouts.best` follows once they have stayed in it."""
        self._best: tuple[int, ...] = ()
        self._crossed: list[int] = []
        """When each resident will have stayed in their place in the story for long enough."""
        self.due: float = inf
        """When `whereabouts` will change of itself."""

    def read(self, time: int) -> None:
        """Bring the answer up to date."""
        tracker, residents = self._tracker, len(self._home.residents)
        if self._beliefs is tracker.hypotheses.beliefs and time < self.due:
            return
        self._beliefs = tracker.hypotheses.beliefs
        postures = tracker.hypotheses.marginals().dot(tracker.states.summary)
        postures = postures.reshape(len(postures), -1, len(Posture))
        places = np.add.reduce(postures, axis=2)
        story = self.story
        if not story or any(places[r, place] <= BEYOND_DOUBT for r, place in enumerate(story)):
            story = self._likeliest(places[:residents])
        if story != self.story or story != self._best:
            self._follow(time, story)
        shown = places[:residents]
        if self._best != story:
            # On the threshold, they are as good as in the room that they are still said to be in.
            shown = shown.copy()
            for resident, (old, new) in enumerate(zip(self._best, story, strict=True)):
                shown[resident, [old, new]] = shown[resident, [new, old]]
        self.whereabouts = Whereabouts(self._best, shown, postures[:residents])
        self.expected: list[float] = np.add.reduce(places[:residents]).tolist()
        """How many residents to expect in each place."""
        self.visitor = places[residents]

    def forget(self) -> None:
        """Make the next answer owe nothing to the last."""
        self.story = self._best = ()
        self._beliefs = None

    def likeliest_for(self, resident: int, activity: Activity) -> str:
        """Return where a resident most likely is, given what a user says they are doing."""
        places = self.whereabouts.places
        # Where another resident is placed comes before a room that nobody seems to be in.
        chances = places[resident] + places.mean(axis=0) / 10 + 1e-9
        chances[self._best[resident]] += 1
        allowed = chances * possible(self._home)[:, ACTIVITIES.index(activity)]
        return self._home.places[int((allowed if allowed.any() else chances).argmax())]

    def _likeliest(self, places: Array) -> tuple[int, ...]:
        tracker, everyone = self._tracker, range(len(places))
        beliefs = tracker.hypotheses.beliefs[:, : len(places)]
        stories, support = (beliefs @ tracker.states.places).argmax(axis=2), places.copy()
        if self.story:
            support[everyone, self.story] += LOYALTY
            stories = np.concatenate([[self.story], stories])
        counts = np.add.reduce(stories[:, :, None] == np.arange(places.shape[1]), axis=1)
        miscount = np.add.reduce(np.abs(counts - np.add.reduce(places)), axis=1)
        totals = np.add.reduce(support[everyone, stories], axis=1) - MISCOUNT * miscount
        return tuple(stories[totals.argmax()].tolist())

    def _follow(self, time: int, story: tuple[int, ...]) -> None:
        if not self.story:
            self.story, self._best, self._crossed = story, story, [time] * len(story)
        for resident, place in enumerate(story):
            if place != self.story[resident]:
                self._crossed[resident] = time + THRESHOLD * (place in self._divided)
        self.story = story
        rows = list(zip(self._best, story, self._crossed, strict=True))
        self._best = tuple(new if crossed <= time else old for old, new, crossed in rows)
        self.due = min((at for old, new, at in rows if at > time and old != new), default=inf)

    def dump(self) -> dict[str, Any]:
        """Return what `load` needs."""
        places = self._home.places
        rows = zip(self._home.residents, self.story, self._best, self._crossed, strict=True)
        return {key: [places[story], places[best], crossed] for key, story, best, crossed in rows}

    def load(self, saved: dict[str, Any]) -> None:
        """Take back the last answer, if everyone and everywhere in it still exists."""
        places = self._home.places
        rows = [saved.get(key) for key in self._home.residents]
        if all(row and row[0] in places and row[1] in places for row in rows):
            story, best, crossed = zip(*rows, strict=True)
            self.story, self._best = (tuple(map(places.index, keys)) for keys in (story, best))
            self._crossed = list(crossed)
