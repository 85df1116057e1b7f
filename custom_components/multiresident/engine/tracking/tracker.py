"""The tracker: turns signals and clues into steps of the hypotheses."""

from math import log2
from typing import Any

import numpy as np

from ..graph import SensorGraph
from ..home import AWAY, MINUTE, SECOND, Home, Kind, Role
from ..signals import Signal
from ..whereabouts import Array, Posture
from . import positions
from .clues import Clues, Phone, Pin, Shares
from .company import Company
from .exits import Exits
from .hypotheses import Blame
from .motion import STEPS, ways_out
from .sensing import HELD_GAP, Sensing
from .states import SEEING, States
from .watch import Watch

# Detections per second that nobody caused, in circumstances that make them common.
SPILL = 0.05  # just after a detection next door, which may be the same movement
SPILL_TIME = 800  # milliseconds
LONE = 1.5e-3  # with nothing else stirring nearby, in a room thought empty but for a bedroom
VACUUM = 0.05  # at motion sensors while a robot vacuum runs

# The chance that a sensor stays on with nobody there.
STAYS_ON = 0.3
STAYS_ON_BY_MOTION = 0.05  # one that sees people, with none like it on next door

# A sensor that fires again this soon tells nothing new.
REPEAT_OF_MOTION = 4 * SECOND
REPEAT_OF_USE = 10 * SECOND

FRESH = 2 * MINUTE  # a detection after this much quiet in its area may start a visit
IN_USE = 5 * MINUTE  # an area counts as in use for this long after a detection
CALLED = 0.4  # probability of having come in by the door from which the visitor is given a chance

PHONE_LAG = 10 * MINUTE  # the longest from using the way out to one's phone noticing
LEFT_BY_THE_DOOR = 0.3  # chance that someone placed at home was in fact the one who used it
LEFT_WITH_PHONE = 0.3  # the same for someone on their feet, when nobody was seen leaving
BACK_WITH_PHONE = 0.95
PHONE_MISLEADS = 0.03  # how often a phone leaves or arrives without its owner
TRACKER_MISLEADS = 0.05  # how often a room tracker names the wrong area
UNSEEN_MOVE = 0.02  # chance of having gone unseen to where a tracker or a user says
PIN = 10 * MINUTE  # the longest that a user's word outweighs the sensors


