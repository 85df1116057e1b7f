"""The states that one person can be in: a place, and a level of movement in it."""

from enum import IntEnum

from ..home import Home, Kind

TICK = 2000
"""Milliseconds. The model moves in whole ticks, about the time to cross a room."""
TICK_SECONDS = TICK / 1000

PLACE_KINDS = (*Kind, None)
"""The kinds of area, and None for being away."""
OUTSIDE = PLACE_KINDS.index(None)


class Level(IntEnum):
    """How much someone at home is moving."""

    WALKING = 0
    ACTIVE = 1
    """Up and about, on an errand."""
    BUSY = 2
    """At some task for a few minutes."""
    LIVELY = 3
    """Settled for long, and moving all the time. It explains a sensor that never goes off."""
    STILL = 4
    DORMANT = 5
    UNSEEN = 6
    """Out of every sensor's view. It bounds what silence can prove."""


class Outing(IntEnum):
    """How far someone who is away has got. It takes the place of `Level`."""

    LEAVING = 0
    JUST_OUT = 1
    ARRIVING = 2
    TRAVELLING = 3
    ERRAND = 4
    OUT = 5
    APPROACHING = 6


LEVELS = len(Level)


class Claim(IntEnum):
    """Whose an area mostly is, as one person sees it."""

    NOBODYS = 0
    OWN = 1
    ANOTHERS = 2


def place_kinds(home: Home) -> list[int]:
    """Return the position in `PLACE_KINDS` of each of a home's places."""
    return [*map(PLACE_KINDS.index, home.areas.values()), OUTSIDE]


def ticks_between(clock: int, time: int, *, rise: bool) -> tuple[int, int]:
    """Return the whole ticks from the model's clock to a time, and the clock after them.

    The remainder is carried. A rise ends a tick of its own, for which the clock may run ahead.
    """
    ticks = max((time - clock) // TICK, rise)
    return ticks, min(clock + ticks * TICK, time + 2 * TICK)
