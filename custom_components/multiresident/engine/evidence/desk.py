"""A computer or a desk's plug: someone wakes it, and it stays on for long after they leave."""

from ..home import MINUTE, Kind
from .kind import NEVER, EvidenceKind, Expected

DESK = EvidenceKind(
    name="desk",
    expected=Expected(rise=(600, 300, 600, 1000, 1500, 2e4, NEVER), ghost=1e5),
    rooms=(Kind.OFFICE, Kind.BEDROOM, Kind.LIVING),
    release=2 * MINUTE,
)
