"""Whether a home can tell its residents apart, and which clue would help most."""

from collections.abc import Collection
from dataclasses import dataclass
from enum import StrEnum

from ..home import Home, Kind, Role

SHARED = (Kind.LIVING, Kind.OFFICE, Kind.DINING, Kind.KITCHEN)
"""The rooms in which a sign tells people apart, the best first. One by the bed adds less."""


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
    """Judge a home by its clues, and by whether any habits have been `learned`.

    The clues are in the order of what `benchmark evidence` finds that they add, but for a room
    tracker, which adds most and is the only one that must be bought.
    """
    watched = {sensor.area for sensor in home.sensors.values()}
    shared = [area for area, kind in home.areas.items() if kind in SHARED]
    # An office of one's own helps, and still leaves the names in doubt for most of the day.
    telling = {area for area in watched if home.areas[area] is not Kind.OFFICE}
    marks = {
        key: (
            frozenset(clues.areas) & telling,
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
    everything = {
        (marks[key], frozenset(clues.areas) & watched, clues.signs, clues.person)
        for key, clues in home.residents.items()
    }
    outlook = Outlook.NONE if len(everything) == 1 and not learned else Outlook.PARTIAL
    if area := _free_bedroom(home, watched):
        return Advice(outlook, Clue.AREA, confused[0], area, confused)
    for key in confused:
        if not (home.residents[key].person or home.residents[key].never_alone):
            return Advice(outlook, Clue.PERSON, key, None, confused)
    claimed = {sensor for clues in home.residents.values() for sensor in clues.sensors}
    beds = [s.area for key, s in home.sensors.items() if s.role is Role.BED and key not in claimed]
    if len(beds) > 1:
        return Advice(outlook, Clue.SENSOR, confused[0], beds[0], confused)
    if shared:
        room = min(shared, key=lambda area: SHARED.index(home.areas[area]))
        return Advice(outlook, Clue.SIGN, confused[0], room, confused)
    return Advice(outlook, Clue.TRACKER, confused[0], None, confused)


def _free_bedroom(home: Home, watched: Collection[str]) -> str | None:
    """Return a watched bedroom that nobody has named, in a home that has several."""
    claimed = {area for clues in home.residents.values() for area in clues.areas}
    bedrooms = [area for area, kind in home.areas.items() if kind is Kind.BEDROOM]
    free = (area for area in bedrooms if area in watched and area not in claimed)
    return next(free, None) if len(bedrooms) > 1 else None
