"""Learns which areas have a way between them.

Someone walking from one area into another shows as an entry just after a detection in the first.
Two people in two rooms give such pairs too, but their entries are no more frequent just after the
other's detection than a while after it. Only the surplus over that rate is counted.
"""

from collections import defaultdict
from collections.abc import Mapping
from itertools import pairwise
from math import sqrt
from typing import Annotated, TypedDict

from ..home import SECOND, Home, Kind, Role
from ..schema import Between
from ..space.graph import AreaGraph

SOON = 15  # seconds: the longest from the last detection in one area to the first in the next
LATER = 300  # seconds: entries from SOON up to this lag show what chance alone gives
QUIET = 20 * SECOND  # a detection after this much silence in its area is an entry
SIGNIFICANT = 3.0  # standard deviations of surplus that make a crossing real
ACROSS_FLOORS = 3  # times that surplus, between two floors with no hall at either end
SHORT_CUT = 0.6  # of the traffic on a known way round, from which a crossing is a doorway too
LEAKY = 0.25  # share of entries past a closed door from which it does not seal its area
FADE_FROM = 5000  # detections in an area at which its counts are halved, so that the map can change

type Plan = dict[str, list[str]]
"""Each area's neighbours."""
type _Count = Annotated[float, Between(0)]


class SavedDoorways(TypedDict):
    """The counts of `Doorways`."""

    waited: dict[str, tuple[_Count, _Count, _Count]]
    entries: list[tuple[str, str, _Count, _Count]]
    last: list[tuple[str, int]]
    doors: dict[str, tuple[_Count, _Count]]


class Doorways:
    """Counts, for each area, what followed its detections soon and later."""

    def __init__(self, home: Home, saved: SavedDoorways | None = None) -> None:
        self._home = home
        self._waited = {area: [0.0, 0.0, 0.0] for area in home.areas}
        """For each area: the seconds spent soon and later after its detections, and how many."""
        self._entries: dict[tuple[str, str], list[float]] = {}
        """From one area to another: the entries soon, and later."""
        self._last: dict[str, int] = {}
        """When each area last had a detection, in that order."""
        self._doors = {key: [0.0, 0.0] for key in home.fitted(Role.DOOR)}
        """For each door: the entries into its area while it was closed, and all entries."""
        if saved:
            self._load(saved)

    def detect(self, time: int, area: str, levels: Mapping[str, bool | None]) -> None:
        """Count a detection in an area, given the levels of all sensors."""
        if source := next(reversed(self._last), None):
            lag = abs(time - self._last[source]) / SECOND
            self._wait(source, lag)
            if source != area and lag < LATER and abs(time - self._last.get(area, 0)) > QUIET:
                self._entries.setdefault((source, area), [0, 0])[lag >= SOON] += 1
                for door, counts in self._doors.items():
                    if self._home.sensors[door].area == area and lag < SOON:
                        counts[0] += levels[door] is False
                        counts[1] += 1
        self._last.pop(area, None)
        self._last[area] = time

    def graph(self) -> AreaGraph:
        """Return the map that the counts so far support."""
        crossings = self._crossings()
        plan = _floor_plan(self._home, crossings)
        _join_by_floors(self._home, plan)
        doorways = frozenset(frozenset((a, b)) for a, others in plan.items() for b in others)
        return AreaGraph(doorways, crossings, _passes(plan, crossings), self._leaky())

    def _crossings(self) -> dict[frozenset[str], float]:
        """Return the walks between areas, in either direction, that chance does not explain."""
        crossings: dict[frozenset[str], float] = {}
        for (source, target), (soon, later) in self._entries.items():
            waited_soon, waited_later, _ = self._waited[source]
            chance = (later + 1) * waited_soon / (waited_later + LATER)
            doubt = ACROSS_FLOORS if _out_of_reach(self._home, source, target) else 1
            if soon - chance > doubt * max(SIGNIFICANT * sqrt(chance + 1), chance):
                pair = frozenset((source, target))
                crossings[pair] = crossings.get(pair, 0) + soon - chance
        return crossings

    def _leaky(self) -> frozenset[str]:
        """Return the door sensors whose area people enter while they read closed."""
        return frozenset(
            k for k, (past, entries) in self._doors.items() if past > LEAKY * entries + 1
        )

    def _wait(self, area: str, lag: float) -> None:
        waited = self._waited[area]
        waited[0] += min(lag, SOON)
        waited[1] += min(max(lag, SOON), LATER) - SOON
        waited[2] += 1
        if waited[2] >= FADE_FROM:
            for counts in (waited, *(n for pair, n in self._entries.items() if pair[0] == area)):
                counts[:] = [count / 2 for count in counts]

    def dump(self) -> SavedDoorways:
        """Return what the constructor takes as `saved`."""
        return SavedDoorways(
            waited={area: (soon, later, n) for area, (soon, later, n) in self._waited.items()},
            entries=[(*pair, soon, later) for pair, (soon, later) in self._entries.items()],
            last=list(self._last.items()),
            doors={key: (past, entries) for key, (past, entries) in self._doors.items()},
        )

    def _load(self, saved: SavedDoorways) -> None:
        areas = self._home.areas.keys()
        self._waited |= {area: list(n) for area, n in saved["waited"].items() if area in areas}
        self._entries = {(a, b): [x, y] for a, b, x, y in saved["entries"] if {a, b} <= areas}
        self._last = {area: time for area, time in saved["last"] if area in areas}
        self._doors = {key: list(saved["doors"].get(key, (0, 0))) for key in self._doors}


