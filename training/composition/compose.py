"""From one person's days and a household's settings to a recording."""

from collections.abc import Iterator

from multiresident_engine.home import Kind, Resident, Role

from ..recording import Recording
from ..simulation import motion, visitors
from ..simulation.equipment import SimulatedSensor, binary, fitting_sensors
from ..simulation.record import record
from ..simulation.world import World
from .days import live
from .household import Household, Member
from .pir import pir
from .segments import Segment
from .source import SourceDays
from .together import gather
from .walks import lay


def compose(source: SourceDays, household: Household) -> Recording:
    """Return a household's home, history and truth. The same arguments give the same recording.

    The truth gives every resident's area at every moment, and the source's activity if it has one.
    """
    days = live(source, household)
    gather(source, household, days)
    lives = lay(household, days)
    stays = {name: life.stays for name, life in lives.items()}
    callers = {}
    if household.guests:
        taken = {member.bedroom for member in household.residents}
        spare = next((a for a in household.plan.of_kind(Kind.BEDROOM) if a not in taken), None)
        callers["guest"] = visitors.guest(household, stays.values(), spare)
    world = World(household, stays, callers, visitors.pet(household) if household.pets else [])
    segments = [segment for life in lives.values() for segment in life.segments]
    devices = list(_devices(world, household, segments))
    residents = {member.name: _clues(member, devices) for member in household.residents}
    phones = {member.name: member.phone for member in household.residents if member.phone}
    return record(world, devices, residents, phones)


def _devices(
    world: World, household: Household, segments: list[Segment]
) -> Iterator[SimulatedSensor]:
    for area in household.plan.areas:
        if sensor := household.pirs.get(area):
            yield binary(area, "motion", Role.MOTION, pir(world, segments, area, sensor))
        if radar := household.radars.get(area):
            yield binary(area, "presence", Role.PRESENCE, motion.radar(world, area, radar))
        sleepers = [member.name for member in household.residents if member.bedroom == area]
        yield from fitting_sensors(world, household.kit, area, sleepers)


def _clues(member: Member, devices: list[SimulatedSensor]) -> Resident:
    return Resident(
        areas=member.areas,
        sensors=tuple(device.entity for device in devices if device.owner == member.name),
        person=f"person.{member.name}" if member.phone else None,
    )
