"""What sets each sensor apart from the usual one of its kind: its hold, lag, misses and ghosts.

The traits are plain statistics of the edges, so no mistake of the tracker can feed on itself. What
each says about a sensor's rates is fitted. Only the ghosts go by the tracker's belief.
"""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from statistics import median_low
from typing import Annotated, NamedTuple

import numpy as np

from ..evidence.detectors import Detector
from ..evidence.hindsight import Attribution
from ..evidence.likelihood import TRAITS
from ..evidence.observations import Event, Hold
from ..evidence.signals import Signal
from ..home import DAY, HOUR, MINUTE, SECOND
from ..schema import Between
from ..space.graph import AreaGraph
from ..space.whereabouts import Array
from .lags import Delays
from .timeouts import Departures

ON_TIMES = 60  # kept for each sensor that holds
FEW = 12  # on-times from which the shortest is the hold
MANY = 30  # on-times among which one would have been prolonged
SETTING = 15 * SECOND  # holds are set in round numbers, such as multiples of this
SHARP = 250  # milliseconds from a round number, within which few on-times fall by chance
JITTER = SECOND  # by which two timings of one hold may differ
UNKNOWN_HOLD = MINUTE  # the commonest setting, until any sensor of the home has shown its own
LONGEST_HOLD = 30 * MINUTE
# A shorter hold hides too little to be worth going back for, and a longer one costs too much.
SHORTEST_EXACT, LONGEST_EXACT = 12 * SECOND, 310 * SECOND
HALF_SURE = 10  # samples at which a trait counts for half
MEMORY = 500  # samples over which a trait follows a sensor that was moved or set anew
SHORTEST, LONGEST = 5 * SECOND, 2 * HOUR  # durations are cut to these, so that none dominates
# What echoes say of a sensor's reach is fitted up to about this share. Carried further, it would
# have the sensor see people next door better than in its own room.
MOST_ECHOES = 0.25
MAY_BE_GHOST = 0.01  # the least chance of it for which a rise is counted again with hindsight
UNDECIDED = 20  # such rises that are kept
GHOST_PRIOR = 2 * DAY  # of being off, for which the fitted rate of ghosts counts
GHOST_MEMORY = 30 * DAY  # after which a mended sensor is trusted again


@dataclass(slots=True)
class Average:
    """A running mean."""

    mean: float = 0.0
    count: Annotated[int, Between(0)] = 0

    def add(self, value: float) -> None:
        """Count a value."""
        self.count = min(self.count + 1, MEMORY)
        self.mean += (value - self.mean) / self.count

    def add_duration(self, duration: int) -> None:
        """Count the logarithm of a duration, in seconds."""
        self.add(math.log(min(max(duration, SHORTEST), LONGEST) / SECOND))


@dataclass(slots=True)
class DetectorStatistics:
    """What has been counted of one detector."""

    gap: Average = field(default_factory=Average)
    """From a fall to the next rise, when nothing next door rose between: someone stayed."""
    length: Average = field(default_factory=Average)
    """How long it stays on, beyond its hold."""
    echoes: Average = field(default_factory=Average)
    """The share of its rises that came together with one in another place."""
    ghosts: float = 0.0
    """The rises that the tracker gave to nobody."""
    undecided: list[tuple[int, float]] = field(default_factory=list)
    """The latest rises that may have been nobody's, and how much each counts in `ghosts`."""
    quiet: float = 0.0
    """For how long it was off before all its rises."""
    changed: int | None = None
    """When it last rose or fell."""
    undisturbed: bool = False
    """Whether nothing next door has risen since its own rise."""
    moved: int | None = None
    """When it last saw a movement, unless it is on."""
    delays: Delays = field(default_factory=Delays)
    departures: Departures = field(default_factory=Departures)


@dataclass(slots=True)
class Counts:
    """Everything that `SensorStatistics` keeps."""

    on_times: dict[str, list[int]] = field(default_factory=dict)
    holds: dict[str, Hold] = field(default_factory=dict)
    rose: dict[str, int] = field(default_factory=dict)
    detectors: dict[str, DetectorStatistics] = field(default_factory=dict)


