"""How someone can get from one area to another without being seen."""

from collections import defaultdict
from collections.abc import Set
from math import inf

from ..graph import SensorGraph
from ..home import SECOND, Home, Kind, Role

WATCHERS = (Role.MOTION, Role.PRESENCE)
UNSEEN = 0.15  # the chance of crossing an area without setting off its motion sensors
LONGEST_HOLD = 180.0  # seconds; assumed of a motion sensor until its hold is learned
TRODDEN = 0.05  # share of the walks from a sensor that makes a step a usual one

# How plausible a step into the next area is, against 1 for staying where one was just seen.
USUAL_STEP = 0.6
UNKNOWN_STEP = 0.2
LEAP = 0.01  # from or to the far side of a room with several motion sensors


class Floor:
    """The ways between areas, and the sensors that watch them."""

    def __init__(self, home: Home) -> None:
        self.watchers: dict[str, list[str]] = {area: [] for area in home.areas}
        for key, sensor in home.sensors.items():
            if sensor.role in WATCHERS:
                self.watchers[sensor.area].append(key)
        self._home = home
        self.graph: SensorGraph | None = None
        self.holds: dict[str, int] = {}
        """For how long each motion or presence sensor stays on after a movement."""
        self._walked: set[str] = set()
        self._usual: set[tuple[str, str]] = set()
        self.neighbours: dict[str, list[str]] = {area: [] for area in home.areas}

    def connect(self, graph: SensorGraph) -> None:
        """Take a newly learned graph into use."""
        self.graph = graph
        self.neighbours = {area: [] for area in self.watchers}
        for first, second in graph.areas:
            self.neighbours[first].append(second)
            self.neighbours[second].append(first)
        self.holds = {
            key: round(graph.holds.get(key, LONGEST_HOLD) * SECOND)
            for keys in self.watchers.values()
            for key in keys
        }
        totals: dict[str, float] = defaultdict(float)
        for (origin, _), walks in graph.traffic.items():
            totals[origin] += walks
        self._walked = set(totals)
        self._usual = {p for p, walks in graph.traffic.items() if walks >= TRODDEN * totals[p[0]]}

    def doubt(self, first: str, second: str) -> float:
        """Return for how long sensors can make one person seem to be in both of two areas."""
        watchers = self.watchers[first] + self.watchers[second]
        # A motion sensor may be looking through the doorway at the person next door.
        if first == second or (watchers and second in self.neighbours[first]):
            return inf
        return max((self.holds[key] for key in watchers), default=0)

    def step(self, origin: str, target: str) -> float:
        """Return how plausible it is to go from one sensor straight to one in another area."""
        if (origin, target) in self._usual:
            return USUAL_STEP
        areas = [self._home.sensors[key].area for key in (origin, target)]
        # Whoever is in a hall is walking, and walkers do pass a sensor unnoticed.
        walking = any(self._home.areas[area] is Kind.HALL for area in areas)
        crowded = any(len(self.watchers[area]) > 1 for area in areas)
        known = {origin, target} <= self._walked
        return LEAP if crowded and known and not walking else UNKNOWN_STEP

    def passage(self, origin: str, target: str, lit: Set[str]) -> float:
        """Return the chance of firing nothing on the way. Sensors that are `lit` cannot fire."""
        reached = {origin}
        frontier = [origin]
        for chance in (1.0, UNSEEN):
            watched: list[str] = []
            while frontier:
                for area in self.neighbours[frontier.pop()]:
                    if area == target:
                        return chance
                    if area not in reached:
                        reached.add(area)
                        blind = all(key in lit for key in self.watchers[area])
                        (frontier if blind else watched).append(area)
            frontier = watched
        return 0.0
