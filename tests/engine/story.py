"""A small home in which a test scripts some movements and then asks who is where.

Times are minutes from the start of the story.
"""

from collections import defaultdict
from dataclasses import replace
from datetime import datetime
from functools import cache

from multiresident_engine.activity.model import SHIPPED, load_model
from multiresident_engine.engine import Engine
from multiresident_engine.evidence.detectors import detectors_of
from multiresident_engine.home import MINUTE, SECOND, Change, Home, Kind, Resident, Role, Sensor
from multiresident_engine.recording.playback import play

AREAS = {
    "hall": Kind.HALL,
    "lounge": Kind.LIVING,
    "kitchen": Kind.KITCHEN,
    "bathroom": Kind.BATHROOM,
    "bedroom": Kind.BEDROOM,
    "spare": Kind.BEDROOM,
}
ANNA, BEN = Resident(areas=("bedroom",)), Resident(areas=("spare",))
FLAT = Home(
    time_zone="Europe/Berlin",
    residents={"anna": ANNA, "ben": BEN},
    areas=AREAS,
    sensors={area: Sensor(area, Role.MOTION) for area in AREAS}
    | {"front_door": Sensor("hall", Role.EXIT)},
    neighbours=tuple(("hall", area) for area in AREAS if area != "hall"),
)
"""Every room opens on the hall, and has a PIR that goes by the room's name."""

ALONE = replace(FLAT, residents={"anna": ANNA})
COUPLE = replace(FLAT, residents={"anna": Resident(), "ben": Resident()})
PHONES = replace(
    FLAT,
    residents={
        "anna": replace(ANNA, person="person.anna"),
        "ben": replace(BEN, person="person.ben"),
    },
)


def fitted(home, without=(), **sensors):
    """Return a home with some sensors added and some taken away."""
    kept = {key: sensor for key, sensor in home.sensors.items() if key not in without}
    return replace(home, sensors=kept | sensors)


@cache
def model():
    return load_model(SHIPPED.read_bytes())


class Story:
    def __init__(self, home=FLAT, start="2026-03-02T18:00", hold=30):
        self.home = home
        self.start = round(datetime.fromisoformat(start).replace(tzinfo=home.zone).timestamp())
        self.start *= SECOND
        self.engine = Engine(home, model(), self.start)
        self._hold = hold * SECOND
        self._movements = defaultdict(list)
        self._set = []
        self._played = self.start - 1
        self.transitions = []

    def time(self, minute):
        return self.start + round(minute * MINUTE)

    def set(self, minute, entity, state):
        self._set.append(Change(self.time(minute), entity, state))

    def pulse(self, minute, *sensors):
        """Someone moves once in front of each PIR."""
        for sensor in sensors:
            if sensor in self.home.sensors:
                self._movements[sensor].append(self.time(minute) + 1)

    def busy(self, start, end, sensor, every=20):
        """Someone moves in front of a PIR every so many seconds."""
        for second in range(round(start * 60), round(end * 60), every):
            self.pulse(second / 60, sensor)

    def walk(self, minute, *sensors):
        """Someone passes some PIRs, four seconds apart."""
        for step, sensor in enumerate(sensors):
            self.pulse(minute + step / 15, sensor)

    def use(self, minute, sensor, seconds=6):
        self.set(minute, sensor, "on")
        self.set(minute + seconds / 60, sensor, "off")

    def leave(self, minute, room):
        self.walk(minute, room, "hall", "hall")
        self.use(minute + 0.2, "front_door")

    def arrive(self, minute, room):
        self.use(minute, "front_door")
        self.walk(minute + 0.05, "hall", "hall", room)

    def settle(self):
        """Anna and Ben spend the first ten minutes in their own rooms."""
        for resident in self.home.residents.values():
            for area in resident.areas:
                self.busy(0, 10, area, every=50)

    def changes(self):
        changes = list(self._set)
        for sensor, times in self._movements.items():
            times = sorted(times)
            for before, time, after in zip([None, *times], times, [*times[1:], None], strict=False):
                if before is None or time - before > self._hold:
                    changes.append(Change(time, sensor, "on"))
                if after is None or after - time > self._hold:
                    changes.append(Change(time + self._hold, sensor, "off"))
        return sorted(changes, key=lambda change: (change.time, change.entity))

    def at(self, minute):
        """Play the story on to a time, and return the engine."""
        until = self.time(minute)
        due = [change for change in self.changes() if self._played < change.time <= until]
        for _ in play(self.engine, due, until):
            self.transitions += self.engine.take_transitions()
        self._played = until
        return self.engine

    def shown(self, minute):
        """Return the areas that the residents' entities show, in the home's order."""
        return tuple(estimate.shown_area for estimate in self.at(minute).estimates.values())

    def people(self, minute):
        """Return the count in each occupied area."""
        return {area: n for area, n in self.at(minute).household.people.items() if n}

    def hold(self, minute, sensor):
        """Return what has been learned of a sensor's timing."""
        holds = zip(detectors_of(self.home), self.at(minute).knowledge.holds, strict=True)
        return next(hold for detector, hold in holds if sensor in detector.sensors)
