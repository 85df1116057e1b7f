"""Proposals and roles for devices as their integrations really register them."""

import pytest
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import entity_registry as er

from custom_components.multiresident.discovery.guess import async_propose_sensors, guess_role

from .real_devices import DEVICES, install

B = "binary_sensor"


async def roles(hass):
    proposed = await async_propose_sensors(hass)
    return {e: guess_role(hass, er.async_get(hass).async_get(e)) for e in proposed}


def real(*names):
    return [next(device for device in DEVICES if device["name"] == name) for name in names]


def made_up(platform, model, *entities, name="Thing", area="Lounge"):
    return {"platform": platform, "area": area, "name": name, "model": model, "others": entities}


async def test_a_home_of_common_devices(hass):
    expected = install(hass, *DEVICES)

    assert await roles(hass) == expected


async def test_a_hue_sensor_on_zha_is_heard_by_its_occupancy_and_is_no_door(hass):
    install(hass, *real("Philips SML001", "Signify Netherlands B.V. SML003"))

    entries = map(er.async_get(hass).async_get, await async_propose_sensors(hass))
    assert [entry.original_device_class for entry in entries] == ["occupancy", "occupancy"]


@pytest.mark.parametrize(
    ("model", "role"),
    [
        ("24G MmWave radar human presence motion sensor ZY-M100-24G", "presence"),
        ("2.4G/5.8G MmWave radar human presence motion sensor MTG275-ZB-RL", "presence"),
        ("Millimeter wave motion sensor ZG-204ZV1-z", "presence"),
        ("Battery-powered 24GHz radar presence sensor MS01", "presence"),
        ("PIR motion and human presence sensor HS206Z", "presence"),
        ("Battery powered PIR presence, temperature and light sensors ROB_200-070-0", "motion"),
        ("Long range pet immune PIR motion sensor", "motion"),
    ],
)
async def test_a_radar_is_told_from_a_pir_whatever_else_its_model_says(hass, model, role):
    install(hass, made_up("mqtt", model, f"{B}/Occupancy/occupancy"))

    assert list((await roles(hass)).values()) == [role]


@pytest.mark.parametrize(
    "device",
    [
        made_up("surepetcare", "Pet", f"{B}//presence"),
        made_up("tuya", "Smart pet feeder", f"{B}/Lid/door"),
        made_up("mqtt", "Contact sensor", f"{B}//door", name="Katzenklappe"),
        made_up("renault", "Zoe", f"{B}/Driver door/door", "lock"),
        made_up("unheard_of", "ID.3", f"{B}/Doors/door", "lock", "sensor/Odometer/distance"),
        made_up("unheard_of", "K1", f"{B}/Door/door", "sensor/Nozzle temperature/temperature"),
        made_up("mqtt", "Thermostat", f"{B}/Occupancy/occupancy", f"{B}/Window/opening", "climate"),
        made_up("mqtt", "Radiator valve", f"{B}/Opening/opening", "lock", "climate"),
        made_up("mqtt", "Battery powered window handle", f"{B}/Door/door"),
        made_up("mqtt", "Census", "sensor/People"),
    ],
    ids=lambda device: device["model"],
)
async def test_what_only_looks_like_a_sensor_of_people_is_not_proposed(hass, device):
    install(hass, device)

    assert await async_propose_sensors(hass) == []


async def test_a_thermostat_with_a_real_sensor_is_proposed(hass):
    install(hass, made_up("ecobee", "ecobee3", f"{B}/Occupancy/occupancy", "climate"))

    assert await roles(hass) == {f"{B}.thing_occupancy": "motion"}


@pytest.mark.parametrize(
    ("entities", "expected"),
    [
        (("Motion/motion", "Person/motion/person", "Pet/motion/pet"), "person"),
        (("Mouvement/motion", "Personne/motion/person", "Bête/motion/pet"), "personne"),
        (("Motion/motion", "Haustier/motion/pet"), "motion"),
    ],
)
async def test_a_camera_is_heard_by_its_person_entity_if_it_has_one(hass, entities, expected):
    install(hass, made_up("reolink", "E1", "camera", *(f"{B}/{line}" for line in entities)))

    assert await roles(hass) == {f"{B}.thing_{expected}": "motion"}


async def test_hues_grouped_motion_is_left_out_but_not_its_motion_aware_zone(hass):
    (member,) = install(hass, *real("Hue motion sensor 1", "Lounge"))
    assert await async_propose_sensors(hass) == [member]

    registry = er.async_get(hass)
    room = registry.async_get(f"{B}.lounge_motion")
    zone = registry.async_get_or_create(
        B,
        "hue",
        "aware",
        config_entry=hass.config_entries.async_get_entry(room.config_entry_id),
        device_id=room.device_id,
        original_device_class="motion",
        original_name="Lounge area",
    )
    assert set(await async_propose_sensors(hass)) == {member, zone.entity_id}


@pytest.mark.parametrize(
    ("platform", "model", "name", "is_tv"),
    [
        ("cast", "Chromecast", "Thing", True),
        ("apple_tv", "Gen4K", "Thing", True),
        ("kodi", "", "Thing", True),
        ("dlna_dmr", "UE55", "Fernseher", True),
        ("cast", "Chromecast Audio", "Thing", False),
        ("apple_tv", "HomePod", "Thing", False),
        ("dlna_dmr", "HW-Q600", "TV soundbar", False),
        ("mpd", "", "Thing", False),
    ],
)
async def test_a_player_with_no_device_class(hass, platform, model, name, is_tv):
    install(hass, made_up(platform, model, "media_player", name=name))

    assert list((await roles(hass)).values()) == ["tv"] * is_tv


async def test_zones_in_areas_of_their_own_are_each_proposed(hass):
    (whole,) = install(hass, *real("Presence-Sensor-FP2-1A2B"))
    zones = [whole.replace("sensor_1", f"sensor_{number}") for number in (2, 3)]
    kitchen = ar.async_get(hass).async_create("Kitchen")
    er.async_get(hass).async_update_entity(zones[0], area_id=kitchen.id)

    assert await roles(hass) == dict.fromkeys([whole, *zones], "presence")


async def test_two_things_on_one_device_are_both_proposed(hass):
    outlets = ("sensor/Anna's PC/power", "sensor/Ben's PC/power")
    install(hass, made_up("tplink", "HS300", *outlets))

    assert list((await roles(hass)).values()) == ["desk", "desk"]
