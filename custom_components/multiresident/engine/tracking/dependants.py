"""Those who are never home alone, whose movement follows the other residents'."""

import math

import numpy as np

from ..home import MINUTE, SECOND, Home
from ..parameters import Assumptions
from ..space.states import LEVELS, Level, Outing
from ..space.whereabouts import Array


def carry(home: Home, assumed: Assumptions, beliefs: Array) -> Array:
    """Return (people, hypotheses, states) after a minute of being taken along.

    They are out when all the others are, and mostly beside one of them while awake. One who is out
    comes home with whoever does, since nothing says which of those who were out had them.
    """
    dependent = np.array([resident.never_alone for resident in home.residents.values()])
    beliefs = beliefs.reshape(*beliefs.shape[:2], -1, len(home.places), LEVELS).copy()
    carers = beliefs[np.flatnonzero(~dependent)].sum(axis=2)
    out = carers[:, :, -1].sum(axis=-1)
    company = carers.sum(axis=0)
    company[:, -1] = np.outer(out.prod(axis=0), np.eye(LEVELS)[Outing.OUT])
    company /= company.sum(axis=(1, 2), keepdims=True)
    joins = np.zeros_like(company)
    joins[:, :-1, : Level.DORMANT] = joins[:, -1] = -math.expm1(-assumed.carried * MINUTE / SECOND)
    joins = np.maximum(joins, out.prod(axis=0)[:, None, None])
    for person in np.flatnonzero(dependent):
        moved = beliefs[person] * joins[:, None]
        beliefs[person] += moved.sum(axis=(2, 3), keepdims=True) * company[:, None] - moved
    return beliefs.reshape(*beliefs.shape[:2], -1)
