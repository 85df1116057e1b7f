"""Habits: how often each resident visits each area at each hour, and so whose a visit is."""

from collections.abc import Sequence

import numpy as np

from ..home import HOUR, MINUTE, Home
from ..whereabouts import Array
from .tracks import Track

HOURS = 24
STAY = 2 * MINUTE  # a visit this long counts in full, and passing through counts for less
PASSING = 0.2  # what the briefest visit counts for
BLUR = 0.7  # hours by which a routine shifts from day to day
AREA_PRIOR = 8.0  # visits of doubt that an area is anyone's more than another's
HOUR_PRIOR = 2.0  # visits of doubt that an hour differs from the rest of the area's day
TOTAL_PRIOR = 10.0  # visits added to each resident's total, so that a few are not blown up
MEMORY = 2000.0  # a resident's own visits over which their older ones fade to 1/e

_GAPS = (np.arange(HOURS)[:, None] - np.arange(HOURS) + HOURS / 2) % HOURS - HOURS / 2
_KERNEL = np.exp(-0.5 * (_GAPS / BLUR) ** 2)


def count(tracks: Sequence[Track], weights: Array, home: Home) -> Array:
    """Return (residents, areas, hours): the tracks' visits, by (tracks, residents) weights."""
    index = {area: position for position, area in enumerate(home.areas)}
    counts = np.zeros((len(home.areas), HOURS, len(home.residents)))
    visits = [
        (row, index[area], track.hour + (came - track.start) / HOUR, spent)
        for row, track in enumerate(tracks)
        for area, (came, spent) in track.stays.items()
    ]
    rows, areas, hours, lengths = np.array(visits).reshape(-1, 4).T
    worth = np.clip(lengths / STAY, PASSING, 1)[:, None] * weights[rows.astype(int)]
    np.add.at(counts, (areas.astype(int), hours.astype(int) % HOURS), worth)
    return counts.transpose(2, 0, 1)


def remember(old: Array, new: Array) -> Array:
    """Add new counts to old ones. Only a resident's own visits make theirs fade, not time."""
    faded: Array = old * np.exp(-new.sum(axis=(1, 2), keepdims=True) / MEMORY)
    return faded + new


def shares(counts: Array, home: Home) -> Array:
    """Return (hours, residents, areas): whose a visit is, and even where counts are few.

    How many of a resident's visits get a name depends on their clues more than on their habits,
    so everyone's visits to the shared areas are first scaled to the same total.
    """
    private = {area for clues in home.residents.values() for area in clues.areas}
    shared = [area not in private for area in home.areas]
    totals = counts[:, shared].sum(axis=(1, 2), keepdims=True) + TOTAL_PRIOR
    counts = counts * totals.mean() / totals
    by_area = counts.sum(axis=2, keepdims=True) + AREA_PRIOR / len(counts)
    by_hour = counts @ _KERNEL + HOUR_PRIOR * by_area / by_area.sum(axis=0)
    share: Array = (by_hour / by_hour.sum(axis=0)).transpose(2, 0, 1)
    return share
