"""A number of people, as a radar's targets or a camera's count. `headcount.py` weighs it."""

from math import isfinite

from ..home import Change, Kind, Role
from .kind import NEVER, EvidenceKind, Expected, Reading

MOST = 100  # a higher reading is a fault, or no number of people


def _read(change: Change) -> Reading | None:
    try:
        value = float(change.state)
    except ValueError:
        return None
    if not (isfinite(value) and 0 <= value <= MOST):
        return None
    return Reading(round(value) > 0, number=round(value))


COUNT = EvidenceKind(
    name="count",
    expected=Expected(rise=(NEVER,) * 7, ghost=NEVER),
    read=_read,
    domains=(),
    rooms=(Kind.LIVING, Kind.DINING),
    channel=Role.PRESENCE,
    counts=True,
)
