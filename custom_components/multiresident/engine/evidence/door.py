"""Doors: of a room, which keeps people in, and to the outside, by which they come and go."""

from ..home import SECOND
from .kind import EvidenceKind

DOOR = EvidenceKind(name="door", both_edges=True, barrier=True)
# Several people may pass at one opening, and nobody once it has shut.
EXIT = EvidenceKind(
    name="exit", both_edges=True, way_out=True, release=2 * SECOND, stays_open=30 * SECOND
)
