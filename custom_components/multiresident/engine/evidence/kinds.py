"""The table of the kinds of sensor evidence."""

from ..home import Role, Sensor
from .appliance import STORAGE, STOVE, TV
from .button import BUTTON
from .count import COUNT
from .desk import DESK
from .door import DOOR, EXIT
from .furniture import BED, SEAT
from .kind import EvidenceKind
from .lock import LOCK
from .motion import MOTION
from .presence import PRESENCE
from .switching import CONTROL, LIGHT
from .water import HUMIDITY, SHOWER, TAP, TOILET

BY_ROLE = {
    Role.MOTION: MOTION,
    Role.PRESENCE: PRESENCE,
    Role.DOOR: DOOR,
    Role.EXIT: EXIT,
    Role.BED: BED,
    Role.SEAT: SEAT,
    Role.STORAGE: STORAGE,
    Role.STOVE: STOVE,
    Role.TAP: TAP,
    Role.SHOWER: SHOWER,
    Role.TOILET: TOILET,
    Role.TV: TV,
    Role.CONTROL: CONTROL,
    Role.DESK: DESK,
    Role.COUNT: COUNT,
    Role.LOCK: LOCK,
    Role.BUTTON: BUTTON,
    Role.LIGHT: LIGHT,
}
KINDS = (*BY_ROLE.values(), HUMIDITY)


def kind_of(sensor: Sensor) -> EvidenceKind:
    """Return the kind of evidence that a sensor gives."""
    return HUMIDITY if sensor.rise is not None else BY_ROLE[sensor.role]
