"""From a world and its sensors to a recording."""

from collections.abc import Mapping
from dataclasses import replace
from operator import attrgetter

from multiresident_engine.home import Home, Resident

from ..recording import Label, Recording
from .equipment import SimulatedSensor
from .fittings import Phone, phone_away
from .tasks import WALK
from .world import World, during, switch


def record(
    world: World,
    devices: list[SimulatedSensor],
    residents: Mapping[str, Resident],
    phones: Mapping[str, Phone],
) -> Recording:
    """Return the home, its history and the truth.

    The history opens with every entity's state, as a download from the History panel does.
    """
    scenario = world.scenario
    home = Home(
        time_zone=scenario.time_zone,
        residents=residents,
        areas=scenario.floor.areas,
        sensors={device.entity: device.sensor for device in devices},
        neighbours=scenario.floor.doorways,
        pets=bool(world.pet),
    )
    histories = [device.changes for device in devices] + [
        switch(clues.person, phone_away(world, name, phones[name]), "not_home", "home")
        for name, clues in residents.items()
        if clues.person
    ]
    begin, end = scenario.period
    changes = [change for history in histories for change in during(history, begin, end)]
    labels = [
        Label(name, max(stay.start, begin), min(stay.end, end), stay.area, stay.task.activity)
        for name, life in world.residents.items()
        for stay in life
        if stay.start < end and stay.end > begin and (scenario.walks or stay.task is not WALK)
    ]
    return Recording(
        home,
        sorted(changes, key=attrgetter("time", "entity")),
        sorted(_joined(labels), key=attrgetter("start", "resident")),
    )


def _joined(labels: list[Label]) -> list[Label]:
    """Make one spell of tasks that follow each other and are the same activity."""
    joined: list[Label] = []
    for label in labels:
        if joined and replace(joined[-1], start=joined[-1].end, end=label.end) == label:
            label = replace(label, start=joined.pop().start)
        joined.append(label)
    return joined
