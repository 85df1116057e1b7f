"""From the sensors' signals to what the filter observes: rises, checks and falls.

While a detector is off, each tick is silent or has a rise. After a rise it is blind, and then
checked now and again: it is still held, or it has fallen. When the checks come depends only on the
past, so the chances of all that can happen next sum to one.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from math import inf
from typing import NamedTuple

from ..home import MINUTE, SECOND
from ..space.graph import AreaGraph
from .detectors import Detector
from .signals import Signal

PASSING = 6 * SECOND  # someone who only walks through keeps a sensor on this much past its hold
ECHO = SECOND  # nobody walks from one sensor's view to the next in less
SAME_MOVEMENT = 1500  # milliseconds within which two detections are one
CHECK = 30 * SECOND  # the least time between two checks, and the grid on which they come
STIRRING = 90 * SECOND  # after any rise, for as long as a radar that was left may stay on
CHECK_IN_QUIET = 4 * MINUTE  # while nothing rises, nobody is likely to have left a bed or a radar
LOOKS = (6 * SECOND, 20 * SECOND)  # after a rise, when the silence has begun to say where they went


class Event(StrEnum):
    """What a detector does."""

    ROSE = auto()
    ECHOED = auto()
    """It rose together with one next door, and may have seen the same movement."""
    HELD = auto()
    RENEWED = auto()
    """It is held, and one of its sensors has risen since the last check: it is not stuck."""
    FELL = auto()
    LAST = auto()
    """It saw the last movement before a fall, as is known only afterwards."""

    @property
    def rise(self) -> bool:
        """Whether the detector came on."""
        return self is Event.ROSE or self is Event.ECHOED


class Hold(NamedTuple):
    """For how long a sensor stays on after a movement, in milliseconds."""

    length: int
    exact: bool = False
    """Whether each movement is known to start just that time anew."""
    guessed: bool = False
    """Whether it is taken from other sensors, while its own on-times have all been longer."""
    lag: int = 0
    """How late it reports."""


class LastMovement(NamedTuple):
    """When a detector that has fallen last saw anyone."""

    time: int
    again: bool
    """Whether that was a later movement than the one at which it rose."""


class Observation(NamedTuple):
    """An event of the detector at a position."""

    detector: int
    event: Event
    last_movement: LastMovement | None = None


class Listening(NamedTuple):
    """What the detectors' present states mean for the ticks to come."""

    silent: frozenset[int]
    """The detectors that could rise."""
    closed: frozenset[int]
    """The places whose doors are all closed."""
    exit_in_use: bool


@dataclass(slots=True)
class DetectorState:
    """One detector's present."""

    since: int | None = None
    """When it came on, if it is on."""
    checked: int = 0
    due: int | None = None
    """When it is next checked or, if it is being released, goes off."""
    releasing: bool = False
    renewed: bool = False


