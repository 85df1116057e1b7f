"""Phones: a `person` entity changes some minutes after its owner comes or goes.

A phone has a hidden state of its own. It follows its owner, or it is astray: left behind, not
reporting, or in a zone beside the home. Each person's belief is over that state too, so a phone
that goes on disagreeing with the sensors is soon disbelieved, and proves no more.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..parameters import Parameters
from ..tracking.states import LEVELS, Outing
from ..whereabouts import Array

FOLLOWING, ASTRAY = range(2)


class Phone(NamedTuple):
    """What a resident's `person` entity says."""

    at_home: bool
    since: int


class PhoneLikelihood(NamedTuple):
    """The chance of what the phones did, with each one's hidden state before it."""

    same: Array
    """(people, 2, states): and of being in the same state after."""
    other: Array
    """(people, 2, states): and of being in the other one."""

    def apply(self, beliefs: Array) -> Array:
        """Return (people, hypotheses, 2 * states) beliefs, weighed."""
        halves = beliefs.reshape(*beliefs.shape[:2], 2, -1)
        weighed = halves * self.same[:, None] + (halves * self.other[:, None])[:, :, ::-1]
        return weighed.reshape(beliefs.shape)


class PhoneModel:
    """The likelihoods in a home. `readings` say who is at home, or None where no phone does."""

    def __init__(self, parameters: Parameters, places: int) -> None:
        self._assumed = assumed = parameters.assumed
        self.states = places * LEVELS
        away = np.arange(places) == places - 1
        self._follows = np.exp(parameters.phone.flip)[:, away * 1].reshape(2, -1)
        out = np.outer(away, np.isin(np.arange(LEVELS), (Outing.JUST_OUT, Outing.OUT))).ravel()
        self._wrong = np.array([out, ~out])
        self._switches = np.array([[assumed.phone_parts], [assumed.phone_rejoins]])
        self._recovers = assumed.phone_recovers * self._wrong

    def silence(self, readings: Sequence[bool | None], seconds: float) -> PhoneLikelihood:
        """Return the likelihood of no phone changing."""
        same, other = self._no_evidence(len(readings))
        parts = -np.expm1(-self._switches * seconds)
        for person, at_home in enumerate(readings):
            if at_home is not None:
                quiet = np.exp(-self._changes(at_home).sum(axis=0) * seconds)
                same[person], other[person] = quiet * (1 - parts), quiet * parts
        return PhoneLikelihood(same, other)

    def change(self, people: int, person: int, at_home: bool) -> PhoneLikelihood:
        """Return the rate at which one phone comes to say something new."""
        same, other = self._no_evidence(people)
        same[person], other[person] = self._changes(not at_home)
        return PhoneLikelihood(same, other)

    def first(self, people: int, person: int, at_home: bool) -> PhoneLikelihood:
        """Return the likelihood of a first reading, whose change nobody saw."""
        same, other = self._no_evidence(people)
        astray = self._assumed.phone_parts / self._assumed.phone_rejoins
        same[person, FOLLOWING] = (1 - astray) * ~self._wrong[int(not at_home)]
        other[person, FOLLOWING] = astray / 2
        return PhoneLikelihood(same, other)

    def _changes(self, at_home: bool) -> Array:
        """Return (2, 2, states): the rates of changing, into the same hidden state or not."""
        says = int(not at_home)
        strays = np.full_like(self._follows[says], self._assumed.phone_strays)
        return np.array([[self._follows[says], strays], [strays, self._recovers[says]]])

    def _no_evidence(self, people: int) -> tuple[Array, Array]:
        shape = people, 2, self.states
        return np.ones(shape), np.zeros(shape)
