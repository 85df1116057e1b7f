"""A number of people, as a radar's targets or a camera's count."""

from math import isfinite

from ..home import Change, Role
from .kind import NEVER, EvidenceKind, Expected, Reading


def number_in(state: str) -> int | None:
    """Return the number of people that a state gives, if any."""
    try:
        value = float(state)
    except ValueError:
        return None
    return round(value) if isfinite(value) and value >= 0 else None


def _read(change: Change) -> Reading | None:
    number = number_in(change.state)
    return None if number is None else Reading(number > 0)


COUNT = EvidenceKind(
    name="count",
    expected=Expected(rise=(NEVER,) * 7, ghost=NEVER),
    read=_read,
    domains=(),
    channel=Role.PRESENCE,
    counts=True,
)
