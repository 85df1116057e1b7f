"""Telling the hourly statistics in a History download from changes.

Where the recorder no longer has a numeric sensor's states, the panel fills in the mean of each
hour, dated at the hour's end. Nothing else marks those rows, and hours that repeat a value are
left out.
"""

from collections import defaultdict
from collections.abc import Collection
from itertools import groupby

from multiresident_engine.home import HOUR

type Reading = tuple[int, str, str]
"""A time, an entity and its state."""

TELLING_RUN = 3
"""So many readings in a row on the stroke of an hour are no chance. One may open a download."""


def hourly_statistics(readings: Collection[Reading], numeric: Collection[str]) -> set[Reading]:
    """Return those readings of the `numeric` entities that are statistics."""
    opening = min((time for time, entity, _ in readings if entity not in numeric), default=0)
    by_entity = defaultdict(list)
    for reading in sorted({reading for reading in readings if reading[1] in numeric}):
        by_entity[reading[1]].append(reading)
    found: set[Reading] = set()
    for own in by_entity.values():
        for on_the_hour, group in groupby(own, lambda reading: not reading[0] % HOUR):
            run = list(group)
            if on_the_hour and (len(run) >= TELLING_RUN or own[0][0] == run[0][0] < opening):
                found.update(run)
    return found
