"""Lights that stay on while someone is in the room."""

import pytest

from .conftest import restart_automations, take_turns

LIGHTS = {"lights": {"entity_id": "light.kitchen"}}
KITCHEN = LIGHTS | {"area": "kitchen"}
OCCUPANCY = "binary_sensor.household_kitchen_occupancy"
BY_SENSOR = KITCHEN | {"occupancy": OCCUPANCY}

either_way = pytest.mark.parametrize(
    "inputs", [KITCHEN, BY_SENSOR], ids=["area", "area and sensor"]
)


async def enter(house):
    await house.walk("living_room", "hall", "kitchen", "kitchen")
    await house.stay("kitchen", "ben_bedroom", minutes=2)


async def leave(house, minutes):
    await house.walk("kitchen", "hall", "living_room")
    await house.stay("living_room", "ben_bedroom", minutes=minutes)


@either_way
async def test_they_stay_on_for_someone_still_and_go_off_after_they_leave(house, lit, use, inputs):
    await use("room_lights", **inputs)
    await enter(house)
    await house.wait(minutes=10)
    assert "kitchen" in lit()
    await leave(house, minutes=2)
    assert "kitchen" in lit()
    await house.stay("living_room", "ben_bedroom", minutes=3)
    assert lit() == {}
    assert not [issue for issue in house.issues() if issue.issue_id.startswith("automation")]


async def test_with_a_room_and_a_sensor_they_wait_for_both(house, lit, use):
    doubt = "binary_sensor.kitchen_in_doubt"
    await house.set(doubt, "off")
    await use("room_lights", occupancy=doubt, **KITCHEN)
    await house.set(doubt, "on")
    await enter(house)
    await leave(house, minutes=6)
    await house.set(doubt, "off")
    await house.stay("living_room", "ben_bedroom", minutes=2)
    assert "kitchen" in lit()
    await house.stay("living_room", "ben_bedroom", minutes=2)
    assert lit() == {}


async def test_they_come_on_only_when_the_conditions_hold(house, lit, use):
    await use("room_lights", only_when=[{"condition": "time", "after": "22:00"}], **KITCHEN)
    await enter(house)
    assert house.state(OCCUPANCY) == "on"
    assert lit() == {}


@either_way
async def test_after_a_restart_they_go_off_in_a_room_that_was_left(house, lit, use, inputs):
    await use("room_lights", **inputs)
    await enter(house)
    await leave(house, minutes=2)
    house.idle = take_turns
    await restart_automations(house.hass)
    assert "kitchen" in lit()
    await house.stay("living_room", "ben_bedroom", minutes=4)
    assert lit() == {}


@either_way
async def test_after_a_restart_they_stay_on_for_someone_who_is_there(house, lit, use, inputs):
    await use("room_lights", **inputs)
    await enter(house)
    house.idle = take_turns
    await restart_automations(house.hass)
    await house.stay("kitchen", "ben_bedroom", minutes=4)
    assert "kitchen" in lit()


@either_way
async def test_while_nobody_can_be_placed_they_go_off_only_much_later(house, lit, use, inputs):
    await use("room_lights", give_up_after={"minutes": 10}, **inputs)
    await enter(house)
    await house.stop()
    await house.wait(hours=2)
    house.idle = take_turns
    await house.start()
    for minutes in (1, 4, 8):
        await house.wait(minutes=minutes)
    assert house.state(OCCUPANCY) == "off"
    assert "kitchen" in lit()
    await house.wait(minutes=3)
    assert lit() == {}


async def test_a_restart_does_not_turn_them_on(house, lit, use):
    await enter(house)
    await use("room_lights", **KITCHEN)
    house.idle = take_turns
    await house.restart()
    assert house.state(OCCUPANCY) == "on"
    assert lit() == {}
