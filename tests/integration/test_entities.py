"""The entities of a running home."""

from dataclasses import replace

from homeassistant.const import EVENT_STATE_CHANGED
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import entity_registry as er
from pytest_homeassistant_custom_component.common import async_capture_events

from custom_components.multiresident.engine.home import Resident

from .house import AREAS, FLAT

DAILY = ("sleep", "woke_up", "time_away", "night_trips", "routine")


async def test_every_entity_has_its_name_and_device(house, hass):
    devices = dr.async_get(hass)
    found = {
        entry.entity_id: (devices.async_get(entry.device_id).name, entry.config_subentry_id)
        for entry in er.async_entries_for_config_entry(er.async_get(hass), house.entry.entry_id)
    }
    household = [
        "binary_sensor.household_everyone_asleep",
        "binary_sensor.household_unexplained_presence",
        "sensor.household_last_active",
        "sensor.household_people_home",
        "sensor.household_status",
        "switch.household_guest_mode",
        *(f"binary_sensor.household_{area}_occupancy" for area in AREAS),
        *(f"sensor.household_{area}_people" for area in AREAS),
    ]
    assert found == dict.fromkeys(household, ("Household", None)) | {
        f"sensor.{name.lower()}_{key}": (name, f"{name.lower()}_id")
        for name in ("Anna", "Ben")
        for key in ("activity", "area", "last_active", "confidence", *DAILY)
    }
    assert {e for e in found if not hass.states.get(e)} == {
        "sensor.anna_confidence",
        "sensor.ben_confidence",
    }


async def test_the_entities_follow_a_walk_to_the_kitchen(house, hass):
    assert house.state("sensor.anna_area") == "Living room"
    assert house.state("binary_sensor.household_kitchen_occupancy") == "off"
    before = house.state("sensor.anna_last_active"), house.state("sensor.household_last_active")

    await house.walk("living_room", "hall", "kitchen")
    await house.stay("kitchen", "ben_bedroom", minutes=8)

    assert house.state("sensor.anna_area") == "Kitchen"
    assert hass.states.get("sensor.anna_area").attributes["area_id"] == "kitchen"
    assert house.state("sensor.ben_area") == "Ben bedroom"
    assert house.state("binary_sensor.household_kitchen_occupancy") == "on"
    assert house.state("sensor.household_kitchen_people") == "1"
    assert house.state("sensor.household_living_room_people") == "0"
    assert house.state("sensor.household_people_home") == "2"
    assert house.state("binary_sensor.household_everyone_asleep") == "off"
    assert house.state("binary_sensor.household_unexplained_presence") == "off"
    assert house.state("sensor.anna_last_active") > before[0]
    assert house.state("sensor.household_last_active") > before[1]


async def test_a_resident_gets_an_activity(house):
    await house.walk("living_room", "hall", "kitchen")
    await house.stay("kitchen", "ben_bedroom", minutes=10)

    assert house.state("sensor.anna_activity") in ("cooking", "eating", "housework", "other")


async def test_someone_who_is_out_is_away_and_in_no_area(house, hass):
    await house.correct("anna", activity="away")

    assert house.shown()["Anna"] == ("away", "away")
    assert hass.states.get("sensor.anna_area").attributes["area_id"] is None
    assert house.state("sensor.household_people_home") == "1"


async def test_phones_and_a_vacuum_are_heeded(bare_house, hass):
    house = bare_house
    residents = {name: replace(r, person=f"person.{name}") for name, r in FLAT.residents.items()}
    for name in residents:
        hass.states.async_set(f"person.{name}", "home")
    await house.install(replace(FLAT, residents=residents, vacuums=("vacuum.robot",)))
    await house.settle_in()
    await house.walk("living_room", "hall")
    await house.pulse("binary_sensor.front_door")
    await house.set("person.anna", "Work")
    await house.stay("ben_bedroom", minutes=5)
    active = house.state("sensor.household_last_active")

    await house.set("vacuum.robot", "cleaning")
    await house.walk("hall", "kitchen")
    await house.stay("kitchen", minutes=10)

    assert [area for area, _ in house.shown().values()] == ["away", "Ben bedroom"]
    assert house.state("binary_sensor.household_kitchen_occupancy") == "off"
    assert house.state("sensor.household_last_active") == active


async def test_a_couple_with_no_clue_has_activities_but_no_names_and_gets_advice(bare_house):
    house, both = bare_house, Resident(areas=("anna_bedroom",))
    areas = {area: kind for area, kind in FLAT.areas.items() if area != "ben_bedroom"}
    await house.install(
        replace(
            FLAT,
            residents={"anna": both, "ben": both},
            areas=areas,
            sensors={key: s for key, s in FLAT.sensors.items() if s.area in areas},
            neighbours=FLAT.neighbours[:-1],
        )
    )
    started = await house.listen(("activity_started", {"activity": ["relaxing", "sleeping"]}))
    await house.wait(hours=4)
    for area in ("living_room", "kitchen"):
        await house.walk("anna_bedroom", "hall", area)
    await house.stay("living_room", "kitchen", minutes=20)

    assert {area for area, _ in house.shown().values()} == {"unknown"}
    for area in ("living_room", "kitchen"):
        assert house.state(f"binary_sensor.household_{area}_occupancy") == "on"
    assert [issue.translation_key for issue in house.issues()] == ["residents_alike_person"]

    for area in ("kitchen", "living_room"):
        await house.walk(area, "hall", "anna_bedroom")
        await house.stay("anna_bedroom", minutes=3)
    for _ in range(4):
        await house.wait(minutes=30)

    assert set(house.shown().values()) == {("Anna bedroom", "sleeping")}
    assert [call.data["activity"] for call in started][-2:] == ["relaxing", "sleeping"]


async def test_confidence_can_be_enabled(house, hass):
    er.async_get(hass).async_update_entity("sensor.anna_confidence", disabled_by=None)
    await house.wait(31)
    await house.correct("anna", area="kitchen")

    assert 90 <= int(house.state("sensor.anna_confidence")) <= 100


async def test_a_quiet_hour_writes_only_what_changes(house, hass):
    ours = {state.entity_id for state in hass.states.async_all() if "motion" not in state.entity_id}
    changed = async_capture_events(hass, EVENT_STATE_CHANGED)
    reported = {entity_id: hass.states.get(entity_id).last_reported for entity_id in ours}

    for _ in range(60):
        await house.wait(60)

    assert all(e.data["old_state"].state != e.data["new_state"].state for e in changed)
    assert len(changed) < 12
    for entity_id in ours - {event.data["entity_id"] for event in changed}:
        assert hass.states.get(entity_id).last_reported == reported[entity_id]


async def test_guest_mode_pauses_learning_and_survives_a_restart(house, hass):
    switch = {"entity_id": "switch.household_guest_mode"}
    await hass.services.async_call("switch", "turn_on", switch, blocking=True)
    await house.stop()
    await house.start()
    await house.wait(hours=25)

    assert house.state("switch.household_guest_mode") == "on"
    assert house.state("sensor.household_status") == "learning"

    await hass.services.async_call("switch", "turn_off", switch, blocking=True)
    await house.wait(hours=25)

    assert house.state("switch.household_guest_mode") == "off"
    assert house.state("sensor.household_status") == "ready"
