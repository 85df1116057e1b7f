"""How people move in one tick.

The functions take numpy's arrays on the device and JAX's in fitting, so both run the same model.
"""

import math
from typing import NamedTuple

import numpy as np

from ..home import Kind
from ..parameters import MovementParameters
from ..space.states import LEVELS, OUTSIDE, PLACE_KINDS, TICK_SECONDS, Level, Outing
from ..space.whereabouts import Array, Indices

SHAPES = ("passage", "gateway", "frequented")
"""Whether an area has several doorways, whether it is the only way to another, and the logarithm of
how often it has been entered, against the home's other areas."""

_BEDROOM = PLACE_KINDS.index(Kind.BEDROOM)
_IS = np.eye(LEVELS)
"""Row n marks level n."""
_AT_REST = np.arange(LEVELS) >= Level.DORMANT
_ON_ERRAND = np.isin(np.arange(LEVELS), (Level.ACTIVE, Level.BUSY))
_LIVELY = np.arange(LEVELS) == Level.LIVELY
_COMING = np.isin(np.arange(LEVELS), (Outing.APPROACHING, Outing.ARRIVING))
_RETURNS = np.outer(~_COMING, _COMING)


class Floor(NamedTuple):
    """A home's places. The last is being away."""

    doorways: Array
    """(places, places): 1 where there is a way between two."""
    traffic: Array
    """(places, places): the logarithm of a doorway's use, against others of the first place."""
    shapes: Array
    """(places, SHAPES)"""


class People(NamedTuple):
    """What makes one person move differently from another."""

    kinds: Indices
    """(people, places): what kind of place each is to them."""
    claims: Indices
    """(people, places): a `Claim` each."""
    welcome: Array
    """(people, places): the chance that they do go in, where a resident in their place would."""
    intruding: Array
    """(people, places): how much it counts against them to stay there, from 0 to 1."""
    pull: Array
    """(people, places): their own factor on choosing a place, which is 0 where they never go."""
    harmonics: Array
    """(people, 4): the time of day, for those who keep to it."""
    restless: Array
    """(people, places): how readily they stir from rest, or come in from being out."""
    tiring: Array
    """(people,): a factor on ceasing to be `LIVELY`."""
    appearing: Array
    """(people,): the rate at which they are in from outside with no sign at the door."""
    vanishing: Array
    """(people, levels): the rate at which they are gone with no sign of it."""


class Transitions(NamedTuple):
    """The chances of one tick, in factors that keep a large home cheap."""

    change: Array
    """(people, places, levels, levels): of staying in the place, at each level."""
    leave: Array
    """(people, places, levels): of setting off."""
    arrive: Array
    """(people, places, places): where that leads, walking."""
    vanish: Array
    """(people, places, levels): of being `JUST_OUT` without walking to the door."""

    def matrix(self) -> Array:
        """Return (people, states, states): the same in one piece."""
        xp = self.change.__array_namespace__()
        people, places, _ = self.leave.shape
        same_place = xp.eye(places)[:, None, :, None]
        just_out = xp.eye(places)[-1][:, None] * _IS[Outing.JUST_OUT]
        whole = (
            self.change[:, :, :, None, :] * same_place
            + (self.leave[..., None] * self.arrive[:, :, None, :])[..., None] * _IS[Level.WALKING]
            + self.vanish[..., None, None] * just_out
        )
        matrix: Array = whole.reshape(people, places * LEVELS, -1)
        return matrix


def harmonics(hour: float) -> list[float]:
    """Return the sine and cosine of the time of day, and of twice it."""
    angle = hour * math.tau / 24
    return [math.sin(angle), math.cos(angle), math.sin(2 * angle), math.cos(2 * angle)]


