"""Cuts detections into tracks by timing and adjacency alone.

It knows no names and no habits, so that habits never choose their own training data. It need not
explain every detection either: wherever it is in doubt it starts a new track.
"""

from dataclasses import dataclass, field, replace

from ..graph import SensorGraph
from ..home import HOUR, MINUTE, SECOND, Home, Kind, Role
from .floor import WATCHERS, Floor
from .tracks import WALK, Track, Visit, make_track, step_pace

COLD = 20 * MINUTE  # silence after which the next sign in a room may well be someone else's
COLD_IN_BED = 45 * MINUTE  # the same in a bedroom, where a sleeper turns over about this often
COLD_IN_HALL = MINUTE  # nobody lingers unseen in a hall
COLD_IN_DOUBT = 90 * SECOND  # someone who seemed to leave, but stayed, usually shows it by then
LONGEST_REST = 14 * HOUR  # a sensor that is on for longer is stuck
PAUSE = 30 * SECOND  # the usual gap between the signs of someone busy in a room
SPILL = 1500  # ms; sensors that fire closer together than this may have seen one movement
UNDER_HOLD = 0.25  # share of a silence that counts while a sensor is on, and may be seeing them
JUST_SEEN = 45 * SECOND  # whoever was seen nearby this recently may be the newcomer after all
OVERLAP = 30 * SECOND  # too long for one person to seem to be in two places

# How plausible each origin of a detection is, against 1 for someone just seen in the same area.
SAME_SEAT = 10.0  # they shifted on the bed or seat that they were already on
NEWCOMER = 0.01  # someone we were not following
DOMINANCE = 3.0  # how many times more plausible than its rivals an origin must be

MAX_VISITS = 12  # each move may be a slip from one person to another, so a track has few
MAX_PACES = 15  # timed steps kept of a track: enough for a median
LOOK_BACK = 30  # finished tracks searched for overlap, which bounds the cannot-links

RESTS = (Role.BED, Role.SEAT)


@dataclass(slots=True, kw_only=True)
class Trail:
    """A track that is still being followed."""

    area: str
    since: int
    """When they came into `area`."""
    last: int
    """The latest time at which they were certainly in `area`."""
    sensor: str
    suspect: bool = False
    """Whether a new trail nearby may have been their leaving, with no sign of them since."""
    rest: str | None = None
    """The bed or seat they are on."""
    lit: dict[str, int] = field(default_factory=dict)
    """The motion sensors in `area` that they set off and that are still on, with their holds."""
    earlier: list[Visit] = field(default_factory=list)
    sensors: list[str] = field(default_factory=list)
    paces: list[float] = field(default_factory=list)
    absent: list[str] = field(default_factory=list)
    told: str | None = None

    @property
    def visits(self) -> list[Visit]:
        """The visits so far, the present one last."""
        return [*self.earlier, Visit(self.area, self.since, self.last)]


