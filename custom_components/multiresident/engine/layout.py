"""Learns the sensor graph from the timing of detections.

Two people in different places also fire sensors one after the other, but at any lag alike. A step
from one sensor to the next shows as a surplus of short lags over long ones.
"""

from collections import deque
from collections.abc import Mapping
from typing import Any

from .doorways import Doorways, floor_plan, passes
from .graph import SensorGraph
from .home import SECOND, Home, Role
from .quirks import Quirks
from .signals import Signal

STEP = 3500  # milliseconds: the longest walk from one sensor to the next
CONTROL = 3  # lags of up to this many steps more show what chance alone gives
RECENT = 24  # detections remembered, which covers those lags in all but a crowd
FADE_FROM = 2000  # steps: at this count a pair's history is halved, so that the graph can change
MAX_PAIRS = 3000  # pairs of sensors, which bounds the store in the largest homes


class Layout:
    """Counts, as detections come, what `graph` needs."""

    def __init__(self, home: Home, saved: dict[str, Any] | None = None) -> None:
        self._home = home
        self._quirks = Quirks(home, saved and saved["quirks"])
        self._doorways = Doorways(home, saved and saved["doorways"])
        self._steps: dict[tuple[str, str], list[float]] = {}
        """From one motion sensor to another: short lags, long lags, and the short ones' seconds."""
        self._detections = deque[tuple[int, str]](maxlen=RECENT)
        if saved:
            known = home.sensors.keys()
            self._steps = {(a, b): counts for a, b, *counts in saved["steps"] if {a, b} <= known}
            self._detections.extend((t, key) for t, key in saved["detections"] if key in known)

    def observe(self, signal: Signal, levels: Mapping[str, bool | None]) -> None:
        """Count a sensor's edge, given the levels of all sensors."""
        self._quirks.observe(signal, levels)
        if not signal.on:
            return
        time, key, sensor = signal.time, signal.sensor, self._home.sensors[signal.sensor]
        self._doorways.detect(time, sensor.area, levels)
        if sensor.role is Role.MOTION:
            for before, other in reversed(self._detections):
                if not 0 <= time - before < (1 + CONTROL) * STEP:
                    break
                if other != key:
                    self._count((other, key), time - before)
            self._detections.append((time, key))

    def graph(self) -> SensorGraph:
        """Return the graph that the counts so far support."""
        traffic = {}
        for (first, second), (short, long, _) in self._steps.items():
            short_back, long_back, _ = self._steps.get((second, first), (0, 0, 0))
            surplus = short + short_back - (long + long_back) / CONTROL
            if short and surplus > 0:
                traffic[first, second] = surplus
        crossings = self._doorways.crossings()
        plan = floor_plan(self._home, crossings)
        return SensorGraph(
            areas=frozenset(
                frozenset((a, b)) for a, neighbours in plan.items() for b in neighbours
            ),
            walks={pair: self._steps[pair][2] / self._steps[pair][0] for pair in traffic},
            holds=self._quirks.holds(),
            traffic=traffic,
            crossings=crossings,
            leaky=self._doorways.leaky(),
            coverage=self._quirks.coverage(),
            passes=passes(plan, crossings),
            strays=self._quirks.strays(),
        )

    def dump(self) -> dict[str, Any]:
        """Return what the constructor takes as `saved`."""
        return {
            "quirks": self._quirks.dump(),
            "doorways": self._doorways.dump(),
            "steps": [(*pair, *counts) for pair, counts in self._steps.items()],
            "detections": [list(item) for item in self._detections],
        }

    def _count(self, pair: tuple[str, str], lag: int) -> None:
        steps = self._steps
        if pair not in steps and len(steps) >= MAX_PAIRS:
            for rare in sorted(steps, key=lambda other: steps[other][0])[: MAX_PAIRS // 4]:
                del steps[rare]
        counts = steps.setdefault(pair, [0, 0, 0])
        counts[lag >= STEP] += 1
        if lag < STEP:
            counts[2] += lag / SECOND
        if counts[0] >= FADE_FROM:
            counts[:] = [count / 2 for count in counts]
