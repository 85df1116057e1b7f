"""The map of a home, as it was given and has been learned."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TypedDict


class SavedGraph(TypedDict):
    """An `AreaGraph` as plain data."""

    doorways: list[tuple[str, str]]
    crossings: list[tuple[str, str, float]]
    passes: dict[str, tuple[float, float]]
    leaky: list[str]


@dataclass(frozen=True, slots=True)
class AreaGraph:
    """What lies next to what."""

    doorways: frozenset[frozenset[str]]
    """Pairs of areas with a way between them."""
    crossings: Mapping[frozenset[str], float] = field(default_factory=dict)
    """How often a walk between two areas was seen, beyond what chance explains."""
    passes: Mapping[str, tuple[float, float]] = field(default_factory=dict)
    """For each area, the walks into it that were seen, and those through it that were not."""
    leaky: frozenset[str] = frozenset()
    """Door sensors whose area people enter while they read closed."""

    def adjacent(self, first: str, second: str) -> bool:
        """Return whether two areas are the same or have a way between them."""
        return first == second or frozenset((first, second)) in self.doorways

    def dump(self) -> SavedGraph:
        """Return the graph as plain data."""
        return SavedGraph(
            doorways=sorted((min(pair), max(pair)) for pair in self.doorways),
            crossings=[(min(pair), max(pair), count) for pair, count in self.crossings.items()],
            passes=dict(self.passes),
            leaky=sorted(self.leaky),
        )

    @classmethod
    def load(cls, saved: SavedGraph) -> AreaGraph:
        """Return the graph that `dump` described."""
        return cls(
            frozenset(map(frozenset, saved["doorways"])),
            {frozenset((first, second)): count for first, second, count in saved["crossings"]},
            saved["passes"],
            frozenset(saved["leaky"]),
        )
