"""The engine's side of separation: takes detections and clues in, and says whose a visit is."""

from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from dataclasses import replace
from functools import partial
from typing import Any

from ..evidence.hindsight import Attribution
from ..home import MINUTE, Home
from ..space.graph import AreaGraph
from ..space.whereabouts import Array
from . import habits, store
from .advice import Advice, advise
from .cutter import Cutter, OpenTrack
from .learning import RESERVOIR, Separation, can_name, separate
from .tracks import Anchor, Track, Visit, make_track

NEAR = 2 * MINUTE  # how far a correction or a room tracker may be off the visit it means
BACKLOG = 2 * RESERVOIR  # tracks kept while jobs fail, or a sensor runs wild between two
KNOWN = 20.0  # visits counted to a resident, from which habits help to tell them apart


class Separator:
    """Learns each resident's habits from tracks."""

    def __init__(self, home: Home, saved: Mapping[str, Any] | None = None) -> None:
        self._home = home
        separation = Separation.blank(home)
        self._cutter, self._presence = Cutter(home), separation.presence
        if saved is not None:
            self._cutter, separation, self._presence = store.restore(home, saved)
        self._use(separation)

    def follow(self, time: int, counts: Mapping[str, int], graph: AreaGraph) -> None:
        """Take in how many residents are surely in each area that has any."""
        self._cutter.follow(time, counts, graph)
        del self._cutter.tracks[:-BACKLOG]

    def interrupt(self) -> None:
        """Give up the tracks in progress, after a time in which nobody was followed."""
        self._cutter.open.clear()

    @property
    def tracks(self) -> Sequence[Track]:
        """The finished tracks that have not yet left the reservoir."""
        return self._cutter.tracks

    def detect(self, sensor: str) -> None:
        """Take in a rising edge."""
        self._cutter.detect(sensor)

    def attribute(self, attribution: Attribution) -> None:
        """Take in who caused an earlier rise."""
        (time, place), chances = attribution
        names = dict(zip(self._home.residents, chances, strict=False))
        self._cutter.attribute(time, self._home.places[place], names)

    def attend(self, time: int, places: Array) -> None:
        """Take in, on a whole minute, the (residents, places) chances of where they are."""
        if time % habits.SAMPLE == 0:
            at_home = places[:, :-1].sum(axis=1)
            self._presence = habits.attend(self._presence, self._home.hour(time), at_home)

    def at_home(self, residents: Set[str]) -> None:
        """Note who may be at home from now on, going by their `person` entities."""
        self._cutter.absent = [key for key in self._home.residents if key not in residents]
        for track in self._cutter.open:
            track.absent = [key for key in track.absent if key not in residents]

    def anchor(self, time: int, resident: str, area: str, correction: str | None = None) -> None:
        """Learn from a correction, or else a room tracker, that a resident was in an area."""
        if area not in self._home.areas:
            return
        cutter, visit = self._cutter, Visit(area, time, time)

        def named[T: (Track, OpenTrack)](track: T) -> T:
            if correction is None:
                return replace(track, told=resident)
            return replace(track, anchors=(*track.anchors, Anchor(correction, resident)))

        followed = [n for n, track in enumerate(cutter.open) if _near(track.visits(time), visit)]
        tracks = [n for n, track in enumerate(cutter.tracks) if _near(track.visits, visit)]
        if len(followed) == 1:
            cutter.open[followed[0]] = named(cutter.open[followed[0]])
        elif not followed and len(tracks) == 1:
            cutter.tracks[tracks[0]] = named(cutter.tracks[tracks[0]])
        else:
            # No one track is meant, but the visit itself is still a fact about their habits.
            cutter.count += 1
            cutter.tracks.append(named(make_track(self._home, cutter.count, [visit])))
            del cutter.tracks[:-BACKLOG]

    def swap(self, first: str, second: str, correction: str) -> None:
        """Exchange two names on the tracks in progress. Habits rest on clues, and so they stand."""
        names: dict[str | None, str] = {first: second, second: first}
        for track in self._cutter.open:
            if other := names.get(track.anchors[-1].resident if track.anchors else track.told):
                track.anchors += (Anchor(correction, other),)

    def retract(self, correction: str) -> None:
        """Take a correction's anchors off the tracks. The next job counts the habits without."""

        def without[T: (Track, OpenTrack)](track: T) -> T:
            anchors = tuple(each for each in track.anchors if each.correction != correction)
            return track if anchors == track.anchors else replace(track, anchors=anchors)

        cutter = self._cutter
        cutter.open = [without(track) for track in cutter.open]
        self._keep([without(track) for track in cutter.tracks])

    def retract_visit(self, resident: str, visit: Visit) -> None:
        """Do the same for a correction of release 0.1.0, whose anchors do not name it."""
        self._keep(
            replace(track, told=None)
            if track.told == resident and _near(track.visits, visit)
            else track
            for track in self._cutter.tracks
        )

    def job(self) -> Callable[[], Separation]:
        """Return the clustering of what has been seen so far, to be run anywhere."""
        last = replace(self._separation, presence=self._presence, basis=self._basis)
        return partial(separate, tuple(self._cutter.tracks), self._home, last)

    def learn(self, separation: Separation) -> None:
        """Take a job's result into use, unless another has overtaken it."""
        if separation.basis is self._basis:
            tracks = self._cutter.tracks
            tracks[:] = [track for track in tracks if track.number not in separation.retired]
            self._use(separation)

    def advice(self) -> Advice:
        """Say whether the residents can be told apart, and which clue would help most."""
        visits = (self._separation.past + self._separation.recent).sum(axis=(1, 2))
        return advise(self._home, learned=bool(visits.max() >= KNOWN))

    def dump(self) -> dict[str, Any]:
        """Return a snapshot of everything, in plain JSON types."""
        return store.dump(self._home, self._cutter, self._separation, self._presence)

    def _keep(self, tracks: Iterable[Track]) -> None:
        """Go on with tracks that have lost anchors, and give up any job that still has those."""
        before, separation = self._cutter.tracks, self._separation
        self._cutter.tracks = [
            track
            for track, old in zip(tracks, before, strict=True)
            if track is old or track.sensors or track.named
        ]
        if not can_name(self._cutter.tracks, self._home):
            blank = Separation.blank(self._home)
            separation = replace(separation, centres=blank.centres, recent=blank.recent)
        self._use(separation)

    def _use(self, separation: Separation) -> None:
        self._separation, self._basis = separation, object()
        counts = separation.past + separation.recent
        self.habits = habits.estimate(counts, separation.presence, self._home)


def _near(visits: Iterable[Visit], meant: Visit) -> bool:
    return any(
        visit.area == meant.area
        and visit.start - NEAR <= meant.end
        and meant.start <= visit.end + NEAR
        for visit in visits
    )
