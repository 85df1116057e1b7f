"""A sensor's own hidden state, which bounds what it can prove.

A ghosting sensor gives lone pulses, and a stuck one stays on, whoever is there. The first pulses
or minutes weigh against that, and after them it explains the rest for nothing.
"""

import math
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from ..home import DAY, SECOND
from ..parameters import Assumptions
from ..space.states import TICK_SECONDS
from ..space.whereabouts import Array
from .kind import EvidenceKind


class Condition(IntEnum):
    """The hidden state."""

    WORKING = 0
    GHOSTING = 1
    STUCK = 2
    LINGERING = 3
    """It has passed a check with nobody there, and so has used up most of its hold."""


_SAME = np.eye(len(Condition))
_AFTER_CHECK = np.array(
    [
        _SAME[[Condition.WORKING, Condition.GHOSTING, Condition.STUCK, Condition.WORKING]],
        _SAME[[Condition.LINGERING, Condition.GHOSTING, Condition.STUCK, Condition.LINGERING]],
    ]
)


class Unaided(NamedTuple):
    """What a sensor does by itself."""

    change: Array
    """(conditions, conditions): since it was last heard from. A row's sum is the chance of that."""
    on: Array
    """(conditions,): the chance that it then rises, or stays on, with nobody there."""
    after: Array | None = None
    """(2, conditions, conditions): a further change, if a person caused that and if nobody did."""


def at_rise(
    kind: EvidenceKind, assumed: Assumptions, ghosts: float, quiet: float, *, echoed: bool = False
) -> Unaided:
    """Return how a detector with a rate of `ghosts` rises, after `quiet` seconds of being off."""
    ghosting, lasted, unnoticed = _ghosting(assumed, quiet)
    began = kind.ghosting * unnoticed * SECOND / DAY
    sticks = assumed.sticks_unprompted * TICK_SECONDS * bool(kind.sticks)
    sticks += assumed.sticks_on_echo * (echoed and kind.zones)
    working = [1 - began - sticks, began, sticks, 0]
    change = [working, [assumed.ghosting_end * unnoticed, lasted, 0, 0], working, working]
    on = [-math.expm1(-rate * TICK_SECONDS) for rate in (ghosts, ghosts + ghosting)]
    return Unaided(np.array(change), np.array([*on, 1, on[0]]))


def _ghosting(assumed: Assumptions, quiet: float) -> tuple[float, float, float]:
    """Return the rate of pulses after `quiet` seconds, the chance of so long, and its integral.

    The rate grows evenly from 0 for `ghosts_apart`, and is then constant.
    """
    rate, ending = assumed.ghosting_rate, assumed.ghosting_end
    growing, width = min(quiet, assumed.ghosts_apart), math.sqrt(2 * assumed.ghosts_apart / rate)
    grown = math.exp(-((growing / width) ** 2) - ending * growing)
    lasted = grown * math.exp(-(rate + ending) * (quiet - growing))
    lead = ending * width / 2
    early = math.erf(growing / width + lead) - math.erf(lead)
    early *= width * math.sqrt(math.pi) / 2 * math.exp(lead**2)
    return rate * growing / assumed.ghosts_apart, lasted, early + (grown - lasted) / (rate + ending)


def given_occupancy(kind: EvidenceKind, assumed: Assumptions, faults: Array, empty: Array) -> Array:
    """Return (hypotheses, conditions) at a rise, given each one's chance that the place is empty.

    Ghosting is what a sensor does in an empty room. Otherwise anyone who fidgets more than most
    would be taken for it, and their pulses would no longer show that they are there. Furniture is
    weighed down only by someone who is there.
    """
    weighed_down = assumed.weighed_down * TICK_SECONDS * kind.bears_weight
    change = np.array([[-weighed_down, 0, weighed_down, 0], [1, -1, 0, 0]])
    changed: Array = faults + faults[:, : Condition.STUCK].dot(change) * (1 - empty[:, None])
    return changed


def at_check(
    assumed: Assumptions, linger: float, sticks: float, *, renewed: bool, again: float = 1
) -> Unaided:
    """Return how a detector passes a check. One that was `renewed` since the last is not stuck.

    `again` is the factor on `linger` for one that has lingered already.
    """
    sticks, frees = (0, 1) if renewed else (sticks, assumed.unsticks)
    change = _SAME * (1 - sticks)
    change[:, Condition.STUCK] = sticks
    change[Condition.STUCK] = frees, 0, 1 - frees, 0
    on = np.array([linger, linger, 1, linger * again])
    return Unaided(change, on, _AFTER_CHECK if again < 1 else None)


def at_last_movement(assumed: Assumptions, mistimed: float) -> Unaided:
    """Return how a detector comes by the last movement before its fall."""
    on = -math.expm1(-mistimed * TICK_SECONDS)
    return Unaided(_SAME, np.array([on, on, assumed.unsticks, on]))
