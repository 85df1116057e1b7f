"""What the sensors' present levels say: where they are blind, empty or holding somebody."""

from collections.abc import Sequence
from math import inf
from typing import Any

import numpy as np

from ..graph import LONG_HOLD, SensorGraph
from ..home import HOUR, MINUTE, SECOND, Home, Kind, Role
from ..whereabouts import Array, Posture
from .motion import THROUGH_CLOSED_DOOR
from .states import FURNITURE, SEEING, States

PASSING = 15 * SECOND  # someone who only passes through keeps a sensor on this much past its hold

# How often a sensor that stays on counts as evidence, and for how long at most.
HOLDING = {
    Role.MOTION: (30 * SECOND, HOUR),
    Role.PRESENCE: (MINUTE, 12 * HOUR),
    Role.SHOWER: (MINUTE, 30 * MINUTE),
    Role.TOILET: (MINUTE, 10 * MINUTE),
    Role.SEAT: (10 * MINUTE, 12 * HOUR),
    Role.BED: (10 * MINUTE, 12 * HOUR),
}
HOLDING_IN_HALL = 10 * MINUTE

# Seconds in which a belief loses a factor of e while sensors that should feel someone do not.
UNFELT_BY_PRESENCE = {
    Posture.WALKING: 10,
    Posture.ACTIVE: 20,
    Posture.STILL: 200,
    Posture.DORMANT: 3600,
    Posture.SEATED: 600,
}
UNFELT_BY_FURNITURE = {Posture.STILL: 130, Posture.DORMANT: 400}
IDLE = 250  # in a room with a sensor on the tap or the toilet, which people come there to use


