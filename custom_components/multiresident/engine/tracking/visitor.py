"""The visitor, who is somebody's guest."""

import math

import numpy as np

from ..home import MINUTE, SECOND
from ..parameters import Assumptions
from ..space.whereabouts import Array
from .hypotheses import Hypotheses


def hosted(hypotheses: Hypotheses, assumed: Assumptions, residents: int) -> Array:
    """Return the beliefs after a minute in which a visitor is seldom in with every resident out.

    Otherwise whoever comes home may have been a visitor, and if they then lie still, have left.
    """
    beliefs, inside = hypotheses.beliefs.copy(), hypotheses.place_of < hypotheses.axes.places - 1
    all_out = np.multiply.reduce(beliefs[:residents] @ ~inside)
    unlikely = -math.expm1(-assumed.visitor_alone * MINUTE / SECOND)
    beliefs[residents] *= 1 - unlikely * np.outer(all_out, inside)
    return beliefs
