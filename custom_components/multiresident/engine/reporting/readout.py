"""Reads each output from the posterior, for its own use.

Counts and occupancy need no names, and are read first. The names are then given to the people who
were counted: if it is not known which of two is in the kitchen, one is put there, and not both.
"""

from itertools import combinations
from typing import Any, TypedDict

import numpy as np

from ..activity.possible import ACTIVITIES, possible
from ..home import Activity, Home, Role
from ..schema import Section, decode
from ..space.states import LEVELS, Level
from ..space.whereabouts import Array, Posture, Whereabouts
from ..tracking.placement import exchanged
from ..tracking.tracker import Association, Tracker

LOYALTY = 0.1  # probability by which another answer must lead before the present one is given up
BEYOND_DOUBT = 0.6  # above this no other place can lead
# The part of a person that must be expected in a place to stay counted, and to become so.
COUNTED = (0.25, 0.55)
# The probability from which an area stays occupied, becomes so as its sensor rises, and becomes so
# in any case. A light that goes off on someone is worse than one that burns for nobody.
STAYS_OCCUPIED, ENTERED, OCCUPIED = 0.15, 0.2, 0.5

_POSTURES = np.eye(len(Posture))
_ON_FOOT = _POSTURES[
    [Posture.WALKING, *[Posture.ACTIVE] * 3, Posture.STILL, *[Posture.DORMANT] * 2]
]
"""(levels, postures)"""
_AWAY = _POSTURES[[Posture.ACTIVE] * LEVELS]
_ON_FURNITURE = {
    role: np.vstack([_ON_FOOT[: Level.BUSY], _POSTURES[[posture] * (LEVELS - Level.BUSY)]])
    for role, posture in ((Role.SEAT, Posture.SEATED), (Role.BED, Posture.IN_BED))
}


class _Saved(TypedDict):
    best: dict[str, str]
    counts: dict[str, int]
    occupied: list[str]


