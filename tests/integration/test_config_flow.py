"""Setting the integration up."""

import pytest
from homeassistant.config_entries import ConfigEntryState
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import entity_registry as er
from pytest_homeassistant_custom_component.components.recorder.common import (
    async_wait_recording_done,
)

from custom_components.multiresident.engine.home import MAX_AREAS, MAX_SENSORS, Resident, Sensor

from .dialogs import Dialog
from .registries import OCCUPANCY, ZIGBEE2MQTT, add_device

HALL = "binary_sensor.hall_sensor_occupancy"
OFFICE = "binary_sensor.office_sensor_occupancy"


@pytest.fixture
def devices(bare_house, hass):
    for device in ZIGBEE2MQTT:
        add_device(hass, "mqtt", *device)
    hass.states.async_set("person.anna", "home", {"friendly_name": "Anna"})
    hass.states.async_set("person.ben", "home", {"friendly_name": "Ben"})
    hass.states.async_set("person.tablet", "unknown", {"friendly_name": "Tablet"})


async def at_residents(hass):
    dialog = await Dialog.set_up(hass)
    await dialog.submit()
    await dialog.submit()
    return dialog


async def test_a_typical_home_only_confirms_four_screens(devices, bare_house, hass):
    add_device(hass, "mqtt", "Ben's study", "Desk", "SNZB-03", [OCCUPANCY])
    (bed,) = add_device(hass, "esphome", "Bedroom", "Anna bed", "", [OCCUPANCY])
    hass.states.async_set("vacuum.robot", "docked")
    dialog = await Dialog.set_up(hass)
    screens = []
    while dialog.result["type"] == "form":
        screens.append(dialog.result["step_id"])
        await dialog.submit()

    assert screens == ["user", "rooms", "residents", "clues"]
    assert "enough clues" in dialog.placeholders["advice"]
    entry = dialog.result["result"]
    assert entry.state is ConfigEntryState.LOADED
    home, key = entry.runtime_data.config.home, bare_house.key
    assert list(home.residents.values()) == [
        Resident(person="person.anna", sensors=(key(bed),)),
        Resident(person="person.ben", areas=("ben_s_study",)),
    ]
    assert home.areas["lounge"] == "living"
    assert home.sensors[key(OFFICE)] == Sensor("office", "presence")
    assert home.sensors[key("sensor.kettle_power")] == Sensor("kitchen", "stove", above=30)
    assert home.sensors[key("sensor.climate_humidity")] == Sensor("bathroom", "shower", rise=5)
    assert home.vacuums == ("vacuum.robot",)
    assert hass.states.get("sensor.anna_activity")
    assert hass.states.get("sensor.ben_area")


async def test_every_guess_can_be_changed(devices, bare_house, hass):
    dialog = await Dialog.set_up(hass)
    await dialog.submit(sensors=[HALL, OFFICE, "sensor.kettle_power"])
    form = dialog.form
    assert form["roles"] == {
        "Hall sensor Occupancy": "motion",
        "Kettle Power (Kitchen)": "stove",
        "Office sensor Occupancy": "presence",
    }
    await dialog.submit(
        kinds=form["kinds"] | {"Office": "bedroom"},
        roles=form["roles"] | {"Office sensor Occupancy": "bed"},
        thresholds={"Kettle Power (Kitchen)": 500},
    )
    await dialog.submit(people=["person.anna"], names=[" Gran ", ""], children=["Mia"], pets=True)
    await dialog.send({"Gran's rooms and sensors": ["kitchen", bare_house.key(OFFICE)]})

    config = dialog.result["result"].runtime_data.config
    assert list(config.resident_names.values()) == ["Anna", "Gran", "Mia"]
    assert list(config.home.residents.values())[1:] == [
        Resident(areas=("kitchen",), sensors=(bare_house.key(OFFICE),)),
        Resident(never_alone=True),
    ]
    assert config.home.pets
    assert config.home.areas["office"] == "bedroom"
    assert list(config.home.sensors.values())[1:] == [
        Sensor("office", "bed"),
        Sensor("kitchen", "stove", above=500),
    ]


async def test_one_resident_is_asked_for_no_clues(devices, hass):
    dialog = await at_residents(hass)
    await dialog.submit(people=["person.anna"])

    assert dialog.result["type"] == "create_entry"
    assert "no names to mix up" in dialog.placeholders["advice"]


