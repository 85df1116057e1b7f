"""Where the fit starts, and what it falls back on where the data says little.

Times are mean seconds until the thing happens. Columns are by `Level` or, when away, by `Outing`.
"""

import jax
import numpy as np
from numpy.typing import ArrayLike
from scipy.special import logit

from multiresident_engine.evidence.kinds import KINDS
from multiresident_engine.evidence.likelihood import TRAITS
from multiresident_engine.evidence.motion import MOTION
from multiresident_engine.home import Kind
from multiresident_engine.parameters import (
    Calibration,
    MovementParameters,
    Parameters,
    PhoneParameters,
    SensorParameters,
)
from multiresident_engine.tracking.movement import SHAPES
from multiresident_engine.tracking.states import LEVELS, OUTSIDE, PLACE_KINDS, Level, Outing
from multiresident_engine.whereabouts import Array

NEVER = 1e12
_ = NEVER
_PLACES = len(PLACE_KINDS)

_CHANGE = [
    [_, 5, 20, 200, 60, _, _],
    [200, _, 400, 1500, 80, 2e4, _],
    [2000, 400, _, 5000, 1000, 2e4, _],
    [3000, 2e4, 2e4, _, 6000, _, _],
    [3000, 1000, 2500, 1e4, _, 800, _],
    [6000, 3000, 2e4, 1e5, 2e4, _, 1e5],
    [_, 25_000, _, _, _, _, _],
]
_OUTING = [
    [_, 3, _, _, _, _, _],
    [_, _, 2500, _, 400, 400, _],
    [_, 3000, _, _, _, _, _],
    [_, _, _, _, _, 3e5, _],
    [_, _, 7000, _, _, 2e4, 5000],
    [_, _, 40_000, 2e6, _, _, 30_000],
    [_, _, 45, _, _, 2000, _],
]
_DOZES_OFF = {Kind.BEDROOM: 600, Kind.LIVING: 500, Kind.OFFICE: 700, Kind.HALL: 20_000}
_HIDES = {Kind.BEDROOM: 15_000, Kind.LIVING: 5e4}

# For each kind of evidence: the time until a rise, the renewals between two checks, the time until
# a ghost, and the chance of lingering.
_IN_USE: list[float] = [1, 2, 2, 2, 2, 1, 0.3]
_SENSORS: dict[str, tuple[list[float], list[float], float, float]] = {
    "motion": ([1.5, 10, 40, 25, 350, 6000, _], [0.3, 3.5, 2.5, 4, 0.3, 0.02, 1], 2e5, 0.15),
    "presence": ([1, 1, 2, 2, 20, 700, _], [3, 8, 8, 8, 8, 3, 1], 3e5, 0.15),
    "door": ([40, 150, 600, 2000, 3000, 1e5, _], _IN_USE, 2e5, 0.5),
    "exit": ([1, 1e6, 1, 1e7, 1e7, 1e7, _], _IN_USE, 3e5, 0.5),
    "bed": ([200, 100, 300, 600, 300, 1500, _], [0.5, 1, 2, 2, 3, 5, 4], 1e5, 0.1),
    "seat": ([60, 40, 60, 100, 200, 1500, _], [0.5, 1, 3, 3, 3, 4, 3], 5e4, 0.15),
    "storage": ([200, 120, 200, 500, 2000, 1e5, _], _IN_USE, 2e5, 0.5),
    "stove": ([2000, 800, 800, 1000, 4000, 1e5, _], _IN_USE, 2e4, 0.5),
    "tap": ([200, 80, 100, 200, 500, 1e5, _], _IN_USE, 1e5, 0.5),
    "shower": ([500, 400, 400, 800, 2000, 1e5, _], _IN_USE, 5e4, 0.2),
    "toilet": ([200, 100, 150, 400, 400, 1e5, _], _IN_USE, 5e4, 0.2),
    "tv": ([1000, 600, 1000, 2000, 2000, 2e4, _], _IN_USE, 3e4, 0.5),
    "control": ([30, 200, 2000, 3000, 5000, 1e5, _], _IN_USE, 5e4, 0.5),
    "humidity": ([1e4, 5000, 3000, 3000, 3000, 5000, _], _IN_USE, 5e4, 0.5),
}
_NEARBY: dict[str, list[float]] = {
    "motion": [1000, 2e4],
    "presence": [100, 1000],
    "door": [60, 3000],
    "exit": [300, 600],
}
_USUAL = {
    "hold": np.log(40),
    "gap": np.log(150),
    "length": np.log(25),
    "misses": 0.2,
    "echoes": 0.1,
}


def initial() -> Parameters:
    """Return the parameters before any data."""
    flip: list[list[list[float]]] = [
        [[1e6] * LEVELS, [2000, 250, 500, 100, 100, 100, 1e4]],
        [[80] * LEVELS, [1e5, 1e4, 300, 1e6, 1e6, 1e6, 60]],
    ]
    return Parameters(
        _movement(),
        {kind.name: _sensor(kind.name) for kind in KINDS},
        PhoneParameters(_rates(flip)),
        Calibration(slope=np.array([1.0, 0, 0]), offset=np.zeros(3)),
    )


