"""A resident's scene or music that follows them."""

from dataclasses import replace

import pytest
from homeassistant.helpers import entity_registry as er
from homeassistant.setup import async_setup_component

from tests.integration.house import FLAT

from .conftest import device, restart_automations, say, set_guest_mode

STARTED, STOPPED = "start living_room", "stop living_room"


@pytest.fixture
async def follow(house, hass, use, said):
    """Return a function that has music follow Anna, who has the living room to herself."""
    assert await async_setup_component(hass, "input_text", {"input_text": {"music": {}}})

    async def follow(**inputs):
        await use(
            "follow_me",
            resident=device(hass, "anna"),
            rooms=["living_room", "kitchen"],
            memory="input_text.music",
            on_start=say("start {{ area_id }}"),
            on_stop=say("stop {{ area_id }}: {{ reason }}"),
            **inputs,
        )
        await house.walk("living_room", "hall", "living_room", "living_room")
        await stay(house, "living_room", minutes=1)

    return follow


async def stay(house, *areas, minutes):
    """Keep someone moving in each area, and Ben in his bedroom unless there are two."""
    await house.stay(*(*areas, "ben_bedroom")[:2], minutes=minutes)


async def test_it_moves_when_she_settles_and_not_for_an_errand(house, follow, said):
    await follow()
    await house.walk("living_room", "hall", "kitchen", "kitchen", "hall", "living_room")
    await stay(house, "living_room", minutes=2)
    assert said() == [STARTED]
    await house.walk("living_room", "hall", "kitchen", "kitchen")
    await stay(house, "kitchen", minutes=1)
    assert said() == [STARTED, f"{STOPPED}: left", "start kitchen"]
    await house.walk("kitchen", "hall", "bathroom", "bathroom")
    await stay(house, "bathroom", minutes=2)
    assert said()[3:] == ["stop kitchen: left"]


async def test_it_yields_to_ben_and_comes_back_when_he_has_gone(house, follow, said):
    await follow()
    await house.correct("ben", area="living_room")
    await house.wait(5)
    assert said() == [STARTED]
    await house.stay("living_room", minutes=6)
    assert said() == [STARTED, f"{STOPPED}: company"]
    await house.correct("ben", area="ben_bedroom")
    await stay(house, "living_room", minutes=1)
    assert said()[2:] == [STARTED]


async def test_it_yields_to_guests_even_after_a_reload(house, follow, said):
    await follow()
    await house.restart()
    await stay(house, "living_room", minutes=1)
    await set_guest_mode(house.hass, "on")
    await house.wait(20)
    assert said() == [STARTED, f"{STOPPED}: company"]
    await stay(house, "living_room", minutes=6)
    assert said() == [STARTED, f"{STOPPED}: company"]


async def test_it_stops_when_she_falls_asleep(house, follow, said):
    await follow()
    await house.correct("anna", area="living_room", activity="sleeping")
    await house.wait(minutes=5)
    assert said() == [STARTED, f"{STOPPED}: asleep"]


async def test_it_does_not_follow_her_at_night(house, follow, said):
    await house.wait(hours=5)
    await house.settle_in()
    await follow()
    assert house.state("sensor.anna_area") == "Living room"
    assert said() == []


async def test_a_restart_neither_repeats_it_nor_leaves_it_on_behind_her(house, follow, said):
    await follow()
    await house.restart()
    await restart_automations(house.hass)
    await stay(house, "living_room", minutes=6)
    assert said() == [STARTED]
    await house.hass.services.async_call("automation", "turn_off", {"entity_id": "all"}, True)
    await house.correct("anna", area="kitchen")
    await restart_automations(house.hass)
    assert said() == [STARTED, f"{STOPPED}: left"]
    await stay(house, "kitchen", minutes=6)
    assert said()[2:] == ["start kitchen"]


async def test_it_starts_only_once_everyone_can_be_placed(house, follow, said):
    await follow()
    await house.stop()
    await house.wait(hours=1)
    await house.start()
    await house.correct("anna", area="living_room", activity="relaxing")
    await house.wait(minutes=5)
    assert house.state("sensor.ben_area") == "unknown"
    assert said() == [STARTED, f"{STOPPED}: unknown"]
    await house.correct("ben", area="ben_bedroom")
    await stay(house, "living_room", minutes=1)
    assert said()[2:] == [STARTED]


async def test_only_the_scene_of_her_room_is_turned_on(house, hass, follow, lit):
    lamps = {"living_room": "hall", "kitchen": "kitchen"}
    scenes = [
        {"id": a, "name": a, "entities": {f"light.{lamp}": "on"}} for a, lamp in lamps.items()
    ]
    assert await async_setup_component(hass, "scene", {"scene": scenes})
    await house.idle()
    for area in lamps:
        er.async_get(hass).async_update_entity(f"scene.{area}", area_id=area)
    await follow(scenes=[f"scene.{area}" for area in lamps])
    assert list(lit()) == ["hall"]


async def test_a_room_may_be_named_by_a_number(bare_house, hass, use, said):
    house = bare_house
    await house.install(
        replace(
            FLAT,
            areas=FLAT.areas | {"101": FLAT.areas["living_room"]},
            neighbours=(*FLAT.neighbours, ("hall", "101")),
        )
    )
    await house.settle_in()
    assert await async_setup_component(hass, "input_text", {"input_text": {"music": {}}})
    await use(
        "follow_me",
        resident=device(hass, "anna"),
        rooms=["101"],
        memory="input_text.music",
        on_start=say("start", area_id="{{ area_id }}"),
        on_stop=say("stop", area_id="{{ area_id }}"),
    )
    for _ in range(7):
        await house.correct("anna", area="101", activity="relaxing")
        await house.stay("ben_bedroom", minutes=1)
    assert (said(), said("area_id")) == (["start"], [["101"]])
