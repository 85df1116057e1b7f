"""The tracker: turns signals and clues into steps of the hypotheses."""

from itertools import combinations
from math import log2
from typing import Any

import numpy as np

from ..graph import SensorGraph
from ..home import MINUTE, SECOND, Home, Role
from ..signals import Signal
from ..whereabouts import Array, Posture
from .clues import Clues
from .hypotheses import Hypotheses
from .motion import STEPS, Motion, ways_out
from .sensing import HELD_GAP, Sensing
from .states import States
from .watch import LONG_HOLD, Watch

HYPOTHESES_PER_PERSON = 5

# Detections per second that nobody caused.
CLUTTER = {Role.MOTION: 2e-5, Role.PRESENCE: 1e-4, Role.STOVE: 1e-3, Role.TV: 1e-3}
OTHER_CLUTTER = 1e-4
SPILL = 0.05  # just after a detection next door, which may be the same movement
SPILL_TIME = 800  # milliseconds
VACUUM = 0.05  # at motion sensors while a robot vacuum runs

# The chance that a sensor stays on with nobody there.
STAYS_ON = 0.3
STAYS_ON_BY_MOTION = 0.05

FRESH = 2 * MINUTE  # a detection after this much quiet in its area may start a visit
STEPS_OUT = 0.5  # chance that someone moving by an outside door is gone when it closes
COMES_ALONG = 0.2  # chance that someone who is out comes in with whoever opens the door
LEFT_WITH_PHONE = 0.3  # chance that someone awake went out unseen when their phone leaves
BACK_WITH_PHONE = 0.95
PHONE_MISLEADS = 0.03  # how often a phone leaves or arrives without its owner
TRACKER_MISLEADS = 0.05  # how often a room tracker names the wrong area
UNSEEN_MOVE = 0.02  # chance of having gone unseen to where a tracker or a user says
MIX_UP = 0.002  # chance per minute that two residents have been taken for each other
MIX_UP_EVERY = 4 * MINUTE
CARRIED = 0.3  # chance per minute that someone never alone, and awake, joins another resident