class Tracker:
    """Follows the residents, and any visitor or pet, through the home."""

    def __init__(self, home: Home, graph: SensorGraph, shares: Shares, time: int) -> None:
        self._home = home
        self.states = States(home)
        self.clues = Clues(home, self.states, shares, time)
        self.watch = Watch(home, self.states, graph)
        self.hypotheses = positions.unknown(home, self.states, self.clues.count)
        self.vacuums: set[str] = set()
        """The robot vacuums that are running."""
        self._company = Company(home, self.states, self.clues.count)
        self._exits = Exits(self.states, self.clues.count)
        self._ways_out = ways_out(home)
        exits = set(home.fitted(Role.EXIT))
        self._by_the_door = exits or {k for k, a in self.watch.area.items() if a in self._ways_out}
        self._time = time
        self._last: dict[str, int] = {}
        """When each area last had a detection, and for `AWAY`, when the way out had."""
        self._repeats: dict[str, tuple[int, Blame]] = {}
        """The latest detections, in order, whose blame a repeat shares."""
        self.use(Sensing(home, self.states, graph))

    def use(self, sensing: Sensing) -> None:
        """Go by a newly learned graph, and by the habits as they now are."""
        self.sensing = sensing
        self.watch.use(sensing.graph)
        self.clues.refresh(self.clues.refreshed)

    def drift(self, time: int) -> None:
        """Let everyone move until `time`, at most a minute on, with no sensor firing."""
        elapsed = (time - self._time) / SECOND
        if elapsed < STEPS[0] / 2:
            return
        self._time = time
        step = min(max(round(log2(elapsed / STEPS[0])), 0), len(STEPS) - 1)
        silence = self.sensing.motion.silence(step, self.watch.blind, self.watch.sealed)
        strain = self.clues.strain + self.watch.strain
        self.hypotheses.drift(silence, np.exp(strain * -STEPS[step]))

    def sense(self, signal: Signal) -> Blame | None:
        """Take in a signal and, if it is a detection, say who caused it."""
        time, key, states = signal.time, signal.sensor, self.states
        role = self._home.sensors[key].role
        detected = signal.edge and (signal.on or role in (Role.DOOR, Role.CONTROL))
        blame = self._repeated(time, key) if detected else None
        if (detected and not blame) or self.watch.matters(key, signal.on):
            self.drift(time)
        self.watch.set(time, key, signal.on, signal.edge)
        if detected and not blame:
            if role is Role.EXIT:
                self._exits.approach(self.hypotheses)
            blame = self._detect(time, key)
        if role is Role.EXIT and signal.edge:
            self._use_exit(time, self.watch.area[key], opened=bool(signal.on))
        elif signal.on is False and key in states.on:
            self.hypotheses.move(states.only(states.on[key]), states.only(states.risen[key]))
        elif signal.on is False and signal.edge and self.watch.holds_long(key):
            self.hypotheses.weigh(self.sensing.lapse(key, self.watch.graph.hold(key)))
        return blame

    def sustain(self, time: int) -> dict[str, Blame]:
        """Let time pass, and say who keeps on the sensors whose staying on is due to count."""
        self.drift(time)
        blames = {}
        for key in self.watch.holding(time):
            role, chance = self._home.sensors[key].role, STAYS_ON
            if role in SEEING:
                others = self.watch.on_next_door(key)
                # Of radar zones that may overlap, only the last to come on says where someone is.
                overtaken = role is Role.PRESENCE and max(others, default=0) > self.watch.since[key]
                if self.vacuums or overtaken:
                    continue
                chance = STAYS_ON if others else STAYS_ON_BY_MOTION
            detection, affinity = self.sensing.holding[key], self.clues.affinity(key, fresh=False)
            blames[key] = self.hypotheses.detect(detection, affinity, chance / HELD_GAP)
        return blames

    def tick(self, time: int) -> None:
        """Do what is due on each whole minute."""
        self.drift(time)
        in_use = {area for area, last in self._last.items() if time - last < IN_USE}
        self._company.tick(time, self.hypotheses, in_use)
        self._repeats.clear()
        self.clues.tick(time, self.hypotheses.marginals()[self.clues.visitor])

    def phone(self, time: int, resident: str, at_home: bool) -> None:
        """Take in that a resident's phone has just arrived or left."""
        states = self.states
        self.drift(time)
        first = resident not in self.clues.phones
        borne_out = self._within(time, AWAY, PHONE_LAG)
        self.clues.phones[resident] = Phone(at_home, time, borne_out)
        self.clues.pins.pop(resident, None)
        self.clues.refresh(time)
        if at_home:
            doors = [states.spread(area, states.walking) for area in self._ways_out]
            self._move(resident, BACK_WITH_PHONE * states.away, np.mean(doors, axis=0))
        else:
            on_foot = states.posture < Posture.DORMANT
            shares = LEFT_BY_THE_DOOR if borne_out else LEFT_WITH_PHONE * on_foot
            self._move(resident, shares * ~states.away, states.only(states.out))
        # Phones leave the network at night, which says nothing about a sleeper.
        misled = (states.away == at_home) & (first | ~states.resting)
        self._weigh(resident, np.where(misled, PHONE_MISLEADS, 1))

    def place(self, time: int, resident: str, place: str, certain: bool) -> None:
        """Take in a user's word, or a room tracker's if not `certain`, on where a resident is."""
        states, keys, index = (
            self.states,
            list(self._home.residents),
            self._home.places.index(place),
        )
        self.drift(time)
        free = {person for person, key in enumerate(keys) if key not in self.clues.pins}
        swaps = [
            order
            for pair, order in self._company.swaps.items()
            if keys.index(resident) in pair and free.issuperset(set(pair) - {keys.index(resident)})
        ]
        if swaps:
            self.hypotheses.confuse(swaps, 0.5 if certain else UNSEEN_MOVE)
        there = states.place == index
        target = (
            states.only(states.phoneless) if place == AWAY else states.spread(index, states.still)
        )
        self._move(resident, UNSEEN_MOVE * ~there, target)
        self._weigh(resident, np.where(there, 1, 0 if certain else TRACKER_MISLEADS))
        if certain:
            self.clues.pins[resident] = Pin(place, time + PIN)
            self.clues.refresh(time)

    def swap(self, first: str, second: str) -> None:
        """Exchange two residents' names."""
        a, b = sorted(map(list(self._home.residents).index, (first, second)))
        self.hypotheses.beliefs = self.hypotheses.beliefs.take(self._company.swaps[a, b], axis=1)
        exchanged = {first: second, second: first}
        self.clues.pins = {exchanged.get(key, key): pin for key, pin in self.clues.pins.items()}
        self.clues.refresh(self.clues.refreshed)

    def shift(self, step: int) -> None:
        """Leave everyone where they are when the clock jumps."""
        self._time += step
        self._last = {area: time + step for area, time in self._last.items()}
        self._repeats.clear()
        self.watch.shift(step)
        self.clues.shift(step)

    def dump(self) -> dict[str, Any]:
        """Return what `load` needs."""
        return {
            "time": self._time,
            "last": dict(self._last),
            "repeats": [[k, t, list(b.chances), b.named] for k, (t, b) in self._repeats.items()],
            "out": self._exits.out,
            "vacuums": sorted(self.vacuums),
            "positions": positions.dump(self._home, self.states, self.hypotheses),
            "watch": self.watch.dump(),
            "clues": self.clues.dump(),
        }

    def load(self, saved: dict[str, Any]) -> None:
        """Take back a saved present."""
        self._time = saved["time"]
        self._last = {area: t for area, t in saved["last"].items() if area in self._home.places}
        if saved["positions"]["residents"] == list(self._home.residents):
            self._repeats = {key: (time, Blame(*blame)) for key, time, *blame in saved["repeats"]}
            if len(saved["out"]) == self.clues.count:
                self._exits.out = saved["out"]
        self.vacuums = set(saved["vacuums"]) & set(self._home.vacuums)
        self.watch.load(saved["watch"])
        self.clues.load(saved["clues"])
        self.hypotheses = positions.load(
            self._home, self.states, self.clues.count, saved["positions"]
        )

    def _repeated(self, time: int, key: str) -> Blame | None:
        if key not in self._repeats:
            return None
        (before, blame), role = self._repeats[key], self._home.sensors[key].role
        if role is Role.MOTION:
            latest = next(reversed(self._repeats)) == key
            return blame if latest and time - before < REPEAT_OF_MOTION else None
        moves = role is Role.EXIT or key in self.states.on
        return blame if not moves and time - before < REPEAT_OF_USE else None

    def _detect(self, time: int, key: str) -> Blame:
        sensor, clutter = self._home.sensors[key], self.sensing.clutter(key)
        if sensor.role in SEEING and self.vacuums:
            clutter = VACUUM
        elif sensor.role in SEEING and self._spills(time, key):
            clutter = SPILL
        elif sensor.role in SEEING and self._lone(time, sensor.area):
            there = self.hypotheses.marginals() @ self.states.places[:, self.watch.area[key]]
            clutter += LONE * float(np.prod(1 - there))
        fresh = not self._within(time, sensor.area, FRESH)
        self._last[sensor.area] = time
        if key in self._by_the_door:
            self._last[AWAY] = time
        if self.clues.pins:
            self._unpin(time, sensor.area)
        affinity = self.clues.affinity(key, fresh)
        if self.watch.sealed and sensor.role is not Role.DOOR:
            affinity = affinity * self.watch.barriers(key)
        blame = self.hypotheses.detect(self.sensing.firing[key], affinity, clutter)
        self._repeats.pop(key, None)
        self._repeats[key] = (time, blame)
        return blame

    def _spills(self, time: int, key: str) -> bool:
        """Return whether a sensor that watches a whole room may have seen into the next."""
        own, graph = self._home.sensors[key].area, self.watch.graph
        return key not in self.states.partial and any(
            time - last < SPILL_TIME and area != own and graph.adjacent(area, own)
            for area, last in self._last.items()
        )

    def _lone(self, time: int, own: str) -> bool:
        return self._home.areas[own] is not Kind.BEDROOM and not any(
            time - last < IN_USE and self.watch.graph.adjacent(area, own)
            for area, last in self._last.items()
        )

    def _unpin(self, time: int, area: str) -> None:
        """Let go of those who were told to be elsewhere and may just have walked out of there."""
        for resident, (place, _) in list(self.clues.pins.items()):
            unseen = place != AWAY and not self.watch.sees(self._home.places.index(place))
            if place != area and (unseen or self._within(time, place, MINUTE)):
                self.clues.pins.pop(resident, None)
                self.clues.refresh(time)

    def _use_exit(self, time: int, area: int, opened: bool) -> None:
        clues = self.clues
        if opened:
            self._exits.open(self.hypotheses, area, clues.arrivals())
            return
        just_opened = self._within(time, AWAY, FRESH)
        came_in = self._exits.close(self.hypotheses, area, just_opened=just_opened)
        if came_in[clues.visitor] > CALLED:
            clues.stay.call()
            clues.refresh(time)

    def _within(self, time: int, area: str, duration: int) -> bool:
        return area in self._last and time - self._last[area] <= duration

    def _move(self, resident: str, shares: Array, target: Array) -> None:
        self.hypotheses.move(self._row(resident) * shares, target)

    def _weigh(self, resident: str, likelihood: Array) -> None:
        self.hypotheses.weigh(np.where(self._row(resident), likelihood, 1))

    def _row(self, resident: str) -> np.ndarray:
        return np.eye(self.clues.count, 1, -list(self._home.residents).index(resident), bool)
