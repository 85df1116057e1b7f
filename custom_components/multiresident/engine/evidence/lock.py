"""Locks: someone at the door unlocks one, and many lock themselves again."""

from ..home import SECOND, Change, Role
from .kind import EvidenceKind, Expected, Reading

UNLOCKED = frozenset({"unlocking", "unlocked", "opening", "open"})


def _read(change: Change) -> Reading:
    return Reading(change.state in UNLOCKED)


# Its rates are by `Outing`. A door that is left unlocked lets people pass with no sign.
LOCK = EvidenceKind(
    name="lock",
    expected=Expected(rise=(10, 1e5, 6, 1e7, 1e7, 1e7, 200), ghost=1e5, nearby=(200, 300)),
    read=_read,
    domains=("lock",),
    channel=Role.EXIT,
    outside=True,
    optional=True,
    release=30 * SECOND,
)
