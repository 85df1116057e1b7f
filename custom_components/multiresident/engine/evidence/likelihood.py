"""The one likelihood of a sensor, from which its firing, silence and staying on all follow.

Each person is a separate chance of setting it off, and so is the sensor itself: a noisy-OR. The
function takes numpy's arrays on the device and JAX's in fitting, so both run the same model.
"""

from collections.abc import Mapping
from math import log
from typing import NamedTuple

import numpy as np

from ..parameters import SensorParameters
from ..space.states import LEVELS, PLACE_KINDS, TICK_SECONDS, Level
from ..space.whereabouts import Array, Indices
from .kind import NEVER, EvidenceKind
from .kinds import KINDS

_USUAL = {"hold": log(40), "gap": log(150), "length": log(25), "misses": 0.2, "echoes": 0.1}
TRAITS = tuple(_USUAL)
"""What is learned of each detector: see `learning.statistics`."""

SURE = 6.0
"""No one person makes a detection surer than 1 - exp(-SURE)."""

_VISIBLE = np.arange(LEVELS) != Level.UNSEEN


class Coverage(NamedTuple):
    """A home's detectors."""

    kinds: Indices
    """(detectors,): positions in `KINDS`."""
    place_kinds: Indices
    """(detectors,)"""
    inside: Array
    """(detectors, places): 1 for its own place."""
    nearby: Array
    """(detectors, places): 1 for the places from which people can also set it off."""
    traits: Array
    """(detectors, traits)"""
    certainty: Array
    """(detectors, traits): from 0 for a trait of which nothing has been seen, to 1."""
    borrowed: Array
    """(people, detectors): 1 where it is mostly someone else's."""
    noticed: Array
    """(people, detectors, levels): how much it notices each, against an adult."""


class Likelihoods(NamedTuple):
    """How each detector responds to each person."""

    rises: Array
    """(detectors, people, states): the expected rises in a tick. None comes with exp(-rises)."""
    keeps: Array
    """(detectors, people, states): the same for renewals between two checks."""
    ghosts: Array
    """(detectors,): the rate at which it rises by itself."""
    lingers: Array
    """(detectors,): the chance that it passes a check by itself."""
    mistimed: Array
    """(detectors,): the rate of last movements that are nobody's."""
    echoes: Array
    """(detectors,): the further rate at which it rises just as another does."""
    at_once: Array
    """(detectors,): a factor on `rises` then."""


def unfitted(kind: EvidenceKind) -> SensorParameters:
    """Return a kind's parameters before any data."""
    rise, ghost, nearby, keep, linger = kind.expected
    places, is_hold = len(PLACE_KINDS), np.array(TRAITS) == "hold"
    return SensorParameters(
        rise=-np.log(rise),
        keep=np.log(keep),
        rise_by_place=np.zeros((places, LEVELS)),
        keep_by_place=np.zeros((places, LEVELS)),
        rise_by_trait=np.zeros((len(TRAITS), LEVELS)),
        keep_by_trait=0.7 * np.outer(is_hold, np.arange(LEVELS) >= Level.ACTIVE),
        usual=np.array([list(_USUAL.values())] * places),
        rise_nearby=-np.log([*nearby, 1e5, 1e5, 4e5, 3e6, NEVER]),
        keep_nearby=np.log([0.3, 0.05, 0.01, 0.01, 0.002, 0.001, 0.001]),
        echo=np.array(-log(100)),
        at_once=np.array(0.0),
        nearby_by_trait=1.0 * (np.array(TRAITS) == "echoes"),
        borrowed=np.array([-3.0, -2.5]),
        ghost=np.array(-log(ghost)),
        linger=np.array(log(linger / (1 - linger))),
        mistimed=np.array(-log(500)),
        linger_by_trait=0.6 * is_hold,
    )


def stacked(sensors: Mapping[str, SensorParameters]) -> SensorParameters:
    """Return the parameters of all `KINDS` along a first axis."""
    tables = zip(*(sensors.get(kind.name) or unfitted(kind) for kind in KINDS), strict=True)
    return SensorParameters(*(own[0].__array_namespace__().stack(own) for own in tables))


def likelihoods(fitted: SensorParameters, coverage: Coverage) -> Likelihoods:
    """Return the response of a home's detectors, given the `stacked` parameters."""
    xp = fitted.rise.__array_namespace__()
    kinds, places = coverage.kinds, (coverage.kinds, coverage.place_kinds)
    unusual = (coverage.traits - fitted.usual[places]) * coverage.certainty
    spill = (unusual * fitted.nearby_by_trait[kinds]).sum(axis=1)

    def expected(inside: Array, by_trait: Array, nearby: Array, borrowed: Array) -> Array:
        inside = inside + (unusual[:, None] @ by_trait[kinds])[:, 0]
        by_state = (
            coverage.inside[..., None] * xp.exp(inside)[:, None]
            + coverage.nearby[..., None]
            * (xp.exp(nearby[kinds] + spill[:, None]) * _VISIBLE)[:, None]
        )
        by_person = coverage.noticed * xp.exp(coverage.borrowed * borrowed[kinds])[..., None]
        # The copy lays out the product detector by detector, as it is read.
        counts: Array = by_person.swapaxes(0, 1).copy()[:, :, None] * by_state[:, None]
        return counts.reshape(*counts.shape[:2], -1)

    rise = xp.where(_VISIBLE, fitted.rise[kinds] + fitted.rise_by_place[places], -50.0)
    felt = _VISIBLE | xp.asarray([kind.bears_weight for kind in KINDS])[kinds, None]
    keep = xp.where(felt, fitted.keep[kinds] + fitted.keep_by_place[places], -50.0)
    rises = expected(rise, fitted.rise_by_trait, fitted.rise_nearby, fitted.borrowed[:, 0])
    keeps = expected(keep, fitted.keep_by_trait, fitted.keep_nearby, fitted.borrowed[:, 1])
    linger = fitted.linger[kinds] + (unusual * fitted.linger_by_trait[kinds]).sum(axis=1)
    return Likelihoods(
        rises=SURE * xp.tanh(rises * (TICK_SECONDS / SURE)),
        keeps=SURE * xp.tanh(keeps / SURE),
        ghosts=xp.exp(fitted.ghost[kinds]),
        lingers=1 / (1 + xp.exp(-linger)),
        mistimed=xp.exp(fitted.mistimed[kinds] + spill),
        echoes=xp.exp(fitted.echo[kinds] + spill),
        at_once=1 / (1 + xp.exp(-fitted.at_once[kinds])),
    )