class Observer:
    """Follows the detectors of a home, given the levels of its sensors."""

    def __init__(
        self, detectors: tuple[Detector, ...], levels: Mapping[str, bool | None], time: int
    ) -> None:
        self.detectors = detectors
        self.index = {key: n for n, detector in enumerate(detectors) for key in detector.sensors}
        """The position of each sensor's detector."""
        self.states = [DetectorState() for _ in detectors]
        self.holds = [Hold(0)] * len(detectors)
        """Each detector's hold, as far as it is known."""
        self.graph = AreaGraph(frozenset())
        self.last_rise = 0
        self.due: float = inf
        """When `expire` next has something to do, or the filter should be brought up to date."""
        self._levels = levels
        self.listening = Listening(frozenset(), frozenset(), False)
        self.review(time)

    def sense(self, signal: Signal) -> Observation | None:
        """Take in a signal, whose level is already among the sensors' levels."""
        time, index = signal.time, self.index[signal.sensor]
        kind, state = self.detectors[index].kind, self.states[index]
        was_on, event, last = state.since is not None, None, None
        if kind.counts:
            return None
        if not kind.lasting:
            if signal.edge and (signal.on or kind.both_edges):
                wait = max(kind.release, kind.stays_open if signal.on else 0)
                state.due, state.releasing = time + wait, True
                event = None if was_on else Event.ROSE
        elif signal.on:
            state.renewed |= signal.edge and was_on
            if not was_on:
                event = Event.ROSE if signal.edge else None
                state.since = state.checked = time
            state.releasing = False
            # One that is found on has been so for any length of time, and is checked at once.
            state.due = self._next_check(index, time) if signal.edge else time + SECOND
        elif was_on and not any(self._levels[key] for key in self.detectors[index].sensors):
            if not signal.edge:
                self.states[index] = DetectorState()
            elif (wait := kind.release - self.holds[index].length) > 0:
                state.due, state.releasing = time + wait, True
            else:
                event, last = Event.FELL, self._last_movement(index, time)
                self.states[index] = DetectorState()
        if event is Event.ROSE:
            if time - self.last_rise < ECHO and self._sees_the_same(index):
                event = Event.ECHOED
            state.since = self.last_rise = time
            self._hasten(time)
        if event or kind.barrier or not signal.edge:
            self._listen(index)
        self._schedule(time)
        return Observation(index, event, last) if event else None

    def expire(self, time: int) -> list[Observation]:
        """Return the checks and falls that were waiting for this time."""
        observations = []
        for index, state in enumerate(self.states):
            if state.due is None or state.due > time:
                continue
            if state.releasing:
                self.states[index] = DetectorState()
                self._listen(index)
                if self.detectors[index].kind.lasting:
                    observations.append(Observation(index, Event.FELL))
            else:
                event = Event.RENEWED if state.renewed else Event.HELD
                observations.append(Observation(index, event))
                state.checked, state.renewed = time, False
                state.due = self._next_check(index, time)
        self._schedule(time)
        return observations

    def held(self) -> Iterator[tuple[str, int]]:
        """Yield the sensors whose being on says that someone is there now, and since when."""
        for detector, state in zip(self.detectors, self.states, strict=True):
            if state.since is not None and detector.kind.lasting and not detector.kind.holds:
                yield from ((key, state.since) for key in detector.sensors if self._levels[key])

    def review(self, time: int) -> None:
        """Go by states, levels or doors that were changed from outside."""
        for index in range(len(self.detectors)):
            self._listen(index)
        self._schedule(time)

    def restore(self, states: Mapping[str, DetectorState], last_rise: int, time: int) -> None:
        """Take back saved states. A detector that has changed since goes by its sensors' levels."""
        self.last_rise = min(last_rise, time)
        for index, detector in enumerate(self.detectors):
            on = detector.kind.lasting and any(self._levels[key] for key in detector.sensors)
            state = states.get(detector.key, DetectorState())
            if (
                state.since is None
                or state.due is None
                or state.due < time
                or on == state.releasing
            ):
                state = DetectorState(time, time, time + CHECK) if on else DetectorState()
            self.states[index] = state
        self.review(time)

    def shift(self, step: int, time: int) -> None:
        """Keep durations as they are when the clock jumps to `time`."""
        self.last_rise += step
        self.states = [
            state
            if state.since is None or state.due is None
            else replace(
                state, since=state.since + step, checked=state.checked + step, due=state.due + step
            )
            for state in self.states
        ]
        self._schedule(time)

    def _sees_the_same(self, index: int) -> bool:
        """Return whether the latest rise was next door, or of another zone of a radar."""
        own = self.detectors[index]
        return any(
            state.since == self.last_rise
            and other.area != own.area
            and (self.graph.adjacent(other.area, own.area) or (own.kind.zones and other.kind.zones))
            for other, state in zip(self.detectors, self.states, strict=True)
        )

    def _last_movement(self, index: int, time: int) -> LastMovement | None:
        hold, rose = self.holds[index], self.states[index].since or 0
        if not hold.exact or time - hold.length < rose - SAME_MOVEMENT:
            return None
        again = time - hold.length > rose + SAME_MOVEMENT
        return LastMovement(time - hold.length if again else rose, again)

    def _next_check(self, index: int, time: int) -> int:
        state, kind, hold = self.states[index], self.detectors[index].kind, self.holds[index].length
        if state.checked == state.since:
            wait = max(hold, kind.release) + PASSING if kind.holds or hold else CHECK
            return max(state.checked + wait, time + SECOND)
        stirring = kind.holds or hold or self.last_rise > state.checked - STIRRING
        wait = max(hold, CHECK if stirring else CHECK_IN_QUIET)
        # On a grid, so that all the detectors that are on are checked in one step of the filter.
        return max((state.checked + wait + CHECK // 2) // CHECK, time // CHECK + 1) * CHECK

    def _hasten(self, time: int) -> None:
        for index, state in enumerate(self.states):
            if state.due and not state.releasing and state.due > time + CHECK:
                state.due = self._next_check(index, time)

    def _listen(self, index: int) -> None:
        detector, on = self.detectors[index], self.states[index].since is not None
        silent, closed, exit_in_use = self.listening
        down = detector.kind.counts or all(self._levels[key] is None for key in detector.sensors)
        silent = silent - {index} if on or down else silent | {index}
        if detector.kind.way_out:
            exit_in_use = on
        elif detector.kind.barrier:
            doors = [self._levels[key] for key in detector.sensors if key not in self.graph.leaky]
            shut = not on and set(doors) == {False}
            closed = closed | {detector.place} if shut else closed - {detector.place}
        if (silent, closed, exit_in_use) != self.listening:
            self.listening = Listening(silent, closed, exit_in_use)

    def _schedule(self, time: int) -> None:
        timers = [state.due for state in self.states if state.due is not None]
        timers += [look for after in LOOKS if (look := self.last_rise + after) > time]
        self.due = min(timers, default=inf)
