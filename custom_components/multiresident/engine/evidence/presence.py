"""Radars: they stay on for someone still, lose a sleeper now and then, and see through walls."""

from ..home import SECOND
from .kind import NEVER, EvidenceKind, Expected

# A fan, a curtain or a zone that overlaps the next holds one on, or makes it flicker, most weeks.
PRESENCE = EvidenceKind(
    name="presence",
    expected=Expected(
        rise=(1, 1, 2, 2, 20, 700, NEVER),
        ghost=3e5,
        nearby=(100, 1000),
        keep=(3, 8, 8, 8, 8, 3, 1),
        linger=0.15,
    ),
    lasting=True,
    times_out=True,
    sees=True,
    zones=True,
    release=2 * SECOND,
    sticks=3e-4,
    ghosting=1 / 7,
)
