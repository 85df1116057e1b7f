"""What can be said of each floor without knowing who is who."""

from collections.abc import Sequence
from typing import NamedTuple

from ..estimates import Doing, Household
from ..home import Activity, Home


class FloorState(NamedTuple):
    """The state of the areas on one floor."""

    occupied: bool
    everyone_asleep: bool | None
    """False on an empty floor, and None when it cannot be told."""


def floors_of(
    home: Home, household: Household, places: Sequence[int], doing: Sequence[Doing]
) -> dict[str, FloorState]:
    """Return each floor's state, given every track's place and what it is doing there."""
    floors = {}
    for floor in dict.fromkeys(home.floors.values()):
        areas = {area for area, each in home.floors.items() if each == floor}
        occupied = not areas.isdisjoint(household.occupied)
        asleep = [
            activity is Activity.SLEEPING if sure and household.people[area] else None
            for place, (activity, sure, _) in zip(places, doing, strict=True)
            if (area := home.places[place]) in areas
        ]
        # A visitor is counted, and has no activity.
        if sum(household.people[area] for area in areas) > len(asleep) or not asleep:
            asleep.append(None)
        awake = False in asleep or not occupied
        floors[floor] = FloorState(occupied, False if awake else None not in asleep or None)
    return floors
