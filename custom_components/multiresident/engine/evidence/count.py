"""A number of people, as a radar's targets or a camera's count.

A miscount lasts: the same two heads are taken for one until they move. So a counter has a hidden
state, and an hour of the same number proves little more than its first minute.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from math import exp, isfinite

import numpy as np

from ..home import SECOND, Change, Home, Kind, Role
from ..learning.trust import Prior, Trust
from ..whereabouts import Array
from .faults import Condition
from .kind import NEVER, EvidenceKind, Expected, Reading
from .tally import Interval

MISCOUNTS = Prior("miscounts", 0.15, 30)
"""The share of new numbers that are wrong."""
MOST = 100  # a higher reading is a fault, or no number of people
FAR_OFF = 0.1  # the chance of an error of one more, against that of the last
MENDS = 30 * 60  # seconds until a wrong number is put right with nobody coming or going
DRIFTS = 3 * 3600  # and until a right one goes wrong
STICKS = 0.1  # the share of wrong numbers that last for hours, as when it cannot see a sleeper

RIGHT, WRONG, STUCK = Condition.WORKING, Condition.GHOSTING, Condition.STUCK


def _read(change: Change) -> Reading | None:
    try:
        value = float(change.state)
    except ValueError:
        return None
    if not (isfinite(value) and 0 <= value <= MOST):
        return None
    return Reading(round(value) > 0, number=round(value))


COUNT = EvidenceKind(
    name="count",
    expected=Expected(rise=(NEVER,) * 7, ghost=NEVER),
    read=_read,
    domains=(),
    rooms=(Kind.LIVING, Kind.DINING),
    channel=Role.PRESENCE,
    counts=True,
)


@dataclass
class Counter:
    """The sensors that count the people in an area. The highest of their numbers stands."""

    key: str
    area: str
    sensors: tuple[str, ...]
    people: int
    """The residents and the visitor."""
    at_the_door: bool = False
    every: int = 15 * SECOND

    def worths(self, interval: Interval) -> tuple[int, ...]:
        """Return that everyone counts for one."""
        return (1,) * self.people

    def likelihood(self, interval: Interval, trust: Trust) -> Array:
        """Return the chance of a number, or of its standing, for each number of people."""
        errs, seconds = trust.estimate(self.key, MISCOUNTS), interval.seconds
        errors = np.abs(np.arange(self.people + 1) - min(interval.value, self.people))
        table = np.zeros((len(errors), len(Condition), len(Condition)))
        wrong = np.zeros(len(Condition))
        wrong[[WRONG, STUCK]] = 1 - STICKS, STICKS
        if interval.before != interval.value:
            table[:] = (errs / 2 * FAR_OFF ** (errors - 1.0))[:, None, None] * wrong
            table[errors == 0] = (1 - errs) * np.eye(len(Condition))[RIGHT]
            return table
        table[:, RIGHT] = errs * wrong
        table[:, WRONG, WRONG], table[:, STUCK, STUCK] = exp(-seconds / MENDS), 1
        table *= (FAR_OFF ** ((errors - 1.0) * seconds / MENDS))[:, None, None]
        table[errors == 0] = exp(-seconds / DRIFTS) * np.eye(len(Condition))[RIGHT]
        return table

    def learn(self, interval: Interval, posterior: Array, trust: Trust) -> None:
        """Count whether a new number was wrong."""
        if interval.before not in (None, interval.value):
            trust.count(self.key, MISCOUNTS, float(posterior[:, WRONG:].sum()), 1)


def counters(home: Home) -> Iterator[Counter]:
    """Yield a counter for each area that has a count sensor."""
    for area in home.areas:
        if sensors := home.fitted(Role.COUNT, area):
            yield Counter(f"{area}/number", area, sensors, len(home.residents) + 1)
