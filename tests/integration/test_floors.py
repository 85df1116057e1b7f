"""The entities of each floor."""

from dataclasses import replace

import pytest
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import floor_registry as fr

from .house import AREAS, FLAT

HOUSE = replace(FLAT, floors={a: "upstairs" if "bedroom" in a else "ground" for a in AREAS})


@pytest.fixture
async def house(bare_house):
    await bare_house.install(HOUSE)
    await bare_house.settle_in()
    return bare_house


def floor(house, name):
    keys = "occupancy", "everyone_asleep"
    return tuple(house.state(f"binary_sensor.household_{name}_{key}") for key in keys)


async def test_a_floor_sleeps_when_all_who_are_on_it_do(house):
    await house.correct("ben", area="ben_bedroom", activity="sleeping")
    await house.correct("anna", area="living_room", activity="relaxing")
    assert (floor(house, "upstairs"), floor(house, "ground")) == (("on", "on"), ("on", "off"))

    await house.walk("living_room", "hall", "anna_bedroom")
    await house.correct("anna", area="anna_bedroom", activity="relaxing")
    await house.stay("anna_bedroom", minutes=5)
    assert (floor(house, "upstairs"), floor(house, "ground")) == (("on", "off"), ("off", "off"))

    await house.correct("anna", activity="sleeping")
    assert floor(house, "upstairs") == ("on", "on")


async def test_floors_follow_the_registry(house, hass):
    floors = fr.async_get(hass)
    floors.async_update("upstairs", name="Attic")
    await house.wait(2)
    assert hass.states.get("binary_sensor.household_upstairs_occupancy").name == (
        "Household Attic occupancy"
    )

    floors.async_delete("upstairs")
    ar.async_get(hass).async_update("kitchen", floor_id=floors.async_create("Kitchen").floor_id)
    await house.wait(2)

    assert not hass.states.get("binary_sensor.household_upstairs_occupancy")
    assert house.state("binary_sensor.household_kitchen_occupancy_2") == "off"
    assert floor(house, "kitchen") == ("off", "off")
