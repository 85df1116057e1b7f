"""Doors: of a room, which keeps people in, and to the outside, by which they come and go."""

from .kind import EvidenceKind

DOOR = EvidenceKind(name="door", both_edges=True, barrier=True)
EXIT = EvidenceKind(name="exit", both_edges=True, way_out=True)
