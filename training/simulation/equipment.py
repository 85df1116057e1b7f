"""Which sensors a scenario's kit puts where, and what each reports."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from multiresident_engine.evidence.kinds import BY_ROLE
from multiresident_engine.home import Change, Kind, Role, Sensor

from . import devices, fittings, motion
from .people import Person
from .scenario import OTHER_ROLES, Kit, Scenario
from .world import Span, World, switch

HOB_ON = 100
"""Watts above which the hob counts as on."""
SHOWER_RISE = 8
"""The rise in percent humidity that counts as a shower."""

RADAR_ROOMS = (Kind.LIVING, Kind.BEDROOM, Kind.OFFICE)
_THINGS = {
    Kit.SEAT: (Role.SEAT, {Kind.LIVING: "sofa", Kind.DINING: "chairs", Kind.OFFICE: "chair"}),
    Kit.SHOWER: (Role.SHOWER, {Kind.BATHROOM: "shower"}),
    Kit.TAP: (Role.TAP, {Kind.BATHROOM: "tap", Kind.KITCHEN: "tap"}),
    Kit.TOILET: (Role.TOILET, {Kind.BATHROOM: "toilet"}),
    Kit.STORAGE: (Role.STORAGE, {Kind.KITCHEN: "fridge", Kind.BEDROOM: "wardrobe"}),
}


@dataclass(frozen=True)
class SimulatedSensor:
    """A sensor with all its changes, from long before the recording."""

    sensor: Sensor
    changes: list[Change]
    owner: str | None = None

    @property
    def entity(self) -> str:
        """Its entity id."""
        return self.changes[0].entity


def equip(world: World, scenario: Scenario, adults: list[Person]) -> Iterator[SimulatedSensor]:
    """Yield the home's sensors."""
    for area, kind in scenario.floor.areas.items():
        if area not in scenario.unsensed:
            yield from _area_sensors(world, scenario, area, kind)
            sleepers = [person.name for person in adults if person.bedroom == area]
            yield from fitting_sensors(world, scenario.kit, area, sleepers)


def _area_sensors(
    world: World, scenario: Scenario, area: str, kind: Kind
) -> Iterator[SimulatedSensor]:
    kit, zones = scenario.kit, scenario.floor.open_plan
    radar = motion.Radar()
    if Kit.MMWAVE in kit and kind in RADAR_ROOMS:
        yield binary(area, "presence", Role.PRESENCE, motion.radar(world, area, radar))
    else:
        yield binary(area, "motion", Role.MOTION, motion.pir(world, scenario, area))
    if Kit.ZONES in kit and area in zones:
        yield binary(area, "zone", Role.PRESENCE, motion.zone(world, area, radar))
        if area == zones[0]:
            anywhere = (span for zone in zones for span in motion.radar(world, zone, radar))
            yield binary(area, "all_zones", Role.PRESENCE, anywhere)


def fitting_sensors(
    world: World, kit: frozenset[Kit | Role], area: str, sleepers: list[str]
) -> Iterator[SimulatedSensor]:
    """Yield the sensors on an area's doors, furniture and appliances."""
    kind = world.scenario.floor.areas[area]
    if Kit.EXIT in kit and area == world.scenario.floor.entrance:
        changes = switch("binary_sensor.front_door", fittings.front_door(world))
        yield SimulatedSensor(Sensor(area, Role.EXIT), changes)
    if Kit.DOORS in kit and kind in (Kind.BEDROOM, Kind.BATHROOM):
        yield binary(area, "door", Role.DOOR, fittings.door(world, area))
    for item, (role, names) in _THINGS.items():
        if item in kit and kind in names:
            yield binary(area, names[kind], role, fittings.use(world, area, role))
    if Kit.BED in kit:
        for name in sleepers:
            spans = fittings.use(world, area, Role.BED, name)
            yield SimulatedSensor(
                Sensor(area, Role.BED), switch(f"binary_sensor.{name}_bed", spans), name
            )
    if Kit.TV in kit and kind is Kind.LIVING:
        changes = switch(f"media_player.{area}_tv", fittings.use(world, area, Role.TV), "playing")
        yield SimulatedSensor(Sensor(area, Role.TV), changes)
    if Kit.STOVE in kit and kind is Kind.KITCHEN:
        readings = fittings.hob_power(world, area, f"sensor.{area}_hob_power")
        yield SimulatedSensor(Sensor(area, Role.STOVE, above=HOB_ON), list(readings))
    if Kit.HUMIDITY in kit and kind is Kind.BATHROOM:
        readings = fittings.humidity(world, area, f"sensor.{area}_humidity")
        yield SimulatedSensor(Sensor(area, Role.SHOWER, rise=SHOWER_RISE), list(readings))
    if Kit.CONTROL in kit and kind is not Kind.HALL:
        changes = switch(f"switch.{area}_light", fittings.wall_switch(world, area))
        yield SimulatedSensor(Sensor(area, Role.CONTROL), changes)
    for role in OTHER_ROLES:
        if role in kit and kind in BY_ROLE[role].rooms:
            yield from _device(world, area, role)


def _device(world: World, area: str, role: Role) -> Iterator[SimulatedSensor]:
    sensor = Sensor(area, role)
    match role:
        case Role.DESK:
            if spans := list(devices.desk(world, area)):
                yield binary(area, "computer", role, spans)
        case Role.LOCK:
            if area == world.scenario.floor.entrance:
                spans = list(devices.lock(world))
                yield SimulatedSensor(
                    sensor, switch("lock.front_door", spans, "unlocked", "locked")
                )
        case Role.LIGHT:
            yield SimulatedSensor(sensor, devices.light(world, area, f"light.{area}"))
        case Role.COUNT:
            yield SimulatedSensor(sensor, devices.count(world, area, f"sensor.{area}_people"))
        case _:
            yield binary(area, role, role, devices.as_expected(world, area, BY_ROLE[role]))


def binary(area: str, name: str, role: Role, spans: Iterable[Span]) -> SimulatedSensor:
    """Return a binary sensor that is on during these spans."""
    return SimulatedSensor(Sensor(area, role), switch(f"binary_sensor.{area}_{name}", spans))
