"""The sensor graph: what lies next to what, how long the walk takes, and how long PIRs hold."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class SensorGraph:
    """What has been learned of a home's layout."""

    areas: frozenset[frozenset[str]]
    """Pairs of areas with a way between them."""
    walks: Mapping[tuple[str, str], float]
    """Seconds from one sensor firing to the next, for sensors that people walk between."""
    holds: Mapping[str, float]
    """Seconds for which each motion sensor stays on after its last detection."""

    def adjacent(self, first: str, second: str) -> bool:
        """Return whether two areas are the same or have a way between them."""
        return first == second or frozenset((first, second)) in self.areas