class Traits(NamedTuple):
    """What is known of a home's detectors."""

    values: Array
    """(detectors, traits)"""
    certainty: Array
    """(detectors, traits)"""
    ghosts: Array
    """(detectors,): rises by nobody."""
    quiet: Array
    """(detectors,): the seconds in which they came."""

    def ghost_rates(self, usual: Array) -> Array:
        """Return each detector's own rate of ghosts, given the usual one of its kind."""
        prior = GHOST_PRIOR / SECOND
        return (self.ghosts + usual * prior) / (self.quiet + prior)


class SensorStatistics:
    """Counts edges as they come."""

    def __init__(self, detectors: tuple[Detector, ...], saved: Counts) -> None:
        self._detectors = detectors
        holding = [key for each in detectors if each.kind.holds for key in each.sensors]
        self.counts = Counts(
            {key: saved.on_times.get(key, []) for key in holding},
            {key: hold for key, hold in saved.holds.items() if key in holding},
            {key: time for key, time in saved.rose.items() if key in holding},
            {d.key: saved.detectors.get(d.key) or DetectorStatistics() for d in detectors},
        )
        self._own = list(self.counts.detectors.values())
        self._holds = self.counts.holds
        self._doubted = {key for key in self._holds if _in_doubt(self.counts.on_times[key])}
        self.holds = self._pooled_holds()
        """Each detector's hold. Replaced whenever one changes."""

    def sense(self, signal: Signal) -> None:
        """Time a sensor that holds."""
        key, rose = signal.sensor, self.counts.rose
        if key not in self.counts.on_times:
            return
        began = rose.pop(key, None)
        if signal.edge and signal.on:
            rose[key] = signal.time
        elif signal.edge and began is not None and began < signal.time:
            times = self.counts.on_times[key]
            times[:] = [*times[1 - ON_TIMES :], signal.time - began]
            hold, known = hold_of(times), self._holds.get(key)
            # Each change rebuilds the model, which jitter is not worth.
            slack = JITTER if hold.exact else max(hold.length / 10, 2 * SECOND)
            moved = (
                not known or hold.exact != known.exact or abs(hold.length - known.length) > slack
            )
            if moved:
                self._holds[key] = hold
            if _in_doubt(times) != (key in self._doubted):
                self._doubted ^= {key}
                moved = True
            if moved:
                self._review_holds()

    def observe(self, time: int, index: int, event: Event, graph: AreaGraph, ghost: float) -> None:
        """Count a detector's rise or fall, given the chance that nobody caused it."""
        own = self._own[index]
        lasted = None if own.changed is None else time - own.changed
        if self._detectors[index].kind.lags and (event.rise or event is Event.FELL):
            self._time_edge(time, index, graph, rise=event.rise)
        if event.rise:
            own.moved = None
            own.echoes.add(event is Event.ECHOED)
            if lasted is not None and lasted > 0:
                if own.undisturbed:
                    own.gap.add_duration(lasted)
                fading = math.exp(-min(lasted, DAY) / GHOST_MEMORY)
                own.ghosts = own.ghosts * fading + ghost * (event is Event.ROSE)
                if event is Event.ROSE and ghost > MAY_BE_GHOST:
                    own.undecided = [*own.undecided[1 - UNDECIDED :], (time, ghost)]
                own.quiet = own.quiet * fading + min(lasted, DAY) / SECOND
            area = self._detectors[index].area
            for other, counts in zip(self._detectors, self._own, strict=True):
                listens = counts.undisturbed or (other.kind.times_out and counts.moved is None)
                if listens and other.area != area and graph.adjacent(area, other.area):
                    counts.undisturbed = False
                    if other.kind.times_out:
                        counts.departures.rose_next_door(time)
            own.changed, own.undisturbed = time, True
        elif event is Event.FELL:
            if lasted is not None:
                own.length.add_duration(lasted - self.holds[index].length)
            own.changed, own.moved = time, time - self.holds[index].length
            if self._detectors[index].kind.times_out:
                own.departures.fell(time)
                self._review_holds()

    def attribute(self, attribution: Attribution) -> None:
        """Count a rise again with hindsight: whether anyone was there shows in what follows it."""
        (time, place), chances = attribution
        for detector, own in zip(self._detectors, self._own, strict=True):
            if detector.place == place and (counted := dict(own.undecided).get(time)):
                own.ghosts = max(own.ghosts + 1 - sum(chances) - counted, 0)

    def skip(self, index: int) -> None:
        """Learn nothing from a detector's present spell."""
        self._own[index].changed = None

    def traits(self, graph: AreaGraph) -> Traits:
        """Return what is known now."""
        rows: list[Mapping[str, tuple[float, float]]] = []
        for detector, own, (hold, *_) in zip(self._detectors, self._own, self.holds, strict=True):
            seen, unseen = graph.passes.get(detector.area, (0, 0))
            passes = (seen + unseen) * detector.kind.sees
            echoes = min(own.echoes.mean, MOST_ECHOES)
            rows.append(
                {
                    "hold": (math.log(max(hold, detector.kind.release) / SECOND), bool(hold)),
                    "gap": (own.gap.mean, _certainty(own.gap.count)),
                    "length": (own.length.mean, _certainty(own.length.count)),
                    "misses": (math.sqrt(unseen / max(passes, unseen, 1)), _certainty(passes)),
                    "echoes": (4 * echoes, _certainty(4 * own.echoes.count)),
                }
            )
        table = np.array([[row[trait] for trait in TRAITS] for row in rows], float)
        ghosts, quiet = np.array([(own.ghosts, own.quiet) for own in self._own]).T
        return Traits(table[..., 0], table[..., 1], ghosts, quiet)

    def _time_edge(self, time: int, index: int, graph: AreaGraph, *, rise: bool) -> None:
        """Count how long after a movement a bed has changed: in its room, or else next door."""
        area, everyone = self._detectors[index].area, zip(self._detectors, self._own, strict=True)
        seeing = [(each.area, own) for each, own in everyone if each.kind.sees]
        watchers = [own for place, own in seeing if place == area]
        if not (watchers or rise):
            watchers = [own for place, own in seeing if graph.adjacent(place, area)]
        if watchers:
            delay = time - max(own.moved or time for own in watchers)
            self._own[index].delays.add(delay, rise=rise)
            self._review_holds()

    def _review_holds(self) -> None:
        if (holds := self._pooled_holds()) != self.holds:
            self.holds = holds

    def _pooled_holds(self) -> list[Hold]:
        exact = [hold for hold in self._holds.values() if hold.exact]
        settled = [hold for key, hold in self._holds.items() if key not in self._doubted]
        usual = median_low(exact or settled or [Hold(UNKNOWN_HOLD)])
        pooled = []
        for detector, counts in zip(self._detectors, self._own, strict=True):
            known = [self._likely(key, usual) for key in detector.sensors if key in self._holds]
            if detector.kind.times_out:
                known = [counts.departures.hold]
            longest = max(known, default=usual if detector.kind.holds else Hold(0))
            alike = all(own.exact and longest.length - own.length <= JITTER for own in known)
            pooled.append(longest._replace(exact=longest.exact and alike, lag=counts.delays.lag))
        return pooled

    def _likely(self, sensor: str, usual: Hold) -> Hold:
        """Return a sensor's hold. A few long on-times may only mean that people kept moving."""
        own = self._holds[sensor]
        if sensor in self._doubted and own.length >= usual.length - JITTER:
            length = usual.length if usual.exact else round(math.sqrt(own.length * usual.length))
            return Hold(length, usual.exact, guessed=True)
        return own


