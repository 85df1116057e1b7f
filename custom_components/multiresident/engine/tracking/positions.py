"""The hypotheses at a start: from nothing, or from what was saved."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..evidence.faults import Condition
from ..evidence.hindsight import Hindsight, Mark
from ..home import Home, Kind
from ..space.states import LEVELS, Outing
from ..space.whereabouts import Array
from .hypotheses import Axes, Hypotheses
from .setting import head_count

HYPOTHESES_PER_PERSON = 5
MOST_HYPOTHESES = 24
AT_FIRST = (0.02, 0.06, 0.12, 0.12, 0.3, 0.35, 0.03)  # by level: about how people spend their time
AWAY_AT_FIRST = 0.02  # of an area's share, so that with no phone a silent start sends nobody out
HALL_AT_FIRST = 0.1


@dataclass(frozen=True, slots=True)
class SavedPositions:
    """The hypotheses, with the names of what their axes stand for.

    Inner axes are saved flat: a list for each row would bring on full garbage collections.
    """

    residents: list[str]
    places: list[str]
    slots: list[str]
    """The keys of the detectors, and then of the sources of tallies."""
    weights: Array
    beliefs: Array
    """(people, hypotheses, states)"""
    faults: Array
    """(hypotheses, each slot's conditions)"""
    marks: tuple[Mark, ...]
    causes: Array

    def __post_init__(self) -> None:
        beliefs = _by_axes(self.places, self.beliefs)
        sums = (self.weights.sum(), beliefs.sum(axis=(2, 3, 4)), self.faults_by_slot.sum(axis=2))
        negative = min(self.weights.min(), self.beliefs.min(), self.faults.min()) < 0
        if negative or not all(np.allclose(total, 1) for total in sums):
            raise ValueError("these are not probabilities")
        if not all(0 <= mark.place < len(self.places) for mark in self.marks):
            raise ValueError("a rise is in no place")

    @property
    def faults_by_slot(self) -> Array:
        """(hypotheses, slots, conditions)."""
        return self.faults.reshape(len(self.weights), len(self.slots), len(Condition))


def unknown(home: Home, slots: Sequence[str]) -> Hypotheses:
    """Return everyone anywhere at all, but for the visitor, who has not come."""
    visitor, out = len(home.residents), np.eye(LEVELS)[Outing.OUT]
    beliefs = np.zeros((head_count(home), 1, _phone_states(home), len(home.places), LEVELS))
    areas = [HALL_AT_FIRST if kind is Kind.HALL else 1 for kind in home.areas.values()]
    beliefs[:, :, 0, :-1] = np.outer(areas, AT_FIRST)
    for own, resident in zip(beliefs, home.residents.values(), strict=False):
        own[:, 0, -1] = (1 if resident.person else AWAY_AT_FIRST) * out
    beliefs[visitor] = 0
    beliefs[visitor, :, 0, -1] = out
    faults = np.zeros((1, len(slots), len(Condition)))
    faults[..., Condition.WORKING] = 1
    return _hypotheses(np.ones(1), beliefs / beliefs.sum(axis=(2, 3, 4), keepdims=True), faults)


def dump(home: Home, slots: Sequence[str], hypotheses: Hypotheses) -> dict[str, Any]:
    """Return a `SavedPositions` as plain data."""
    return {
        "residents": list(home.residents),
        "places": list(home.places),
        "slots": list(slots),
        "weights": hypotheses.weights.tolist(),
        "beliefs": hypotheses.beliefs.tolist(),
        "faults": hypotheses.faults.reshape(len(hypotheses.weights), -1).tolist(),
        "marks": [list(mark) for mark in hypotheses.hindsight.marks],
        "causes": hypotheses.hindsight.causes.ravel().tolist(),
    }


def load(home: Home, slots: Sequence[str], saved: SavedPositions) -> Hypotheses:
    """Return everyone where they were, as far as the same people and places still exist."""
    start, count = unknown(home, slots), len(saved.weights)
    beliefs = _by_axes(home.places, start.beliefs).repeat(count, axis=1)
    faults = start.faults.repeat(count, axis=0)
    for index, slot in enumerate(slots):
        if slot in saved.slots:
            faults[:, index] = saved.faults_by_slot[:, saved.slots.index(slot)]
    # The visitor and the pet go by their position after the residents.
    before = [*saved.residents, *range(len(saved.beliefs) - len(saved.residents))]
    carried = np.equal.outer(home.places, saved.places) * 1.0
    for person, key in enumerate([*home.residents, *range(len(beliefs) - len(home.residents))]):
        if key in before:
            old = _by_axes(saved.places, saved.beliefs)[before.index(key)]
            lost = old[:, :, ~carried.any(axis=0)].sum(axis=(1, 2, 3), keepdims=True)
            beliefs[person] *= lost
            if old.shape[1] == beliefs.shape[2]:
                beliefs[person] += carried @ old
            else:
                beliefs[person, :, 0] += carried @ old.sum(axis=1)
    hypotheses = _hypotheses(saved.weights, beliefs, faults)
    same = (saved.residents, saved.places) == (list(home.residents), list(home.places))
    if same and len(beliefs) == len(saved.beliefs):
        causes = saved.causes.reshape(count, len(saved.marks), len(beliefs))
        hypotheses.hindsight = Hindsight(saved.marks, causes)
    return hypotheses


def _phone_states(home: Home) -> int:
    return 2 if any(resident.person for resident in home.residents.values()) else 1


def _by_axes(places: Sequence[str], beliefs: Array) -> Array:
    """Return (people, hypotheses, states of a phone, places, levels)."""
    return beliefs.reshape(*beliefs.shape[:2], -1, len(places), LEVELS)


def _hypotheses(weights: Array, beliefs: Array, faults: Array) -> Hypotheses:
    people, count, *axes = beliefs.shape
    limit = min(HYPOTHESES_PER_PERSON * people, MOST_HYPOTHESES)
    return Hypotheses(weights, beliefs.reshape(people, count, -1), faults, Axes(*axes), limit)
