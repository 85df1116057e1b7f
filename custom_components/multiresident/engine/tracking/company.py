"""The ways in which people's places depend on each other's."""

from itertools import combinations

import numpy as np

from ..home import MINUTE, Home, Kind
from .hypotheses import Hypotheses
from .states import States

MIX_UP = 0.004  # chance per minute that two residents have been taken for each other
MIX_UP_EVERY = 10  # minutes, since following the other orders is the dearest step
SHARE_BATHROOM = 5  # minutes in which a belief that two people share one loses a factor of e
CARRIED = 0.3  # chance per minute that someone never alone, and awake, joins another resident


class Company:
    """Applied once a minute, on top of what each person does independently."""

    def __init__(self, home: Home, states: States, people: int) -> None:
        self._states = states
        self.swaps = {
            (a, b): [{a: b, b: a}.get(person, person) for person in range(people)]
            for a, b in combinations(range(len(home.residents)), 2)
        }
        """For each pair of residents, the order of all people with those two exchanged."""
        self._bathrooms = {key for key, kind in home.areas.items() if kind is Kind.BATHROOM}
        self._private = states.places[:, [place in self._bathrooms for place in home.places]]
        dependent = np.array([resident.never_alone for resident in home.residents.values()])
        self._dependents, self._carers = np.flatnonzero(dependent), np.flatnonzero(~dependent)

    def tick(self, time: int, hypotheses: Hypotheses, in_use: set[str]) -> None:
        """Apply a minute's worth, given the areas that have lately had a detection."""
        if self.swaps and time % (MIX_UP_EVERY * MINUTE) == 0:
            hypotheses.confuse(list(self.swaps.values()), MIX_UP * MIX_UP_EVERY)
        if len(self._dependents):
            self._carry(hypotheses)
        elif self.swaps and in_use & self._bathrooms:
            inside = hypotheses.beliefs @ self._private
            others = np.add.reduce(inside, axis=1, keepdims=True) - inside
            # Each of the two bears half.
            hypotheses.weigh(np.exp(others @ self._private.T / (-2 * SHARE_BATHROOM)))

    def _carry(self, hypotheses: Hypotheses) -> None:
        """Keep those who are never alone with the rest: out when all are out, else mostly near."""
        states, beliefs = self._states, hypotheses.beliefs.copy()
        carers = beliefs[:, self._carers]
        all_out = (carers @ states.away).prod(axis=1, keepdims=True)
        all_in = (carers @ ~states.away).prod(axis=1, keepdims=True)
        company = (carers * ~states.away).sum(axis=1) + all_out * states.only(states.out)
        company /= company.sum(axis=1, keepdims=True)
        shares = np.maximum(all_out, CARRIED * np.where(states.away, all_in, ~states.resting))
        for person in self._dependents:
            moved = beliefs[:, person] * np.minimum(shares, 1)
            beliefs[:, person] += moved.sum(axis=1, keepdims=True) * company - moved
        hypotheses.beliefs = beliefs
