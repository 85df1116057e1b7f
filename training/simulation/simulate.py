"""From a scenario to a recording."""

from collections.abc import Iterator
from dataclasses import replace
from operator import attrgetter

from multiresident_engine.home import Change, Home, Kind, Resident

from ..recording import Label, Recording
from .equipment import Device, equip
from .fittings import phone_away
from .scenario import TODDLER, Clues, Scenario
from .tasks import WALK
from .world import World, switch


def simulate(scenario: Scenario) -> Recording:
    """Return a scenario's home, history and truth. The same scenario gives the same recording.

    The history opens with every entity's state, as a download from the History panel does. The
    truth covers the residents all the time, except while they walk from one task to the next.
    """
    world = World(scenario)
    devices = list(equip(world))
    residents = dict(_residents(world, devices))
    home = Home(
        time_zone=scenario.time_zone,
        residents=residents,
        areas=scenario.floor.areas,
        sensors={device.entity: device.sensor for device in devices},
        neighbours=scenario.floor.doorways,
        pets=scenario.pets,
    )
    histories = [device.changes for device in devices] + [
        switch(clues.person, phone_away(world, name), "not_home", "home")
        for name, clues in residents.items()
        if clues.person
    ]
    begin, end = scenario.period
    changes = [change for history in histories for change in _during(history, begin, end)]
    labels = [
        Label(name, max(stay.start, begin), min(stay.end, end), stay.area, stay.task.activity)
        for name, life in world.residents.items()
        for stay in life
        if stay.task is not WALK and stay.start < end and stay.end > begin
    ]
    return Recording(
        home,
        sorted(changes, key=attrgetter("time", "entity")),
        sorted(_joined(labels), key=attrgetter("start", "resident")),
    )


def _residents(world: World, devices: list[Device]) -> Iterator[tuple[str, Resident]]:
    scenario = world.scenario
    told = scenario.clues is not Clues.NONE
    for person in world.adults:
        office = [person.desk] if scenario.floor.areas[person.desk] is Kind.OFFICE else []
        clues = Resident(
            areas=(person.bedroom, *office),
            sensors=tuple(device.entity for device in devices if device.owner == person.name),
            person=f"person.{person.name}" if scenario.clues is Clues.PERSON else None,
        )
        yield person.name, clues if told else Resident()
    if scenario.toddler:
        yield TODDLER, Resident(areas=(world.cot,) if told else (), never_alone=True)


def _during(history: list[Change], begin: int, end: int) -> Iterator[Change]:
    yield replace([change for change in history if change.time <= begin][-1], time=begin)
    yield from (change for change in history if begin < change.time <= end)


def _joined(labels: list[Label]) -> list[Label]:
    """Make one spell of tasks that follow each other and are the same activity."""
    joined: list[Label] = []
    for label in labels:
        if joined and replace(joined[-1], start=joined[-1].end, end=label.end) == label:
            label = replace(label, start=joined.pop().start)
        joined.append(label)
    return joined
