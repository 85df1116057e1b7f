"""Cuts detections into tracks by timing and adjacency alone.

It knows no names and no habits, so that habits never choose their own training data. It need not
explain every detection either: wherever it is in doubt it starts a new track.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from statistics import median

from ..graph import SensorGraph
from ..home import HOUR, MINUTE, SECOND, Home, Kind, Role
from .tracks import Track, Visit

COLD = 20 * MINUTE  # silence after which the next sign in a room may well be someone else's
COLD_IN_HALL = MINUTE  # nobody lingers unseen in a hall
LONGEST_REST = 14 * HOUR  # a bed or seat that is on for longer is stuck
LONGEST_HOLD = 180.0  # seconds; assumed of a motion sensor until its hold is learned
PAUSE = 30 * SECOND  # the usual gap between the signs of someone busy in a room
WALK = 15 * SECOND  # the usual gap between the last sign in a room and the first in the next
SPILL = 1500  # ms; sensors that fire closer together than this may have seen one movement
OVERLAP = 30 * SECOND  # too long for one person to seem to be in two places

# How plausible each origin of a detection is, against 1 for someone just seen in the same area.
NEXT_DOOR = 0.2  # they came from an adjacent area
KNOWN_WALK = 0.6  # they came from a sensor that people are known to walk here from
UNSEEN = 0.15  # factor for crossing an area whose motion sensors stayed quiet
SAME_SEAT = 10.0  # factor for shifting on the bed or seat they were already on
NEWCOMER = 0.01  # someone we were not following
DOMINANCE = 3.0  # how many times more plausible than its rival an origin must be

MAX_STEPS = 15  # timed steps kept of a track: enough for a median
MAX_APART = 12  # cannot-links kept of a track, which bounds the store

RESTS = (Role.BED, Role.SEAT)
WATCHERS = (Role.MOTION, Role.PRESENCE)


@dataclass(slots=True, kw_only=True)
class Trail:
    """A track that is still being followed."""

    number: int
    start: int
    area: str
    sensor: str
    last: int
    """The latest time at which they were certainly in `area`."""
    since: int
    """The start of the unbroken run of signs that ends at `last`."""
    slack: int = 0
    """The longest absence that could hide in that run, under a motion sensor's hold."""
    rest: str | None = None
    """The bed or seat they are on."""
    lit: dict[str, tuple[int, int]] = field(default_factory=dict)
    """The motion sensors in `area` that they set off and are still on: since when, and the hold."""
    visits: dict[str, Visit] = field(default_factory=dict)
    sensors: list[str] = field(default_factory=list)
    steps: list[float] = field(default_factory=list)
    apart: list[int] = field(default_factory=list)
    absent: list[str] = field(default_factory=list)
    told: str | None = None


