"""Everything that treats one person differently from another."""

from typing import Any

import numpy as np

from ..home import MINUTE, Home, Role
from ..whereabouts import Array
from .states import States

# How likely someone is to cause a detection, against 1 for a resident of whom nothing is known.
OTHERS_AREA = 0.1  # on entering an area that is mostly another's
OTHERS_SENSOR = 0.05  # at a sensor that is mostly another's
VISITOR = 0.6  # so that, other things being equal, it was a resident
VISITOR_ARRIVES = 0.03
PET = 0.3  # at motion sensors, and on seats and beds
PET_ELSEWHERE = 1e-4
BACK_BEFORE_PHONE = 0.1  # on coming in while one's phone is still away
HABIT_POWER = 1.0  # how far the learned habits are taken at their word

# Seconds in which a belief that goes against a clue loses a factor of e.
IN_OTHERS_AREA = 300
ON_OTHERS_FURNITURE = 300
VISIT = 3600
OUT_WITH_PHONE_HOME = 60
HOME_JUST_AFTER_PHONE_LEFT = 60
HOME_WITH_PHONE_AWAY = 600
PET_OUT = 60

JUST_AFTER = 10 * MINUTE  # after this a phone that disagrees with the sensors may just be flat
QUARTER = 15 * MINUTE  # the local hour changes on one of these in every time zone


class Clues:
    """The people who are tracked: the residents, one visitor, and a pet if the home has any."""

    def __init__(self, home: Home, states: States, time: int) -> None:
        self._home = home
        self._states = states
        self.visitor = len(home.residents)
        self.count = self.visitor + 1 + home.pets
        self.phones: dict[str, tuple[bool, int]] = {}
        """For each resident whose phone is known: whether it is at home, and since when."""
        self.guests = False
        self.refreshed = self.stale = time
        """When `refresh` was last called, and when it is next needed."""
        self.habits: Array = np.ones((self.visitor, len(home.areas)))
        """(residents, areas): how many times likelier than the average resident to go there now."""
        self._intruders = np.array(
            [_excluded([area in r.areas for r in home.residents.values()]) for area in home.areas]
        ).T
        self._affinities: dict[tuple[str, bool], Array] = {}
        self.strain: Array = np.zeros((self.count, states.count))
        """(people, states): how fast, per second, the clues wear down a belief in each state."""

    def refresh(self, time: int, shares: Array) -> None:
        """Bring everything up to date with the phones, guest mode and the hour's habits."""
        states = self._states
        habits = shares**HABIT_POWER
        self.habits = habits / habits.mean(axis=0)
        self._affinities.clear()
        strain = np.zeros((self.count, states.count))
        intruding = np.pad(self._intruders, ((0, 0), (0, 1)))[:, states.place]
        strain[: self.visitor] = intruding / IN_OTHERS_AREA
        for sensor, state in states.on.items():
            strain[: self.visitor, state] += self._borrowers(sensor) / ON_OTHERS_FURNITURE
        for row, key in zip(strain, self._home.residents, strict=False):
            if key not in self.phones:
                continue
            at_home, since = self.phones[key]
            if at_home:
                row[states.out] += 1 / OUT_WITH_PHONE_HOME
            else:
                recent = time - since < JUST_AFTER
                patience = HOME_JUST_AFTER_PHONE_LEFT if recent else HOME_WITH_PHONE_AWAY
                row[~states.away & ~states.resting] += 1 / patience
        if not self.guests:
            strain[self.visitor, ~states.away] = 1 / VISIT
        strain[self.visitor + 1 :, states.away] = 1 / PET_OUT
        self.strain = strain
        self.refreshed = time
        lapses = (since + JUST_AFTER for _, since in self.phones.values())
        self.stale = min([time - time % QUARTER + QUARTER, *(t for t in lapses if t > time)])

    def arrivals(self) -> Array:
        """Return (people,): how readily each comes in from outside."""
        phones = [self.phones.get(key, (True, 0))[0] for key in self._home.residents]
        residents = [1.0 if at_home else BACK_BEFORE_PHONE for at_home in phones]
        visitor = 1.0 if self.guests else VISITOR_ARRIVES
        return np.array([*residents, visitor, 1.0][: self.count])

    def affinity(self, sensor: str, fresh: bool) -> Array:
        """Return (people, states): how likely each is to cause a detection from each state.

        Habits count once a visit: for those who come from elsewhere and, if the area had been
        quiet so that the detection is `fresh`, for those who may have slipped in unseen.
        """
        if (sensor, fresh) not in self._affinities:
            states, role = self._states, self._home.sensors[sensor].role
            area = self._home.places.index(self._home.sensors[sensor].area)
            entering = (states.place != area) | (fresh & states.moving)
            welcome = self.habits[:, area] * np.where(self._intruders[:, area], OTHERS_AREA, 1)
            affinity = np.full((self.count, states.count), VISITOR)
            affinity[: self.visitor] = np.where(entering, welcome[:, None], 1)
            affinity[: self.visitor][self._borrowers(sensor)] *= OTHERS_SENSOR
            by_pets = role in (Role.MOTION, Role.PRESENCE, Role.SEAT, Role.BED)
            affinity[self.visitor + 1 :] = PET if by_pets else PET_ELSEWHERE
            affinity[:, states.away] *= self.arrivals()[:, None]
            self._affinities[sensor, fresh] = affinity
        return self._affinities[sensor, fresh]

    def dump(self) -> dict[str, Any]:
        """Return what `load` needs."""
        phones = {key: list(phone) for key, phone in self.phones.items()}
        return {"phones": phones, "refreshed": self.refreshed}

    def load(self, saved: dict[str, Any]) -> None:
        """Take back the phones of the residents who still have one."""
        self.refreshed = saved["refreshed"]
        for key, resident in self._home.residents.items():
            if resident.person and key in saved["phones"]:
                at_home, since = saved["phones"][key]
                self.phones[key] = (at_home, since)

    def _borrowers(self, sensor: str) -> np.ndarray:
        return _excluded([sensor in r.sensors for r in self._home.residents.values()])


def _excluded(owners: list[bool]) -> np.ndarray:
    """Return who has no claim to something that somebody has a claim to."""
    return np.array([any(owners) and not owner for owner in owners])
