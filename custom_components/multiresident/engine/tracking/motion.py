"""How a person moves between states, and what it means when no sensor notices."""

from dataclasses import dataclass

import numpy as np

from ..graph import LONG_HOLD, SensorGraph
from ..home import Home, Kind, Role
from ..whereabouts import Array, Posture
from .routes import routes, shares
from .states import States

# Mean seconds until a change of posture, in a room that people stay in.
SETTLE = 6  # walking to active
SET_OFF = 90  # active to walking
CALM = 12  # active to still
CALM_CLOSE_UP = 30  # the same in a room of many sensors, which see smaller movements
STIR = 300  # still to active
GET_UP = 1200  # still to walking
ROUSE = 5400  # dormant to active
SINK = 10_000  # dormant to inert
SIT_BACK = 90  # just risen to still, as when a pressure mat drops out
STEP_AWAY = 20  # just risen to walking
SLIP_OFF = {Role.SEAT: 20_000, Role.BED: 100_000}  # leaving furniture whose sensor stays on
SHUFFLE = 20  # active at one spot to active at the next

# Mean seconds between detections by a motion sensor that is not blind.
DETECTION_GAP = {Posture.WALKING: 3, Posture.ACTIVE: 10, Posture.STILL: 120, Posture.DORMANT: 1500}
NOTICED = 0.9  # chance that a motion sensor sees someone arrive or get up
OVERLAP = 0.5  # share of detections made by the sensors of the spots next to one's own
PASSES_ASSUMED = 10  # pseudo-count of walks into an area that were seen
SKIPS = 2.0  # unseen walks through an area for each that leaves a trace on both sides of it

SLIP_OUT = 30  # seconds of walking by the way out until leaving, where no sensor is on that door
SNEAK_OUT = 3000  # the same in spite of a sensor on the door
OUTING = 6 * 3600  # mean seconds away
DOORSTEP = 240  # seconds for which someone's phone may still say that they are home
FORGETS_PHONE = 0.02  # share of outings
THROUGH_CLOSED_DOOR = 0.03  # share of the usual traffic, as the contact can miss an opening

STEPS = 60 / 2.0 ** np.arange(7, -1, -1)
"""Seconds. Any silence of up to a minute is rounded to one of these, so few matrices are needed."""
CACHE_BYTES = 1_000_000  # eight times as much saves only a quarter of the misses


@dataclass(frozen=True, slots=True)
class Manner:
    """How people behave in one kind of area."""

    restless: float
    """How many times sooner than in a living room they move on."""
    doze: float
    """Mean seconds from still to dormant."""

    @property
    def restful(self) -> bool:
        """Whether it is a place in which people doze off."""
        return self.doze < 10_000


MANNERS = {
    Kind.BEDROOM: Manner(1, 600),
    Kind.LIVING: Manner(1, 2000),
    Kind.OFFICE: Manner(1, 6000),
    Kind.DINING: Manner(1.5, 20_000),
    Kind.OTHER: Manner(1.5, 6000),
    Kind.KITCHEN: Manner(2, 50_000),
    Kind.BATHROOM: Manner(1, 50_000),
    Kind.HALL: Manner(10, 500_000),
}