def _floor_plan(home: Home, crossings: Mapping[frozenset[str], float]) -> Plan:
    """Return the given neighbours, and the crossings that are more than a room passed unseen."""
    given = {frozenset(pair) for pair in home.neighbours}
    plan = {a: [b for b in home.areas if a != b and frozenset((a, b)) in given] for a in home.areas}
    for pair, count in sorted(crossings.items(), key=lambda item: -item[1]):
        first, second = sorted(pair)
        if detour := set(map(frozenset, pairwise(_path(plan, first, second)))):
            walked = [crossings.get(leg, 0) for leg in detour]
            needed = max(walked) if detour <= given else SHORT_CUT * min(walked)
            if pair in detour or count < needed:
                continue
        plan[first].append(second)
        plan[second].append(first)
    return plan


def _out_of_reach(home: Home, *pair: str) -> bool:
    """Return whether two areas are on different floors, and neither is likely to have stairs."""
    floors = {home.floors[area] for area in pair if area in home.floors}
    return len(floors) > 1 and Kind.HALL not in map(home.areas.get, pair)


def _join_by_floors(home: Home, plan: Plan) -> None:
    """Where no way is known, join a room to its floor's one hall, and the halls of two floors."""
    halls = defaultdict(list)
    for area, floor in home.floors.items():
        if home.areas[area] is Kind.HALL:
            halls[floor].append(area)
    hubs = {floor: areas[0] for floor, areas in halls.items() if len(areas) == 1}
    guesses = [
        (a, hubs[floor]) for a, floor in home.floors.items() if floor in hubs and not plan[a]
    ]
    if len(set(home.floors.values())) == len(hubs) == 2:
        guesses += pairwise(hubs.values())
    for first, second in guesses:
        if not _path(plan, first, second):
            plan[first].append(second)
            plan[second].append(first)


def _passes(
    plan: Plan, crossings: Mapping[frozenset[str], float]
) -> dict[str, tuple[float, float]]:
    """Return for each area the walks into it that were seen, and those through it that were not."""
    seen, unseen = dict.fromkeys(plan, 0.0), dict.fromkeys(plan, 0.0)
    for pair, count in crossings.items():
        first, *between, last = _path(plan, *sorted(pair))
        seen[first] += count / 2
        seen[last] += count / 2
        for area in between:
            unseen[area] += count
    return {area: (seen[area], unseen[area]) for area in plan}


def _path(plan: Plan, start: str, end: str) -> list[str]:
    """Return a shortest path, or an empty one. Importing networkx for this would cost 22 MB."""
    paths, frontier = {start: [start]}, [start]
    for area in frontier:
        for neighbour in plan[area]:
            if neighbour not in paths:
                paths[neighbour] = [*paths[area], neighbour]
                frontier.append(neighbour)
    return paths.get(end, [])