def transitions(
    fitted: MovementParameters, floor: Floor, people: People, closed: Array, exit_in_use: Array
) -> Transitions:
    """Return one tick, given (places,) marks for closed doors and one for an outside door."""
    xp = fitted.change.__array_namespace__()
    kinds = people.kinds
    outside = (kinds == OUTSIDE)[..., None]

    def by_hour(table: Array) -> Array:
        factor: Array = table[kinds] @ people.harmonics[..., None]
        return factor

    # The time of day may keep someone unseen for longer, but must not make silence prove more.
    rouse = by_hour(fitted.rouse_by_hour)
    rouse = rouse * _IS[Level.DORMANT] + xp.minimum(rouse, 0) * ~outside * _IS[Level.UNSEEN]
    restless = people.restless[..., None]
    rouse = xp.exp(rouse) * xp.where(_AT_REST & ~outside, restless, 1)
    rouse *= xp.where(_LIVELY & ~outside, people.tiring[:, None, None], 1)
    settle = by_hour(fitted.settle_by_hour) * _IS[Level.DORMANT]
    settle += by_hour(fitted.sit_by_hour) * _IS[Level.STILL]
    change = fitted.change[kinds] + xp.tensordot(floor.shapes, fitted.change_by_shape, 1)
    change = xp.exp(change + settle[:, :, None])
    change *= xp.where(outside[..., None] & _RETURNS, restless[..., None], 1)
    along = outside * exit_in_use * xp.exp(fitted.arrive_together) * restless
    change = (change * rouse[..., None] + along[..., None] * _IS[Outing.ARRIVING]) * (1 - _IS)
    leave = fitted.leave[kinds] + floor.shapes @ fitted.leave_by_shape
    leave = xp.exp(leave + by_hour(fitted.leave_by_hour) * (_ON_ERRAND & ~outside)) * rouse
    leave += outside * people.appearing[:, None, None] * _IS[Outing.OUT]
    along = exit_in_use * xp.exp(fitted.leave_together) * people.pull[:, -1:]
    vanish = ~outside * (people.vanishing[:, None] + along[:, None] * floor.doorways[:, -1:])

    total = change.sum(axis=-1) + leave + vanish
    private = (kinds == _BEDROOM) * 1
    intruding = people.intruding[..., None] * xp.exp(fitted.intrusion[private])
    kept = xp.exp(-intruding * TICK_SECONDS)
    share = kept * -xp.expm1(-total * TICK_SECONDS) / total
    stay = kept * xp.exp(-total * TICK_SECONDS)
    appeal = (
        fitted.appeal[kinds]
        + by_hour(fitted.appeal_by_hour)[..., 0]
        + floor.shapes @ fitted.appeal_by_shape
        + fitted.appeal_by_claim[private, people.claims]
    )
    appeal = xp.exp(appeal) * people.pull
    return Transitions(
        change * share[..., None] + stay[..., None] * _IS,
        leave * share,
        _arrivals(fitted, floor, people, appeal, closed),
        vanish * share,
    )


def _arrivals(
    fitted: MovementParameters, floor: Floor, people: People, appeal: Array, closed: Array
) -> Array:
    xp = fitted.change.__array_namespace__()
    doorways, same = floor.doorways, xp.eye(len(floor.doorways))
    indoors = 1 - same[-1]
    unmapped = indoors * (doorways @ indoors == 0)
    guessed = xp.maximum(unmapped[:, None] * indoors, indoors[:, None] * unmapped)
    further = (
        xp.exp(fitted.skip) * ((doorways * indoors) @ doorways > 0)
        + xp.exp(fitted.unmapped) * guessed
        + xp.exp(fitted.leap)
    )
    ways = xp.where(doorways > 0, xp.exp(fitted.traffic * floor.traffic), further)
    ways = ways * (1 - same) * appeal[:, None]
    ways /= (ways.sum(axis=-1) + xp.exp(fitted.turn_back[people.kinds]))[..., None]
    passable = xp.where(closed > 0, 1 / (1 + xp.exp(-fitted.closed_door)), 1)
    ways *= passable[:, None] * passable * people.welcome[:, None]
    staying = 1 - ways.sum(axis=-1, keepdims=True)
    arrive: Array = ways + staying * same
    return arrive
