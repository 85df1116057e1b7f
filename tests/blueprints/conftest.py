"""Each blueprint runs in a test `hass`, on the real integration."""

import asyncio
import shutil
from pathlib import Path

import pytest
from homeassistant.components.light import ColorMode, LightEntity
from homeassistant.const import EVENT_HOMEASSISTANT_STARTED
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import entity_registry as er
from homeassistant.setup import async_setup_component
from pytest_homeassistant_custom_component.common import (
    async_mock_service,
    setup_test_component_platform,
)

from tests.integration.conftest import bare_house, evening, hass_config_dir, hass_storage, house

__all__ = ["bare_house", "evening", "hass_config_dir", "hass_storage", "house"]

BLUEPRINTS = Path(__file__).parents[2] / "blueprints"


def say(word, **more):
    """Return actions that `said` hears."""
    return [{"action": "test.say", "data": {"word": word, **more}}]


def device(hass, name):
    """Return what the device selector gives for a resident."""
    return (
        dr.async_get(hass)
        .async_get(er.async_get(hass).async_get(f"sensor.{name}_area").device_id)
        .id
    )


async def take_turns():
    """Let other tasks run, without waiting for an automation that is itself waiting."""
    for _ in range(40):
        await asyncio.sleep(0)


async def restart_automations(hass):
    """Do to the automations what a restart does: cut their runs short, and tell them of a start."""
    for action in ("turn_off", "turn_on"):
        await hass.services.async_call("automation", action, {"entity_id": "all"}, blocking=True)
    hass.bus.async_fire(EVENT_HOMEASSISTANT_STARTED)
    await take_turns()


async def set_guest_mode(hass, state):
    switch = {"entity_id": "switch.household_guest_mode"}
    await hass.services.async_call("switch", f"turn_{state}", switch, blocking=True)
    await take_turns()


async def run_actions(hass):
    await hass.services.async_call("automation", "trigger", {"entity_id": "all"}, blocking=True)


@pytest.fixture
async def said(hass):
    calls = async_mock_service(hass, "test", "say")
    return lambda field="word": [call.data[field] for call in calls]


@pytest.fixture
async def use(hass, caplog):
    """Return a function that makes an automation from a blueprint, which must log no error."""
    shutil.copytree(BLUEPRINTS, hass.config.path("blueprints/automation/multiresident"))

    async def automate(name, **inputs):
        blueprint = {"path": f"multiresident/{name}.yaml", "input": inputs}
        config = {"automation": {"alias": name, "use_blueprint": blueprint}}
        assert await async_setup_component(hass, "automation", config)
        assert hass.states.get(f"automation.{name}").state == "on"

    yield automate
    complaints = [r for r in caplog.get_records("call") if r.levelname in ("WARNING", "ERROR")]
    assert not [r.message for r in complaints if "automation" in r.name or "template" in r.name]
    await hass.services.async_call("automation", "turn_off", {"entity_id": "all"}, blocking=True)


class Lamp(LightEntity):
    _attr_color_mode = ColorMode.BRIGHTNESS
    _attr_is_on = _attr_should_poll = False

    def __init__(self, name):
        self._attr_name = name
        self._attr_supported_color_modes = {ColorMode.BRIGHTNESS}

    async def async_turn_on(self, brightness=255, **_):
        self._attr_is_on, self._attr_brightness = True, brightness
        self.async_write_ha_state()

    async def async_turn_off(self, **_):
        self._attr_is_on = False
        self.async_write_ha_state()


@pytest.fixture
async def lit(hass):
    """Put up lamps, and return a function that gives the brightness of those that are on."""
    setup_test_component_platform(hass, "light", [*map(Lamp, ("hall", "kitchen", "bathroom"))])
    assert await async_setup_component(hass, "light", {"light": {"platform": "test"}})
    await hass.async_block_till_done()
    return lambda: {
        light.object_id: light.attributes["brightness"]
        for light in hass.states.async_all("light")
        if light.state == "on"
    }
