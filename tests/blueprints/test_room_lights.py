"""Lights that stay on while someone is in the room."""

KITCHEN = {
    "occupancy": "binary_sensor.household_kitchen_occupancy",
    "lights": {"entity_id": "light.kitchen"},
}


async def enter(house):
    await house.walk("living_room", "hall", "kitchen", "kitchen")
    await house.stay("kitchen", "ben_bedroom", minutes=2)


async def test_they_stay_on_for_someone_still_and_go_off_after_they_leave(house, lit, use):
    await use("room_lights", **KITCHEN)
    await enter(house)
    await house.wait(minutes=10)
    assert "kitchen" in lit()
    await house.walk("kitchen", "hall", "living_room")
    await house.stay("living_room", "ben_bedroom", minutes=1)
    assert "kitchen" in lit()
    await house.stay("living_room", "ben_bedroom", minutes=3)
    assert lit() == {}


async def test_they_wait_for_an_occupancy_that_outlasts_the_count(house, lit, use):
    doubt = "binary_sensor.kitchen_in_doubt"
    await house.set(doubt, "off")
    await use("room_lights", **KITCHEN | {"occupancy": doubt})
    await house.set(doubt, "on")
    await enter(house)
    await house.walk("kitchen", "hall", "living_room")
    await house.stay("living_room", "ben_bedroom", minutes=6)
    await house.set(doubt, "off")
    await house.stay("living_room", "ben_bedroom", minutes=1)
    assert "kitchen" in lit()
    await house.stay("living_room", "ben_bedroom", minutes=2)
    assert lit() == {}


async def test_after_a_restart_that_loses_everyone_they_go_off_only_much_later(house, lit, use):
    occupancy = "binary_sensor.lost"
    await house.set(occupancy, "off")
    # Automations that were made when the blueprint had an `area` input still name one.
    await use("room_lights", **KITCHEN | {"occupancy": occupancy, "area": "kitchen"})
    for state in ("on", "unavailable", "off"):
        await house.set(occupancy, state)
    await house.wait(minutes=44)
    assert "kitchen" in lit()
    await house.wait(minutes=2)
    assert lit() == {}


async def test_they_come_on_only_when_the_conditions_hold(house, lit, use):
    await use("room_lights", only_when=[{"condition": "time", "after": "22:00"}], **KITCHEN)
    await enter(house)
    assert house.state(KITCHEN["occupancy"]) == "on"
    assert lit() == {}


async def test_they_stay_on_while_nobody_can_be_placed(house, lit, use):
    await use("room_lights", **KITCHEN)
    await enter(house)
    await house.stop()
    await house.wait(hours=2)
    await house.start()
    await house.wait(minutes=5)
    assert house.state(KITCHEN["occupancy"]) == "off"
    assert "kitchen" in lit()


async def test_a_restart_does_not_turn_them_on(house, lit, use):
    await enter(house)
    await use("room_lights", **KITCHEN)
    await house.stop()
    await house.start()
    assert house.state(KITCHEN["occupancy"]) == "on"
    assert lit() == {}
