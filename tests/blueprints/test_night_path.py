"""The night path, for a couple whom nothing tells apart."""

from dataclasses import replace

import pytest

from custom_components.multiresident.engine.home import Resident
from tests.integration.house import FLAT

from .conftest import restart_automations, take_turns

PEOPLE = "sensor.household_anna_bedroom_people"
PATH = {"bedroom_people": PEOPLE, "lights": ["light.hall", "light.bathroom"]}
TONIGHT = PATH | {"night_starts": "17:00:00"}
BEDROOM = "binary_sensor.anna_bedroom_motion"
SENSED = TONIGHT | {"bedroom_sensors": [BEDROOM]}
DIM = 13


@pytest.fixture
async def couple(bare_house):
    await bare_house.install(replace(FLAT, residents={"anna": Resident(), "ben": Resident()}))
    await bare_house.wait(10)
    for name in ("anna", "ben"):
        await bare_house.correct(name, area="anna_bedroom", activity="sleeping")
    await bare_house.wait(minutes=10)
    assert bare_house.state(PEOPLE) == "2"
    bare_house.idle = take_turns
    return bare_house


async def go(house):
    await house.walk("anna_bedroom", "hall", "bathroom", "bathroom")


async def come_back(house):
    await house.stay("bathroom", minutes=1)
    await house.walk("bathroom", "hall", "anna_bedroom", "anna_bedroom")
    for _ in range(4):
        await house.wait(30)


async def turn_up(hass, light):
    await hass.services.async_call("light", "turn_on", {"entity_id": light}, blocking=True)


async def test_the_way_is_lit_dimly_until_they_are_back(couple, lit, use):
    await use("night_path", **TONIGHT)
    await go(couple)
    assert lit() == {"hall": DIM, "bathroom": DIM}
    await come_back(couple)
    assert lit() == {}


async def test_lights_that_someone_else_has_set_are_left_alone(couple, lit, use):
    await use("night_path", **TONIGHT)
    await turn_up(couple.hass, "light.hall")
    await go(couple)
    assert lit() == {"hall": 255, "bathroom": DIM}
    await turn_up(couple.hass, "light.bathroom")
    await come_back(couple)
    assert lit() == {"hall": 255, "bathroom": 255}


async def test_nothing_is_lit_by_day(couple, lit, use):
    await use("night_path", **PATH)
    await go(couple)
    assert couple.state(PEOPLE) == "1"
    assert lit() == {}


async def test_losing_the_count_lights_nothing(couple, lit, use):
    await use("night_path", **TONIGHT)
    await couple.stop()
    await couple.wait(hours=2)
    await couple.start()
    assert couple.state(PEOPLE) == "0"
    assert lit() == {}


async def test_a_restart_leaves_no_path_burning(couple, lit, use):
    await use("night_path", **TONIGHT)
    await go(couple)
    await turn_up(couple.hass, "light.bathroom")
    await restart_automations(couple.hass)
    assert lit() == {"hall": DIM, "bathroom": 255}
    await couple.wait(minutes=2)
    assert lit() == {"bathroom": 255}


@pytest.mark.parametrize("state", ["off", "unavailable"])
async def test_a_sensor_that_saw_nobody_get_up_overrules_the_count(couple, lit, use, state):
    await couple.set(BEDROOM, state)
    await use("night_path", **SENSED)
    await couple.wait(minutes=1)
    await couple.correct("anna", area="bathroom")
    assert couple.state(PEOPLE) == "1"
    assert bool(lit()) == (state == "unavailable")


async def test_a_sensor_on_the_way_does_not_cut_a_counted_trip_short(couple, lit, use):
    await use("night_path", **SENSED, way_sensors=["binary_sensor.hall_motion"])
    await go(couple)
    await couple.stay("bathroom", minutes=4)
    assert lit() == {"hall": DIM, "bathroom": DIM}
    await come_back(couple)
    for _ in range(2):
        await couple.wait(minutes=1)
    assert lit() == {}


async def test_a_sensor_on_the_way_needs_no_fall_of_the_count(couple, lit, use):
    way = "binary_sensor.landing_motion"
    await couple.set(way, "off")
    await couple.set(BEDROOM, "off", device_class="motion")
    await use("night_path", **SENSED, way_sensors=[way])
    await couple.pulse(way)
    assert lit() == {}
    await couple.set(BEDROOM, "on")
    await couple.pulse(way)
    await couple.set(BEDROOM, "off")
    await couple.wait(minutes=1)
    assert (couple.state(PEOPLE), lit()) == ("2", {"hall": DIM, "bathroom": DIM})
    for _ in range(3):
        await couple.wait(minutes=1)
    assert lit() == {}


async def test_a_reload_leaves_no_path_burning(couple, lit, use):
    await use("night_path", **TONIGHT)
    await go(couple)
    for action in ("turn_off", "turn_on"):
        await couple.hass.services.async_call("automation", action, {"entity_id": "all"}, True)
    couple.hass.bus.async_fire("automation_reloaded")
    await take_turns()
    assert lit() == {"hall": DIM, "bathroom": DIM}
    await couple.wait(minutes=2)
    assert lit() == {}


async def test_the_repeated_hour_in_autumn_is_like_any_other(bare_house, lit, use):
    house, way = bare_house, "binary_sensor.landing_motion"
    await house.hass.config.async_set_time_zone("Europe/Berlin")
    house.freezer.move_to("2026-10-25T02:20:00+01:00")
    house.idle = take_turns
    for entity, state in ((PEOPLE, "2"), (BEDROOM, "off"), (way, "off")):
        await house.set(entity, state)
    await use("night_path", **SENSED, way_sensors=[way])
    await house.wait(minutes=1)
    await house.pulse(way)
    assert lit() == {}
    await house.pulse(BEDROOM)
    await house.pulse(way)
    assert lit() == {"hall": DIM, "bathroom": DIM}
    for _ in range(4):
        await house.wait(minutes=1)
    assert lit() == {}
