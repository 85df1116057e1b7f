"""From a scenario to a recording."""

from multiresident_engine.home import Kind, Resident

from ..recording import Recording
from . import visitors
from .equipment import SimulatedSensor, equip
from .fittings import Phone
from .people import Person, cast, spare_bedroom
from .record import record
from .routines import follow, live
from .scenario import TODDLER, Clues, Scenario
from .tasks import Stay
from .world import World


def simulate(scenario: Scenario, lives: dict[str, list[Stay]] | None = None) -> Recording:
    """Return a scenario's home, history and truth. The same scenario gives the same recording.

    The adults' `lives` are those of `live`, unless they are given.
    """
    adults = cast(scenario)
    lives = dict(lives or live(scenario, adults))
    first, spare = adults[0], spare_bedroom(scenario, adults)
    cot = spare or first.bedroom
    if scenario.toddler:
        lives[TODDLER] = follow(lives[first.name], cot)
    callers = {}
    if scenario.guests:
        room = None if scenario.toddler else spare
        callers["guest"] = visitors.guest(scenario, lives.values(), room)
    if scenario.carer:
        callers["carer"] = visitors.carer(scenario, first.bedroom)
    world = World(scenario, lives, callers, visitors.pet(scenario) if scenario.pets else [])
    devices = list(equip(world, scenario, adults))
    residents = {person.name: _clues(scenario, person, devices) for person in adults}
    if scenario.toddler:
        areas = () if scenario.clues is Clues.NONE else (cot,)
        residents[TODDLER] = Resident(areas=areas, never_alone=True)
    return record(world, devices, residents, dict.fromkeys(residents, Phone()))


def _clues(scenario: Scenario, person: Person, devices: list[SimulatedSensor]) -> Resident:
    if scenario.clues is Clues.NONE:
        return Resident()
    office = [person.desk] if scenario.floor.areas[person.desk] is Kind.OFFICE else []
    return Resident(
        areas=(person.bedroom, *office),
        sensors=tuple(device.entity for device in devices if device.owner == person.name),
        person=f"person.{person.name}" if scenario.clues is Clues.PERSON else None,
    )
