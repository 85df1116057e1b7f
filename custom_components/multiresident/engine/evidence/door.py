"""Doors: of a room, which keeps people in, and to the outside, by which they come and go."""

from ..home import SECOND
from .kind import NEVER, EvidenceKind, Expected

DOOR = EvidenceKind(
    name="door",
    expected=Expected(rise=(40, 150, 600, 2000, 3000, 1e5, NEVER), ghost=2e5, nearby=(60, 3000)),
    both_edges=True,
    barrier=True,
)
# Several people may pass at one opening, and nobody once it has shut.
EXIT = EvidenceKind(
    name="exit",
    expected=Expected(rise=(1, 1e6, 1, 1e7, 1e7, 1e7, NEVER), ghost=3e5, nearby=(300, 600)),
    both_edges=True,
    outside=True,
    way_out=True,
    release=2 * SECOND,
    stays_open=30 * SECOND,
)
