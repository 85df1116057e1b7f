"""Tracks: stretches of one person's movement."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple


class Visit(NamedTuple):
    """All that one track did in one area."""

    start: int
    end: int
    signs: int
    """How many detections there were, counting time on a held sensor as detections."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Track:
    """A stretch of movement that, by timing and adjacency alone, was one person's."""

    number: int
    start: int
    hour: float
    """The local hour of `start`."""
    weekday: int
    visits: Mapping[str, Visit]
    sensors: tuple[str, ...]
    pace: float = 0.0
    """The median log of walking speed over the usual speed between the same sensors."""
    apart: tuple[int, ...] = ()
    """The numbers of tracks that were elsewhere at the same time: the cannot-links."""
    absent: tuple[str, ...] = ()
    """Residents whose phones were away throughout."""
    told: str | None = None
    """Whose it was, by a correction or a room tracker."""
