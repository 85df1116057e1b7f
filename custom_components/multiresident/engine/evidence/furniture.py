"""Beds and seats: pressure mats open when someone shifts, and stay shut under a bag."""

from ..home import SECOND
from .kind import NEVER, EvidenceKind, Expected

# Until the lag of one that reports through a cloud is learned, it seems to stick at most risings.
BED = EvidenceKind(
    name="bed",
    expected=Expected(
        rise=(200, 100, 300, 600, 300, 1500, NEVER),
        ghost=1e5,
        keep=(0.5, 1, 2, 2, 3, 5, 4),
        linger=0.1,
    ),
    lasting=True,
    lags=True,
    bears_weight=True,
    release=3 * SECOND,
    dropout=3 * SECOND,
    sticks=1e-3,
)
SEAT = EvidenceKind(
    name="seat",
    expected=Expected(
        rise=(60, 40, 60, 100, 200, 1500, NEVER),
        ghost=5e4,
        keep=(0.5, 1, 3, 3, 3, 4, 3),
        linger=0.15,
    ),
    lasting=True,
    bears_weight=True,
    release=8 * SECOND,
    dropout=8 * SECOND,
    sticks=1e-3,
)
