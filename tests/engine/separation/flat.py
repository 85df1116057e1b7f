"""A small flat, and a way to tell stories in it. A story is a list of stays."""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from multiresident_engine.home import DAY, SECOND, Home, Kind, Resident, Role, Sensor
from multiresident_engine.separation import Separator
from multiresident_engine.space.graph import AreaGraph

MONDAY = 1_767_571_200_000
AREAS = {
    "hall": Kind.HALL,
    "annas": Kind.BEDROOM,
    "bens": Kind.BEDROOM,
    "bathroom": Kind.BATHROOM,
    "kitchen": Kind.KITCHEN,
    "lounge": Kind.LIVING,
}
FLAT = Home(
    time_zone="UTC",
    residents={"anna": Resident(areas=("annas",)), "ben": Resident(areas=("bens",))},
    areas=AREAS,
    sensors={area: Sensor(area, Role.MOTION) for area in AREAS}
    | {
        "mmwave": Sensor("lounge", Role.PRESENCE),
        "annas_bed": Sensor("annas", Role.BED),
        "bens_bed": Sensor("bens", Role.BED),
    },
)
CLUELESS = replace(FLAT, residents={"anna": Resident(), "ben": Resident()})
WAYS = frozenset(
    {frozenset(("hall", area)) for area in AREAS if area != "hall"}
    | {frozenset(("kitchen", "lounge"))}
)

GRAPH = AreaGraph(WAYS)


class Stay(NamedTuple):
    """Somebody is counted in a sensor's area between two seconds, and sets it off as they come."""

    sensor: str
    start: float
    end: float


def walk(start, *stops):
    """Return someone's stays: a stop is a sensor, or a sensor and the seconds spent by it."""
    stays = []
    for stop in stops:
        sensor, seconds = (stop, 4) if isinstance(stop, str) else stop
        stays.append(Stay(sensor, start, start := start + seconds))
    return stays


def tell(listener, story, start=MONDAY, home=FLAT, graph=GRAPH, *, finish=True):
    """Give a cutter or a separator the nameless counts and the detections of a story.

    Unless told not to `finish`, let enough time pass for the last tracks to end.
    """
    seconds = sorted({second for stay in story for second in stay[1:]})
    if seconds:
        seconds = [*seconds, seconds[-1] + 300] if finish else seconds[:-1]
    for second in seconds:
        there = [stay for stay in story if stay.start <= second < stay.end]
        counts = Counter(home.sensors[stay.sensor].area for stay in there)
        listener.follow(start + round(second * SECOND), counts, graph)
        for stay in there:
            if stay.start == second:
                listener.detect(stay.sensor)


def errand(hour, bedroom, area):
    """Return the stays of someone going from their bedroom to an area and back."""
    return walk(hour * 3600, (bedroom, 60), "hall", (area, 300), "hall", (bedroom, 60))


ROUTINE = errand(7, "annas", "kitchen") + errand(19, "bens", "kitchen")


def live(separator, days, story=ROUTINE):
    """Tell a story on each of some days, and learn every night."""
    for day in days:
        tell(separator, story, start=MONDAY + day * DAY)
        separator.learn(separator.job()())
    return separator


def lived(days, home=FLAT, story=ROUTINE):
    return live(Separator(home), range(days), story)


def share(separator, resident, area, hour, home=FLAT):
    shares = separator.habits.shares(hour)
    return shares[list(home.residents).index(resident), list(home.areas).index(area)]


def shares(separator):
    """Return (hours, residents, areas): whose a visit is."""
    return np.array([separator.habits.shares(hour) for hour in range(24)])
