"""Being told where a resident is: by a user, who is right, or by a room tracker, which can err."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..evidence.detectors import Detector
from ..home import MINUTE, Home
from ..parameters import Assumptions
from ..space.states import LEVELS, Level, Outing
from ..space.whereabouts import Array
from .hypotheses import Hypotheses

PINNED_FOR = 10 * MINUTE  # the longest that a user's word outweighs the sensors
AGAINST_USER = 1e-12
WENT_UNSEEN = 0.25
"""The odds that someone has come unseen to the place that a user names. Users speak up when the
filter is wrong, so this outweighs the last few percent of doubt about anyone else."""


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

    Sensors seldom show either, so it is worth following only once a room tracker has word of them.
    """
    if others:
        awake = hypotheses.beliefs[others] @ _awake(hypotheses)
        _confuse(hypotheses, person, others, assumed.lost * awake)
    _find(hypotheses, person, place, np.array([assumed.lost / hypotheses.axes.places]))


def allow_for_correction(
    hypotheses: Hypotheses,
    assumed: Assumptions,
    person: int,
    others: list[int],
    place: int,
    residents: int,
) -> None:
    """Allow for the same two mistakes, at the odds that they have once a user names a place.

    Where a visitor or a pet seems to be, it is likelier that the movements were the resident's.
    """
    places, there = hypotheses.axes.places, hypotheses.place_of == place
    if others:
        # Someone who is lost may be in any place, and someone who is misnamed in only this one.
        odds = WENT_UNSEEN * places * hypotheses.beliefs[others] @ (there & _awake(hypotheses))
        total = 1 + odds.sum(axis=0)
        hypotheses.update(hypotheses.beliefs.copy(), total)
        _confuse(hypotheses, person, others, odds / total)
    elsewhere = hypotheses.beliefs @ ~there
    strangers = 1 if place == places - 1 else elsewhere[residents:].prod(axis=0)
    unseen = WENT_UNSEEN * elsewhere[person] * strangers
    _find(hypotheses, person, place, assumed.lost / places + unseen)


def _awake(hypotheses: Hypotheses) -> NDArray[np.bool_]:
    """Return (states,): those that can be misnamed. Who sleeps where is the last thing to be."""
    levels = np.arange(len(hypotheses.place_of)) % LEVELS
    away = hypotheses.place_of == hypotheses.axes.places - 1
    awake: NDArray[np.bool_] = (levels < Level.DORMANT) | away
    return awake


def _confuse(hypotheses: Hypotheses, person: int, others: list[int], chances: Array) -> None:
    people = len(hypotheses.beliefs)
    hypotheses.confuse([exchanged(people, person, other) for other in others], chances)


def _find(hypotheses: Hypotheses, person: int, place: int, odds: Array) -> None:
    """Add that someone is in a place after all, with (hypotheses,) odds or the same for all."""
    places, beliefs = hypotheses.axes.places, hypotheses.beliefs.copy()
    level = Outing.OUT if place == places - 1 else Level.STILL
    # A phone that says otherwise may be astray.
    beliefs[person, :, place * LEVELS + level :: places * LEVELS] += odds[:, None]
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
