"""What Home Assistant switches is told from what people do."""

from dataclasses import replace

import pytest
from homeassistant.components.light import ColorMode, LightEntity, LightEntityFeature
from homeassistant.core import Context
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers import label_registry as lr
from homeassistant.setup import async_setup_component
from pytest_homeassistant_custom_component.common import (
    MockConfigEntry,
    async_mock_service,
    setup_test_component_platform,
)

from custom_components.multiresident.engine.home import Resident, Role, Sensor, Sign
from custom_components.multiresident.states.causes import BOUNCE, SLOW

from .house import FLAT

LAMP, ALL, FAN = "light.lamp", "light.all", "switch.fan"
SENSORS = {
    LAMP: Sensor("kitchen", Role.LIGHT),
    ALL: Sensor("hall", Role.LIGHT),
    FAN: Sensor("kitchen", Role.CONTROL),
}
HOME = replace(FLAT, sensors=FLAT.sensors | SENSORS, floors={"kitchen": "ground"})


class Bulb(LightEntity):
    """Takes every order, and leaves it to the test to say when it has obeyed."""

    _attr_color_mode = ColorMode.BRIGHTNESS
    _attr_is_on = _attr_should_poll = False
    _attr_supported_features = LightEntityFeature.TRANSITION

    def __init__(self, name):
        self._attr_name = self._attr_unique_id = name
        self._attr_supported_color_modes = {ColorMode.BRIGHTNESS}

    async def async_turn_on(self, **_):
        pass

    async def async_turn_off(self, **_):
        pass


@pytest.fixture
async def house(bare_house, hass):
    setup_test_component_platform(hass, "light", [Bulb("lamp"), Bulb("other")])
    for domain, config in {
        "homeassistant": {},
        "light": {"platform": "test"},
        "group": {"downstairs": [LAMP]},
        "scene": [
            {"name": "dinner", "entities": {LAMP: "on"}},
            {"name": "elsewhere", "entities": {"light.other": "on"}},
        ],
    }.items():
        assert await async_setup_component(hass, domain, {domain: config})
    await bare_house.idle()
    for domain, action in (("switch", "turn_on"), ("hub", "activate"), ("hub", "publish")):
        async_mock_service(hass, domain, action)
    hass.states.async_set("scene.in_a_hub", "unknown")
    hass.states.async_set("light.hub_room", "off", {"entity_id": {LAMP}})
    hass.states.async_set("light.radio_group", "off", {"group_entities": ["light.hub_room"]})
    hass.states.async_set(ALL, "off", {"entity_id": ["light.other", ALL]})
    await bare_house.install(HOME, capture_days=1)
    label = lr.async_get(hass).async_create("Cosy").label_id
    er.async_get(hass).async_update_entity(LAMP, labels={label})
    await bare_house.wait(5)
    return bare_house


async def act(house, action, context=None, **data):
    await house.hass.services.async_call(*action.split("."), data, blocking=True, context=context)


async def after(house, seconds, entity_id, state):
    """Have an entity take a state with no context, and return its plain state."""
    await house.wait(seconds)
    await house.set(entity_id, state)
    return (await house.captured(entity_id))[-1]


async def test_a_light_starts_as_automated_and_then_only_its_switching_counts(house):
    await house.set(LAMP, "on")
    await house.set(LAMP, "on", brightness=20)
    await house.set(LAMP, "unavailable")

    assert await house.captured(LAMP) == ["automated:off", "manual:on", "unavailable"]


async def test_a_light_that_is_late_to_start_starts_as_automated(house):
    await house.set(LAMP, "unavailable")
    await house.restart()
    assert await after(house, 5, LAMP, "on") == "automated:on"


@pytest.mark.parametrize(
    ("action", "data", "cause"),
    [
        ("light.turn_on", {"entity_id": LAMP}, "automated"),
        ("light.turn_on", {"entity_id": "light.other, Light.Lamp"}, "automated"),
        ("light.turn_on", {"entity_id": "all"}, "automated"),
        ("light.toggle", {"area_id": "kitchen"}, "automated"),
        ("light.turn_on", {"floor_id": ["ground"]}, "automated"),
        ("light.turn_on", {"label_id": "cosy"}, "automated"),
        ("light.turn_on", {"entity_id": "group.downstairs"}, "automated"),
        ("light.turn_on", {"entity_id": "light.hub_room"}, "automated"),
        ("light.turn_on", {"entity_id": "light.radio_group"}, "automated"),
        ("homeassistant.turn_on", {"area_id": "kitchen"}, "automated"),
        ("scene.turn_on", {"entity_id": "scene.dinner"}, "automated"),
        ("scene.apply", {"entities": {LAMP: "on"}}, "automated"),
        ("hub.activate", {"entity_id": "scene.in_a_hub"}, "automated"),
        ("light.turn_on", {"entity_id": "light.other"}, "manual"),
        ("light.turn_on", {"area_id": "bathroom"}, "manual"),
        ("light.turn_off", {"entity_id": LAMP}, "manual"),
        ("switch.turn_on", {"area_id": "kitchen"}, "manual"),
        ("switch.turn_on", {"entity_id": "all"}, "manual"),
        ("scene.turn_on", {"entity_id": "scene.elsewhere"}, "manual"),
        ("hub.publish", {"entity_id": [{}], "device_id": 7, "transition": "slow"}, "manual"),
    ],
)
async def test_a_slow_light_follows_any_action_that_names_it(house, action, data, cause, caplog):
    await act(house, action, **data)

    assert await after(house, 20, LAMP, "on") == f"{cause}:on"
    assert "Error" not in caplog.text