class Tracker:
    """Follows the residents, and any visitor or pet, through the home."""

    def __init__(self, home: Home, graph: SensorGraph, time: int) -> None:
        self._home = home
        self.states = States(home)
        self.clues = Clues(home, self.states, time)
        self.watch = Watch(home, self.states, graph)
        self.vacuuming = False
        self._time = time
        self._last: dict[str, int] = {}
        """When each area last had a detection."""
        self._swaps = [
            [{a: b, b: a}.get(person, person) for person in range(self.clues.count)]
            for a, b in combinations(range(len(home.residents)), 2)
        ]
        self.hypotheses = self._hypothesise(np.ones(1), self._unknown()[None])
        self.use(graph)

    def use(self, graph: SensorGraph) -> None:
        """Go by a newly learned graph."""
        self._motion = Motion(self._home, self.states, graph)
        self._sensing = Sensing(self._home, self.states, self._motion)
        self.watch.use(graph)

    def drift(self, time: int) -> None:
        """Let everyone move until `time`, at most a minute on, with no sensor firing."""
        elapsed = (time - self._time) / SECOND
        if elapsed < STEPS[0] / 2:
            return
        self._time = time
        step = min(max(round(log2(elapsed / STEPS[0])), 0), len(STEPS) - 1)
        silence = self._motion.silence(step, self.watch.blind, self.watch.sealed)
        strain = self.clues.strain + self.watch.strain
        self.hypotheses.drift(silence, np.exp(strain * -STEPS[step]))

    def sense(self, signal: Signal) -> Array | None:
        """Take in a signal. For a detection, return each person's chance of having caused it."""
        time, key, states = signal.time, signal.sensor, self.states
        role = self._home.sensors[key].role
        either_way = role in (Role.DOOR, Role.CONTROL)
        detected = signal.edge and (signal.on or either_way)
        if detected or role is Role.EXIT or self.watch.matters(key, signal.on):
            self.drift(time)
        self.watch.set(time, key, signal.on, signal.edge)
        blame = self._detect(time, key) if detected else None
        area = self.watch.area[key]
        if role is Role.EXIT and signal.edge:
            self._use_exit(area, opened=bool(signal.on))
        elif signal.on is False and key in states.on:
            self.hypotheses.move(self._only(states.on[key]), self._only(states.risen[key]))
        elif signal.on is False and signal.edge and role is Role.MOTION:
            self._lapse(key)
        return blame

    def sustain(self, time: int) -> None:
        """Take in the sensors whose staying on is due to count as evidence."""
        self.drift(time)
        for key in self.watch.holding(time):
            role = self._home.sensors[key].role
            chance = STAYS_ON_BY_MOTION if role in (Role.MOTION, Role.PRESENCE) else STAYS_ON
            if role in (Role.MOTION, Role.PRESENCE):
                if self.vacuuming or (role is Role.PRESENCE and self.watch.on_next_door(key)):
                    continue
                if self.watch.on_next_door(key):
                    chance = STAYS_ON
            self.hypotheses.detect(
                self._sensing.detection(key, held=True),
                self.clues.affinity(key, fresh=False),
                chance / HELD_GAP,
            )

    def tick(self, time: int) -> None:
        """Do what is due on each whole minute."""
        self.drift(time)
        if self._swaps and time % MIX_UP_EVERY == 0:
            self.hypotheses.confuse(self._swaps, MIX_UP * MIX_UP_EVERY / MINUTE)
        self._carry()

    def phone(self, time: int, person: int, at_home: bool) -> None:
        """Take in that a resident's phone has just arrived or left."""
        states = self.states
        self.drift(time)
        if at_home:
            doors = [states.spread(area, states.walking) for area in ways_out(self._home)]
            self._move(person, BACK_WITH_PHONE * states.away, np.mean(doors, axis=0))
        else:
            awake = ~states.resting & (states.posture != Posture.SEATED)
            self._move(person, LEFT_WITH_PHONE * awake, self._only(states.out))
        # Phones leave the network at night, which says nothing about a sleeper.
        self._weigh(person, np.where(states.away == at_home, PHONE_MISLEADS, 1) ** ~states.resting)

    def place(self, time: int, person: int, place: int, certain: bool) -> None:
        """Take in a user's word, or a room tracker's if not `certain`, on where a resident is."""
        states = self.states
        self.drift(time)
        if swaps := [order for order in self._swaps if order[person] != person]:
            self.hypotheses.confuse(swaps, 0.5 if certain else UNSEEN_MOVE)
        there = states.place == place
        away = place == len(self._home.areas)
        target = self._only(states.phoneless) if away else states.spread(place, states.still)
        self._move(person, UNSEEN_MOVE * ~there, target)
        self._weigh(person, np.where(there, 1, 0 if certain else TRACKER_MISLEADS))

    def swap(self, first: int, second: int) -> None:
        """Exchange two residents' names."""
        self.hypotheses.beliefs[:, [first, second]] = self.hypotheses.beliefs[:, [second, first]]

    def shift(self, step: int) -> None:
        """Leave everyone where they are when the clock jumps."""
        self._time += step
        self.watch.shift(step)

    def _detect(self, time: int, key: str) -> Array:
        sensor = self._home.sensors[key]
        clutter = CLUTTER.get(sensor.role, OTHER_CLUTTER)
        if sensor.role in (Role.MOTION, Role.PRESENCE):
            if self.vacuuming:
                clutter = VACUUM
            elif any(
                0 <= time - last < SPILL_TIME
                and area != sensor.area
                and self.watch.graph.adjacent(area, sensor.area)
                for area, last in self._last.items()
            ):
                clutter = SPILL
        fresh = abs(time - self._last.get(sensor.area, 0)) > FRESH
        self._last[sensor.area] = time
        detection = self._sensing.detection(key, held=False)
        return self.hypotheses.detect(detection, self.clues.affinity(key, fresh), clutter)

    def _use_exit(self, area: int, opened: bool) -> None:
        states = self.states
        if opened:
            shares = COMES_ALONG * np.outer(self.clues.arrivals(), states.away)
            self.hypotheses.move(shares, states.spread(area, states.walking))
        else:
            shares = STEPS_OUT * (states.moving & (states.place == area))
            self.hypotheses.move(shares, self._only(states.just_left))

    def _lapse(self, key: str) -> None:
        """Take in that nobody has moved at a motion sensor for the whole of its hold."""
        states, hold = self.states, self.watch.hold(key)
        if hold >= LONG_HOLD:
            near = states.node == states.walking[states.spot_of[key]]
            unnoticed = np.maximum(np.exp(-self._motion.firing * hold), STAYS_ON_BY_MOTION)
            self.hypotheses.weigh(np.where(near & ~states.resting, unnoticed, 1))

    def _carry(self) -> None:
        """Keep those who are never alone with the others: out when all are out, else mostly near."""
        dependent = [resident.never_alone for resident in self._home.residents.values()]
        if not any(dependent):
            return
        states, beliefs = self.states, self.hypotheses.beliefs
        carers = beliefs[:, np.flatnonzero(np.logical_not(dependent))]
        all_out = (carers @ states.away).prod(axis=1)[:, None]
        company = (carers * ~states.away).sum(axis=1) + all_out * self._only(states.out)
        company /= company.sum(axis=1, keepdims=True)
        all_in = (carers @ ~states.away).prod(axis=1)[:, None]
        shares = np.maximum(all_out, CARRIED * np.where(states.away, all_in, ~states.resting))
        for person in np.flatnonzero(dependent):
            moved = beliefs[:, person] * np.minimum(shares, 1)
            beliefs[:, person] += moved.sum(axis=1, keepdims=True) * company - moved

    def _move(self, person: int, shares: Array, target: Array) -> None:
        self.hypotheses.move(np.outer(np.arange(self.clues.count) == person, shares), target)

    def _weigh(self, person: int, likelihood: Array) -> None:
        self.hypotheses.weigh(likelihood ** (np.arange(self.clues.count) == person)[:, None])

    def _only(self, state: int) -> Array:
        vector = np.zeros(self.states.count)
        vector[state] = 1
        return vector

    def _unknown(self) -> Array:
        """Return (people, states): anywhere at all, but for the visitor, who has not come."""
        states = self.states
        anywhere = 1 / np.bincount(states.place)[states.place]
        anywhere[list(states.on.values())] = 0
        beliefs = np.tile(anywhere / anywhere.sum(), (self.clues.count, 1))
        beliefs[self.clues.visitor] = self._only(states.out)
        return beliefs

    def _hypothesise(self, weights: Array, beliefs: Array) -> Hypotheses:
        limit = HYPOTHESES_PER_PERSON * self.clues.count
        return Hypotheses(weights, beliefs, self.states.node, limit)

    def dump(self) -> dict[str, Any]:
        """Return what `load` needs."""
        return {
            "time": self._time,
            "last": dict(self._last),
            "residents": list(self._home.residents),
            "states": list(self.states.names),
            "weights": self.hypotheses.weights.tolist(),
            "beliefs": self.hypotheses.beliefs.tolist(),
            "watch": self.watch.dump(),
            "clues": self.clues.dump(),
        }

    def load(self, saved: dict[str, Any]) -> None:
        """Take back where everyone was, as far as the same people and states still exist."""
        self._time = saved["time"]
        self._last = {area: t for area, t in saved["last"].items() if area in self._home.areas}
        self.watch.load(saved["watch"])
        self.clues.load(saved["clues"])
        weights, old = np.array(saved["weights"]), np.array(saved["beliefs"])
        same = (saved["residents"], saved["states"], old.shape[1])
        if same == (list(self._home.residents), self.states.names, self.clues.count):
            self.hypotheses = self._hypothesise(weights, old)
            return
        carried = np.equal.outer(saved["states"], self.states.names)
        beliefs = np.tile(self._unknown(), (len(weights), 1, 1))
        for person, key in enumerate(self._home.residents):
            if key in saved["residents"]:
                kept = old[:, saved["residents"].index(key)] @ carried
                lost = np.maximum(1 - kept.sum(axis=1, keepdims=True), 0)
                beliefs[:, person] = kept + lost * beliefs[:, person]
        self.hypotheses = self._hypothesise(weights, beliefs)
