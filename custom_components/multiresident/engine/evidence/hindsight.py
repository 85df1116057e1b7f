"""Who caused the latest rises, in each hypothesis.

Later evidence weighs the hypotheses, and so names earlier movements: whoever got up first turns out
to be the one whose phone leaves an hour later. That smooths backwards with no second pass.
"""

from typing import NamedTuple

import numpy as np

from ..home import HOUR
from ..space.whereabouts import Array

KEPT = 96
"""Rises. Successive ones in one place count as one."""
RIPE_AFTER = 3 * HOUR
RIPE_AMONG = 16
"""The oldest so many of a full list are given out early, before they are lost."""


class Mark(NamedTuple):
    """A rise."""

    time: int
    place: int


class Attribution(NamedTuple):
    """A rise, and each person's share in it by all that has been seen since."""

    mark: Mark
    chances: list[float]


class Hindsight(NamedTuple):
    """Oldest first."""

    marks: tuple[Mark, ...]
    causes: Array
    """(hypotheses, marks, people)"""

    @classmethod
    def blank(cls, hypotheses: int, people: int) -> Hindsight:
        """Return one with no rises."""
        return cls((), np.zeros((hypotheses, 0, people)))

    def mixed(self, mixing: Array) -> Hindsight:
        """Return it for new hypotheses, given (new, old): what each is made of."""
        count, *shape = self.causes.shape
        causes = mixing.dot(self.causes.reshape(count, -1))
        return Hindsight(self.marks, causes.reshape(len(mixing), *shape))

    def noted(self, mark: Mark, causes: Array) -> Hindsight:
        """Return it with one more rise, given its (hypotheses, people) causes."""
        if self.marks and self.marks[-1].place == mark.place:
            return self
        causes = np.concatenate([self.causes[:, 1 - KEPT :], causes[:, None]], axis=1)
        return Hindsight((*self.marks[1 - KEPT :], mark), causes)

    def ripe(self, weights: Array, since: int, time: int) -> list[Attribution]:
        """Return the rises after `since` of which little more will be learned."""
        crowded = len(self.marks) - KEPT + RIPE_AMONG
        return [
            Attribution(mark, weights.dot(self.causes[:, index]).tolist())
            for index, mark in enumerate(self.marks)
            if mark.time > since and (index < crowded or time - mark.time >= RIPE_AFTER)
        ]
