"""What set-up proposes and guesses."""

import pytest
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import entity_registry as er

from custom_components.multiresident.discovery.guess import (
    async_propose_sensors,
    guess_kind,
    guess_role,
)
from custom_components.multiresident.engine.home import HOUR, MINUTE, Change

from .registries import ESPHOME, OCCUPANCY, ZHA, ZIGBEE2MQTT, add_device


async def roles(hass):
    return {
        e: guess_role(hass, er.async_get(hass).async_get(e))
        for e in await async_propose_sensors(hass)
    }


@pytest.mark.parametrize(
    ("platform", "devices"), [("mqtt", ZIGBEE2MQTT), ("zha", ZHA), ("esphome", ESPHOME)]
)
async def test_proposals_and_roles(hass, platform, devices):
    expected = {}
    for area, name, model, entities in devices:
        entity_ids = add_device(hass, platform, area, name, model, entities)
        expected |= {e: role for e, role in zip(entity_ids, entities.values(), strict=True) if role}

    assert await roles(hass) == expected


async def test_groups_and_other_integrations_aggregates_are_not_proposed(hass):
    (real,) = add_device(hass, "mqtt", "Hall", "Hall", "SNZB-03", [OCCUPANCY])
    for platform in ("group", "magic_areas", "area_occupancy", "template", "multiresident"):
        add_device(hass, platform, "Hall", f"Hall {platform}", "", [OCCUPANCY])
    (group,) = add_device(hass, "hue", "Hall", "Hall zone", "", [OCCUPANCY])
    hass.states.async_set(group, "off", {"entity_id": [real], "device_class": "occupancy"})

    assert await async_propose_sensors(hass) == [real]


async def test_a_tv_is_proposed_and_a_speaker_is_not(hass):
    (tv,) = add_device(hass, "webostv", "Lounge", "LG", "OLED55", [("media_player", None, "tv")])
    add_device(hass, "sonos", "Lounge", "Sonos", "One", [("media_player", None, "speaker")])

    assert await roles(hass) == {tv: "tv"}


@pytest.mark.parametrize(
    ("domain", "name", "device_class", "role"),
    [
        ("switch", "Extractor", None, "control"),
        ("switch", "Hob", None, "stove"),
        ("cover", "Shutter", "shutter", "control"),
        ("binary_sensor", "Car", "garage_door", "exit"),
        ("binary_sensor", "Toilet flush", None, "toilet"),
        ("binary_sensor", "Input 1", None, "motion"),
        ("sensor", "TV plug", "power", "tv"),
        ("sensor", "Desk lamp", "power", "control"),
        ("switch", "Computer", None, "desk"),
        ("binary_sensor", "Desk", None, "desk"),
        ("sensor", "People", None, "count"),
        ("light", "Bed", None, "light"),
        ("lock", "Cupboard", None, "lock"),
        ("event", "Toilet", "doorbell", "button"),
    ],
)
async def test_the_role_of_an_entity_that_the_user_adds(hass, domain, name, device_class, role):
    (entity_id,) = add_device(hass, "shelly", "Lounge", name, "", [(domain, None, device_class)])

    assert guess_role(hass, er.async_get(hass).async_get(entity_id)) == role


@pytest.mark.parametrize(
    ("name", "spell", "count", "role"),
    [
        ("Sensor", 2 * HOUR, 3, "presence"),
        ("Sensor", 12 * HOUR, 1, "motion"),
        ("Presence", 2 * MINUTE, 50, "motion"),
        ("Presence", 2 * MINUTE, 5, "presence"),
    ],
)
async def test_recorded_behaviour_tells_an_unknown_model(hass, name, spell, count, role):
    (entity_id,) = add_device(hass, "mqtt", "Lounge", name, "TS0601", [OCCUPANCY])
    past = [Change(i * spell, entity_id, ("on", "off")[i % 2]) for i in range(2 * count)]

    assert guess_role(hass, er.async_get(hass).async_get(entity_id), past) == role


async def test_area_kinds(hass):
    expected = {
        "Master Bedroom": "bedroom",
        "Anna's room": "bedroom",
        "Bedroom 2": "bedroom",
        "Kinderzimmer": "bedroom",
        "Master bath": "bathroom",
        "En-suite": "bathroom",
        "Gäste-WC": "bathroom",
        "Salle de bains": "bathroom",
        "Küche": "kitchen",
        "Kitchen / Diner": "kitchen",
        "Woonkamer": "living",
        "Family Room": "living",
        "Comedor": "dining",
        "Ben's office": "office",
        "Upstairs hallway": "hall",
        "Upstairs": "other",
        "Garden": "other",
        "Garage": "other",
        "寝室": "other",
    }
    areas = ar.async_get(hass)

    assert {name: guess_kind(areas.async_create(name)) for name in expected} == expected
    assert guess_kind(areas.async_create("Sovrum", icon="mdi:bed-king")) == "bedroom"
    assert guess_kind(areas.async_create("Kök", aliases={"Kitchen"})) == "kitchen"