class Cutter:
    """Follows a few trails at a time, and turns each into a track when it ends."""

    def __init__(self, home: Home) -> None:
        self._home = home
        self._floor = Floor(home)
        colds = {Kind.HALL: COLD_IN_HALL, Kind.BEDROOM: COLD_IN_BED}
        self._cold = {area: colds.get(kind, COLD) for area, kind in home.areas.items()}
        self.trails: list[Trail] = []
        self.tracks: list[Track] = []
        """The finished tracks, in the order in which they ended."""
        self.lit: set[str] = set()
        """The motion sensors that are on, and so blind to anyone who passes."""
        self.absent: list[str] = []
        self.count = 0

    def detect(self, time: int, key: str, graph: SensorGraph) -> None:
        """Give a rising edge to the trail it clearly belongs to, or to a new one."""
        role = self._home.sensors[key].role
        self.expire(time, graph)
        if trail := self._follow(time, key):
            self._step(trail, time, key, graph)
            if role in RESTS:
                trail.rest = key
            elif role in WATCHERS:
                trail.lit[key] = self._floor.holds[key]
        if role in WATCHERS:
            self.lit.add(key)

    def release(self, time: int, key: str) -> None:
        """Take in a falling edge, which tells how long someone went on being there."""
        self.lit.discard(key)
        for trail in self.trails:
            if trail.rest == key:
                trail.rest, trail.last = None, max(trail.last, time)
            elif key in trail.lit:
                trail.last = max(trail.last, time - trail.lit.pop(key))

    def expire(self, time: int, graph: SensorGraph) -> None:
        """End the trails that have gone cold, or that the clock has stepped back from."""
        if graph is not self._floor.graph:
            self._floor.connect(graph)
        for trail in self.trails.copy():
            cold = COLD_IN_DOUBT if trail.suspect else self._cold[trail.area]
            patience = LONGEST_REST if trail.rest or trail.lit else cold
            if not 0 <= time - trail.last <= patience:
                self._end(trail)

    def _follow(self, time: int, key: str) -> Trail | None:
        """Return the trail that a detection continues or starts, or None if it tells nothing."""
        sensor = self._home.sensors[key]
        weights = [self._plausibility(trail, time, key) for trail in self.trails]
        bar = max(NEWCOMER, max(weights, default=0) / DOMINANCE)
        rivals = [t for t, weight in zip(self.trails, weights, strict=True) if weight > bar]
        if len(rivals) == 1 and rivals[0].area == sensor.area:
            return rivals[0]
        here = [trail for trail in self.trails if trail.area == sensor.area]
        if not rivals:
            if sensor.role not in RESTS and any(trail.rest for trail in here):
                return None
            if sensor.role in WATCHERS and any(time - t.last < SPILL for t in self.trails):
                return None
        # Whoever was in the area before can no longer be told from whoever has come.
        met = [trail for trail in here if not trail.rest and trail not in rivals]
        if len(rivals) == 1 and not met and len(rivals[0].visits) < MAX_VISITS:
            return rivals[0]
        for trail in met + rivals:
            self._end(trail)
        for trail in self.trails:
            if not trail.rest and time - trail.last < JUST_SEEN:
                trail.suspect |= self._floor.passage(trail.area, sensor.area, self.lit) > 0
        trail = Trail(area=sensor.area, since=time, last=time, sensor=key, absent=self.absent)
        self.trails.append(trail)
        return trail

    def _plausibility(self, trail: Trail, time: int, key: str) -> float:
        if trail.rest:
            return SAME_SEAT if trail.rest == key else 0.0
        sensor = self._home.sensors[key]
        silence: float = time - trail.last
        if trail.lit:
            silence = min(silence, *trail.lit.values()) * UNDER_HOLD
        if trail.area == sensor.area:
            same_seat = trail.sensor == key and sensor.role in RESTS
            return (SAME_SEAT if same_seat else 1.0) / (1 + silence / PAUSE)
        weight = self._floor.step(trail.sensor, key) / (1 + (silence / WALK) ** 2)
        if weight < NEWCOMER:
            return 0.0
        return weight * self._floor.passage(trail.area, sensor.area, self.lit)

    def _step(self, trail: Trail, time: int, key: str, graph: SensorGraph) -> None:
        area = self._home.sensors[key].area
        pace = step_pace(graph, trail.sensor, key, time - trail.last)
        if pace is not None and len(trail.paces) < MAX_PACES:
            trail.paces.append(pace)
        if area != trail.area:
            trail.earlier = trail.visits
            trail.area, trail.since, trail.lit = area, time, {}
        if key not in trail.sensors:
            trail.sensors.append(key)
        if trail.absent is not self.absent:
            trail.absent = [resident for resident in trail.absent if resident in self.absent]
        trail.sensor, trail.last, trail.suspect = key, time, False

    def _end(self, trail: Trail) -> None:
        self.trails.remove(trail)
        self.count += 1
        track = make_track(self._home, self.count, trail.visits, trail.paces)
        self.tracks.append(
            replace(
                track,
                sensors=tuple(trail.sensors),
                apart=tuple(t.number for t in self.tracks[-LOOK_BACK:] if self._apart(t, track)),
                absent=tuple(trail.absent),
                told=trail.told,
            )
        )

    def _apart(self, first: Track, second: Track) -> bool:
        """Return whether two tracks were in different places for too long to be one person."""
        if first.visits[-1].end < second.start:
            return False
        return any(
            (spare := min(one.end, other.end) - max(one.start, other.start) - OVERLAP) >= 0
            and spare >= self._floor.doubt(one.area, other.area)
            for one in first.visits
            for other in second.visits
        )