def hold_of(on_times: Iterable[int]) -> Hold:
    """Return a sensor's hold, going by how long it has stayed on.

    The shortest on-times are single detections, though the very shortest may be a glitch. A hold
    is exact once it is round or seen twice, unless a second movement never prolongs it a little.
    """
    times = sorted(on_times)
    if (length := _confirmed(times)) is None:
        return Hold(min(times[len(times) // 10], LONGEST_HOLD))
    prolonged = any(length + 2 * JITTER < time < 1.5 * length for time in times)
    exact = (prolonged or len(times) < MANY) and SHORTEST_EXACT < length <= LONGEST_EXACT
    return Hold(min(length, LONGEST_HOLD), exact)


def _in_doubt(on_times: list[int]) -> bool:
    return len(on_times) < FEW and _confirmed(sorted(on_times)) is None


def _confirmed(times: list[int]) -> int | None:
    """Return one of the shortest of some sorted on-times, if it is no coincidence."""
    for index, length in enumerate(times[: 1 + len(times) // 10]):
        seen = sum(time - length <= JITTER for time in times[index:])
        is_round = abs(math.remainder(length, SETTING)) <= SHARP < length
        # People do keep moving for about as long twice, and few holds are long.
        if is_round + seen >= (2 if length <= LONGEST_EXACT else 3):
            return length
    return None


def _certainty(samples: float) -> float:
    return samples / (samples + HALF_SURE)
