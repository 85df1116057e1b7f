"""Learns how each sensor behaves: how long it holds, what it misses, and how often it strays."""

from collections import deque
from collections.abc import Mapping
from typing import Any

from .home import DAY, HOUR, MINUTE, SECOND, Home, Role
from .signals import Signal

HOLD_SAMPLES = 30  # on-times kept for each motion sensor

HANDLED = frozenset({Role.STORAGE, Role.TAP, Role.TOILET, Role.CONTROL})
WITH_MOTION = 20 * SECOND  # how long before such a use a motion sensor should have fired
WELL_COVERED = 0.75  # share of uses for which one that sees the whole room has
USES_ASSUMED = 10  # pseudo-count of well covered uses

APART = 2 * MINUTE  # a firing this far from every other sensor's is a stray
QUIET_ASSUMED = 6 * HOUR  # without strays, so that the first few do not count for too much
QUIET_KEPT = (
    30 * DAY
)  # at this much the counts are halved, so that a mended sensor is trusted again


class Quirks:
    """Counts, as edges come, what sets each sensor apart from an ideal one."""

    def __init__(self, home: Home, saved: dict[str, Any] | None = None) -> None:
        self._home = home
        motion = {key: s.area for key, s in home.sensors.items() if s.role is Role.MOTION}
        self._watchers = {a: [k for k in motion if motion[k] == a] for a in motion.values()}
        self._on_times = {key: deque[int](maxlen=HOLD_SAMPLES) for key in motion}
        self._raised: dict[str, int] = {}
        self._stirred: dict[str, int] = {}
        """When a motion sensor last changed in each area."""
        self._uses = {area: [0, 0] for area in self._watchers}
        """For each area: the uses of its fittings that came with motion, and all uses."""
        self._strays: dict[str, float] = {}
        self._quiet: float = 0
        self._latest: int | None = None
        self._lone: tuple[int, str] | None = None
        """A firing out of the quiet, which is a stray unless another sensor follows it."""
        if saved:
            self._load(saved)

    def observe(self, signal: Signal, levels: Mapping[str, bool | None]) -> None:
        """Count a sensor's edge, given the levels of all sensors."""
        time, key = signal.time, signal.sensor
        sensor = self._home.sensors[key]
        if sensor.role is Role.MOTION:
            self._stirred[sensor.area] = time
            if signal.on:
                self._raised[key] = time
            elif key in self._raised:
                self._on_times[key].append(max(0, time - self._raised.pop(key)))
        elif signal.on and sensor.role in HANDLED and sensor.area in self._uses:
            recently = abs(time - self._stirred.get(sensor.area, 0)) < WITH_MOTION
            held = any(levels[watcher] is not False for watcher in self._watchers[sensor.area])
            self._uses[sensor.area][0] += recently or held
            self._uses[sensor.area][1] += 1
        self._count_strays(signal)

    def holds(self) -> dict[str, float]:
        """Return the seconds for which each motion sensor stays on after a detection."""
        # The shortest on-times are single detections; the very shortest may be a glitch.
        return {k: sorted(t)[len(t) // 10] / SECOND for k, t in self._on_times.items() if t}

    def coverage(self) -> dict[str, float]:
        """Return how much of the activity in each area its motion sensors notice."""
        return {
            area: min(1.0, (seen / WELL_COVERED + USES_ASSUMED) / (uses + USES_ASSUMED))
            for area, (seen, uses) in self._uses.items()
        }

    def strays(self) -> dict[str, float]:
        """Return how often per second of quiet each sensor fires all by itself."""
        return {k: n * SECOND / (self._quiet + QUIET_ASSUMED) for k, n in self._strays.items()}

    def _count_strays(self, signal: Signal) -> None:
        if self._lone:
            time, key = self._lone
            if abs(signal.time - time) > APART:
                self._strays[key] = self._strays.get(key, 0) + 1
                self._lone = None
            elif signal.sensor != key:
                self._lone = None
        quiet = 0 if self._latest is None else min(signal.time - self._latest - APART, DAY)
        self._latest = signal.time
        if quiet > 0:
            self._lone = (signal.time, signal.sensor) if signal.on else None
            self._quiet += quiet
            if self._quiet > QUIET_KEPT:
                self._quiet /= 2
                self._strays = {key: count / 2 for key, count in self._strays.items()}

    def dump(self) -> dict[str, Any]:
        """Return what the constructor takes as `saved`."""
        return {
            "on_times": {key: list(times) for key, times in self._on_times.items()},
            "raised": dict(self._raised),
            "stirred": dict(self._stirred),
            "uses": {area: list(counts) for area, counts in self._uses.items()},
            "strays": dict(self._strays),
            "quiet": self._quiet,
            "latest": self._latest,
            "lone": self._lone and list(self._lone),
        }

    def _load(self, saved: dict[str, Any]) -> None:
        for key, times in self._on_times.items():
            times.extend(saved["on_times"].get(key, ()))
        self._raised, self._stirred = dict(saved["raised"]), dict(saved["stirred"])
        self._uses = {area: list(saved["uses"].get(area, (0, 0))) for area in self._uses}
        self._strays = {k: n for k, n in saved["strays"].items() if k in self._home.sensors}
        self._quiet, self._latest = saved["quiet"], saved["latest"]
        self._lone = saved["lone"] and tuple(saved["lone"])
