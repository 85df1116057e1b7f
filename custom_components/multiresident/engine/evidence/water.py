"""Taps, toilets and showers."""

from ..home import SECOND
from .kind import NEVER, EvidenceKind, Expected

TAP = EvidenceKind(
    name="tap",
    expected=Expected(rise=(200, 80, 100, 200, 500, 1e5, NEVER), ghost=1e5),
    release=20 * SECOND,
)
# A contact on a lid or a shower door is often left as it was.
TOILET = EvidenceKind(
    name="toilet",
    expected=Expected(rise=(200, 100, 150, 400, 400, 1e5, NEVER), ghost=5e4, linger=0.2),
    lasting=True,
    sticks=0.02,
)
SHOWER = EvidenceKind(
    name="shower",
    expected=Expected(rise=(500, 400, 400, 800, 2000, 1e5, NEVER), ghost=5e4, linger=0.2),
    lasting=True,
    sticks=0.02,
)
# Steam reaches the sensor minutes late, perhaps after the bather has gone, and outlasts them.
HUMIDITY = EvidenceKind(
    name="humidity", expected=Expected(rise=(1e4, 5000, 3000, 3000, 3000, 5000, NEVER), ghost=5e4)
)
