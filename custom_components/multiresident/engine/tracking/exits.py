"""Coming in and going out by an outside door."""

import numpy as np

from ..whereabouts import Array
from .hypotheses import TINY, Hypotheses
from .states import States

STEPS_OUT = 0.7  # chance that someone moving by an outside door is gone when it closes
COMES_ALONG = 0.2  # chance that someone who is out comes in with whoever opens the door


class Exits:
    """Moves people through a door, apart from whoever is blamed for opening it."""

    def __init__(self, states: States, people: int) -> None:
        self._states = states
        self.out = [0.0] * people
        """Each person's probability of having been away just before the last opening."""

    def approach(self, hypotheses: Hypotheses) -> None:
        """Note who is out, before anyone is blamed for an opening."""
        self.out = hypotheses.marginals().dot(self._states.away).tolist()

    def open(self, hypotheses: Hypotheses, area: int, arrivals: list[float]) -> None:
        """Let those who are out come in too, each as readily as `arrivals` says."""
        states = self._states
        shares = COMES_ALONG * np.outer(arrivals, states.away)
        hypotheses.move(shares, states.spread(area, states.walking))

    def close(self, hypotheses: Hypotheses, area: int, *, just_opened: bool) -> Array:
        """Let out those who were in and are by the door. Return the chance that each came in."""
        states, beliefs = self._states, hypotheses.marginals()
        by_the_door = states.moving & (states.place == area)
        came_in: Array = np.maximum(self.out - beliefs.dot(states.away), 0) * just_opened
        leaving = STEPS_OUT * np.maximum(1 - came_in / (beliefs.dot(by_the_door) + TINY), 0)
        hypotheses.move(np.outer(leaving, by_the_door), states.only(states.just_left))
        return came_in
