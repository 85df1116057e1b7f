"""A resident's own actions for an activity."""

from unittest.mock import patch

import pytest
from homeassistant.core import callback
from homeassistant.helpers import trigger

from custom_components.multiresident.automations.timers import async_get_episodes
from custom_components.multiresident.const import now
from custom_components.multiresident.engine.home import DAY, MINUTE
from tests.integration.dialogs import add_activity

from .conftest import device, run_actions, say

ACTIONS = {"activity": "cooking", "on_start": say("start"), "on_end": say("end")}


async def turn(hass, state):
    await hass.services.async_call("automation", f"turn_{state}", {"entity_id": "all"}, True)


async def restart(house, seconds, present=None):
    """Keep only what is on the disk, where a power cut may have left an older `present`."""
    await house.stop()
    await turn(house.hass, "off")
    async_get_episodes(house.hass).clear()
    if present:
        (house.folder / "present.json").write_bytes(present)
    await house.wait(seconds)
    await house.start()
    await turn(house.hass, "on")


async def relax(house, minutes):
    await house.correct("anna", area="living_room", activity="relaxing")
    await house.stay("living_room", "ben_bedroom", minutes=minutes)


async def cook(house, name, elsewhere):
    await house.correct(name, area="kitchen", activity="cooking")
    await house.stay("kitchen", elsewhere, minutes=1)


async def test_it_follows_one_resident(house, use, said):
    await use("activity_actions", resident=device(house.hass, "anna"), **ACTIONS)
    await cook(house, "ben", "living_room")
    assert said() == []
    await house.correct("ben", area="ben_bedroom")
    await cook(house, "anna", "ben_bedroom")
    assert said() == ["start"]
    await relax(house, minutes=7)
    assert said() == ["start", "end"]


async def test_without_a_resident_it_follows_anyone(house, use, said):
    await use("activity_actions", **ACTIONS)
    await cook(house, "ben", "living_room")
    assert said() == ["start"]


async def test_losing_the_estimate_neither_ends_nor_restarts_it(house, use, said):
    await use("activity_actions", resident=device(house.hass, "anna"), **ACTIONS)
    await cook(house, "anna", "ben_bedroom")
    await house.stop()
    assert house.state("sensor.anna_activity") == "unavailable"
    await house.wait(40)
    await house.start()
    await house.wait(40)
    assert said() == ["start"]


async def test_it_takes_an_own_activity_by_its_key(house, use, said):
    await add_activity(house, "Baking bread", "cooking")
    await use("activity_actions", **ACTIONS | {"activity": "baking_bread"})
    for activity, words in (
        ("cooking", []),
        ("baking_bread", ["start"]),
        ("cooking", ["start", "end"]),
    ):
        await house.correct("anna", area="kitchen", activity=activity)
        await house.stay("kitchen", "ben_bedroom", minutes=1)
        assert said() == words


async def test_a_pause_in_cooking_is_no_second_meal(house, use, said):
    await use("activity_actions", **ACTIONS)
    for minutes in (2, 7):
        await cook(house, "anna", "ben_bedroom")
        assert said() == ["start"]
        await relax(house, minutes)
    assert said() == ["start", "end"]
    await cook(house, "anna", "ben_bedroom")
    assert said() == ["start", "end", "start"]


async def test_what_was_too_short_to_start_does_not_end(house, use, said):
    await use("activity_actions", settle={"minutes": 2}, cooking_pause={"seconds": 1}, **ACTIONS)
    await cook(house, "anna", "ben_bedroom")
    await relax(house, minutes=4)
    assert said() == []


@pytest.mark.parametrize("seconds", [60, 3700])
async def test_the_end_comes_after_a_restart_too(house, use, said, seconds):
    await use("activity_actions", **ACTIONS)
    await cook(house, "anna", "ben_bedroom")
    await restart(house, seconds)
    await relax(house, minutes=7)
    assert said() == ["start", "end"]


@pytest.mark.parametrize("error", [-7 * DAY, 7 * DAY])
async def test_the_end_comes_after_a_wrong_clock_is_set_right_while_stopped(
    house, hass, use, said, error
):
    await house.stop()
    await house.move_to(now() + error)
    await house.start()
    await use("activity_actions", **ACTIONS)
    await relax(house, minutes=1)
    await cook(house, "anna", "ben_bedroom")
    await house.stop()
    await turn(hass, "off")
    async_get_episodes(hass).clear()
    await house.move_to(now() - error + MINUTE)
    await house.start()
    await turn(hass, "on")
    await relax(house, minutes=7)
    assert said() == ["start", "end"]


async def test_the_end_comes_after_the_clock_skips_a_power_cut(house, hass, use, said):
    await use("activity_actions", **ACTIONS)
    await cook(house, "anna", "ben_bedroom")
    await restart(house, 1)
    loop_time = hass.loop.time
    with patch.object(hass.loop, "time", lambda: loop_time() - 3600):
        house.freezer.tick(3600)
        await relax(house, minutes=7)
        await house.stop()
    assert said() == ["start", "end"]


async def test_a_start_or_an_end_that_falls_due_during_a_restart_comes_after_it(house, use, said):
    anna = device(house.hass, "anna")
    await use("activity_actions", resident=anna, **ACTIONS | {"activity": "working"})
    for activity, words in (("working", ["start"]), ("relaxing", ["start", "end"])):
        await house.correct("anna", area="living_room", activity=activity)
        await house.wait(10)
        await restart(house, 60)
        await house.wait(2)
        assert said() == words


async def test_a_pause_carries_on_over_a_restart_and_a_power_cut_repeats_no_end(house, use, said):
    await use("activity_actions", **ACTIONS)
    await cook(house, "anna", "ben_bedroom")
    await relax(house, minutes=3)
    await restart(house, 60)
    await relax(house, minutes=1)
    assert said() == ["start"]
    await relax(house, minutes=1)
    assert said() == ["start", "end"]

    await restart(house, 5, (house.folder / "present.json").read_bytes())
    await house.wait(2)
    assert said() == ["start", "end"]


@pytest.mark.parametrize("named", [True, False])
async def test_a_reset_ends_nothing_and_loses_neither_end_nor_start(house, use, said, named):
    resident = device(house.hass, "anna") if named else ""
    await use("activity_actions", resident=resident, cooking_pause={"seconds": 0}, **ACTIONS)
    await cook(house, "anna", "ben_bedroom")
    await house.call("reset_learning")
    await house.wait(40)
    assert said() == ["start"]
    await relax(house, minutes=1)
    await cook(house, "anna", "ben_bedroom")
    assert said() == ["start", "end", "start"]


async def test_a_start_that_only_another_automation_had_has_no_end(house, hass, use, said):
    await use("activity_actions", cooking_pause={"seconds": 0}, **ACTIONS)
    options = {"resident": "", "activity": "cooking", "for": 30, "pause": 0}
    twin = [{"platform": "multiresident.activity_started", "options": options}]
    twin = await trigger.async_validate_trigger_config(hass, twin)
    detach = await trigger.async_initialize_triggers(
        hass, twin, callback(lambda *_: None), "test", "twin", print
    )
    await turn(hass, "off")
    await cook(house, "anna", "ben_bedroom")
    await turn(hass, "on")
    await relax(house, minutes=1)
    detach()
    assert said() == []


async def test_run_actions_tries_the_start_and_swallows_no_real_one(house, use, said):
    await use("activity_actions", **ACTIONS)
    await run_actions(house.hass)
    await cook(house, "anna", "ben_bedroom")
    assert said() == ["start", "start"]
