"""Sensors that drop out, stick, fall silent or flap."""

from dataclasses import replace

from homeassistant.const import EVENT_STATE_CHANGED
from homeassistant.helpers import issue_registry as ir
from pytest_homeassistant_custom_component.common import async_capture_events

from custom_components.multiresident.const import DOMAIN
from custom_components.multiresident.engine.home import Role, Sensor

from .house import FLAT

HALL = "binary_sensor.hall_motion"
KITCHEN = "binary_sensor.kitchen_motion"


def at_fault(hass):
    status = hass.states.get("sensor.household_status")
    assert (status.state == "degraded") == bool(status.attributes["sensors_at_fault"])
    return status.attributes["sensors_at_fault"]


def ours(events):
    return [event for event in events if not event.data["entity_id"].endswith(("motion", "door"))]


async def test_a_bridge_restart_changes_nothing(house, hass):
    await house.set("binary_sensor.living_room_motion", "on")
    await house.wait(25)
    calls = await house.listen_to_everything()
    learned = house.learned()
    changed = async_capture_events(hass, EVENT_STATE_CHANGED)
    states = {entity_id: house.state(entity_id) for entity_id in FLAT.sensors}

    for entity_id in states:
        await house.set(entity_id, "unavailable")
    await house.wait(9)
    for entity_id, state in states.items():
        await house.set(entity_id, state)

    assert not calls
    assert not ours(changed)
    assert house.learned() == learned


async def test_a_room_whose_sensor_is_down_is_not_read_as_empty(house, hass):
    sure = house.coordinator.engine.estimates["anna_id"].confidence
    await house.set("binary_sensor.living_room_motion", "unavailable")
    for _ in range(12):
        await house.wait(minutes=10)
        await house.walk("ben_bedroom")

    assert at_fault(hass) == ["binary_sensor.living_room_motion"]
    assert house.state("binary_sensor.household_living_room_occupancy") == "on"
    assert house.coordinator.engine.estimates["anna_id"].confidence < sure
    assert not house.issues()

    await house.set("binary_sensor.living_room_motion", "off")
    assert at_fault(hass) == []


async def test_people_pass_through_a_room_whose_sensor_is_down(house):
    await house.set(HALL, "unavailable")
    await house.stay("living_room", "ben_bedroom", minutes=3)
    await house.walk("living_room")
    await house.stay("kitchen", "ben_bedroom", minutes=4)

    assert house.state("sensor.anna_area") == "Kitchen"


async def test_a_stuck_sensor_holds_nobody_and_its_repair_stays_ignored(house, hass):
    await house.set(HALL, "on")
    for _ in range(24):
        await house.walk("living_room", "ben_bedroom")
        await house.wait(minutes=30)

    assert house.state("binary_sensor.household_hall_occupancy") == "off"
    assert at_fault(hass) == [HALL]
    (issue,) = house.issues()
    assert issue.translation_key == "sensor_stuck"
    assert issue.translation_placeholders == {"entity_id": HALL, "area": "Hall"}

    ir.async_ignore_issue(hass, DOMAIN, issue.issue_id, True)
    await house.stop()
    await house.set(HALL, "unavailable")
    await house.wait(hours=1)
    await house.start()
    await house.wait(30)
    await house.set(HALL, "on")
    await house.watch(hours=7)

    assert [bool(issue.dismissed_version) for issue in house.issues()] == [True]

    await house.set(HALL, "off")
    assert not house.issues()


async def test_a_radar_on_all_night_and_a_tv_that_is_off_the_network_are_normal(bare_house, hass):
    house = bare_house
    more = {
        "binary_sensor.radar": Sensor("anna_bedroom", Role.PRESENCE),
        "media_player.tv": Sensor("living_room", Role.TV),
    }
    await house.install(replace(FLAT, sensors=FLAT.sensors | more))
    await house.walk("hall", "anna_bedroom")
    await house.set("media_player.tv", "unavailable")
    await house.set("binary_sensor.radar", "on")
    await house.watch(hours=9)

    assert house.state("sensor.anna_area") == "Anna bedroom"
    assert at_fault(hass) == []
    assert not house.issues()


async def test_a_busy_sensor_whose_battery_dies_is_named(house, hass):
    for route in [("living_room", "hall", "kitchen", "hall")] * 60 + [("living_room", "hall")] * 30:
        await house.walk(*route)
        await house.wait(minutes=10)

    assert at_fault(hass) == [KITCHEN]
    assert [issue.translation_key for issue in house.issues()] == ["sensor_silent"]

    await house.set(KITCHEN, "unavailable")
    await house.wait(minutes=5)
    assert at_fault(hass) == [KITCHEN]

    await house.set(KITCHEN, "off")
    await house.walk("hall", "kitchen")
    assert at_fault(hass) == []
    assert not house.issues()


async def test_a_flapping_sensor_writes_little_and_nothing_grows(house, hass):
    async def flap(seconds):
        for step in range(10 * seconds):
            house.freezer.tick(0.1)
            hass.states.async_set(KITCHEN, ("on", "off")[step % 2])
            if step % 10 == 0:
                await house.idle()
        await house.idle()
        return len(str(house.coordinator.engine.dump()))

    size = await flap(120)
    changed = async_capture_events(hass, EVENT_STATE_CHANGED)

    assert await flap(3480) < 1.5 * size
    assert len(ours(changed)) < 60


async def test_a_bed_that_sticks_is_named_until_it_comes_back_off(bare_house, hass):
    house, bed = bare_house, "binary_sensor.bed"
    sensors = {bed: Sensor("anna_bedroom", Role.BED), HALL: FLAT.sensors[HALL]}
    await house.install(replace(FLAT, sensors=sensors))
    await house.wait(1)
    await house.set(bed, "on")
    await house.watch(hours=73)
    assert at_fault(hass) == [bed]
    assert [issue.translation_key for issue in house.issues()] == ["sensor_stuck"]

    await house.set(bed, "unavailable")
    await house.wait(minutes=5)
    await house.set(bed, "off")
    assert at_fault(hass) == []
    assert not house.issues()


async def test_a_repair_goes_if_its_sensor_was_mended_while_nobody_watched(house, hass):
    await house.set(HALL, "on")
    await house.watch(hours=7)
    assert house.issues()
    await house.stop()
    await house.set(HALL, "off")
    await house.wait(hours=1)
    await house.start()

    assert not house.issues()


async def test_a_pir_that_chatters_is_named_until_it_stops(house, hass):
    for _ in range(13 * 12):
        await house.pulse(KITCHEN)
        await house.wait(297)
    await house.set(KITCHEN, "on")

    assert at_fault(hass) == [KITCHEN]
    assert [issue.translation_key for issue in house.issues()] == ["sensor_chattering"]

    await house.set(KITCHEN, "off")
    await house.watch(hours=1.5)
    assert at_fault(hass) == []
    assert not house.issues()


async def test_a_sensor_that_never_fires_is_named(house, hass):
    for _ in range(75):
        await house.walk("anna_bedroom", "hall", "bathroom", "ben_bedroom", "living_room")
        await house.watch(hours=1)

    assert at_fault(hass) == [KITCHEN]
    assert [issue.translation_key for issue in house.issues()] == ["sensor_never_fired"]

    await house.walk("hall", "kitchen")
    assert not house.issues()
