"""Where the fit starts, and what it falls back on where the data says little.

Times are mean seconds until the thing happens. Columns are by `Level` or, when away, by `Outing`.
"""

import jax
import numpy as np
from numpy.typing import ArrayLike
from scipy.special import logit

from multiresident_engine.evidence.kind import NEVER
from multiresident_engine.evidence.kinds import KINDS
from multiresident_engine.evidence.likelihood import unfitted
from multiresident_engine.evidence.motion import MOTION
from multiresident_engine.home import Kind
from multiresident_engine.parameters import (
    Calibration,
    MovementParameters,
    Parameters,
    PhoneParameters,
)
from multiresident_engine.space.states import LEVELS, OUTSIDE, PLACE_KINDS, Level, Outing
from multiresident_engine.space.whereabouts import Array
from multiresident_engine.tracking.movement import SHAPES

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


def initial() -> Parameters:
    """Return the parameters before any data."""
    flip: list[list[list[float]]] = [
        [[1e6] * LEVELS, [2000, 250, 500, 100, 100, 100, 1e4]],
        [[80] * LEVELS, [1e5, 1e4, 300, 1e6, 1e6, 1e6, 60]],
    ]
    return Parameters(
        _movement(),
        {kind.name: unfitted(kind) for kind in KINDS},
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


def _rates(seconds: ArrayLike) -> Array:
    return np.asarray(-np.log(np.array(seconds, float)))
