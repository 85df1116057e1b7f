"""Which activities can happen where, so that activity and area never contradict each other."""

import numpy as np
from numpy.typing import NDArray

from ..home import Activity, Home, Kind, Role

ACTIVITIES = tuple(Activity)

_ROOMS = frozenset(Kind) - {Kind.BATHROOM, Kind.HALL}
_KINDS = {
    Activity.SLEEPING: {Kind.BEDROOM, Kind.LIVING, Kind.OFFICE, Kind.OTHER},
    Activity.COOKING: {Kind.KITCHEN},
    Activity.EATING: _ROOMS,
    Activity.BATHING: {Kind.BATHROOM},
    Activity.PERSONAL_CARE: {Kind.BATHROOM, Kind.BEDROOM},
    Activity.WORKING: _ROOMS,
    Activity.RELAXING: _ROOMS,
    Activity.HOUSEWORK: set(Kind),
    Activity.OTHER: set(Kind),
}
_FITTINGS = {
    Role.BED: Activity.SLEEPING,
    Role.STOVE: Activity.COOKING,
    Role.DESK: Activity.WORKING,
    Role.SHOWER: Activity.BATHING,
    Role.TOILET: Activity.PERSONAL_CARE,
}
"""What a sensor makes possible in an area of any kind, such as a hob in a studio's one room."""


def possible(home: Home) -> NDArray[np.bool_]:
    """Return (places, activities): whether each activity can happen in each place."""
    table = np.zeros((len(home.places), len(ACTIVITIES)), np.bool_)
    table[-1, ACTIVITIES.index(Activity.AWAY)] = True
    for place, kind in enumerate(home.areas.values()):
        table[place] = [kind in _KINDS.get(activity, ()) for activity in ACTIVITIES]
    for sensor in home.sensors.values():
        if fitting := _FITTINGS.get(sensor.role):
            table[home.places.index(sensor.area), ACTIVITIES.index(fitting)] = True
    return table
