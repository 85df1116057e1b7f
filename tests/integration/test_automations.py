"""Triggers and conditions."""

from dataclasses import replace

import probatio
import pytest
from homeassistant.core import CoreState
from homeassistant.exceptions import ConditionError
from homeassistant.helpers import condition, trigger
from homeassistant.helpers import entity_registry as er
from pytest_homeassistant_custom_component.components.recorder.common import (
    async_wait_recording_done,
)

from custom_components.multiresident.engine.home import Resident, Role, Sensor

from .house import FLAT

ANNA, BEN = "sensor.anna_activity", "sensor.ben_activity"


def fired(calls, *fields):
    return [tuple(call.data[field] for field in fields) for call in calls]


async def checker(hass, name, **options):
    config = {"condition": f"multiresident.{name}", "options": options}
    validated = await condition.async_validate_condition_config(hass, config)
    return await condition.async_from_config(hass, validated)


async def passes(hass, name, **options):
    return (await checker(hass, name, **options)).async_check()


async def test_a_resident_enters_and_leaves_areas(house, hass):
    device = er.async_get(hass).async_get(ANNA).device_id
    calls = await house.listen(
        ("left_area", {"resident": device, "area": "living_room"}),
        ("entered_area", {"resident": ANNA, "area": ["kitchen", "bathroom"]}),
        ("entered_area", {"resident": BEN, "area": "kitchen"}),
    )
    await house.walk("living_room", "hall", "kitchen")
    await house.stay("kitchen", "ben_bedroom", minutes=1)

    assert fired(calls, "platform", "resident", "area_id", "area") == [
        ("multiresident.left_area", "Anna", "living_room", "Living room"),
        ("multiresident.entered_area", "Anna", "kitchen", "Kitchen"),
    ]


async def test_anyone_means_the_first_to_start_and_the_last_to_end(house):
    calls = await house.listen(
        ("activity_started", {"activity": "cooking"}),
        ("activity_ended", {"resident": "", "activity": "cooking"}),
    )
    for resident in ("anna", "ben"):
        await house.correct(resident, area="kitchen", activity="cooking")
    await house.correct("anna", area="living_room", activity="relaxing")
    assert fired(calls, "resident", "activity") == [(None, "cooking")]

    await house.correct("ben", area="ben_bedroom", activity="relaxing")
    assert fired(calls, "platform")[1:] == [("multiresident.activity_ended",)]


async def test_anyone_works_while_the_names_are_uncertain(bare_house, hass):
    house = bare_house
    await house.install(replace(FLAT, residents={"anna": Resident(), "ben": Resident()}))
    await house.settle_in()
    calls = await house.listen(("entered_area", {"area": "kitchen"}))
    await house.walk("living_room", "hall", "kitchen")
    await house.stay("kitchen", "ben_bedroom", minutes=1)

    assert house.state("sensor.anna_area") == "unknown"
    assert fired(calls, "area") == [("Kitchen",)]
    assert await passes(hass, "is_in_area", area="kitchen")
    assert not await passes(hass, "is_in_area", resident=ANNA, area=list(FLAT.areas))


async def test_occupancy_triggers_fire_as_the_sensor_changes(house, hass):
    sensor = "binary_sensor.household_kitchen_occupancy"
    calls = await house.listen(
        ("area_occupied", {"area": "kitchen"}),
        ("area_emptied", {"area": ["kitchen", "bathroom"], "for": 60}),
    )
    await house.walk("living_room", "hall")
    assert not await passes(hass, "is_occupied", area="kitchen")

    await house.set("binary_sensor.kitchen_motion", "on")
    assert house.state(sensor) == "on"
    assert fired(calls, "platform", "area") == [("multiresident.area_occupied", "Kitchen")]
    assert await passes(hass, "is_occupied", area="kitchen")
    assert not await passes(hass, "is_occupied", area="kitchen", **{"for": 60})

    await house.set("binary_sensor.kitchen_motion", "off")
    await house.correct("anna", area="living_room")
    await house.correct("ben", area="ben_bedroom")
    assert house.state(sensor) == "off"
    await house.wait(59)
    assert len(calls) == 1
    await house.wait(1)
    assert fired(calls, "platform", "area_id")[1:] == [("multiresident.area_emptied", "kitchen")]


async def test_nobody_has_left_an_area_that_stays_occupied(bare_house, hass):
    house, radar = bare_house, "binary_sensor.living_room_radar"
    sensors = {**FLAT.sensors, radar: Sensor("living_room", Role.PRESENCE)}
    await house.install(replace(FLAT, sensors=sensors))
    await house.settle_in()
    await house.set(radar, "on")
    await house.stay("living_room", "ben_bedroom", minutes=2)
    calls = await house.listen(("left_area", {"area": "living_room"}))
    for _ in range(3):
        await house.walk("hall", "kitchen", "ben_bedroom", "kitchen", "ben_bedroom")
        await house.stay("kitchen", "ben_bedroom", minutes=3)

    assert house.state("sensor.household_living_room_people") == "0"
    assert house.state("binary_sensor.household_living_room_occupancy") == "on"
    assert await passes(hass, "is_in_area", area="living_room")
    assert not calls

    await house.set(radar, "off")
    await house.correct("anna", area="kitchen")
    await house.correct("ben", area="ben_bedroom")
    assert len(calls) == 1


