"""Habits: how often each resident enters each area at each hour, against the others."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..home import HOUR, MINUTE, Home, Kind
from ..space.whereabouts import Array
from .tracks import Track

HOURS = 24
BLUR = 0.7  # hours by which a routine shifts from day to day
PRIOR = 8.0  # visits of doubt that an area, or an hour, is anyone's more than another's
HOUR_PRIOR = 4.0  # visits of doubt that an area's hour differs from the rest of its day
MEMORY = 2000.0  # a resident's own visits over which their older ones fade to 1/e
SAMPLE = 10 * MINUTE  # how often it is noted who is at home
PRESENCE_MEMORY = 3000.0  # the same in samples at home: three or four weeks

_GAPS = (np.arange(HOURS)[:, None] - np.arange(HOURS) + HOURS / 2) % HOURS - HOURS / 2
_KERNEL = np.exp(-0.5 * (_GAPS / BLUR) ** 2)


class Habits(NamedTuple):
    """Factors on how each resident moves while at home. 1 is like the rest of the household."""

    restless: Array
    """(hours, residents): on getting up from rest."""
    pull: Array
    """(hours, residents, areas): on choosing an area, once they are walking."""

    @classmethod
    def even(cls, home: Home) -> Habits:
        """Return no habits at all."""
        shape = HOURS, len(home.residents)
        return cls(np.ones(shape), np.ones((*shape, len(home.areas))))

    def shares(self, hour: float) -> Array:
        """Return (residents, areas): whose a visit is, if everyone is at home."""
        rates = self.restless[int(hour), :, None] * self.pull[int(hour)]
        shares: Array = rates / rates.sum(axis=0)
        return shares


def count(tracks: Sequence[Track], weights: Array, home: Home) -> Array:
    """Return (residents, areas, hours): the tracks' visits, by (tracks, residents) weights."""
    index = {area: position for position, area in enumerate(home.areas)}
    counts = np.zeros((len(home.areas), HOURS, len(home.residents)))
    visits = [
        (row, index[visit.area], int(track.hour + (visit.start - track.start) / HOUR) % HOURS)
        for row, track in enumerate(tracks)
        for visit in track.visits
    ]
    rows, areas, hours = np.array(visits, np.intp).reshape(-1, 3).T
    np.add.at(counts, (areas, hours), weights[rows])
    return counts.transpose(2, 0, 1)


def remember(old: Array, new: Array) -> Array:
    """Add new counts to old ones. Only a resident's own visits make theirs fade, not time."""
    faded: Array = old * np.exp(-new.sum(axis=(1, 2), keepdims=True) / MEMORY)
    return faded + new


def attend(presence: Array, hour: float, at_home: Array) -> Array:
    """Return (residents, hours) samples at home, with one more. These do not fade while away."""
    presence = presence * (1 - at_home[:, None] / PRESENCE_MEMORY)
    presence[:, int(hour)] += at_home
    return presence


def estimate(counts: Array, presence: Array, home: Home) -> Habits:
    """Return the visits against those expected if all who were at home had behaved alike.

    So someone who is out at work on weekdays is not thought to avoid the kitchen on Sundays.
    Halls are left out. A walk through one follows from the room it leads to, and counting both
    would let one habit weigh on every step of the way.
    """
    rooms = np.array([kind is not Kind.HALL for kind in home.areas.values()])[:, None]
    counts = counts * rooms
    expected = counts.sum(axis=0) * ((presence + 1) / (presence + 1).sum(axis=0))[:, None]
    # Each resident's counts span a time of their own, so their totals say nothing.
    expected *= _ratio(counts.sum(axis=(1, 2)), expected.sum(axis=(1, 2)), PRIOR)[:, None, None]
    by_area = _ratio(counts.sum(axis=2), expected.sum(axis=2), PRIOR)[..., None]
    counts, expected = counts @ _KERNEL, expected @ _KERNEL
    by_hour = _ratio(counts.sum(axis=1), expected.sum(axis=1), PRIOR)
    by_both = by_area * _ratio(counts, expected * by_area, HOUR_PRIOR)
    pull = np.where(rooms, by_both / by_hour[:, None], 1)
    return Habits(by_hour.T, pull.transpose(2, 0, 1))


def _ratio(seen: Array, expected: Array, prior: float) -> Array:
    return (seen + prior) / (expected + prior)
