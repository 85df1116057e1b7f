"""Whether a home can tell its residents apart, and which clue would help most."""

from collections.abc import Collection
from dataclasses import dataclass
from enum import StrEnum

from ..home import Home, Kind, Role

SHARED = (Kind.LIVING, Kind.OFFICE, Kind.DINING, Kind.KITCHEN)
"""The rooms in which a sign tells people apart, the best first. One by the bed adds little."""


class Outlook(StrEnum):
    """How well names can be told."""

    GOOD = "good"
    """Everyone, or all but one, can be recognised inside the home."""
    PARTIAL = "partial"
    """Some can, or only at some times, such as when the others are out, or by habit."""
    NONE = "none"
    """Areas, counts and activities work, but names are guesses."""


class Clue(StrEnum):
    """Something that the user could add to a resident."""

    AREA = "area"
    """Name an area that is mostly theirs; `Advice.area` is a likely one."""
    SENSOR = "sensor"
    """Name a sensor that is mostly theirs, such as their side of the bed."""
    PERSON = "person"
    SIGN = "sign"
    """Name something of theirs that shows when they are in a shared room, such as `Advice.area`."""
    TRACKER = "tracker"


@dataclass(frozen=True, slots=True)
class Advice:
    """The outlook, and unless it is good, the clue that would help most and for whom."""

    outlook: Outlook
    clue: Clue | None = None
    resident: str | None = None
    area: str | None = None
    confused: tuple[str, ...] = ()
    """The residents who cannot be told from each other."""


def advise(home: Home, *, learned: bool = False) -> Advice:
    """Judge a home by its clues, and by whether any habits have been `learned`."""
    watched = {sensor.area for sensor in home.sensors.values()}
    shared = [area for area, kind in home.areas.items() if kind in SHARED]
    marks = {
        key: (
            frozenset(clues.areas) & watched,
            frozenset(clues.sensors),
            frozenset(sign for sign in clues.signs if sign.area in shared),
            clues.tracker,
        )
        for key, clues in home.residents.items()
    }
    # Residents with the same marks are alike; one with none is known by elimination.
    confused = tuple(key for key in marks if list(marks.values()).count(marks[key]) > 1)
    if not confused:
        return Advice(Outlook.GOOD)
    phoneless = [key for key in confused if home.residents[key].person is None]
    alike = len(phoneless) == len(home.residents) and len(set(marks.values())) == 1
    outlook = Outlook.NONE if alike and not learned else Outlook.PARTIAL
    if area := _free_area(home, watched):
        return Advice(outlook, Clue.AREA, confused[0], area, confused)
    claimed = {sensor for clues in home.residents.values() for sensor in clues.sensors}
    beds = [s.area for key, s in home.sensors.items() if s.role is Role.BED and key not in claimed]
    if len(beds) > 1:
        return Advice(outlook, Clue.SENSOR, confused[0], beds[0], confused)
    if carriers := [key for key in phoneless if not home.residents[key].never_alone]:
        return Advice(outlook, Clue.PERSON, carriers[0], None, confused)
    if shared:
        room = min(shared, key=lambda area: SHARED.index(home.areas[area]))
        return Advice(outlook, Clue.SIGN, confused[0], room, confused)
    return Advice(outlook, Clue.TRACKER, confused[0], None, confused)


def _free_area(home: Home, watched: Collection[str]) -> str | None:
    """Return a watched room that is likely to be one person's, and that nobody has named."""
    claimed = {area for clues in home.residents.values() for area in clues.areas}
    bedrooms = [area for area, kind in home.areas.items() if kind is Kind.BEDROOM]
    offices = [area for area, kind in home.areas.items() if kind is Kind.OFFICE]
    private = (bedrooms if len(bedrooms) > 1 else []) + offices
    return next((area for area in private if area in watched and area not in claimed), None)