async def test_a_home_without_clues_is_told_what_would_help(devices, hass):
    dialog = await at_residents(hass)
    await dialog.submit(people=[], names=["[Anna](x)", "Ben"])
    await dialog.submit()

    assert dialog.placeholders["advice"].startswith(
        r"Nothing tells these residents apart yet: \[Anna\](x), Ben."
    )
    assert "a person entity that follows their phone" in dialog.placeholders["advice"]


async def test_sensors_with_one_name_each_get_a_field(bare_house, hass):
    for platform in ("zha", "mqtt"):
        add_device(hass, platform, "Hall", "Motion", "", [OCCUPANCY])
    dialog = await Dialog.set_up(hass)
    await dialog.submit()

    assert list(dialog.form["roles"]) == ["Motion Occupancy (Hall)", "Motion Occupancy (Hall) 2"]


async def test_each_zone_of_a_radar_has_its_own_area_and_role(bare_house, hass):
    zones = [("binary_sensor", name, "occupancy") for name in ("Presence", "Zone 1", "Zone 2")]
    whole, sofa, table = add_device(hass, "esphome", "Lounge", "Radar", "MTR-1", zones)
    kitchen = ar.async_get(hass).async_create("Kitchen")
    er.async_get(hass).async_update_entity(table, area_id=kitchen.id)
    dialog = await Dialog.set_up(hass)
    await dialog.submit()
    await dialog.submit(roles=dialog.form["roles"] | {"Radar Zone 1 (Lounge)": "seat"})
    await dialog.submit(names=["Anna"])

    assert dialog.result["result"].runtime_data.config.home.sensors == {
        bare_house.key(whole): Sensor("lounge", "presence"),
        bare_house.key(sofa): Sensor("lounge", "seat"),
        bare_house.key(table): Sensor("kitchen", "presence"),
    }


async def test_a_radar_of_unknown_make_is_told_by_its_history(recorder, bare_house, hass):
    (radar,) = add_device(hass, "mqtt", "Lounge", "Lounge", "TS0601", [OCCUPANCY])
    (pir,) = add_device(hass, "mqtt", "Hall", "Hall", "TS0601", [OCCUPANCY])
    for _ in range(3):
        await bare_house.pulse(pir, 60)
        await bare_house.pulse(radar, 3600)
    await async_wait_recording_done(hass)

    dialog = await Dialog.set_up(hass)
    await dialog.submit()

    assert dialog.form["roles"] == {"Hall Occupancy": "motion", "Lounge Occupancy": "presence"}


async def test_a_home_with_no_sensors_in_areas_is_told_so(bare_house, hass):
    assert (await Dialog.set_up(hass)).error == "none_found"


async def test_unusable_sensors_are_named_and_can_be_taken_off(devices, hass):
    (away,) = add_device(hass, "mqtt", "Away", "Shed", "", [OCCUPANCY])
    hass.states.async_set("binary_sensor.all", "off", {"entity_id": [HALL]})
    dialog = await Dialog.set_up(hass)
    for sensors, error, names in (
        ([HALL], "too_few_sensors", ""),
        ([HALL, "binary_sensor.spare_sensor_occupancy"], "no_area", "Spare sensor Occupancy"),
        ([HALL, "binary_sensor.all"], "group_and_member", "all"),
        ([HALL, away], "area_called_away", ""),
        ([f"binary_sensor.s{i}" for i in range(MAX_SENSORS + 1)], "too_many_sensors", ""),
    ):
        await dialog.submit(sensors=sensors)
        assert (dialog.error, dialog.placeholders["names"]) == (error, names)
        assert dialog.form["sensors"] == sensors

    await dialog.submit(sensors=[HALL, OFFICE])
    assert dialog.result["step_id"] == "rooms"


async def test_too_many_areas_are_refused(bare_house, hass):
    for number in range(MAX_AREAS + 1):
        add_device(hass, "mqtt", f"Room {number}", f"PIR {number}", "", [OCCUPANCY])
    dialog = await Dialog.set_up(hass)
    await dialog.submit()

    assert dialog.error == "too_many_areas"


async def test_impossible_households_are_refused(devices, hass):
    dialog = await at_residents(hass)
    for answer, error in (
        ({}, "no_residents"),
        ({"people": ["person.anna"], "names": ["anna"]}, "same_name"),
        ({"children": ["Mia"]}, "nobody_alone"),
        ({"names": list("ABCDEFGHI")}, "too_many_residents"),
    ):
        await dialog.send(answer)
        assert dialog.error == error

    await dialog.send({"names": ["Anna"]})
    assert er.async_get(hass).async_get("sensor.anna_area")


async def test_there_is_one_home(house, hass):
    assert (await Dialog.set_up(hass)).result["reason"] == "single_instance_allowed"