class Watch:
    """The levels of the sensors, as the tracker needs them."""

    def __init__(self, home: Home, states: States, graph: SensorGraph) -> None:
        self._home = home
        self._states = states
        self.graph = graph
        self.levels: dict[str, bool | None] = dict.fromkeys(home.sensors, False)
        self.since: dict[str, int] = {}
        """When each sensor that is on came on."""
        self._next: dict[str, int] = {}
        self.due: float = inf
        """When a sensor's staying on next counts as evidence."""
        self.blind: frozenset[int] = frozenset()
        """The spots at which no movement could make an edge."""
        self.sealed: frozenset[int] = frozenset()
        """The areas whose doors are all closed."""
        wet = {s.area for s in home.sensors.values() if s.role in (Role.TAP, Role.TOILET)}
        self._idle = np.array([place in wet for place in home.places])[states.place] / IDLE
        self.strain: Array = self._idle.copy()
        """(states,): how fast, per second, the levels wear down a belief in each state."""
        self.area = {key: home.places.index(sensor.area) for key, sensor in home.sensors.items()}
        self._voices = {
            key: states.spot_of[key] if sensor.role is Role.MOTION else key
            for key, sensor in home.sensors.items()
        }
        self._by_role = {
            (area, role): home.fitted(role, key)
            for area, key in enumerate(home.areas)
            for role in (*SEEING, Role.DOOR, *FURNITURE)
        }
        self._unfelt = [
            [
                states.by_posture(area, {p: 1 / seconds for p, seconds in table.items()})
                for table in (UNFELT_BY_PRESENCE, UNFELT_BY_FURNITURE)
            ]
            for area in range(len(home.areas))
        ]
        self.use(graph)

    def use(self, graph: SensorGraph) -> None:
        """Go by newly learned holds and doors."""
        self.graph = graph
        for sensor in self.levels:
            self._review(sensor)

    def holds_long(self, sensor: str) -> bool:
        """Return whether a sensor is one of motion whose staying on and going off say much."""
        return (
            self._home.sensors[sensor].role is Role.MOTION and self.graph.hold(sensor) >= LONG_HOLD
        )

    def sees(self, area: int) -> bool:
        """Return whether someone getting up to leave an area would make an edge."""
        spots = enumerate(self._states.spots)
        return any(s.area == area and s.watchers and i not in self.blind for i, s in spots)

    def matters(self, sensor: str, on: bool | None) -> bool:
        """Return whether everyone must be brought up to date before a sensor takes a new level."""
        role = self._home.sensors[sensor].role
        if role is Role.MOTION and None not in (on, self.levels[sensor]):
            return self.holds_long(sensor)
        return role in (*SEEING, Role.DOOR, Role.EXIT, *FURNITURE)

    def set(self, time: int, sensor: str, on: bool | None, edge: bool) -> None:
        """Note a new level. One that came without an edge counts as evidence at once."""
        matters = self.matters(sensor, on)
        self.levels[sensor] = on
        role = self._home.sensors[sensor].role
        if on and role in HOLDING:
            self.since[sensor] = time
            wait = HOLDING[role][0]
            if role is Role.MOTION:
                wait = round(self.graph.hold(sensor) * SECOND) + PASSING
            self._next[sensor] = time + (wait if edge else SECOND)
        else:
            self.since.pop(sensor, None)
            self._next.pop(sensor, None)
        self.due = min(self._next.values(), default=inf)
        if matters:
            self._review(sensor)

    def holding(self, time: int) -> list[str]:
        """Return the sensors whose staying on counts as evidence now."""
        ripe = sorted(sensor for sensor, due in self._next.items() if due <= time)
        for key in ripe:
            sensor = self._home.sensors[key]
            every, at_most = HOLDING[sensor.role]
            if self._home.areas[sensor.area] is Kind.HALL:
                at_most = HOLDING_IN_HALL
            # On whole multiples, so that all the sensors that are on count in one step.
            self._next[key] = (time + every + every // 2) // every * every
            if time - self.since[key] > at_most:
                del self._next[key]
        self.due = min(self._next.values(), default=inf)
        # Motion sensors that see the same spot say one thing between them.
        return list({self._voices[key]: key for key in ripe}.values())

    def on_next_door(self, sensor: str) -> list[int]:
        """Return since when sensors of the same role have been on in the neighbouring areas."""
        sensors, this = self._home.sensors, self._home.sensors[sensor]
        return [
            since
            for key, since in self.since.items()
            if sensors[key].role is this.role
            and sensors[key].area != this.area
            and self.graph.adjacent(sensors[key].area, this.area)
        ]

    def barriers(self, sensor: str) -> Array:
        """Return (states,): how far closed doors keep someone from a sensor."""
        area = self.area[sensor]
        passing = [
            1.0 if other == area else THROUGH_CLOSED_DOOR ** len(self.sealed & {area, other})
            for other in range(len(self._home.places))
        ]
        barriers: Array = np.array(passing)[self._states.place]
        return barriers

    def shift(self, step: int) -> None:
        """Keep durations as they are when the clock jumps."""
        self.since = {sensor: time + step for sensor, time in self.since.items()}
        self._next = {sensor: time + step for sensor, time in self._next.items()}
        self.due += step

    def _review(self, sensor: str) -> None:
        states, area = self._states, self.area[sensor]
        if (spot := states.spot_of.get(sensor)) is not None:
            watchers = states.spots[spot].watchers
            down = all(self.levels[key] is None for key in watchers)
            held = any(self.levels[key] and self.graph.hold(key) >= LONG_HOLD for key in watchers)
            self.blind = self.blind | {spot} if down or held else self.blind - {spot}
        role = self._home.sensors[sensor].role
        if role is Role.DOOR:
            doors = [key for key in self._by_role[area, role] if key not in self.graph.leaky]
            self.sealed = self.sealed | {area} if self._all_off(doors) else self.sealed - {area}
        elif role is Role.PRESENCE or role in FURNITURE:
            by_presence, by_furniture = self._unfelt[area]
            presence = self._by_role[area, Role.PRESENCE]
            furniture = self._by_role[area, Role.SEAT] + self._by_role[area, Role.BED]
            strain = by_presence * self._all_off(presence)
            if not presence and not self._by_role[area, Role.MOTION]:
                strain = by_furniture * self._all_off(furniture)
            self.strain[states.blocks[area]] = (strain + self._idle)[states.blocks[area]]

    def _all_off(self, sensors: Sequence[str]) -> bool:
        return bool(sensors) and all(self.levels[key] is False for key in sensors)

    def dump(self) -> dict[str, Any]:
        """Return what `load` needs."""
        return {"levels": dict(self.levels), "since": dict(self.since), "next": dict(self._next)}

    def load(self, saved: dict[str, Any]) -> None:
        """Take back the levels of the sensors that remain."""
        holders = {key for key, sensor in self._home.sensors.items() if sensor.role in HOLDING}
        self.levels |= {key: on for key, on in saved["levels"].items() if key in self.levels}
        self.since = {key: time for key, time in saved["since"].items() if key in holders}
        self._next = {key: time for key, time in saved["next"].items() if key in holders}
        self.due = min(self._next.values(), default=inf)
        self.use(self.graph)
