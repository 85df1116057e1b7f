"""The tracker's summary of who is where, on which activities are judged."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

type Array = NDArray[np.float64]
type Indices = NDArray[np.intp]


class Posture(IntEnum):
    """How much, and on what, a resident is moving."""

    WALKING = 0
    ACTIVE = 1
    STILL = 2
    DORMANT = 3
    """Asleep, or as motionless as a sleeper."""
    SEATED = 4
    """On a seat sensor."""
    IN_BED = 5
    """On a bed sensor."""


@dataclass(frozen=True, slots=True)
class Whereabouts:
    """Residents are in the order of `Home.residents`, and places in that of `Home.places`."""

    best: tuple[int, ...]
    """The place each resident is taken to be in. It does not flicker."""
    places: Array
    """(residents, places): the probability of each place."""
    postures: Array
    """(residents, places, postures): the probability of each place and posture."""


def track_of[Key](resident: Key, there: Sequence[Key]) -> Key:
    """Return which of the tracks in a resident's area stands for them, or else their own.

    Names are less sure than places, so it can be one that was followed under another name.
    """
    return there[0] if there and resident not in there else resident