async def test_an_action_on_its_device_names_it(house, hass):
    (owner := MockConfigEntry(domain="test")).add_to_hass(hass)
    device = dr.async_get(hass).async_get_or_create(
        config_entry_id=owner.entry_id, identifiers={("test", "lamp")}
    )
    er.async_get(hass).async_update_entity(LAMP, device_id=device.id)
    await act(house, "light.turn_on", device_id=device.id)

    assert await after(house, 20, LAMP, "on") == "automated:on"


async def test_a_group_follows_an_action_on_a_member(house):
    await act(house, "light.turn_on", entity_id="light.other")
    assert await after(house, 20, ALL, "on") == "automated:on"


async def test_a_light_follows_an_action_on_the_switch_that_it_stands_for(house, hass):
    er.async_get(hass).async_update_entity_options(LAMP, "switch_as_x", {"entity_id": "switch.a"})
    await act(house, "switch.turn_on", entity_id="switch.a")
    assert await after(house, 20, LAMP, "on") == "automated:on"


async def test_a_change_in_the_context_of_an_action_follows_it(house, hass):
    await act(house, "hub.publish", context := Context(), topic="lamp")
    hass.states.async_set(LAMP, "on", context=context)
    await house.idle()
    assert (await house.captured(LAMP))[-1] == "automated:on"


@pytest.mark.parametrize(
    ("action", "data", "seconds", "cause"),
    [
        ("light.turn_off", {}, SLOW + 1, "manual"),
        ("light.turn_off", {"transition": 300}, 310, "automated"),
        ("light.turn_off", {"transition": 300}, 301 + SLOW, "manual"),
        ("light.turn_on", {"brightness": 0}, 20, "automated"),
        ("light.turn_on", {"brightness": 9}, BOUNCE - 1, "automated"),
        ("light.turn_on", {"brightness": 9}, BOUNCE + 1, "manual"),
    ],
)
async def test_an_action_explains_only_so_much(house, action, data, seconds, cause):
    await house.set(LAMP, "on")
    await act(house, action, entity_id=LAMP, **data)
    assert await after(house, seconds, LAMP, "off") == f"{cause}:off"


async def test_someone_who_overrules_an_action_has_taken_over(house):
    await act(house, "light.turn_on", entity_id=LAMP)

    assert await after(house, 1, LAMP, "on") == "automated:on"
    assert await after(house, 15, LAMP, "off") == "manual:off"
    assert await after(house, 5, LAMP, "on") == "manual:on"


async def test_a_control_is_marked_unless_a_person_switched_it(house):
    await act(house, "switch.turn_on", entity_id=FAN)
    await after(house, 3, FAN, "on")
    await after(house, 120, FAN, "off")

    assert await house.captured(FAN) == ["automated:off", "automated:on", "off"]


@pytest.mark.parametrize("sensors", [SENSORS, {}], ids=["also a sensor", "only a sign"])
async def test_a_residents_sign_on_a_light_shows_only_if_a_person_switched_it(
    bare_house, hass, sensors
):
    async_mock_service(hass, "light", "turn_on")
    async_mock_service(hass, "homeassistant", "update_entity")
    hass.states.async_set(LAMP, "off")
    anna = Resident(signs=(Sign(LAMP, "on", "kitchen"),))
    await bare_house.install(
        replace(FLAT, sensors=FLAT.sensors | sensors, residents={"anna": anna})
    )
    shown = []
    for action in ("light.turn_on", "homeassistant.update_entity"):
        await act(bare_house, action, entity_id=LAMP)
        await bare_house.set(LAMP, "on")
        await bare_house.walk("hall", "kitchen")
        reasons = (await bare_house.call("explain", resident="sensor.anna_area"))["reasons"]
        shown.append(any("showing Anna's sign" in reason for reason in reasons))
        await bare_house.wait(2 * SLOW)
        await bare_house.set(LAMP, "off")
    assert shown == [False, True]