async def test_nobody_has_left_an_area_whose_seat_is_in_use(bare_house):
    house, sofa = bare_house, "binary_sensor.sofa"
    sensors = {**FLAT.sensors, sofa: Sensor("living_room", Role.SEAT)}
    await house.install(replace(FLAT, sensors=sensors))
    await house.settle_in()
    await house.set(sofa, "on")
    await house.stay("living_room", "ben_bedroom", minutes=2)
    calls = await house.listen(("left_area", {"area": "living_room"}))
    await house.walk("living_room", "hall", "kitchen", "kitchen")
    await house.stay("kitchen", minutes=2)
    assert not calls

    await house.set(sofa, "off")
    await house.stay("kitchen", "ben_bedroom", minutes=2)
    assert len(calls) == 1


async def test_a_duration_must_pass_unbroken_and_survives_a_reload(house, hass):
    calls = await house.listen(("entered_area", {"resident": ANNA, "area": "kitchen", "for": 120}))
    await house.correct("anna", area="kitchen")
    await house.stay("kitchen", minutes=1)
    await house.correct("anna", area="living_room")
    await house.stay("living_room", minutes=2)
    await house.correct("anna", area="kitchen")
    await house.stay("kitchen", minutes=1)
    await hass.config_entries.async_reload(house.entry.entry_id)
    assert not calls

    await house.stay("kitchen", minutes=2)
    assert len(calls) == 1


@pytest.mark.parametrize("switched_off", ["automation", "integration"])
async def test_a_waiting_trigger_is_dropped_when_switched_off(house, hass, switched_off):
    calls = await house.listen(("entered_area", {"area": "kitchen", "for": 60}))
    await house.correct("anna", area="kitchen")
    if switched_off == "automation":
        await hass.services.async_call("automation", "turn_off", {"entity_id": "all"}, True)
    else:
        await house.stop()
    await house.wait(90)

    assert not calls


async def test_a_waiting_trigger_is_dropped_when_relearning_undoes_its_cause(house):
    calls = await house.listen(("entered_area", {"resident": ANNA, "area": "kitchen", "for": 60}))
    await house.correct("anna", area="kitchen")
    await house.call("reset_learning")
    await house.correct("anna", area="bathroom")
    await house.stay("bathroom", minutes=2)

    assert not calls


@pytest.mark.parametrize("relearn", [True, False])
async def test_a_reset_announces_only_the_net_change_of_occupancy(recorder, house, hass, relearn):
    room = {"area": "living_room"}
    calls = await house.listen(("area_occupied", room), ("area_emptied", room))
    await async_wait_recording_done(hass)
    await house.call("reset_learning", relearn=relearn)
    await house.idle()

    assert house.state("binary_sensor.household_living_room_occupancy") == (
        "on" if relearn else "off"
    )
    assert fired(calls, "platform") == ([] if relearn else [("multiresident.area_emptied",)])


async def test_occupancy_is_announced_while_relearning_waits(house, hass):
    rooms = {"area": ["living_room", "kitchen"]}
    calls = await house.listen(("area_occupied", rooms), ("area_emptied", rooms))
    hass.set_state(CoreState.starting)
    await house.call("reset_learning")
    await house.walk("kitchen", "kitchen")

    assert fired(calls, "platform", "area_id") == [("multiresident.area_occupied", "kitchen")]
    assert await passes(hass, "is_occupied", area="living_room")


async def test_a_pass_through_unknown_and_back_is_nothing(house, hass):
    await house.correct("anna", area="living_room", activity="relaxing")
    calls = await house.listen(
        *(
            (name, {"resident": ANNA, "area": "living_room"})
            for name in ("entered_area", "left_area")
        )
    )
    # Ben joins her, and an hour later one of the two goes to the kitchen.
    await house.walk("ben_bedroom", "hall", "living_room")
    await house.wait(hours=1)
    await house.walk("living_room", "hall", "kitchen", "kitchen")
    assert house.state("sensor.anna_area") == "unknown"
    assert not await passes(hass, "is_in_area", resident=ANNA, area="living_room")

    await house.correct("anna", area="living_room")

    assert not calls
    assert await passes(hass, "is_in_area", resident=ANNA, area="living_room", **{"for": 60})


async def test_conditions(house, hass):
    await house.correct("anna", area="kitchen", activity="cooking")

    assert await passes(hass, "is_doing", resident=ANNA, activity=["eating", "cooking"])
    assert await passes(hass, "is_doing", activity="cooking")
    assert not await passes(hass, "is_doing", resident=BEN, activity="cooking")
    assert not await passes(hass, "is_doing", activity="bathing")
    assert not await passes(hass, "is_in_area", area="bathroom")
    assert not await passes(hass, "is_in_area", resident=ANNA, area="kitchen", **{"for": 120})

    await house.stay("kitchen", minutes=3)
    assert await passes(hass, "is_in_area", resident=ANNA, area="kitchen", **{"for": 120})

    await house.stop()
    assert not await passes(hass, "is_in_area", area="kitchen")


async def test_someone_who_is_not_a_resident_is_an_error(house, hass):
    with pytest.raises(ConditionError, match="is not a resident"):
        await passes(hass, "is_doing", resident="sensor.household_status", activity="cooking")

    about_ben = await checker(hass, "is_doing", resident=BEN, activity="cooking")
    hass.config_entries.async_remove_subentry(house.entry, "ben_id")
    await house.idle()
    with pytest.raises(ConditionError, match="is not a resident"):
        about_ben.async_check()


@pytest.mark.parametrize("options", [{}, {"activity": []}, {"activity": "juggling"}])
async def test_a_trigger_needs_a_known_activity(bare_house, hass, options):
    config = {"platform": "multiresident.activity_started", "options": options}
    with pytest.raises(probatio.Invalid, match="activity"):
        await trigger.async_validate_trigger_config(hass, [config])
