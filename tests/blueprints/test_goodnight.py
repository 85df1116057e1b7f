"""Goodnight when everyone is asleep. The tests begin at six in the evening."""

import pytest

from custom_components.multiresident.const import now
from multiresident_engine.home import MINUTE, SECOND
from tests.integration.house import FLAT

from .conftest import restart_automations, run_actions, say

ASLEEP = "binary_sensor.household_everyone_asleep"


@pytest.fixture
def goodnight(use):
    inputs = {"everyone_asleep": ASLEEP, "goodnight": say("night"), "asleep_for": {"minutes": 2}}
    return lambda start="18:00:00": use("goodnight", night_starts=start, **inputs)


async def go_to_sleep(house, *names):
    for name in names:
        await house.correct(name, area=f"{name}_bedroom", activity="sleeping")
    await house.wait(minutes=2)
    await next_look(house)


async def next_look(house, late=0):
    await house.move_to(now() - now() % MINUTE + MINUTE + 999 + late)


async def test_it_waits_for_the_last_and_runs_once_a_night(house, goodnight, said):
    await goodnight()
    await go_to_sleep(house, "ben")
    assert said() == []
    await go_to_sleep(house, "anna", "ben")
    assert said() == ["night"]
    await house.correct("anna", area="bathroom", activity="personal_care")
    await go_to_sleep(house, "anna", "ben")
    assert house.state(ASLEEP) == "on"
    assert said() == ["night"]


async def test_early_sleepers_get_it_when_the_night_starts(house, goodnight, said):
    await goodnight("18:10:00")
    await go_to_sleep(house, "anna", "ben")
    assert said() == []
    await house.wait(minutes=5)
    await next_look(house)
    assert said() == ["night"]


async def test_not_in_guest_mode(house, goodnight, said):
    await goodnight()
    switch = {"entity_id": "switch.household_guest_mode"}
    await house.hass.services.async_call("switch", "turn_on", switch, blocking=True)
    await go_to_sleep(house, "anna", "ben")
    assert house.state(ASLEEP) == "on"
    assert said() == []


async def test_not_while_it_cannot_be_told(bare_house, goodnight, said):
    await bare_house.install(FLAT)
    await goodnight("18:04:00")
    await bare_house.wait(10)
    await go_to_sleep(bare_house, "ben")
    await bare_house.wait(minutes=2)
    assert bare_house.state(ASLEEP) == "unknown"
    assert said() == []


async def test_run_actions_does_not_use_up_the_night(house, goodnight, said):
    await goodnight()
    await next_look(house, late=20 * SECOND)
    await run_actions(house.hass)
    await restart_automations(house.hass)
    await go_to_sleep(house, "anna", "ben")
    await next_look(house)
    assert said() == ["night", "night"]


async def test_a_restart_does_not_lose_it(house, goodnight, said):
    await goodnight()
    for name in ("anna", "ben"):
        await house.correct(name, area=f"{name}_bedroom", activity="sleeping")
    await restart_automations(house.hass)
    await go_to_sleep(house)
    assert said() == ["night"]


async def test_looks_that_come_late_do_not_run_it_twice(house, goodnight, said):
    await goodnight()
    for name in ("anna", "ben"):
        await house.correct(name, area=f"{name}_bedroom", activity="sleeping")
    for seconds in (4, 4, 4, 4, 0, 4, 0):
        await next_look(house, late=seconds * SECOND)
    assert said() == ["night"]


@pytest.mark.parametrize(("stirs", "runs"), [(False, ["night"]), (True, [])])
async def test_the_wait_is_counted_from_the_last_movement(house, use, said, stirs, runs):
    await house.wait(minutes=21)
    if stirs:
        await house.walk("living_room")
    await use("goodnight", everyone_asleep=ASLEEP, goodnight=say("night"), night_starts="18:00:00")
    await go_to_sleep(house, "anna", "ben")
    assert house.state(ASLEEP) == "on"
    assert said() == runs
