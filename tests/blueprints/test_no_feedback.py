"""Lights that a blueprint switches are no evidence of anyone."""

from dataclasses import replace

import pytest
from homeassistant.setup import async_setup_component
from pytest_homeassistant_custom_component.common import setup_test_component_platform

from custom_components.multiresident.engine.home import Role, Sensor
from tests.integration.house import FLAT

from .conftest import Lamp
from .test_room_lights import KITCHEN, enter

LIGHT = "light.kitchen"


def chance_of_the_kitchen(house):
    engine = house.coordinator.engine
    return engine.whereabouts.places[:, engine.home.places.index("kitchen")].sum()


@pytest.mark.parametrize("target", [{"entity_id": LIGHT}, {"area_id": "kitchen"}])
async def test_room_lights_never_feed_back(bare_house, hass, use, target):
    house, lamp = bare_house, Lamp("kitchen")
    lamp._attr_unique_id = "kitchen"
    setup_test_component_platform(hass, "light", [lamp])
    assert await async_setup_component(hass, "light", {"light": {"platform": "test"}})
    await house.idle()
    sensors = FLAT.sensors | {LIGHT: Sensor("kitchen", Role.LIGHT)}
    await house.install(replace(FLAT, sensors=sensors), capture_days=1)
    await house.settle_in()
    await use("room_lights", **KITCHEN | {"lights": target})

    await enter(house)
    await house.walk("kitchen", "hall", "living_room")
    await house.stay("living_room", "ben_bedroom", minutes=1)
    assert house.state(LIGHT) == "on"
    chances = []
    for _ in range(60):
        await house.wait(5)
        chances.append(chance_of_the_kitchen(house))

    assert await house.captured(LIGHT) == ["automated:off", "automated:on", "automated:off"]

    await lamp.async_turn_on()
    await house.idle()
    assert chance_of_the_kitchen(house) > max(chances)
