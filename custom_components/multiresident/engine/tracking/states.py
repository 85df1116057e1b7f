"""The states that one person can be in."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from ..home import AWAY, Home, Role
from ..whereabouts import Array, Posture

SPLIT_FROM = 3  # motion sensors: with fewer, they overlap too much to divide a room
MAX_SPOTS = 64  # bounds the cost of a step; the areas with the most sensors are left whole
ON_FOOT = (Posture.WALKING, Posture.ACTIVE, Posture.STILL, Posture.DORMANT)
SEEING = (Role.MOTION, Role.PRESENCE)
FURNITURE = {Role.SEAT: Posture.SEATED, Role.BED: Posture.IN_BED}


@dataclass(frozen=True, slots=True)
class Spot:
    """A node of the sensor graph: a whole area, or the part of one that a sensor covers."""

    area: int
    watchers: tuple[str, ...]
    """The sensors that would notice someone moving here."""
    whole: bool


class States:
    """Numbers every spot and posture, keeping each area's states together.

    Each spot has four postures, and each area an inert state for someone whom no sensor notices at
    all. A bed or seat has one state for being on it and one for having just risen from it. There
    are three ways of being away.
    """

    def __init__(self, home: Home) -> None:
        self.spots = _divide(home)
        self.spot_of = {s: i for i, spot in enumerate(self.spots) for s in spot.watchers}
        self.names: list[str] = []
        self.blocks: list[slice] = []
        self.on: dict[str, int] = {}
        self.risen: dict[str, int] = {}
        rows: list[tuple[int, Posture, int]] = []
        firsts: list[int] = []
        inert: list[int] = []

        def add(place: int, node: str, postures: dict[str, Posture]) -> range:
            first = len(rows)
            for label, posture in postures.items():
                rows.append((place, posture, first))
                self.names.append(f"{home.places[place]}/{node}/{label}")
            return range(first, len(rows))

        for area, key in enumerate(home.areas):
            start = len(rows)
            for spot in self.spots:
                if spot.area == area:
                    node = "" if spot.whole else spot.watchers[0]
                    firsts.append(add(area, node, {p.name: p for p in ON_FOOT})[0])
            inert.append(add(area, "", {"INERT": Posture.DORMANT})[0])
            for name, sensor in home.sensors.items():
                if sensor.area == key and sensor.role in FURNITURE:
                    pair = {"ON": FURNITURE[sensor.role], "RISEN": Posture.ACTIVE}
                    self.on[name], self.risen[name] = add(area, name, pair)
            self.blocks.append(slice(start, len(rows)))
        ways_out = dict.fromkeys(("JUST_LEFT", "OUT", "PHONELESS"), Posture.ACTIVE)
        self.just_left, self.out, self.phoneless = add(home.places.index(AWAY), "", ways_out)

        self.count = len(rows)
        self.place, self.posture, self.node = np.array(rows).T.copy()
        self.walking, self.active, self.still, self.dormant = np.add.outer(ON_FOOT, firsts)
        self.inert = np.array(inert)
        self.spot_area = np.array([spot.area for spot in self.spots])
        self.away = self.place == len(home.areas)
        self.resting = np.isin(self.posture, (Posture.DORMANT, Posture.IN_BED))
        self.moving = (self.posture <= Posture.ACTIVE) & ~self.away
        self.partial = {spot.watchers[0] for spot in self.spots if not spot.whole}
        """The sensors that cover only a part of their area."""
        self.near = {
            key: self.node == self.walking[self.spot_of[key]]
            if key in self.partial
            else self.place == home.places.index(sensor.area)
            for key, sensor in home.sensors.items()
        }
        """For each sensor, (states,): whether a state is at its spot or else in its area."""
        self.places = np.eye(len(home.places))[self.place]
        """(states, places): sums a belief by place."""
        self.summary = np.eye(len(home.places) * len(Posture))[
            self.place * len(Posture) + self.posture
        ]
        """(states, places * postures): sums a belief by place and posture."""

    def only(self, state: int) -> Array:
        """Return a distribution that is all in one state."""
        return np.eye(1, self.count, state).ravel()

    def by_posture(self, area: int, values: Mapping[Posture, float]) -> Array:
        """Return a value for each state in an area by its posture, and zero for all the rest."""
        table = np.array([values.get(posture, 0.0) for posture in Posture])
        return np.where(self.place == area, table[self.posture], 0.0)

    def spread(self, area: int, postures: np.ndarray) -> Array:
        """Return an even distribution over an area's spots, in one posture such as `walking`."""
        target = np.zeros(self.count)
        target[postures[self.spot_area == area]] = 1
        return target / float(target.sum())


def _divide(home: Home) -> list[Spot]:
    motion = {area: home.fitted(Role.MOTION, area) for area in home.areas}
    split, spare = set(), MAX_SPOTS - len(motion)
    for area, sensors in sorted(motion.items(), key=lambda item: len(item[1])):
        if SPLIT_FROM <= len(sensors) <= spare + 1:
            split.add(area)
            spare -= len(sensors) - 1
    spots = []
    for index, (area, sensors) in enumerate(motion.items()):
        if area in split:
            spots += [Spot(index, (sensor,), whole=False) for sensor in sensors]
        else:
            spots.append(Spot(index, sensors or home.fitted(Role.PRESENCE, area), whole=True))
    return spots
