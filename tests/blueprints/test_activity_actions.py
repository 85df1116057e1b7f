"""A resident's own actions for an activity."""

import pytest

from tests.integration.dialogs import add_activity

from .conftest import device, restart_automations, run_actions, say, take_turns

ACTIONS = {"activity": "cooking", "on_start": say("start"), "on_end": say("end")}


@pytest.fixture(autouse=True)
def runs_that_wait(house):
    house.idle = take_turns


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


async def test_the_end_comes_after_a_restart_too(house, use, said):
    await use("activity_actions", **ACTIONS)
    await cook(house, "anna", "ben_bedroom")
    await restart_automations(house.hass)
    await relax(house, minutes=7)
    assert said() == ["start", "end"]


async def test_run_actions_tries_the_start_and_swallows_no_real_one(house, use, said):
    await use("activity_actions", **ACTIONS)
    await run_actions(house.hass)
    await cook(house, "anna", "ben_bedroom")
    assert said() == ["start", "start"]
