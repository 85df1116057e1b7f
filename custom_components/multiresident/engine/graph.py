"""The sensor graph: what lies next to what, how long the walk takes, and how long PIRs hold."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any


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

    def adjacent(self, first: str, second: str) -> bool:
        """Return whether two areas are the same or have a way between them."""
        return first == second or frozenset((first, second)) in self.areas

    def dump(self) -> dict[str, Any]:
        """Return the graph as plain data."""
        return {
            "areas": sorted(sorted(pair) for pair in self.areas),
            "walks": [[*pair, self.walks[pair], count] for pair, count in self.traffic.items()],
            "holds": dict(self.holds),
            "crossings": [[*sorted(pair), count] for pair, count in self.crossings.items()],
            "leaky": sorted(self.leaky),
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
        )
