"""Cuts tracks from the tracker's sure stretches, with the names left out.

It is told only how many residents are in each area, so a mistaken name cannot cut a track wrongly.
Wherever it could be either of two people who moved, it ends their tracks and starts new ones.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from ..home import MINUTE, SECOND, Home
from ..space.graph import AreaGraph
from .tracks import Anchor, Track, Visit, make_track

LONGEST_WALK = MINUTE  # from being counted in one area to being counted in the next
COUNTED_IN = 10 * SECOND  # from the rise at which someone comes into an area to being counted
OVERLAP = 30 * SECOND  # too long for one person to seem to be two
MAX_VISITS = 12  # each move may be a slip from one person to another, so a track has few
LOOK_BACK = 30  # finished tracks searched for overlap, which bounds the cannot-links


@dataclass(slots=True, kw_only=True)
class OpenTrack:
    """A track that is still being followed."""

    area: str
    since: int
    left: int | None = None
    """When they ceased to be counted in `area`, while it is not known where they went."""
    earlier: list[Visit] = field(default_factory=list)
    sensors: list[str] = field(default_factory=list)
    absent: list[str] = field(default_factory=list)
    told: str | None = None
    anchors: tuple[Anchor, ...] = ()
    credit: dict[str, float] = field(default_factory=dict)

    def visits(self, time: int) -> list[Visit]:
        """Return the visits up to a time, the present one last."""
        return [*self.earlier, Visit(self.area, self.since, max(self.left or time, self.since))]


class Cutter:
    """Follows a track for each resident who is counted somewhere."""

    def __init__(self, home: Home) -> None:
        self._home = home
        self.open: list[OpenTrack] = []
        self.tracks: list[Track] = []
        """The finished tracks, in the order in which they ended."""
        self.absent: list[str] = []
        self.count = 0

    def follow(self, time: int, counts: Mapping[str, int], graph: AreaGraph) -> None:
        """Take in how many residents are surely in each area that has any."""
        for track in self.open.copy():
            if track.left is not None and not 0 <= time - track.left <= LONGEST_WALK:
                self._end(track, time)
        for area in dict.fromkeys(track.area for track in self.open):
            there = self._in(area)
            if (staying := counts.get(area, 0)) < len(there):
                if len(there) > 1:
                    for track in there:
                        self._end(track, time)
                    there = [self._start(area, time) for _ in there]
                for track in there[staying:]:
                    track.left = time
        arrivals = [area for area, n in counts.items() for _ in range(n - len(self._in(area)))]
        walking = [track for track in self.open if track.left is not None]
        if len(arrivals) == len(walking) == 1 and _continues(walking[0], arrivals[0], graph):
            track = walking[0]
            if track.area != arrivals[0]:
                track.earlier, track.area, track.since = track.visits(time), arrivals[0], time
            track.left = None
        elif arrivals:
            for track in walking:
                self._end(track, time)
            for area in arrivals:
                self._start(area, time)

    def detect(self, sensor: str) -> None:
        """Give a sensor's rising edge to whoever is alone in its area."""
        there = self._in(self._home.sensors[sensor].area)
        if len(there) == 1 and sensor not in there[0].sensors:
            there[0].sensors.append(sensor)

    def attribute(self, time: int, area: str, chances: Mapping[str, float]) -> None:
        """Credit an earlier rise to the track that had last come into its area."""

        def came(visits: Iterable[Visit]) -> int:
            there = (v for v in visits if v.area == area and v.start - COUNTED_IN <= time <= v.end)
            return max((visit.start for visit in there), default=0)

        arrivals = [came(track.visits) if track.end >= time else 0 for track in self.tracks]
        arrivals += [came(track.visits(time)) for track in self.open]
        if not (latest := max(arrivals, default=0)) or arrivals.count(latest) > 1:
            return
        index = arrivals.index(latest)
        tracks: list[Track | OpenTrack] = [*self.tracks, *self.open]
        track = tracks[index]
        credit = {key: round(track.credit.get(key, 0) + own, 2) for key, own in chances.items()}
        if isinstance(track, OpenTrack):
            track.credit = credit
        else:
            self.tracks[index] = replace(track, credit=credit)

    def _in(self, area: str) -> list[OpenTrack]:
        return [track for track in self.open if track.area == area and track.left is None]

    def _start(self, area: str, time: int) -> OpenTrack:
        self.open.append(track := OpenTrack(area=area, since=time, absent=self.absent))
        return track

    def _end(self, ended: OpenTrack, time: int) -> None:
        self.open[:] = [track for track in self.open if track is not ended]
        if not (ended.sensors or ended.told or ended.anchors):
            return
        self.count += 1
        track = make_track(self._home, self.count, ended.visits(time))
        self.tracks.append(
            replace(
                track,
                sensors=tuple(ended.sensors),
                apart=tuple(t.number for t in self.tracks[-LOOK_BACK:] if _overlap(t, track)),
                absent=tuple(ended.absent),
                told=ended.told,
                anchors=ended.anchors,
                credit=ended.credit,
            )
        )


def _continues(track: OpenTrack, area: str, graph: AreaGraph) -> bool:
    """Return whether it is a walk, and not the tracker changing its mind about who had moved."""
    beside = {place for pair in graph.doorways if track.area in pair for place in pair}
    near = any(graph.adjacent(place, area) for place in beside | {track.area})
    return near and len(track.earlier) + 1 < MAX_VISITS


def _overlap(first: Track, second: Track) -> bool:
    return min(first.end, second.end) - max(first.start, second.start) >= OVERLAP
