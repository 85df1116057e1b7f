"""Rewrites the latest hours of the timeline with hindsight.

The tracker's smoothed probabilities say who was where. What they were doing is what the recognizer
said at the time of whoever it had there, under any name.
"""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Mapping, Sequence
from operator import attrgetter
from typing import NamedTuple

from ..estimates import Doing, Estimate
from ..home import AWAY, MINUTE, Activity, Home
from ..parameters import Calibration
from ..space.whereabouts import track_of
from ..tracking.ancestry import Generation
from ..tracking.hypotheses import Hypotheses
from .calibration import Calibrator
from .reporter import SHOW_FROM
from .timeline import Shown, Timeline, shown_of

EVERY = 5 * MINUTE
REFUTED = 0.3  # the probability below which an area that was shown becomes unknown

_time = attrgetter("time")


class _Said(NamedTuple):
    """What was said from a time on. Each is by a resident's position."""

    time: int
    shown: list[Shown]
    places: Sequence[int]
    doing: Sequence[Doing]
    """In those places, even while no name was shown for them."""


class Smoother:
    """Remembers what was said for as long as hindsight can change it. None of that is saved."""

    def __init__(self, home: Home, calibration: Calibration, timeline: Timeline) -> None:
        self._home, self._timeline = home, timeline
        self.calibrated = Calibrator(calibration, home)
        self._said: list[_Said] = []
        self._given: tuple[object, ...] = ()
        self.on_smoothed: Callable[[Sequence[Generation]], None] | None = None
        """Is given the latest generations whenever they are smoothed. A replay records them."""

    def note(
        self,
        time: int,
        estimates: Mapping[str, Estimate],
        places: Sequence[int],
        doing: Sequence[Doing],
    ) -> None:
        """Put what is shown into the timeline, given where each is placed and what they do."""
        self._timeline.note(time, estimates)
        if (estimates, places, doing) != self._given:
            self._given = estimates, places, doing
            self._said.append(_Said(time, [*map(shown_of, estimates.values())], places, doing))

    def close(self, until: int | None = None) -> None:
        """Let the timeline stand, all of it or up to a time, once a user has gone by it."""
        if until is None:
            self._said, self._given = [], ()
        elif later := bisect_right(self._said, until, key=_time):
            self._said[:later] = [self._said[later - 1]._replace(time=until)]

    def tick(self, time: int, hypotheses: Hypotheses) -> None:
        """Rewrite the timeline as far back as anything has changed, if that is due."""
        if time % EVERY or not (ancestry := hypotheses.ancestry):
            return
        earliest = ancestry.trim()
        del self._said[: max(bisect_right(self._said, earliest, key=_time) - 1, 0)]
        generations = [*ancestry.smooth(hypotheses.weights)][::-1]
        if self.on_smoothed:
            self.on_smoothed(generations)
        if not self._said or self._said[-1].time > time:
            return
        moments = [*self._moments(generations)]
        for resident, key in enumerate(self._home.residents):
            entries = [*self._entries(resident, moments)][::-1]
            self._timeline.rewrite(key, [*entries, (time, self._said[-1].shown[resident])])

    def _moments(self, generations: list[Generation]) -> Iterator[tuple[int, Generation, _Said]]:
        """Yield each time at which either changed, with both, from the latest back."""
        older, earlier = len(generations) - 1, len(self._said) - 1
        while older >= 0 and earlier >= 0:
            generation, said = generations[older], self._said[earlier]
            yield (time := max(generation.time, said.time)), generation, said
            older, earlier = older - (generation.time == time), earlier - (said.time == time)

    def _entries(
        self, resident: int, moments: list[tuple[int, Generation, _Said]]
    ) -> Iterator[tuple[int, Shown]]:
        """Yield what is now known of a resident at each moment."""
        later = settled = Shown(None, None, None)
        for time, generation, said in moments:
            chances, shown = generation.chances[resident], said.shown[resident]
            place = chances.index(max(chances))
            if (area := self._home.places[place]) != later.area:
                settled = Shown(area, Activity.AWAY if area == AWAY else None, None)
            if area != shown.area and self.calibrated(chances[place]) >= SHOW_FROM:
                # If nobody was placed there until later, they were doing what they were found at.
                shown = _doing_in(area, place, said, resident) or settled
            elif shown.area and chances[self._home.places.index(shown.area)] < REFUTED:
                shown = Shown(None, None, None)
            busy = shown.activity not in (None, Activity.OTHER)
            if shown.area == area and (busy or not settled.activity):
                settled = shown
            yield time, (later := shown)


def _doing_in(area: str, place: int, said: _Said, resident: int) -> Shown | None:
    """Return what the resident who was placed somewhere was doing, or else any other."""
    there = [index for index, own in enumerate(said.places) if own == place]
    if not there:
        return None
    activity, sure, own = said.doing[track_of(resident, there)]
    return Shown(area, activity, own) if sure else Shown(area, None, None)
