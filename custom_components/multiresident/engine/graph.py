"""The sensor graph: what lies next to what, how long the walk takes, and how long PIRs hold."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

UNKNOWN_HOLD = 60  # seconds, until a sensor's own has been seen
LONG_HOLD = 15  # seconds: from this hold on, a motion sensor is blind for much of the time


@dataclass(frozen=True, slots=True)
class SensorGraph:
    """What has been learned of a home's layout."""

    areas: frozenset[frozenset[str]]
    """Pairs of areas with a way between them."""
    walks: Mapping[tuple[str, str], float]
    """Seconds from one sensor firing to the next, for sensors that people walk between."""
    holds: Mapping[str, float]
    """Seconds for which each motion sensor stays on after its last detection."""
    traffic: Mapping[tuple[str, str], float] = field(default_factory=dict)
    """How often each of the `walks` was seen, beyond what chance explains."""
    crossings: Mapping[frozenset[str], float] = field(default_factory=dict)
    """The same for the walks between two areas."""
    leaky: frozenset[str] = frozenset()
    """Door sensors whose area people enter while they read closed."""
    coverage: Mapping[str, float] = field(default_factory=dict)
    """How much of the activity in each area its motion sensors notice, where that can be told."""
    passes: Mapping[str, tuple[float, float]] = field(default_factory=dict)
    """For each area, the walks into it that were seen, and those through it that were not."""
    strays: Mapping[str, float] = field(default_factory=dict)
    """How often per second each sensor fires with no sign of anyone before or after."""

    def hold(self, sensor: str) -> float:
        """Return a motion sensor's hold in seconds."""
        return self.holds.get(sensor, UNKNOWN_HOLD)

    def adjacent(self, first: str, second: str) -> bool:
        """Return whether two areas are the same or have a way between them."""
        return first == second or frozenset((first, second)) in self.areas

    def dump(self) -> dict[str, Any]:
        """Return the graph as plain data."""
        return {
            "areas": sorted(sorted(pair) for pair in self.areas),
            "walks": [(*pair, self.walks[pair], count) for pair, count in self.traffic.items()],
            "holds": dict(self.holds),
            "crossings": [[*sorted(pair), count] for pair, count in self.crossings.items()],
            "leaky": sorted(self.leaky),
            "coverage": dict(self.coverage),
            "passes": {area: list(counts) for area, counts in self.passes.items()},
            "strays": dict(self.strays),
        }

    @classmethod
    def load(cls, saved: dict[str, Any]) -> SensorGraph:
        """Return the graph that `dump` described."""
        return cls(
            areas=frozenset(frozenset(pair) for pair in saved["areas"]),
            walks={(first, second): seconds for first, second, seconds, _ in saved["walks"]},
            holds=dict(saved["holds"]),
            traffic={(first, second): count for first, second, _, count in saved["walks"]},
            crossings={frozenset(pair): count for *pair, count in saved["crossings"]},
            leaky=frozenset(saved["leaky"]),
            coverage=dict(saved["coverage"]),
            passes={area: (seen, unseen) for area, (seen, unseen) in saved["passes"].items()},
            strays=dict(saved["strays"]),
        )