class Readout:
    """Steady answers, each of which stands until another clearly leads."""

    whereabouts: Whereabouts
    visitor: list[float]
    """The visitor's probability of being in each place."""
    anyone_home: float
    """The probability that a resident or the visitor is in."""

    def __init__(self, home: Home, tracker: Tracker) -> None:
        self._home = home
        self._tracker = tracker
        self._beliefs: Array | None = None
        self._best: tuple[int, ...] = ()
        self.counts: dict[int, int] = {}
        """How many residents are surely in each place that has any. Replaced when it changes."""
        self.occupied: frozenset[int] = frozenset()
        """The areas in which anyone, a visitor too, may well be."""
        self._furniture = [
            (index, detector, _ON_FURNITURE[role])
            for role in _ON_FURNITURE
            for index, detector in enumerate(tracker.detectors)
            if home.sensors[detector.sensors[0]].role is role
        ]
        self._in_use: list[bool] | None = None

    def read(self, entered: int | None = None, *, informed: bool = True) -> None:
        """Bring the answers up to date, given the place of a sensor that has just risen.

        Until the tracker is `informed` of anything, its prior alone puts nobody in an area.
        """
        hypotheses, residents = self._tracker.hypotheses, len(self._home.residents)
        if self._beliefs is hypotheses.beliefs:
            return
        self._beliefs = hypotheses.beliefs
        by_place = hypotheses.by_place()[: residents + 1]
        places = hypotheses.weights @ by_place
        *chances, self.visitor = places.tolist()
        self.anyone_home = 1 - float(hypotheses.weights.dot(np.multiply.reduce(by_place[..., -1])))
        best = self._best
        expected: list[float] = np.add.reduce(places[:residents]).tolist()
        if not best or any(own[p] <= BEYOND_DOUBT for own, p in zip(chances, best, strict=True)):
            best = self._best = self._name(self._seats(expected), chances)
        self._count(expected if informed else [*[0] * (len(expected) - 1), expected[-1]])

        empty = hypotheses.weights.dot(np.multiply.reduce(1 - by_place)).tolist()
        occupied = {place for place, chance in enumerate(empty[:-1]) if chance < 1 - STAYS_OCCUPIED}
        self.occupied = frozenset(
            place
            for place in occupied
            if place in self.occupied
            or place in self.counts
            or (informed and 1 - empty[place] >= (ENTERED if place == entered else OCCUPIED))
        )
        levels = hypotheses.weights @ hypotheses.beliefs[:residents]
        levels = np.add.reduce(levels.reshape(residents, -1, len(expected), LEVELS), axis=1)
        postures = (levels[:, :, None] @ self._postures())[:, :, 0]
        self.whereabouts = Whereabouts(best, places[:residents], postures)

    def mover(self, detector: int, association: Association | None) -> int | None:
        """Return the resident who is taken to have just set a detector off, if it was any.

        It is one of those who are placed there, so that the names agree with what is shown.
        """
        best, place = self._best, self._tracker.detectors[detector].place
        there = [resident for resident, own in enumerate(best) if own == place]
        if association and association.chances:
            chances = association.chances
        elif len(there) == 1:
            return there[0]
        else:
            chances = self._tracker.shares_in(detector)
        if sum(chances[: len(best)]) < 0.5:
            return None
        return max(there or range(len(best)), key=chances.__getitem__)

    def swap(self, first: int, second: int) -> None:
        """Exchange two residents' places, even if only the last answer told them apart."""
        self._best = tuple(self._best[n] for n in exchanged(len(self._best), first, second))

    def forget(self) -> None:
        """Make the next answer owe nothing to the last."""
        self._best, self.counts, self.occupied, self._beliefs = (), {}, frozenset(), None

    def likeliest_for(self, resident: int, activity: Activity) -> str:
        """Return where a resident most likely is, given what a user says they are doing."""
        places = self.whereabouts.places
        # Where another resident is placed comes before a room that nobody seems to be in.
        chances = places[resident] + places.mean(axis=0) / 10 + 1e-9
        chances[self.whereabouts.best[resident]] += 1
        allowed = chances * possible(self._home)[:, ACTIVITIES.index(activity)]
        return self._home.places[int((allowed if allowed.any() else chances).argmax())]

    def _seats(self, expected: list[float]) -> list[int]:
        """Return a place for each resident, in no order, that best match the expected counts."""
        wanting, held, seats = expected.copy(), list(self._best), []
        for place in set(held):
            wanting[place] += LOYALTY
        for _ in self._home.residents:
            seats.append(place := wanting.index(max(wanting)))
            wanting[place] -= 1 + LOYALTY * (held.count(place) == 1)
            if place in held:
                held.remove(place)
        return seats

    def _name(self, seats: list[int], chances: list[list[float]]) -> tuple[int, ...]:
        """Give each resident one of the places, exchanging pairs while that is likelier."""
        kept: list[int | None] = [None] * len(seats)
        for resident, place in enumerate(self._best):
            if place in seats:
                seats.remove(place)
                kept[resident] = place
        best = [seats.pop() if place is None else place for place in kept]

        def support(resident: int, place: int) -> float:
            return chances[resident][place] + LOYALTY * (place == kept[resident])

        improving = True
        while improving:
            improving = False
            for a, b in combinations(range(len(best)), 2):
                if support(a, best[b]) + support(b, best[a]) > support(a, best[a]) + support(
                    b, best[b]
                ):
                    best[a], best[b], improving = best[b], best[a], True
        return tuple(best)

    def _count(self, expected: list[float]) -> None:
        counts: dict[int, int] = {}
        for place in self._best:
            before = counts.get(place, 0)
            if expected[place] - before >= COUNTED[before >= self.counts.get(place, 0)]:
                counts[place] = before + 1
        if counts != self.counts:
            self.counts = counts

    def _postures(self) -> Array:
        """Return (places, levels, postures): someone at rest is on a bed or seat that is in use."""
        states = self._tracker.observer.states
        in_use = [states[index].since is not None for index, _, _ in self._furniture]
        if in_use != self._in_use:
            self._in_use = in_use
            self._table = np.array([*[_ON_FOOT] * len(self._home.areas), _AWAY])
            for used, (_, detector, postures) in zip(in_use, self._furniture, strict=True):
                if used:
                    self._table[detector.place] = postures
        return self._table

    def dump(self) -> dict[str, Any]:
        """Return what `load` needs."""
        places = self._home.places
        return {
            "best": {
                key: places[p] for key, p in zip(self._home.residents, self._best, strict=True)
            },
            "counts": {places[place]: count for place, count in self.counts.items()},
            "occupied": sorted(places[place] for place in self.occupied),
        }

    def load(self, section: Section) -> None:
        """Take back the last answers, if everyone and everywhere in them still exists."""
        saved, index = decode(_Saved, section), {key: n for n, key in enumerate(self._home.places)}
        best = [saved["best"].get(key, "") for key in self._home.residents]
        if index.keys() >= {*best, *saved["counts"], *saved["occupied"]}:
            self._best = tuple(index[place] for place in best)
            self.counts = {index[place]: count for place, count in saved["counts"].items()}
            self.occupied = frozenset(index[place] for place in saved["occupied"])
