"""Phones: a `person` entity changes some minutes after its owner comes or goes.

A phone has a hidden state of its own. It follows its owner, or it is astray: left behind, not
reporting, or in a zone beside the home. Each person's belief is over that state too, so a phone
that goes on disagreeing with the sensors is soon disbelieved, and proves no more.
"""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from ..home import MINUTE
from ..parameters import Parameters
from ..space.states import LEVELS, Outing
from ..space.whereabouts import Array

FOLLOWING, ASTRAY = range(2)
HOME, NO_ZONE = "home", "not_home"
BESIDE_HOME = 10 * MINUTE  # someone who is home this soon after entering a zone may still be in it


class Reading(Enum):
    """What a phone says."""

    HOME = auto()
    AWAY = auto()
    NEW_ZONE = auto()
    """It has just entered a named zone, which may be on the same plot as the home."""


class Phone(NamedTuple):
    """What a resident's `person` entity says."""

    state: str
    since: int

    @property
    def at_home(self) -> bool:
        """Whether it is in the home's zone."""
        return self.state == HOME

    def reading(self, time: int) -> Reading:
        """Return what it means at a time."""
        if self.at_home:
            return Reading.HOME
        beside = self.state != NO_ZONE and time - self.since < BESIDE_HOME
        return Reading.NEW_ZONE if beside else Reading.AWAY


class PhoneLikelihood(NamedTuple):
    """The chance of what the phones did, with each one's hidden state before it."""

    same: Array
    """(people, 2, states): and of being in the same state after."""
    other: Array
    """(people, 2, states): and of being in the other one."""

    def apply(self, beliefs: Array) -> Array:
        """Return (people, hypotheses, 2 * states) beliefs, weighed."""
        halves = beliefs.reshape(*beliefs.shape[:2], 2, -1)
        weighed = halves * self.same[:, None]
        weighed += (halves * self.other[:, None])[:, :, ::-1]
        return weighed.reshape(beliefs.shape)


class PhoneModel:
    """The likelihoods in a home."""

    def __init__(self, parameters: Parameters, places: int) -> None:
        self._assumed = assumed = parameters.assumed
        self.states = places * LEVELS
        away = np.arange(places) == places - 1
        self._follows = np.exp(parameters.phone.flip)[:, away * 1].reshape(2, -1)
        at_the_door = (Outing.LEAVING, Outing.APPROACHING, Outing.ARRIVING)
        out = np.outer(away, ~np.isin(np.arange(LEVELS), at_the_door)).ravel()
        self._wrong = np.array([out, ~out])
        self._switches = np.array(
            [
                [np.full(self.states, assumed.phone_parts), assumed.phone_rejoins * ~own]
                for own in self._wrong
            ]
        )
        self._stays_in_zone = np.outer([assumed.phone_stays_in_zone, 0], ~away.repeat(LEVELS))
        self._recovers = assumed.phone_recovers * self._wrong

    def silence(self, readings: Sequence[Reading | None], seconds: float) -> PhoneLikelihood:
        """Return the likelihood of no phone changing. Those who have none read None."""
        same, other = self._no_evidence(len(readings))
        for person, reading in enumerate(readings):
            if reading:
                switches = (
                    self._switches[int(reading is not Reading.HOME)]
                    + (reading is Reading.NEW_ZONE) * self._stays_in_zone
                )
                quiet = np.exp(-self._changes(reading is Reading.HOME).sum(axis=0) * seconds)
                same[person] = quiet * np.exp(-switches * seconds)
                other[person] = quiet - same[person]
        return PhoneLikelihood(same, other)

    def change(self, people: int, person: int, at_home: bool) -> PhoneLikelihood:
        """Return the rate at which one phone comes to say something new."""
        same, other = self._no_evidence(people)
        same[person], other[person] = self._changes(not at_home)
        return PhoneLikelihood(same, other)

    def first(self, people: int, person: int, at_home: bool) -> PhoneLikelihood:
        """Return the likelihood of a first reading, whose change nobody saw."""
        same, other = self._no_evidence(people)
        astray = self._assumed.phone_astray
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
