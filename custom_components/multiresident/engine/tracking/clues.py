"""Everything that treats one person differently from another."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from ..home import HOUR, MINUTE, SECOND, Home, Role
from ..whereabouts import Array
from .states import FURNITURE, SEEING, States
from .stay import Stay

# How likely someone is to cause a detection, against 1 for a resident of whom nothing is known.
OTHERS_AREA = 0.1  # on entering an area that is mostly another's
OTHERS_SENSOR = 0.05  # at a sensor that is mostly another's
VISITOR = 0.3  # on entering an area, so that, other things being equal, it was a resident
VISITOR_ARRIVES = 0.04  # of that again, on coming in
VISITOR_AT_THE_DOOR = 0.8  # the same on opening an outside door: about one caller a day
PET = 0.5  # on entering an area
PET_HOURS = (0, 6)  # in these it is as likely as a resident to be about
PET_ON_FURNITURE = 0.03
AGAINST_REASON = 1e-4  # a pet at a cupboard, or a resident away from where a user has just put them
BACK_BEFORE_PHONE = 0.1  # on coming in while one's phone is still away
SNEAKS_IN = 1e-4  # of that again, with no door opening, or where it may be the pet
HABIT_POWER = 0.4  # below one, since a walk through several areas counts its habits several times

# Seconds in which a belief that goes against a clue loses a factor of e.
IN_OTHERS_AREA = 300
ON_OTHERS_FURNITURE = 300
VISIT = 1000
OUT_OF_PLACE = 200  # a visitor asleep, or a visitor or pet in an area that is mostly a resident's
CALLER = 10  # times as long for both, while the visitor is awake and has lately come by the door
OUT_WITH_PHONE_HOME = 60
HOME_AFTER_LEAVING = 60  # once a phone has left, and someone used the way out just before
HOME_JUST_AFTER_PHONE_LEFT = 60  # awake, when nobody was seen leaving
HOME_WITH_PHONE_AWAY = 600  # the same, later
AGAINST_WORD = 10  # a resident not where a user said, or a pet outside

JUST_AFTER = 10 * MINUTE  # after this a phone that disagrees with the sensors may just be flat

type Shares = Callable[[float], Array]
"""From a local hour to (residents, areas): whose a visit to each area is."""


class Phone(NamedTuple):
    """What a resident's `person` entity says."""

    at_home: bool
    since: int
    borne_out: bool
    """Whether someone used the way out at about that time."""


class Pin(NamedTuple):
    """A user's word on where a resident is, which holds until a time or a sign of leaving."""

    place: str
    until: int


