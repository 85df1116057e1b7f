"""Things that people work by hand, and that stay as they are when they walk away."""

from ..home import MINUTE, SECOND
from .kind import NEVER, EvidenceKind, Expected

STORAGE = EvidenceKind(
    name="storage",
    expected=Expected(rise=(200, 120, 200, 500, 2000, 1e5, NEVER), ghost=2e5),
    release=20 * SECOND,
)
# A thermostat, or a player between two episodes, goes off and on by itself.
STOVE = EvidenceKind(
    name="stove",
    expected=Expected(rise=(2000, 800, 800, 1000, 4000, 1e5, NEVER), ghost=2e4),
    release=2 * MINUTE,
)
TV = EvidenceKind(
    name="tv",
    expected=Expected(rise=(1000, 600, 1000, 2000, 2000, 2e4, NEVER), ghost=3e4),
    release=2 * MINUTE,
)
