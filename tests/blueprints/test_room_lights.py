"""Lights that stay on while someone is in the room."""

import pytest
from homeassistant.helpers import entity_registry as er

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
    house.idle = take_turns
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


async def add_motion_sensor(house):
    """Put a motion sensor in the kitchen whose detections do not make it occupied."""
    registry = er.async_get(house.hass)
    entity = registry.async_get_or_create("binary_sensor", "test", "doubted").entity_id
    registry.async_update_entity(entity, area_id="kitchen")
    await house.set(entity, "off", device_class="motion")
    house.idle = take_turns
    return entity


@pytest.mark.parametrize("on_motion", [True, False])
async def test_a_detection_that_is_not_believed_lights_them_too(house, lit, use, on_motion):
    sensor = await add_motion_sensor(house)
    await use("room_lights", on_motion=on_motion, **KITCHEN)
    await house.pulse(sensor)
    await house.stay("living_room", "ben_bedroom", minutes=2)
    assert house.state(OCCUPANCY) == "off"
    assert ("kitchen" in lit()) == on_motion
    await house.stay("living_room", "ben_bedroom", minutes=2)
    assert lit() == {}


async def test_a_sensor_that_comes_back_with_a_detection_lights_them(house, lit, use):
    house.idle = take_turns
    sensor = "binary_sensor.kitchen_motion"
    await house.set(sensor, "unavailable", device_class="motion")
    await use("room_lights", **KITCHEN)
    await house.wait(minutes=5)
    await house.set(sensor, "on")
    assert "kitchen" in lit()


async def test_they_do_not_go_off_while_a_motion_sensor_is_on(house, lit, use):
    sensor = await add_motion_sensor(house)
    await use("room_lights", **KITCHEN)
    await enter(house)
    await house.set(sensor, "on")
    await leave(house, minutes=6)
    assert "kitchen" in lit()
    await house.set(sensor, "off")
    await house.stay("living_room", "ben_bedroom", minutes=4)
    assert lit() == {}


async def test_motion_does_not_undo_switching_them_off_by_hand(house, lit, use):
    sensor = await add_motion_sensor(house)
    await use("room_lights", **KITCHEN)
    await enter(house)
    await house.hass.services.async_call("light", "turn_off", LIGHTS["lights"], blocking=True)
    await house.pulse(sensor)
    assert lit() == {}


async def test_a_sensor_at_fault_does_not_keep_them_on(house, lit, use):
    house.idle = take_turns
    sensor = "binary_sensor.kitchen_motion"
    await house.set(sensor, "off", device_class="motion")
    await use("room_lights", **KITCHEN)
    await house.set(sensor, "on")
    assert "kitchen" in lit()
    for _ in range(8):
        await house.wait(hours=1)
    assert house.hass.states.get("sensor.household_status").attributes["sensors_at_fault"] == [
        sensor
    ]
    assert lit() == {}


async def test_a_detection_just_before_they_would_go_off_gets_its_full_time(house, lit, use):
    sensor = await add_motion_sensor(house)
    await use("room_lights", **KITCHEN)
    await enter(house)
    await house.walk("kitchen", "hall", "living_room")
    while house.state(OCCUPANCY) == "on":
        await house.walk("living_room")
    await house.wait(165)
    await house.pulse(sensor)
    await house.stay("living_room", minutes=2)
    assert "kitchen" in lit()
    await house.stay("living_room", minutes=2)
    assert lit() == {}


@pytest.mark.parametrize("off_by_hand", [False, True])
async def test_at_dusk_they_come_on_for_someone_who_is_there(house, lit, use, off_by_hand):
    house.idle = take_turns
    await house.set("sun.sun", "above_horizon")
    dark = {"condition": "state", "entity_id": "sun.sun", "state": "below_horizon"}
    await use("room_lights", only_when=[dark], **KITCHEN)
    await enter(house)
    if off_by_hand:
        for action in ("turn_on", "turn_off"):
            await house.hass.services.async_call("light", action, LIGHTS["lights"], blocking=True)
    await house.set("sun.sun", "below_horizon")
    await house.stay("kitchen", minutes=1)
    assert ("kitchen" in lit()) != off_by_hand
