"""What the firing of each kind of sensor says about whoever caused it."""

import numpy as np

from ..home import Home, Role
from ..whereabouts import Array, Posture
from .hypotheses import Detection
from .motion import DOORSTEP, NOTICED, OUTING, Motion, ways_out
from .states import FURNITURE, States

# Mean seconds between uses of a sensor by someone active in its area.
USE_GAP = {
    Role.DOOR: 120,
    Role.EXIT: 30,
    Role.STORAGE: 120,
    Role.STOVE: 600,
    Role.TAP: 60,
    Role.SHOWER: 200,
    Role.TOILET: 60,
    Role.TV: 300,
    Role.CONTROL: 300,
    Role.SEAT: 60,
    Role.BED: 120,
}
WHEN_STILL = 0.2  # share of that rate for someone still
FROM_FURNITURE = 0.3  # for someone on a seat or bed: a remote control, or the next cushion
IN_PASSING = 0.1  # for someone who is only just walking in
SIT_AGAIN = 10  # mean seconds until a pressure mat that dropped out notices its sitter again
FIDGET_GAP = {Posture.SEATED: 200, Posture.IN_BED: 1000}  # seconds between motion detections

# Detections per second that make no sense, caused by someone the tracker has lost.
LOST = 1e-5
LOST_ASLEEP = 0.2  # share of that for someone asleep
LOST_AWAY = 0.3  # share of that for someone away

BYSTANDER = 0.5  # a second person moving at a sensor adds nothing to the chance that it fires

# The chance that someone in each posture keeps a sensor on.
KEEPS_MOTION_ON = {
    Posture.WALKING: 1.0,
    Posture.ACTIVE: 1.0,
    Posture.STILL: 0.3,
    Posture.DORMANT: 0.04,
    Posture.SEATED: 0.3,
    Posture.IN_BED: 0.06,
}
KEEPS_IN_USE = {Posture.WALKING: 0.5, Posture.ACTIVE: 1.0, Posture.STILL: 1.0}
HELD_GAP = 30  # seconds: a sensor staying on is as good as a detection this often


class Sensing:
    """Builds the detection for each sensor when it is first needed."""

    def __init__(self, home: Home, states: States, motion: Motion) -> None:
        self._home = home
        self._states = states
        self._motion = motion
        self._ways_out = ways_out(home)
        self._lost = LOST * np.select([states.away, states.resting], [LOST_AWAY, LOST_ASLEEP], 1)
        self._detections: dict[tuple[str, bool], Detection] = {}

    def detection(self, sensor: str, held: bool) -> Detection:
        """Return the detection for a sensor turning on or, if `held`, for its staying on."""
        if (sensor, held) not in self._detections:
            self._detections[sensor, held] = self._build(sensor, held)
        return self._detections[sensor, held]

    def _build(self, sensor: str, held: bool) -> Detection:
        states = self._states
        role = self._home.sensors[sensor].role
        area = self._home.places.index(self._home.sensors[sensor].area)
        near = states.place == area
        if sensor in states.spot_of and not states.spots[states.spot_of[sensor]].whole:
            near = states.node == states.walking[states.spot_of[sensor]]
        if role in FURNITURE:
            arrival = np.eye(states.count)[states.on[sensor]]
        else:
            posture = Posture.WALKING if role in (Role.MOTION, Role.DOOR, Role.EXIT) else None
            arrival = np.zeros(states.count)
            arrival[states.active if posture is None else states.walking] = 1
            arrival *= near / (arrival @ near)

        if held:
            rates = self._keeping(sensor, area, near, arrival)
        elif role in (Role.MOTION, Role.PRESENCE):
            rates = self._moving(area, near)
        else:
            rates = self._using(sensor, area, arrival)
        rates += np.outer(self._lost, arrival)
        if area in self._ways_out and not held and role in (Role.MOTION, Role.PRESENCE, Role.EXIT):
            sensed = any(s.role is Role.EXIT for s in self._home.sensors.values())
            share = 1 if role is Role.EXIT or not sensed else 1 - NOTICED
            rates[states.away] += share * arrival / OUTING
            rates[states.just_left] += share * arrival / DOORSTEP

        shade = np.where(near & (states.moving | held), BYSTANDER, 1.0)
        return Detection(states.blocks[area], rates[:, states.blocks[area]].copy(), shade)

    def _moving(self, area: int, near: np.ndarray) -> Array:
        motion = self._motion
        fidgets = self._states.by_posture(area, {p: 1 / gap for p, gap in FIDGET_GAP.items()})
        rates: Array = motion.rates * motion.noticed * near + np.diag(
            motion.firing * near + fidgets
        )
        return rates

    def _using(self, sensor: str, area: int, arrival: Array) -> Array:
        states = self._states
        role = self._home.sensors[sensor].role
        users = states.by_posture(
            area, {Posture.WALKING: 1, Posture.ACTIVE: 1, Posture.STILL: WHEN_STILL}
        )
        inside = states.place == area
        entering = (self._motion.rates @ inside) * ~inside
        users += entering / max(entering.max(), 1e-9) * (1 if role is Role.DOOR else IN_PASSING)
        rates = np.outer(users, arrival) / USE_GAP[role]
        if role in FURNITURE:
            rates[states.risen[sensor]] = arrival / SIT_AGAIN
        if role in (*FURNITURE, Role.TV):
            sitters = states.by_posture(area, dict.fromkeys(FURNITURE.values(), FROM_FURNITURE))
            rates += np.diag(sitters / USE_GAP[role])
        return rates

    def _keeping(self, sensor: str, area: int, near: np.ndarray, arrival: Array) -> Array:
        role = self._home.sensors[sensor].role
        if role is Role.MOTION:
            return np.diag(self._states.by_posture(area, KEEPS_MOTION_ON) * near / HELD_GAP)
        if role is Role.PRESENCE:
            return np.diag(near / HELD_GAP)
        if role in FURNITURE:
            sitting_down = near & (self._states.posture < Posture.SEATED)
            return np.outer(arrival + WHEN_STILL * sitting_down, arrival) / HELD_GAP
        return np.diag(self._states.by_posture(area, KEEPS_IN_USE) / HELD_GAP)
