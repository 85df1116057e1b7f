"""The house is empty, and someone is back."""

from dataclasses import replace

import pytest
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.restore_state import async_get as restore_data
from homeassistant.setup import async_setup_component

from custom_components.multiresident.engine.home import Resident
from tests.integration.house import FLAT

from .conftest import restart_automations, run_actions, say, set_guest_mode

MEMORY, PHONE = "input_boolean.house_empty", "person.anna"
ALONE = replace(FLAT, residents={"anna": Resident(areas=("anna_bedroom",), person=PHONE)})


@pytest.fixture
async def house(bare_house, hass, use):
    """Return the flat with Anna alone in it, her phone at home, and the automation running."""
    await bare_house.set(PHONE, "home")
    await bare_house.install(ALONE)
    await bare_house.walk("anna_bedroom", "hall", "living_room", "living_room")
    for domain in ("homeassistant", "input_boolean"):
        assert await async_setup_component(hass, domain, {"input_boolean": {"house_empty": {}}})
    await use("empty_house", memory=MEMORY, on_empty=say("empty"), on_back=say("back"))
    return bare_house


async def pass_minutes(house, minutes):
    for _ in range(minutes):
        await house.wait(minutes=1)


async def go_out(house, minutes=5):
    await house.walk("living_room", "hall")
    await house.pulse("binary_sensor.front_door")
    await pass_minutes(house, minutes)


async def come_in(house):
    await house.pulse("binary_sensor.front_door")
    await house.walk("hall", "living_room", "living_room")


async def test_it_needs_no_word_from_the_phone(house, said):
    await go_out(house, minutes=10)
    assert (said(), house.state(MEMORY)) == (["empty"], "on")
    await come_in(house)
    assert (said(), house.state(MEMORY)) == (["empty", "back"], "off")


async def test_a_moment_outside_runs_neither(house, said):
    await house.correct("anna", area="away")
    await house.wait(minutes=1)
    await come_in(house)
    await house.stay("living_room", minutes=6)
    assert said() == []


async def test_a_sleeper_whose_phone_drops_out_stays_warm(house, said):
    await house.walk("hall", "anna_bedroom", "anna_bedroom")
    await house.wait(minutes=30)
    await house.set(PHONE, "not_home")
    for _ in range(6):
        await house.wait(minutes=10)
    assert said() == []


async def test_guest_mode_keeps_it_warm_and_warms_it_again_even_after_a_reload(house, said):
    await house.restart()
    await set_guest_mode(house.hass, "on")
    await go_out(house, minutes=10)
    assert said() == []
    await set_guest_mode(house.hass, "off")
    await pass_minutes(house, 5)
    await set_guest_mode(house.hass, "on")
    assert said() == ["empty", "back"]


async def test_a_visitor_who_lets_themselves_in_has_it_warm(house, said):
    await go_out(house, minutes=1)
    await house.set(PHONE, "not_home")
    await pass_minutes(house, 10)
    await come_in(house)
    await house.stay("living_room", minutes=25)
    assert house.state("sensor.household_people_home") == "0"
    assert said() == ["empty", "back"]


async def test_a_restart_loses_neither_and_repeats_neither(house, said):
    await house.correct("anna", area="away")
    await house.restart()
    await restart_automations(house.hass)
    await pass_minutes(house, 7)
    saved = await restore_data(house.hass).store.async_load()
    assert {each["state"]["entity_id"]: each["state"]["state"] for each in saved}[MEMORY] == "on"
    await house.restart()
    await restart_automations(house.hass)
    await pass_minutes(house, 7)
    assert said() == ["empty"]
    await house.hass.services.async_call("automation", "turn_off", {"entity_id": "all"}, True)
    await come_in(house)
    await restart_automations(house.hass)
    await house.idle()
    assert said() == ["empty", "back"]


async def test_the_house_is_not_left_cold_when_the_integration_is_gone(house, said):
    await go_out(house, minutes=10)
    await house.stop()
    await pass_minutes(house, 9)
    assert said() == ["empty"]
    await pass_minutes(house, 7)
    assert said() == ["empty", "back"]


async def test_run_actions_tries_one_and_the_other_follows(house, said):
    await run_actions(house.hass)
    await house.stay("living_room", minutes=5)
    assert said() == ["empty", "back"]


@pytest.mark.parametrize(
    "sensor", ["binary_sensor.household_unexplained_presence", "sensor.household_people_home"]
)
async def test_it_goes_on_when_a_sensor_is_renamed(house, said, sensor):
    er.async_get(house.hass).async_update_entity(sensor, new_entity_id=f"{sensor}_renamed")
    await house.stay("living_room", minutes=5)
    assert said() == []
    await go_out(house, minutes=12)
    assert said() == ["empty"]
    await come_in(house)
    assert said() == ["empty", "back"]
