"""What automations would meet, in a home where everyone's area is always known."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from multiresident_engine.estimates import Household
from multiresident_engine.home import AWAY, MINUTE, SECOND, Home, Kind

from .averages import STEP, mean, ratio
from .columns import NOTHING, Reported, Truth

COMPLETE = 0.95
"""The share of the time with everyone's area known from which the truth counts as complete."""
GRACE = 15 * SECOND
"""By how much an entry may be early or late."""
LONG_STAY = 1 * MINUTE
"""From this length on, a stay should have been found."""

type Households = Sequence[tuple[int, Household]]


def automation_scores(
    home: Home,
    real: Mapping[str, Truth],
    said: Mapping[str, Reported],
    households: Households,
    since: int,
) -> dict[str, float | None]:
    """Return `occupied`, `dark`, `counts`, `entries` and `found`, or none if the truth has gaps."""
    if not all(truth.spells for truth in real.values()):
        return {}
    begin = min(truth.spells[0].start for truth in real.values())
    times = np.arange(begin, max(truth.spells[-1].end for truth in real.values()), STEP)
    places = np.array([truth.at(times) for truth in real.values()])
    known = (places != NOTHING).all(0)
    times, places = times[known], places[:, known]
    kinds = list(home.areas.values())
    rooms = [i for i, kind in enumerate(kinds) if kind is not Kind.HALL and (places == i).any()]
    if known.mean() < COMPLETE or not rooms:
        return {}

    there = _head_counts(places, rooms)
    if households:
        counted, on = _shown([home.places[room] for room in rooms], households, times)
    else:
        counted = _head_counts(np.array([s.area[s.rows(times)] for s in said.values()]), rooms)
        on = counted > 0
    used = there > 0
    by_day = [kinds[room] is not Kind.BEDROOM for room in rooms]
    resting = [i for i, kind in enumerate(kinds) if kind is Kind.BEDROOM]
    up = ~np.isin(places, [*resting, home.places.index(AWAY)]).all(0)
    return {
        "occupied": mean(2 * (used & on).sum(1) / (used.sum(1) + on.sum(1))),
        "dark": ratio((used & ~on)[by_day].sum(), used[by_day].sum()),
        "counts": ratio((there == counted).all(0)[up].sum(), up.sum()),
        "entries": mean(
            bool((truth.at(np.arange(time - GRACE, time + GRACE + 1, SECOND)) == place).any())
            for name, truth in real.items()
            for time, place in said[name].entries()
            if place in rooms and time >= since
        ),
        "found": mean(
            _found(said[name], start, place)
            for name, truth in real.items()
            for start, end, area in truth.stays()
            if end - start >= LONG_STAY and (place := home.places.index(area)) in rooms
        ),
    }


def _found(said: Reported, start: int, place: int) -> bool:
    soon = np.arange(start, start + GRACE + 1, SECOND)
    return bool((said.shown_area[said.rows(soon)] == place).any())


def _head_counts(places: NDArray[np.int64], rooms: list[int]) -> NDArray[np.int64]:
    """Turn places, [residents, moments], into the number of people, [rooms, moments]."""
    return np.array([(places == room).sum(0) for room in rooms])


def _shown(
    areas: list[str], households: Households, times: NDArray[np.int64]
) -> tuple[NDArray[np.int64], NDArray[np.bool]]:
    """Return the count and the occupancy that the entities show, each [areas, moments]."""
    counts, on = [[NOTHING] * len(areas)], [[False] * len(areas)]
    for _, household in households:
        occupied = household.occupied
        counts.append([household.people[area] for area in areas])
        on.append([area in occupied for area in areas])
    rows = np.searchsorted([time for time, _ in households], times, side="right")
    return np.array(counts)[rows].T, np.array(on)[rows].T
