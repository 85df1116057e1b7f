"""Radars: they stay on for someone still, lose a sleeper now and then, and see through walls."""

from ..home import SECOND
from .kind import EvidenceKind

# A fan, a curtain or a zone that overlaps the next holds one on, or makes it flicker, most weeks.
PRESENCE = EvidenceKind(
    name="presence",
    lasting=True,
    sees=True,
    zones=True,
    release=2 * SECOND,
    sticks=3e-4,
    ghosting=1 / 7,
)