def fixed(start: Parameters) -> Parameters:
    """Return marks on the values that keep their start.

    What cannot happen stays impossible. And nobody in the training data is unseen for a whole
    night or away for days, and few are lively for hours, so it could only unlearn those levels.
    Nor has it a PIR that sees only a doorway, for which people are still as soon as they are in.
    """
    everything: Parameters = jax.tree.map(lambda table: np.array(table <= -np.log(NEVER)), start)
    marks, motion = everything.movement, everything.sensors[MOTION.name]
    for table in (motion.keep, motion.keep_by_place, motion.keep_by_trait):
        table[..., Level.LIVELY] = True
    rare = [Level.LIVELY, Level.UNSEEN]
    marks.change[:OUTSIDE, rare] = marks.leave[:OUTSIDE, rare] = True
    marks.change_by_shape[:, rare] = marks.leave_by_shape[:, rare] = True
    marks.change[:OUTSIDE, :, Level.UNSEEN] = True
    marks.change[:OUTSIDE, Level.WALKING, Level.STILL] = True
    marks.change[OUTSIDE, Outing.TRAVELLING] = marks.change[OUTSIDE, :, Outing.TRAVELLING] = True
    return everything


def _movement() -> MovementParameters:
    change = np.array([_CHANGE] * OUTSIDE + [_OUTING])
    leave = np.array([[60, 30, 1000, 2e5, 5000, 5e4, _]] * OUTSIDE + [[500, _, 3, _, _, _, _]])
    for index, kind in enumerate(Kind):
        change[index, Level.STILL, Level.DORMANT] = _DOZES_OFF.get(kind, 2000)
        change[index, Level.DORMANT, Level.UNSEEN] = _HIDES.get(kind, 1e6)
        if kind not in _HIDES:
            change[index, Level.DORMANT, : Level.STILL] /= 4
    # A bath, a shower curtain or a fall takes someone out of view with no dozing off before it.
    bathroom = change[PLACE_KINDS.index(Kind.BATHROOM)]
    bathroom[Level.BUSY : Level.UNSEEN, Level.UNSEEN] = 15_000, _, 5000, 5000
    bathroom[Level.UNSEEN, Level.ACTIVE] = 3000
    hall = PLACE_KINDS.index(Kind.HALL)
    change[hall, Level.WALKING, Level.ACTIVE : Level.DORMANT] = 10, 100, 2000, 200
    change[hall, Level.ACTIVE : Level.UNSEEN, Level.WALKING] = 30, 60, 300, 60, 600
    leave[hall, Level.WALKING] = 4
    appeal = np.zeros(_PLACES)
    appeal[OUTSIDE] = -2.5
    return MovementParameters(
        change=_rates(change),
        leave=_rates(leave),
        change_by_shape=np.zeros((len(SHAPES), LEVELS, LEVELS)),
        leave_by_shape=np.outer(np.array(SHAPES) == "passage", np.arange(LEVELS) == 0) * 1.0,
        appeal_by_shape=np.zeros(len(SHAPES)),
        leave_by_hour=np.zeros((_PLACES, 4)),
        sit_by_hour=np.zeros((_PLACES, 4)),
        settle_by_hour=np.zeros((_PLACES, 4)),
        rouse_by_hour=np.zeros((_PLACES, 4)),
        appeal=appeal,
        appeal_by_hour=np.zeros((_PLACES, 4)),
        appeal_by_claim=np.array([[0, 0.3, -4], [0, 0.5, -5.0]]),
        intrusion=_rates([[200] * LEVELS] * 2),
        turn_back=np.full(_PLACES, -1.5),
        skip=np.array(-4.5),
        leap=np.array(-6.0),
        unmapped=np.array(-1.0),
        traffic=np.array(0.3),
        closed_door=np.array(logit(0.05)),
        leave_together=_rates([200, 100, 2000, 2e4, 2e4, 1e6, _]),
        arrive_together=_rates([_, 1000, _, 100, 100, 100, 50]),
    )


def _sensor(name: str) -> SensorParameters:
    rise, keep, ghost, linger = _SENSORS[name]
    by_trait = np.zeros((2, len(TRAITS), LEVELS))
    by_trait[1, TRAITS.index("hold"), Level.ACTIVE :] = 0.7
    linger_by_trait = 0.6 * (np.array(TRAITS) == "hold")
    return SensorParameters(
        rise=_rates(rise),
        keep=np.log(keep),
        rise_by_place=np.zeros((_PLACES, LEVELS)),
        keep_by_place=np.zeros((_PLACES, LEVELS)),
        rise_by_trait=by_trait[0],
        keep_by_trait=by_trait[1],
        usual=np.array([[_USUAL[trait] for trait in TRAITS]] * _PLACES),
        rise_nearby=_rates([*_NEARBY.get(name, (2000, 2e4)), 1e5, 1e5, 4e5, 3e6, _]),
        keep_nearby=np.log([0.3, 0.05, 0.01, 0.01, 0.002, 0.001, 0.001]),
        echo=_rates(100),
        at_once=np.array(0.0),
        nearby_by_trait=1.0 * (np.array(TRAITS) == "echoes"),
        borrowed=np.array([-3.0, -2.5]),
        ghost=_rates(ghost),
        linger=np.array(logit(linger)),
        mistimed=_rates(500),
        linger_by_trait=linger_by_trait,
    )


def _rates(seconds: ArrayLike) -> Array:
    return np.asarray(-np.log(np.array(seconds, float)))
