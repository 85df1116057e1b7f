"""Buttons and remotes: an `event` entity's state is the time of its last press."""

from datetime import datetime

from ..home import MINUTE, SECOND, Change, Kind, Role
from .kind import NEVER, ON_STATES, EvidenceKind, Expected, Reading

FRESH = MINUTE  # an older press is one that Home Assistant restored at its start


def _read(change: Change) -> Reading:
    try:
        pressed = datetime.fromisoformat(change.state).timestamp() * SECOND
    except ValueError:
        return Reading(change.state in ON_STATES)
    fresh = abs(change.time - pressed) < FRESH
    return Reading(fresh, momentary=fresh)


BUTTON = EvidenceKind(
    name="button",
    expected=Expected(rise=(300, 600, 3000, 5000, 8000, 1e5, NEVER), ghost=1e6),
    read=_read,
    domains=("event",),
    rooms=(Kind.BEDROOM, Kind.LIVING, Kind.KITCHEN, Kind.OFFICE),
    channel=Role.CONTROL,
    optional=True,
)