class Cutter:
    """Follows a few trails at a time, and hands each over as a track when it ends."""

    def __init__(self, home: Home) -> None:
        self._home = home
        self._watchers: dict[str, list[str]] = {area: [] for area in home.areas}
        for key, sensor in home.sensors.items():
            if sensor.role in WATCHERS:
                self._watchers[sensor.area].append(key)
        self._edges: frozenset[frozenset[str]] = frozenset()
        self._neighbours: dict[str, list[str]] = {area: [] for area in home.areas}
        self.trails: list[Trail] = []
        self.tracks: list[Track] = []
        """The finished tracks, in the order in which they ended."""
        self.lit: set[str] = set()
        """The motion sensors that are on, and so blind to anyone who passes."""
        self.absent: list[str] = []
        self.count = 0

    def detect(self, time: int, key: str, graph: SensorGraph) -> None:
        """Give a rising edge to the trail it clearly belongs to, or to a new one."""
        sensor = self._home.sensors[key]
        self._map(graph)
        self.expire(time)
        if trail := self._follow(time, key, graph):
            self._step(trail, time, key, graph)
            if sensor.role in RESTS:
                trail.rest = key
            elif sensor.role in WATCHERS:
                trail.lit[key] = (time, round(graph.holds.get(key, LONGEST_HOLD) * SECOND))
        if sensor.role in WATCHERS:
            self.lit.add(key)

    def release(self, time: int, key: str) -> None:
        """Take in a falling edge, which tells how long someone went on being there."""
        self.lit.discard(key)
        for trail in self.trails:
            if trail.rest == key:
                self._stay(trail, time)
                trail.rest = None
            elif key in trail.lit:
                rose, hold = trail.lit.pop(key)
                if time - hold > trail.last:
                    trail.since = min(trail.since, rose)
                    trail.slack = max(trail.slack, hold)
                    self._stay(trail, time - hold)

    def expire(self, time: int) -> None:
        """End the trails that have gone cold."""
        for trail in [t for t in self.trails if time - t.last > COLD_IN_HALL]:
            if trail.rest or trail.lit:
                limit = LONGEST_REST
            else:
                limit = COLD_IN_HALL if self._home.areas[trail.area] is Kind.HALL else COLD
            if time - trail.last > limit:
                self._end(trail)

    def _map(self, graph: SensorGraph) -> None:
        if graph.areas is not self._edges:
            self._edges = graph.areas
            areas = self._home.areas
            self._neighbours = {area: [] for area in areas}
            for first, second in sorted(map(sorted, graph.areas)):
                if first in areas and second in areas:
                    self._neighbours[first].append(second)
                    self._neighbours[second].append(first)

    def _follow(self, time: int, key: str, graph: SensorGraph) -> Trail | None:
        """Return the trail that a detection continues or starts, or None if it tells nothing."""
        sensor = self._home.sensors[key]
        best, first, second = None, NEWCOMER, 0.0
        for trail in self.trails:
            weight = self._plausibility(trail, time, key, graph)
            if weight > first:
                best, first, second = trail, weight, first if best else second
            elif weight > second:
                second = weight
        if best and first >= DOMINANCE * second:
            return best
        here = [trail for trail in self.trails if trail.area == sensor.area]
        if best is None:
            if sensor.role not in RESTS and any(trail.rest for trail in here):
                return None
            if sensor.role in WATCHERS and any(time - t.last < SPILL for t in self.trails):
                return None
        for trail in here:
            if not trail.rest:
                self._end(trail)
        self.count += 1
        trail = Trail(
            number=self.count,
            start=time,
            area=sensor.area,
            sensor=key,
            last=time,
            since=time,
            absent=self.absent,
        )
        self.trails.append(trail)
        return trail

    def _plausibility(self, trail: Trail, time: int, key: str, graph: SensorGraph) -> float:
        if trail.rest:
            return SAME_SEAT if trail.rest == key else 0.0
        sensor = self._home.sensors[key]
        silence = max(time - trail.last, 0)
        if trail.lit:
            # A sensor that is still on saw them at some time within its hold.
            silence = min(silence, min(hold for _, hold in trail.lit.values())) // 4
        if trail.area == sensor.area:
            same_seat = trail.sensor == key and sensor.role in RESTS
            return (SAME_SEAT if same_seat else 1.0) / (1 + silence / PAUSE)
        recency = math.exp(-silence / WALK)
        if recency < NEWCOMER:
            return 0.0
        if (trail.sensor, key) in graph.walks:
            return KNOWN_WALK * recency
        return NEXT_DOOR * recency * self._passage(trail.area, sensor.area)

    def _passage(self, origin: str, target: str) -> float:
        """Return how plausible it is to get from one area to another and fire nothing between."""
        reached = {origin}
        frontier = [origin]
        for plausibility in (1.0, UNSEEN):
            watched = []
            for area in self._beyond(frontier, reached):
                if area == target:
                    return plausibility
                blind = self.lit.issuperset(self._watchers[area])
                (frontier if blind else watched).append(area)
            frontier = watched
        return 0.0

    def _beyond(self, frontier: list[str], reached: set[str]) -> Iterator[str]:
        for area in frontier:
            for neighbour in self._neighbours[area]:
                if neighbour not in reached:
                    reached.add(neighbour)
                    yield neighbour

    def _step(self, trail: Trail, time: int, key: str, graph: SensorGraph) -> None:
        area = self._home.sensors[key].area
        gap = time - trail.last
        usual = graph.walks.get((trail.sensor, key))
        if usual and 0 < gap < WALK and len(trail.steps) < MAX_STEPS:
            trail.steps.append(round(math.log(usual * SECOND / gap), 2))
        if area != trail.area:
            trail.lit.clear()
        if area != trail.area or gap > PAUSE:
            trail.since, trail.slack = time, 0
        if key not in trail.sensors:
            trail.sensors.append(key)
        trail.area, trail.sensor = area, key
        self._sign(trail, time, 1)

    def _stay(self, trail: Trail, time: int) -> None:
        self._sign(trail, time, max(time - trail.last, 0) // PAUSE)

    def _sign(self, trail: Trail, time: int, signs: int) -> None:
        """Note that a trail was in its area at a time, and who was meanwhile somewhere else."""
        trail.last = time = max(time, trail.last)
        visit = trail.visits.get(trail.area)
        trail.visits[trail.area] = (
            Visit(visit.start, time, visit.signs + signs) if visit else Visit(time, time, signs)
        )
        if trail.absent is not self.absent:
            trail.absent = [resident for resident in trail.absent if resident in self.absent]
        for other in self.trails:
            if other.area != trail.area and self._simultaneous(trail, other):
                # The later track keeps the link, as a sleeper's would fill up.
                earlier, later = sorted((trail, other), key=lambda t: t.number)
                if earlier.number not in later.apart and len(later.apart) < MAX_APART:
                    later.apart.append(earlier.number)

    def _simultaneous(self, trail: Trail, other: Trail) -> bool:
        until = trail.last if other.rest else min(trail.last, other.last)
        if until - max(trail.since, other.since) < OVERLAP + max(trail.slack, other.slack):
            return False
        # A motion sensor may be looking through the doorway at the person next door.
        sensors = self._home.sensors
        watching = WATCHERS.count(sensors[trail.sensor].role) + WATCHERS.count(
            sensors[other.sensor].role
        )
        return not (watching and other.area in self._neighbours[trail.area])

    def _end(self, trail: Trail) -> None:
        self.trails.remove(trail)
        self.tracks.append(
            Track(
                number=trail.number,
                start=trail.start,
                hour=round(self._home.hour(trail.start), 2),
                weekday=self._home.local(trail.start).weekday(),
                visits=trail.visits,
                sensors=tuple(trail.sensors),
                pace=round(median(trail.steps), 2) if trail.steps else 0.0,
                apart=tuple(trail.apart),
                absent=tuple(trail.absent),
                told=trail.told,
            )
        )
