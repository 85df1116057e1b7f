"""Which earlier hypotheses each present one comes from, along which the filter smooths backwards.

Later evidence weighs the present hypotheses, and so their ancestors: whoever got up first turns out
to be the one whose phone leaves an hour later.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..space.whereabouts import Array

MOVED = 0.2  # probability by which a hypothesis must have moved someone for a new generation
UNLIKELY = 1e-3  # the weight below which a hypothesis's moves are not worth one
SETTLED = 0.01  # weight that must have shifted in a generation for the smoothing to go further back
MOST_GENERATIONS, MOST_CELLS = 500, 500_000  # bound the time of one pass, and the memory


@dataclass(slots=True, eq=False)
class Generation:
    """The hypotheses from a time on, until the next generation."""

    time: int
    places: NDArray[np.float32]
    """(residents, hypotheses, places)"""
    before: Ancestry | None
    smoothed: Array | None = None
    """(hypotheses,): their weights when last smoothed."""
    chances: Sequence[list[float]] = ()
    """(residents, places): what follows from those."""


class Ancestry(NamedTuple):
    """The latest generation, and how some hypotheses descend from it."""

    generation: Generation
    mixing: Array
    """(hypotheses, its hypotheses): what each is made of."""

    @classmethod
    def start(cls, time: int, places: Array, before: Ancestry | None = None) -> Ancestry:
        """Return that of hypotheses which are a generation themselves."""
        return cls(Generation(time, places.astype(np.float32), before), np.eye(places.shape[1]))

    def mixed(self, mixing: Array) -> Ancestry:
        """Return it for new hypotheses, given (new, old): what each is made of."""
        return Ancestry(self.generation, mixing.dot(self.mixing))

    def noted(self, time: int, places: Array, weights: Array) -> Ancestry:
        """Return it with a new generation, if the hypotheses have moved anyone since the last."""
        moved = (places - self.mixing @ self.generation.places).max(axis=(0, 2)) > MOVED
        return Ancestry.start(time, places, self) if weights.dot(moved) > UNLIKELY else self

    def smooth(self, weights: Array) -> Iterator[Generation]:
        """Yield the generations with their `chances` anew, from the latest back.

        It ends with the first on which the present `weights` change nothing.
        """
        for generation, mixing in self._back():
            weights, last = weights.dot(mixing), generation.smoothed
            if last is not None and np.abs(weights - last).sum() < 2 * SETTLED:
                yield generation
                return
            generation.smoothed = weights
            generation.chances = (weights @ generation.places).tolist()
            yield generation

    def trim(self) -> int:
        """Forget the oldest generations beyond what is kept, and return the earliest time left."""
        cells = 0
        for count, (generation, _) in enumerate(self._back(), 1):
            cells += generation.places.size
            if count == MOST_GENERATIONS or cells >= MOST_CELLS:
                generation.before = None
        return generation.time

    def _back(self) -> Iterator[Ancestry]:
        link: Ancestry | None = self
        while link:
            yield link
            link = link.generation.before
