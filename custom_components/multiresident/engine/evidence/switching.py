"""Controls and lights, which tell of someone only when Home Assistant did not switch them."""

from ..home import AUTOMATED, MANUAL, Change, Role, without_cause
from .kind import NEVER, ON_STATES, EvidenceKind, Expected, Reading


def _control(change: Change) -> Reading:
    return Reading(
        without_cause(change.state) in ON_STATES, by_person=not change.state.startswith(AUTOMATED)
    )


def _light(change: Change) -> Reading | None:
    """Most lights are automated, so one of which that is not known says nothing."""
    return _control(change) if change.state.startswith((MANUAL, AUTOMATED)) else None


CONTROL = EvidenceKind(
    name="control",
    expected=Expected(rise=(30, 200, 2000, 3000, 5000, 1e5, NEVER), ghost=5e4),
    read=_control,
    both_edges=True,
    switchable=True,
)
# A vendor's app, a schedule in its hub and a switch for the whole floor all look like a hand.
LIGHT = EvidenceKind(
    name="light",
    expected=Expected(rise=(150, 600, 4000, 6000, 1e4, 1e5, NEVER), ghost=3e4, nearby=(1500, 2e4)),
    read=_light,
    domains=("light",),
    channel=Role.CONTROL,
    both_edges=True,
    switchable=True,
    optional=True,
)
