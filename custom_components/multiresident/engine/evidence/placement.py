"""Being told where a resident is: by a user, who is right, or by a room tracker, which can err."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np

from ..home import MINUTE, Home
from ..parameters import Assumptions
from ..tracking.hypotheses import Hypotheses
from ..tracking.states import LEVELS, Level, Outing
from ..whereabouts import Array
from .detectors import Detector

PINNED_FOR = 10 * MINUTE  # the longest that a user's word outweighs the sensors
AGAINST_USER = 1e-12


class Pin(NamedTuple):
    """A user's word on where a resident is, which holds until a time or a sign of leaving."""

    place: str
    until: int


def still_pinned(
    pins: Mapping[str, Pin], home: Home, quiet: Iterable[Detector], risen: Detector
) -> dict[str, Pin]:
    """Return the pins that outlast a rise, given the detectors that have been `quiet` for a while.

    Anyone whose place has just stirred, or is not watched, may have walked out of it.
    """
    watched = {each.place for each in quiet if each.kind.sees or each.kind.way_out}
    if not risen.kind.outside:
        watched.add(risen.place)
    return {key: pin for key, pin in pins.items() if home.places.index(pin.place) in watched}


def allow_for_mistakes(
    hypotheses: Hypotheses, assumed: Assumptions, person: int, others: list[int], place: int
) -> None:
    """Allow that the filter has lost someone, or has taken them for one of some `others`.

    Sensors seldom show either, so it is worth following only once there is word of them.
    """
    people, _, states = hypotheses.beliefs.shape
    places = hypotheses.axes.places
    if others:
        # Who sleeps where is the last thing to be mistaken.
        asleep = np.tile(np.arange(LEVELS) >= Level.DORMANT, states // LEVELS)
        asleep &= hypotheses.place_of != places - 1
        awake = hypotheses.beliefs[others] @ ~asleep
        orders = [exchanged(people, person, other) for other in others]
        hypotheses.confuse(orders, assumed.lost * awake)
    found = np.zeros(states)
    level = Outing.OUT if place == places - 1 else Level.STILL
    # A phone that says otherwise may be astray.
    found[place * LEVELS + level :: places * LEVELS] = assumed.lost / places
    beliefs = hypotheses.beliefs.copy()
    beliefs[person] += found
    hypotheses.update(beliefs)


def likelihood(hypotheses: Hypotheses, places: dict[int, int], misleads: float) -> Array:
    """Return (people, states): the chance of some people being said to be in some places."""
    people, _, states = hypotheses.beliefs.shape
    wrong = misleads / (hypotheses.axes.places - 1)
    table = np.ones((people, states))
    for person, place in places.items():
        table[person] = np.where(hypotheses.place_of == place, 1 - misleads, wrong)
    return table


def exchanged(people: int, first: int, second: int) -> list[int]:
    """Return the order of all people with two of them exchanged."""
    return [{first: second, second: first}.get(person, person) for person in range(people)]
