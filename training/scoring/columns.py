"""One resident's timeline and truth as arrays. A place is its index in `Home.places`."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from operator import attrgetter
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike, NDArray

from multiresident_engine.home import SECOND, Activity, Home
from multiresident_engine.recording.formats import Label

if TYPE_CHECKING:
    from ..replay import Row

SURE = 0.8
"""The confidence from which an estimate counts as sure."""
BLIP = 45 * SECOND
"""An activity that is over sooner was not worth a trigger."""
NOTHING = -1
ACTIVITIES = {activity: index for index, activity in enumerate(Activity)}


class Reported:
    """One resident's rows as columns, below a first row that says nothing."""

    def __init__(self, home: Home, rows: Sequence[Row]) -> None:
        places = _places(home)
        self.times = np.array([row.time for row in rows])
        self.area = np.array([NOTHING, *(places[row.area] for row in rows)])
        self.shown_area = np.array([NOTHING, *(places[row.shown_area] for row in rows)])
        self.activity = np.array([NOTHING, *(ACTIVITIES[row.activity] for row in rows)])
        self.sure = np.array([False, *(row.confidence >= SURE for row in rows)])
        self.unknown = np.array([True, *(row.shown_activity is None for row in rows)])
        self.shown_activity = np.where(self.unknown, NOTHING, self.activity)
        self.changes = sum(a != b for a, b in pairwise(zip(self.area, self.activity, strict=True)))

    def rows(self, times: ArrayLike) -> NDArray[np.intp]:
        """Return the row in force at each time."""
        return np.searchsorted(self.times, np.asarray(times), side="right")

    def entries(self) -> Iterator[tuple[int, int]]:
        """Yield when the shown area became another known one, as triggers fire, and which."""
        return self._triggers(self.shown_area)

    def blips(self) -> int:
        """Count the shown activities, apart from `other`, that were over within `BLIP`."""
        other, starts = ACTIVITIES[Activity.OTHER], self._triggers(self.shown_activity)
        return sum(b - a < BLIP and shown != other for (a, shown), (b, _) in pairwise(starts))

    def _triggers(self, column: NDArray[np.int64]) -> Iterator[tuple[int, int]]:
        shown = zip(self.times.tolist(), column[1:].tolist(), strict=True)
        known = [(time, value) for time, value in shown if value != NOTHING]
        return (after for before, after in pairwise(known) if after[1] != before[1])


class Truth:
    """Where one resident really was, from spells that do not overlap."""

    def __init__(self, home: Home, labels: Sequence[Label]) -> None:
        places = _places(home)
        self.spells = sorted((s for s in labels if s.area), key=attrgetter("start", "end"))
        self._starts = np.array([spell.start for spell in self.spells])
        self._ends = np.array([0, *(spell.end for spell in self.spells)])
        self._areas = np.array([NOTHING, *(places[spell.area] for spell in self.spells)])

    def at(self, times: NDArray[np.int64]) -> NDArray[np.int64]:
        """Return the place at each time, or `NOTHING` where it is not known."""
        rows = np.searchsorted(self._starts, times, side="right")
        return np.where(times < self._ends[rows], self._areas[rows], NOTHING)

    def stays(self) -> Iterator[tuple[int, int, str | None]]:
        """Yield the start, end and area of each run of spells in one area."""
        for area, run in groupby(self.spells, attrgetter("area")):
            spells = list(run)
            yield spells[0].start, spells[-1].end, area


def _places(home: Home) -> dict[str | None, int]:
    return {None: NOTHING} | {place: index for index, place in enumerate(home.places)}
