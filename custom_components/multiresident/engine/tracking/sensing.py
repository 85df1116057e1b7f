"""What the firing of each kind of sensor says about whoever caused it."""

import numpy as np

from ..graph import SensorGraph
from ..home import Home, Role
from ..whereabouts import Array, Posture
from .hypotheses import Detection
from .motion import DOORSTEP, MANNERS, NOTICED, OUTING, Motion, ways_out
from .states import FURNITURE, SEEING, States
from .watch import HOLDING

# Mean seconds between uses of a sensor by someone active in its area.
USE_GAP = {
    Role.DOOR: 120,
    Role.EXIT: 120,
    Role.STORAGE: 120,
    Role.STOVE: 600,
    Role.TAP: 60,
    Role.SHOWER: 200,
    Role.TOILET: 60,
    Role.TV: 300,
    Role.CONTROL: 300,
    Role.SEAT: 60,
    Role.BED: 400,
}
WHEN_STILL = 0.2  # share of that rate for someone still
FROM_FURNITURE = 0.3  # for someone on a seat or bed: a remote control, or the next cushion
IN_PASSING = 0.1  # for someone who is only just walking in
SIT_AGAIN = 10  # mean seconds until a pressure mat that dropped out notices its sitter again
FIDGET_GAP = {Posture.SEATED: 200, Posture.IN_BED: 1000}  # seconds between motion detections

# Detections per second that nobody caused, before any strays have been seen.
CLUTTER = {
    Role.MOTION: 4e-6,
    Role.PRESENCE: 1e-4,
    Role.STOVE: 1e-3,  # thermostats switch it
    Role.TV: 1e-3,  # so do timers and automations
    Role.SEAT: 1e-4,
    Role.BED: 2e-5,
}
OTHER_CLUTTER = 2e-5

# Detections per second that make no sense, caused by someone the tracker has lost.
LOST = 1e-5
LOST_ON_FURNITURE = 0.03  # share of that for someone whom a seat or bed still feels
LOST_ASLEEP = 0.2
LOST_AWAY = 0.3

BYSTANDER = 0.5  # a second person at a sensor adds nothing to the chance that it fires
HIDDEN = 0.2  # power of their own chance of keeping a PIR on: the stiller, the less that is so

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
LAPSES_ANYWAY = 0.05  # chance that a motion sensor goes off on someone who is moving


class Sensing:
    """How people move and fire sensors, by one graph. It is slow to build and quick to use."""

    def __init__(self, home: Home, states: States, graph: SensorGraph) -> None:
        self._home = home
        self._states = states
        self.graph = graph
        self.motion = Motion(home, states, graph)
        lost = [states.away, states.posture >= Posture.SEATED, states.resting]
        self._lost = LOST * np.select(lost, [LOST_AWAY, LOST_ON_FURNITURE, LOST_ASLEEP], 1)
        self.firing = {key: self._firing(key) for key in home.sensors}
        """The detection for each sensor's turning on."""
        self.holding = {k: self._holding(k) for k, s in home.sensors.items() if s.role in HOLDING}
        """The one for its staying on."""

    def clutter(self, key: str) -> float:
        """Return how often per second a sensor fires with nobody there."""
        sensor = self._home.sensors[key]
        # Where people doze, a lone detection of motion is as likely a sleeper turning over.
        sleeper = sensor.role in SEEING and MANNERS[self._home.areas[sensor.area]].restful
        strays = 0 if sleeper else self.graph.strays.get(key, 0)
        return CLUTTER.get(sensor.role, OTHER_CLUTTER) + strays

    def lapse(self, key: str, hold: float) -> Array:
        """Return (states,): the chance of not having moved at a sensor for all of its hold."""
        unnoticed = np.maximum(np.exp(-self.motion.firing * hold), LAPSES_ANYWAY)
        return np.where(self._states.near[key] & ~self._states.resting, unnoticed, 1)

    def _firing(self, key: str) -> Detection:
        states, role, arrival = self._states, self._home.sensors[key].role, self._arrival(key)
        rates = self._moving(key) if role in SEEING else self._using(key, arrival)
        if role in (*SEEING, Role.EXIT) and self._area(key) in ways_out(self._home):
            sensed = self._home.fitted(Role.EXIT)
            share = 1 if role is Role.EXIT or not sensed else 1 - NOTICED
            rates[states.away] += share * arrival / OUTING
            rates[states.just_left] += share * arrival / DOORSTEP
        bystanders = states.near[key] & (states.moving | (role is not Role.MOTION))
        return self._detection(key, rates, bystanders)

    def _holding(self, key: str) -> Detection:
        states, role, near = self._states, self._home.sensors[key].role, self._states.near[key]
        if role in FURNITURE:
            sitting_down = WHEN_STILL * (near & (states.posture < Posture.SEATED))
            rates = np.outer(self._arrival(key) + sitting_down, self._arrival(key))
        elif role is Role.PRESENCE:
            rates = np.diag(near)
        else:
            keeps = KEEPS_MOTION_ON if role is Role.MOTION else KEEPS_IN_USE
            rates = np.diag(states.by_posture(self._area(key), keeps) * near)
        sharing = np.diag(rates) ** HIDDEN if role is Role.MOTION else near
        return self._detection(key, rates / HELD_GAP, sharing)

    def _detection(self, key: str, rates: Array, bystanders: np.ndarray) -> Detection:
        targets = self._states.blocks[self._area(key)]
        lost = np.outer(self._lost, self._arrival(key)[targets])
        return Detection(targets, rates[:, targets] + lost, 1 - BYSTANDER * bystanders)

    def _area(self, key: str) -> int:
        return self._home.places.index(self._home.sensors[key].area)

    def _arrival(self, key: str) -> Array:
        """Return the state in which a sensor finds someone who was not there before."""
        states, role = self._states, self._home.sensors[key].role
        if role in FURNITURE:
            return states.only(states.on[key])
        passing = role in (Role.MOTION, Role.DOOR, Role.EXIT)
        arrival = states.spread(self._area(key), states.walking if passing else states.active)
        arrival *= states.near[key] / float(arrival @ states.near[key])
        return arrival

    def _moving(self, key: str) -> Array:
        motion, near = self.motion, self._states.near[key]
        gaps = {posture: 1 / gap for posture, gap in FIDGET_GAP.items()}
        view = motion.view(self._states.spot_of[key]) if key in self._states.partial else near
        in_place = motion.firing * view + self._states.by_posture(self._area(key), gaps)
        rates: Array = motion.rates * motion.noticed * near + np.diag(in_place)
        return rates

    def _using(self, key: str, arrival: Array) -> Array:
        states, role, area = self._states, self._home.sensors[key].role, self._area(key)
        postures = {Posture.WALKING: 1, Posture.ACTIVE: 1, Posture.STILL: WHEN_STILL}
        inside = states.place == area
        entering = (self.motion.rates @ inside) * ~inside
        entering *= (1 if role is Role.DOOR else IN_PASSING) / max(entering.max(), 1e-9)
        rates = np.outer(states.by_posture(area, postures) + entering, arrival) / USE_GAP[role]
        if role in FURNITURE:
            rates[states.risen[key]] = arrival / SIT_AGAIN
        if role in (*FURNITURE, Role.TV):
            sitters = states.by_posture(area, dict.fromkeys(FURNITURE.values(), FROM_FURNITURE))
            rates += np.diag(sitters / USE_GAP[role])
        return rates
