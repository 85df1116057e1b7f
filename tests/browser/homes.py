"""Homes with no past, for the tests that need only what set-up makes."""

from contextlib import contextmanager

from multiresident_engine.home import Home, Kind, Resident, Role, Sensor
from testbed.hass import Hass
from testbed.household import THURSDAY, to_time

FLOORS = {
    "ground_floor": {
        "hall": Kind.HALL,
        "living_room": Kind.LIVING,
        "kitchen": Kind.KITCHEN,
        "dining_room": Kind.DINING,
        "downstairs_toilet": Kind.BATHROOM,
        "hauswirtschaftsraum": Kind.OTHER,
        "garden_conservatory": Kind.LIVING,
        "playroom": Kind.OTHER,
    },
    "first_floor": {
        "first_floor_landing": Kind.HALL,
        "main_bedroom": Kind.BEDROOM,
        "main_en_suite_bathroom": Kind.BATHROOM,
        "family_bathroom": Kind.BATHROOM,
        "guest_bedroom": Kind.BEDROOM,
        "home_office": Kind.OFFICE,
    },
    "attic": {
        "attic_landing": Kind.HALL,
        "attic_bedroom_north": Kind.BEDROOM,
        "attic_bedroom_south": Kind.BEDROOM,
        "attic_shower_room": Kind.BATHROOM,
    },
}
AREAS = {area: kind for areas in FLOORS.values() for area, kind in areas.items()}
LARGE = Home(
    time_zone="UTC",
    residents={key: Resident() for key in ("anna", "alex", "ben", "cleo", "dev")}
    | {"eva": Resident(person="person.eva")},
    areas=AREAS,
    sensors={f"binary_sensor.{area}_motion": Sensor(area, Role.MOTION) for area in AREAS},
    neighbours=(
        *((hall, area) for hall, *areas in FLOORS.values() for area in areas),
        # On a grid, these cannot all lie side by side.
        *(("kitchen", area) for area in list(FLOORS["ground_floor"])[3:]),
        ("hall", "first_floor_landing"),
        ("first_floor_landing", "attic_landing"),
    ),
    floors={area: floor for floor, areas in FLOORS.items() for area in areas},
)
"""Six residents, and 18 areas on three floors."""


@contextmanager
def installed(folder, home, states=()):
    """Run a Home Assistant with Multi-Resident set up for a home. It must log no error."""
    with Hass(folder, home, to_time(THURSDAY)) as hass:
        for entity_id, (state, attributes) in dict(states).items():
            hass.api(f"states/{entity_id}", {"state": state, "attributes": attributes})
        hass.act("driver.install")
        yield hass
    assert "ERROR" not in hass.log.read_text()