class Clues:
    """The people who are tracked: the residents, one visitor, and a pet if the home has any."""

    def __init__(self, home: Home, states: States, shares: Shares, time: int) -> None:
        self._home = home
        self._states = states
        self._shares = shares
        self.visitor = len(home.residents)
        self.count = self.visitor + 1 + home.pets
        self.phones: dict[str, Phone] = {}
        self.pins: dict[str, Pin] = {}
        self.guests = False
        self.stay = Stay()
        self._wary = home.pets or bool(home.fitted(Role.EXIT))
        self._intruders = np.array(
            [_excluded([area in r.areas for r in home.residents.values()]) for area in home.places]
        ).T
        self._borrowers = {
            key: _excluded([key in r.sensors for r in home.residents.values()])
            for key in home.sensors
        }
        elsewhere = states.places.T == 0
        self._approaches = [
            (elsewhere | states.moving * fresh) * (1 + states.away) for fresh in (False, True)
        ]
        """By freshness, (places, states): 0 within a place, 1 on entering it, and 2 from away."""
        self._affinities: dict[tuple[str, bool], Array] = {}
        self._standing = np.zeros((self.count, states.count))
        self._standing[: self.visitor] = self._intruders[:, states.place] / IN_OTHERS_AREA
        for sensor, state in states.on.items():
            self._standing[: self.visitor, state] += np.divide(
                self._borrowers[sensor], ON_OTHERS_FURNITURE
            )
        self._private = np.isin(home.places, [a for r in home.residents.values() for a in r.areas])
        self._standing[self.visitor + 1 :] = self._private[states.place] / OUT_OF_PLACE
        self._standing[self.visitor + 1 :, states.away] = 1 / AGAINST_WORD
        self.refresh(time)

    def refresh(self, time: int) -> None:
        """Bring everything up to date with the phones, pins, guest mode and the hour's habits."""
        states, hour = self._states, self._home.hour(time)
        self.pins = {key: pin for key, pin in self.pins.items() if time < pin.until}
        habits = self._shares(hour) ** HABIT_POWER
        self.habits: Array = habits / habits.mean(axis=0)
        """(residents, areas): how many times likelier than the average resident to go there now."""
        self.strain: Array = self._standing.copy()
        """(people, states): how fast, per second, the clues wear down a belief in each state."""
        for row, key in zip(self.strain, self._home.residents, strict=False):
            if pin := self.pins.get(key):
                row[:] = (states.place != self._home.places.index(pin.place)) / AGAINST_WORD
            elif phone := self.phones.get(key):
                self._heed(row, phone, time)
        if self.guests:
            # A guest may be given the room of someone who is away.
            taken = [area for key in self.at_home() for area in self._home.residents[key].areas]
            self.strain[self.visitor] = np.isin(self._home.places, taken)[states.place] / VISIT
        else:
            private = self._private[states.place]
            overstaying = ~states.away / VISIT + (states.resting & ~private) / OUT_OF_PLACE
            self.strain[self.visitor] = overstaying / self.stay.welcome + private / OUT_OF_PLACE
        if self.stay.calling:
            self.strain[self.visitor, ~states.resting] /= CALLER
        self._pet = 1.0 if PET_HOURS[0] <= hour < PET_HOURS[1] else PET
        self._affinities.clear()
        self.refreshed = time
        next_hour = time - time % SECOND + HOUR - round(hour % 1 * 3600) * SECOND
        lapses = [phone.since + JUST_AFTER for phone in self.phones.values()]
        lapses += [pin.until for pin in self.pins.values()]
        self._stale = min([next_hour, *(lapse for lapse in lapses if lapse > time)])
        """When `refresh` is next needed."""

    def tick(self, time: int, visitor: Array) -> None:
        """Let a minute pass, given the belief about the visitor."""
        before = self.stay.welcome, self.stay.calling
        self.stay.tick(away=float(visitor.dot(self._states.away)))
        if self._stale <= time or (self.stay.welcome, self.stay.calling) != before:
            self.refresh(time)

    def at_home(self) -> frozenset[str]:
        """Return the residents whom no phone puts away."""
        return frozenset(self._home.residents) - {
            key for key, phone in self.phones.items() if not phone.at_home
        }

    def arrivals(self) -> list[float]:
        """Return how readily each comes in from outside."""
        at_home = self.at_home()
        residents = [1.0 if key in at_home else BACK_BEFORE_PHONE for key in self._home.residents]
        visitor = 1.0 if self.guests else VISITOR_ARRIVES
        return [*residents, visitor, 1.0][: self.count]

    def affinity(self, sensor: str, fresh: bool) -> Array:
        """Return (people, states): how likely each is to cause a detection from each state.

        Habits count once a visit: for those who come from elsewhere and, if the area had been
        quiet so that the detection is `fresh`, for those who may have slipped in unseen.
        """
        if (sensor, fresh) not in self._affinities:
            area = self._home.places.index(self._home.sensors[sensor].area)
            self._affinities[sensor, fresh] = np.array(self._affinity(sensor, area)).take(
                self._approaches[fresh][area], axis=1
            )
        return self._affinities[sensor, fresh]

    def shift(self, step: int) -> None:
        """Keep durations as they are when the clock jumps."""
        self.phones = {k: p._replace(since=p.since + step) for k, p in self.phones.items()}
        self.pins = {k: pin._replace(until=pin.until + step) for k, pin in self.pins.items()}
        self.refresh(self.refreshed + step)

    def dump(self) -> dict[str, Any]:
        """Return what `load` needs."""
        return {
            "phones": {key: list(phone) for key, phone in self.phones.items()},
            "pins": {key: list(pin) for key, pin in self.pins.items()},
            "stay": dict(vars(self.stay)),
            "refreshed": self.refreshed,
        }

    def load(self, saved: dict[str, Any]) -> None:
        """Take back the phones and pins that still make sense."""
        for key, resident in self._home.residents.items():
            if resident.person and key in saved["phones"]:
                self.phones[key] = Phone(*saved["phones"][key])
            if key in saved["pins"] and saved["pins"][key][0] in self._home.places:
                self.pins[key] = Pin(*saved["pins"][key])
        self.stay = Stay(**saved["stay"])
        self.refresh(saved["refreshed"])

    def _affinity(self, key: str, area: int) -> list[list[float]]:
        """Return for each person their affinity from within an area, on entering, and from away."""
        sensor, habits = self._home.sensors[key], self.habits[:, area].tolist()
        intruders, arrivals = self._intruders[:, area].tolist(), self.arrivals()
        rows = []
        for person, name in enumerate(self._home.residents):
            fit = OTHERS_SENSOR if self._borrowers[key][person] else 1
            if name in self.pins and self.pins[name].place != sensor.area:
                fit = AGAINST_REASON
            entering = fit * habits[person] * (OTHERS_AREA if intruders[person] else 1)
            out = name in self.phones and not self.phones[name].at_home
            unheard = SNEAKS_IN if out and self._wary and sensor.role is not Role.EXIT else 1
            rows.append([fit, entering, entering * arrivals[person] * unheard])
        arriving = max(arrivals[self.visitor], VISITOR_AT_THE_DOOR * (sensor.role is Role.EXIT))
        rows.append([1, 1 if self.stay.calling else VISITOR, VISITOR * arriving])
        if self._home.pets:
            fit = 1 if sensor.role in SEEING else AGAINST_REASON
            fit = PET_ON_FURNITURE if sensor.role in FURNITURE else fit
            rows.append([fit, fit * self._pet, fit * self._pet])
        return rows

    def _heed(self, strain: Array, phone: Phone, time: int) -> None:
        states = self._states
        if phone.at_home:
            strain[states.out] += 1 / OUT_WITH_PHONE_HOME
        elif phone.borne_out:
            strain[~states.away] += 1 / HOME_AFTER_LEAVING
        else:
            recent = time - phone.since < JUST_AFTER
            patience = HOME_JUST_AFTER_PHONE_LEFT if recent else HOME_WITH_PHONE_AWAY
            strain[~states.away & ~states.resting] += 1 / patience


def _excluded(owners: list[bool]) -> list[bool]:
    """Return who has no claim to something that somebody has a claim to."""
    return [any(owners) and not owner for owner in owners]
