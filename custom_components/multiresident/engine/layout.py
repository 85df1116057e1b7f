"""Learns the sensor graph from the timing of detections.

Two people in different rooms also fire sensors one after the other, but at any lag alike. A walk
shows as a surplus of short lags over long ones, and only that surplus is counted.
"""

from collections import deque
from math import sqrt
from typing import Any

from .graph import SensorGraph
from .home import SECOND, Home, Role
from .signals import Signal

STEP = 5 * SECOND  # the longest walk from one sensor to the next
CROSSING = 15 * SECOND  # the longest from first being noticed in one area to the next
CONTROL = 3  # lags of up to this many windows more show what chance alone gives
QUIET = 20 * SECOND  # an area silent for this long is being entered, not used
RECENT = 24  # detections remembered, which covers the control window in all but a crowd
SIGNIFICANT = 3.0  # standard deviations of surplus that make an edge
MINOR = 0.1  # a way with less than this share of the quieter area's traffic skips a room
HOLD_SAMPLES = 30  # on-times kept for each motion sensor
LEAKY = 0.25  # share of entries past a closed door from which it does not seal its area
FADE_FROM = 2000  # walks: at this count a pair's history is halved, so that the graph can change
MAX_PAIRS = 4000  # pairs of sensors, which bounds the store in the largest homes

type Tally = dict[tuple[str, str], list[float]]
"""For each ordered pair: the short lags, the long lags, and the seconds of the short ones."""


class Layout:
    """Counts, as detections come, what `graph` needs."""

    def __init__(self, home: Home, saved: dict[str, Any] | None = None) -> None:
        self._home = home
        self._steps: Tally = {}
        self._crossings: Tally = {}
        self._detections: deque[tuple[int, str]] = deque(maxlen=RECENT)
        self._entries: deque[tuple[int, str]] = deque(maxlen=1)
        self._last: dict[str, int] = {}
        self._raised: dict[str, int] = {}
        self._on_times = {
            key: deque[int](maxlen=HOLD_SAMPLES)
            for key, sensor in home.sensors.items()
            if sensor.role is Role.MOTION
        }
        self._doors = {k: [0, 0] for k, sensor in home.sensors.items() if sensor.role is Role.DOOR}
        """For each door: the entries into its area while it was closed, and all entries."""
        if saved:
            self._load(saved)

    def observe(self, signal: Signal, levels: dict[str, bool | None]) -> None:
        """Count a sensor's edge, given the levels of all sensors."""
        time, key = signal.time, signal.sensor
        if not signal.on:
            if key in self._on_times and key in self._raised:
                self._on_times[key].append(max(0, time - self._raised.pop(key)))
            return
        self._raised[key] = time
        if key in self._on_times:
            for before, other in self._detections:
                if other != key:
                    _count(self._steps, (other, key), time - before, STEP)
            self._detections.append((time, key))
        area = self._home.sensors[key].area
        if abs(time - self._last.get(area, 0)) > QUIET:
            self._enter(time, area, levels)
        self._last[area] = time

    def _enter(self, time: int, area: str, levels: dict[str, bool | None]) -> None:
        for before, other in self._entries:
            if other != area:
                _count(self._crossings, (other, area), time - before, CROSSING)
                for door, counts in self._doors.items():
                    if self._home.sensors[door].area == area and time - before < CROSSING:
                        counts[0] += levels[door] is False
                        counts[1] += 1
        self._entries.append((time, area))

    def graph(self) -> SensorGraph:
        """Return the graph that the counts so far support."""
        traffic = {
            pair: surplus
            for pair, (short, long, _) in self._steps.items()
            if (surplus := short - long / CONTROL) > sqrt(short)
        }
        both_ways: dict[frozenset[str], tuple[float, float]] = {}
        for pair, (short, long, _) in sorted(self._crossings.items()):
            before = both_ways.get(frozenset(pair), (0, 0))
            both_ways[frozenset(pair)] = (before[0] + short, before[1] + long / CONTROL)
        crossings = {
            pair: short - chance
            for pair, (short, chance) in both_ways.items()
            if short - chance > SIGNIFICANT * sqrt(chance + 1)
        }
        total = {a: sum(n for pair, n in crossings.items() if a in pair) for a in self._home.areas}
        learned = {p for p, n in crossings.items() if n >= MINOR * min(total[a] for a in p)}
        hinted = {frozenset(pair) for pair in self._home.neighbours if pair[0] != pair[1]}
        return SensorGraph(
            areas=frozenset(learned | hinted),
            walks={pair: self._steps[pair][2] / self._steps[pair][0] for pair in traffic},
            # The shortest on-times are single detections; the very shortest may be a glitch.
            holds={k: sorted(t)[len(t) // 10] / SECOND for k, t in self._on_times.items() if t},
            traffic=traffic,
            crossings=crossings,
            leaky=frozenset(k for k, (past, n) in self._doors.items() if past > LEAKY * n + 1),
        )

    def dump(self) -> dict[str, Any]:
        """Return what the constructor takes as `saved`."""
        return {
            "steps": [[*pair, *counts] for pair, counts in self._steps.items()],
            "crossings": [[*pair, *counts] for pair, counts in self._crossings.items()],
            "detections": [list(item) for item in self._detections],
            "entries": [list(item) for item in self._entries],
            "last": dict(self._last),
            "raised": dict(self._raised),
            "on_times": {key: list(times) for key, times in self._on_times.items()},
            "doors": {key: list(counts) for key, counts in self._doors.items()},
        }

    def _load(self, saved: dict[str, Any]) -> None:
        sensors, areas = self._on_times.keys(), self._home.areas.keys()
        self._steps = {(a, b): counts for a, b, *counts in saved["steps"] if {a, b} <= sensors}
        self._crossings = {(a, b): n for a, b, *n in saved["crossings"] if {a, b} <= areas}
        self._detections.extend((t, key) for t, key in saved["detections"] if key in sensors)
        self._entries.extend((t, area) for t, area in saved["entries"] if area in areas)
        self._last = dict(saved["last"])
        self._raised = dict(saved["raised"])
        for key, times in self._on_times.items():
            times.extend(saved["on_times"].get(key, ()))
        self._doors = {key: list(saved["doors"].get(key, (0, 0))) for key in self._doors}


def _count(tally: Tally, pair: tuple[str, str], lag: int, window: int) -> None:
    if not 0 <= lag < (1 + CONTROL) * window:
        return
    if (counts := tally.get(pair)) is None:
        if len(tally) >= MAX_PAIRS:
            for rare in sorted(tally, key=lambda other: tally[other][0])[: MAX_PAIRS // 4]:
                del tally[rare]
        counts = tally[pair] = [0, 0, 0]
    if lag < window:
        counts[0] += 1
        counts[2] += lag / SECOND
    else:
        counts[1] += 1
    if counts[0] >= FADE_FROM:
        counts[:] = [count / 2 for count in counts]
