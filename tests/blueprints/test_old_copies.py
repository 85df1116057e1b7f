"""Users' copies of the first release's blueprints, unchanged, beside today's entities."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from homeassistant.helpers import entity_registry as er

from tests.integration.house import AREAS, FLAT
from tests.integration.test_days import morning

from .conftest import device, say, take_turns

__all__ = ["morning"]

COPIES = Path(__file__).with_name("release_0_1_0")


@pytest.fixture
def use_old(hass, use):
    folder = hass.config.path("blueprints/automation/multiresident")
    shutil.copytree(COPIES, folder, dirs_exist_ok=True)
    return use


@pytest.fixture
async def house(bare_house):
    await bare_house.install(replace(FLAT, floors=dict.fromkeys(AREAS, "ground")))
    await bare_house.settle_in()
    return bare_house


@pytest.mark.parametrize(
    ("release", "renamed"),
    [("use_old", "last_active"), ("use_old", "woke_up"), ("use", "last_active")],
)
async def test_the_care_check_in_goes_by_last_active_in_any_order(
    morning, hass, said, use, request, release, renamed
):
    # A new id also moves an entity to the end of the integration's entities.
    er.async_get(hass).async_update_entity(f"sensor.anna_{renamed}", new_entity_id="sensor.a")
    await morning.walk("anna_bedroom", "hall", "living_room")
    await morning.stay("living_room", minutes=2)
    await morning.correct("anna", area="living_room", activity="relaxing")
    inputs = {"resident": device(hass, "anna"), "inactive_hours": 1, "alert": say("{{ check }}")}
    await request.getfixturevalue(release)("care_check_in", up_by="05:00:00", **inputs)

    for alerts in ([], [], ["no_movement"]):
        await morning.wait(minutes=23)
        assert said() == alerts


async def test_activity_actions(house, hass, use_old, said):
    inputs = {"resident": device(hass, "anna"), "activity": "working", "settle": {"seconds": 0}}
    await use_old("activity_actions", **inputs, on_start=say("start"), on_end=say("end"))
    for activity in ("working", "relaxing"):
        await house.correct("anna", area="living_room", activity=activity)
    assert said() == ["start", "end"]


@pytest.mark.parametrize("sensor", ["everyone_asleep", "ground_everyone_asleep"])
async def test_goodnight(house, use_old, said, sensor):
    await use_old(
        "goodnight",
        everyone_asleep=f"binary_sensor.household_{sensor}",
        night_starts="18:00:00",
        asleep_for={"minutes": 1},
        goodnight=say("goodnight"),
    )
    for name in ("anna", "ben"):
        assert said() == []
        await house.correct(name, area=f"{name}_bedroom", activity="sleeping")
        await house.wait(minutes=2)
    assert said() == ["goodnight"]


async def test_night_path(house, hass, use_old, lit):
    people = "sensor.household_ben_bedroom_people"
    await use_old("night_path", bedroom_people=people, lights=["light.hall"], night_starts="18:00")
    # Not `house.correct`, which would wait for the automation, as that waits for Ben.
    await house.call("correct", resident="sensor.ben_area", area="bathroom")
    await take_turns()
    assert lit() == {"hall": 13}
    await hass.services.async_call("automation", "turn_off", {"entity_id": "all"}, blocking=True)


async def test_room_lights(house, use_old, lit):
    occupancy, lights = "binary_sensor.household_kitchen_occupancy", {"entity_id": "light.kitchen"}
    await use_old("room_lights", area="kitchen", occupancy=occupancy, lights=lights)
    await house.walk("living_room", "hall", "kitchen")
    await house.stay("kitchen", "ben_bedroom", minutes=2)
    assert lit() == {"kitchen": 255}
    await house.walk("kitchen", "hall", "living_room")
    await house.stay("living_room", "ben_bedroom", minutes=6)
    assert lit() == {}
