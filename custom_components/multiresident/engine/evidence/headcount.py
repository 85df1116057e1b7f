"""What a number of people in an area says of who is there.

A miscount lasts: the same two heads are taken for one until they move. So a counter has a hidden
state, and an hour of the same number proves little more than its first minute.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from math import exp

import numpy as np

from ..estimates import Ground, Reason
from ..home import SECOND, Home, Role
from ..space.whereabouts import Array
from .faults import Condition
from .sign_states import SignStates
from .signals import Signals
from .tally import Interval
from .trust import Prior, Trust

MISCOUNTS = Prior("miscounts", 0.15, 30)
"""The share of new numbers that are wrong."""
PARTY = 3  # the visitor stands for any number of guests, each as likely as one in so many
FAR_OFF = 0.1  # the chance of an error of one more, against that of the last
MENDS = 30 * 60  # seconds until a wrong number is put right with nobody coming or going
DRIFTS = 3 * 3600  # and until a right one goes wrong
STICKS = 0.1  # the share of wrong numbers that last for hours, as when it cannot see a sleeper

RIGHT, WRONG, STUCK = Condition.WORKING, Condition.GHOSTING, Condition.STUCK


@dataclass
class Headcount:
    """The sensors that count the people in an area. The highest of their numbers stands."""

    key: str
    area: str
    sensors: tuple[str, ...]
    residents: int
    pets: bool
    least: int
    """1 where they also serve as the area's radar, which has then said whether anyone is there."""
    at_the_door: bool = False
    every: int = 15 * SECOND

    def value(self, time: int, signals: Signals, signs: SignStates) -> int | None:
        """Return the number that stands."""
        numbers = (number for number in map(signals.number, self.sensors) if number is not None)
        return max((number for number in numbers if number >= self.least), default=None)

    def reason(self, resident: str, since: int) -> Reason | None:
        """Return that someone is counted."""
        return Reason(Ground.COUNTED, self.area, self.sensors[0], since)

    def worths(self, interval: Interval) -> tuple[int, ...]:
        """Return worths whose sum tells how many residents are there, and who else."""
        step = self.residents + 1
        return (1,) * self.residents + (step,) + (2 * step,) * self.pets

    def likelihood(self, interval: Interval, trust: Trust) -> Array:
        """Return the chance of a number, or of its standing, for each sum."""
        errs, seconds = trust.estimate(self.key, MISCOUNTS), interval.seconds
        # By how many the number exceeds the residents: alone, with the visitor, the pet, or both.
        surplus = interval.value - np.arange(self.residents + 1)
        alone = surplus - self.least * (np.arange(self.residents + 1) == 0)
        with_pet = np.where(surplus > 0, surplus - 1, surplus)
        with_visitor = np.minimum(surplus - 1, 0)
        errors = np.abs(np.concatenate([alone, with_visitor, with_pet, with_visitor]))
        shares = np.repeat([1, 1 / PARTY, 1 / 2, 1 / PARTY], len(surplus))
        table = np.zeros((len(errors), len(Condition), len(Condition)))
        right, wrong = np.eye(len(Condition))[RIGHT], np.zeros(len(Condition))
        wrong[[WRONG, STUCK]] = 1 - STICKS, STICKS
        if interval.before != interval.value:
            table[:] = (errs / 2 * FAR_OFF ** (errors - 1.0))[:, None, None] * wrong
            table[errors == 0] = (1 - errs) * right
            table *= shares[:, None, None]
            return table
        table[:, RIGHT] = errs * wrong
        table[:, WRONG, WRONG], table[:, STUCK, STUCK] = exp(-seconds / MENDS), 1
        table *= (FAR_OFF ** ((errors - 1.0) * seconds / MENDS))[:, None, None]
        table[errors == 0] = exp(-seconds / DRIFTS) * right
        return table

    def learn(self, interval: Interval, posterior: Array, trust: Trust) -> None:
        """Count whether a new number was wrong."""
        if interval.before not in (None, interval.value):
            trust.count(self.key, MISCOUNTS, float(posterior[:, WRONG:].sum()), 1)


def headcounts(home: Home) -> Iterator[Headcount]:
    """Yield one for each area that has a count sensor."""
    for area in home.areas:
        if sensors := home.fitted(Role.COUNT, area):
            least = int(counted_only(home, area))
            yield Headcount(f"{area}/number", area, sensors, len(home.residents), home.pets, least)


def counted_only(home: Home, area: str) -> bool:
    """Return whether an area has neither a PIR nor a radar."""
    return not (home.fitted(Role.MOTION, area) or home.fitted(Role.PRESENCE, area))