class Motion:
    """A continuous-time Markov chain over one person's states."""

    def __init__(self, home: Home, states: States, graph: SensorGraph) -> None:
        self._states = states
        walks = routes(home, states, graph)
        self._nearby = shares(walks * (states.spot_area[:, None] == states.spot_area))
        self.rates = _rates(home, states, walks, self._nearby)
        """(states, states): changes per second."""
        coverage = np.array([*(graph.coverage.get(area, 1.0) for area in home.areas), 0.0])
        coverage = coverage[states.place]
        gaps = np.array([DETECTION_GAP.get(posture, np.inf) for posture in Posture])
        # A sensor with a narrow view still sees people walk by, but little of what else they do.
        self.firing = coverage ** np.where(states.posture == Posture.WALKING, 1, 2)
        """(states,): detections per second by a motion sensor, without a change of state."""
        self.firing /= gaps[states.posture]
        same_spot = states.node[:, None] == states.node
        livelier = states.posture[:, None] > states.posture
        visible = np.where(same_spot, coverage * (livelier & ~states.moving[:, None]), 1)
        self.noticed = visible * states.moving * _noticed(home, graph)[states.place]
        """(states, states): the chance that a motion sensor at the destination sees a change."""
        self.firing[states.inert] = 0
        self._silences: dict[tuple[frozenset[int], frozenset[int]], list[Array]] = {}
        self._capacity = max(2, CACHE_BYTES // (self.rates.nbytes * len(STEPS)))

    def view(self, spot: int) -> Array:
        """Return (states,): the share of someone's detections that a spot's sensor makes."""
        states, view = self._states, np.zeros(self._states.count)
        seen = OVERLAP * self._nearby[:, spot]
        seen[spot] = 1 - OVERLAP
        view[np.array([states.walking, states.active, states.still, states.dormant])] = seen
        return view

    def silence(self, step: int, blind: frozenset[int], sealed: frozenset[int]) -> Array:
        """Return the chance of going from state to state in `STEPS[step]` and firing no sensor.

        The sensors of `blind` spots could not have fired, and `sealed` areas have a closed door.
        """
        ladder = self._silences.pop((blind, sealed), None) or [self._briefest(blind, sealed)]
        self._silences[blind, sealed] = ladder
        if len(self._silences) > self._capacity:
            del self._silences[next(iter(self._silences))]
        while len(ladder) <= step:
            ladder.append(ladder[-1] @ ladder[-1])
        return ladder[step]

    def _briefest(self, blind: frozenset[int], sealed: frozenset[int]) -> Array:
        states = self._states
        watched = np.zeros(states.count)
        for index, spot in enumerate(states.spots):
            if spot.watchers and index not in blind:
                watched[states.walking[index] : states.dormant[index] + 1] = 1
        rates = self.rates
        for area in sealed:
            inside = states.place == area
            rates = np.where(inside[:, None] != inside, THROUGH_CLOSED_DOOR * rates, rates)
        unseen = rates * (1 - self.noticed * watched)
        seen = np.where(states.away, 1 / OUTING, self.firing * watched)
        leaving = rates.sum(axis=1) + seen
        # One jump at most in so short a step, taken to come halfway through it.
        half = np.exp(-leaving * STEPS[0] / 2)
        step: Array = np.diag(half**2) + half[:, None] * unseen * STEPS[0] * half
        return step


def _rates(home: Home, states: States, walks: Array, nearby: Array) -> Array:
    kinds = list(home.areas.values())
    restless = np.array([MANNERS[kinds[area]].restless for area in states.spot_area])
    doze = np.array([MANNERS[kinds[area]].doze for area in states.spot_area])
    walking, active, still, dormant = states.walking, states.active, states.still, states.dormant

    rates = np.zeros((states.count, states.count))
    rates[np.ix_(walking, walking)] = walks
    rates[np.ix_(active, active)] = nearby / SHUFFLE
    rates[walking, active] = 1 / SETTLE / restless**0.5
    rates[active, walking] = restless / SET_OFF
    rates[active, still] = [1 / (CALM if spot.whole else CALM_CLOSE_UP) for spot in states.spots]
    rates[still, active] = restless / STIR
    rates[still, walking] = restless / GET_UP
    rates[still, dormant] = 1 / doze
    rates[dormant, active] = 1 / ROUSE
    rates[dormant, states.inert[states.spot_area]] = 1 / SINK
    for area, inert in enumerate(states.inert):
        # No sooner than someone out comes home, so that silence alone never means away.
        rates[inert] = states.spread(area, active) / OUTING

    for key, on in states.on.items():
        area, risen = states.place[on], states.risen[key]
        rates[on] = states.spread(area, walking) / SLIP_OFF[home.sensors[key].role]
        rates[risen] = states.spread(area, walking) / STEP_AWAY
        rates[risen] += states.spread(area, still) / SIT_BACK

    sensed = home.fitted(Role.EXIT)
    by_the_door = np.isin(states.spot_area, ways_out(home))
    rates[walking[by_the_door], states.just_left] = 1 / (SNEAK_OUT if sensed else SLIP_OUT)
    rates[states.just_left, states.out] = (1 - FORGETS_PHONE) / DOORSTEP
    rates[states.just_left, states.phoneless] = FORGETS_PHONE / DOORSTEP
    return rates


def _noticed(home: Home, graph: SensorGraph) -> Array:
    """Return (places,): the chance that a motion sensor sees someone arrive."""
    # People also pass unseen while a sensor holds, which is no fault of its view.
    holding = {s.area for k, s in home.sensors.items() if graph.holds.get(k, 0) >= LONG_HOLD}
    passes = [(0, 0) if area in holding else graph.passes.get(area, (0, 0)) for area in home.places]
    seen, unseen = np.array(passes).T
    noticed: Array = NOTICED / (1 + SKIPS * unseen / (seen + PASSES_ASSUMED))
    return noticed


def ways_out(home: Home) -> list[int]:
    """Return the areas with an outside door: by their sensors, else the halls, else the rest."""
    doors = {home.sensors[key].area for key in home.fitted(Role.EXIT)}
    halls = {key for key, kind in home.areas.items() if kind is Kind.HALL}
    shared = {key for key, kind in home.areas.items() if kind not in (Kind.BEDROOM, Kind.BATHROOM)}
    return [i for i, key in enumerate(home.areas) if key in (doors or halls or shared or {key})]
