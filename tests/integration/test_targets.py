"""Whom triggers and conditions are about, and the repairs when that is nobody or nowhere."""

from dataclasses import replace

import pytest
from homeassistant.components.websocket_api.automation import (
    async_get_conditions_for_target,
    async_get_triggers_for_target,
)
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import condition
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers import label_registry as lr
from homeassistant.setup import async_setup_component

from custom_components.multiresident.engine.home import Resident

from .automations import ANNA, BEN, Automations, when
from .house import FLAT

BOTH = {"entity_id": [ANNA, BEN]}


@pytest.fixture
def automations(bare_house):
    return Automations(bare_house)


def device_of(hass, entity_id):
    return er.async_get(hass).async_get(entity_id).device_id


async def passes(hass, name, target, **options):
    config = {"condition": f"multiresident.{name}", "target": target, "options": options}
    validated = await condition.async_validate_condition_config(hass, config)
    return (await condition.async_from_config(hass, validated)).async_check()


async def repairs(house):
    await house.wait(2)
    return sorted(
        (i.translation_key, i.translation_placeholders["name"], i.translation_placeholders["lost"])
        for i in house.issues()
        if i.translation_key.startswith("automation_")
    )


async def test_they_are_offered_for_a_resident_and_not_for_the_household(house, hass):
    async def offered(target):
        found = await async_get_triggers_for_target(hass, target, True)
        found |= await async_get_conditions_for_target(hass, target, True)
        return {key.partition(".")[2] for key in found if key.startswith("multiresident.")}

    ours = {"activity_started", "activity_ended", "entered_area", "left_area"}
    ours |= {"is_doing", "is_in_area"}
    assert await offered({"device_id": device_of(hass, ANNA)}) == ours
    assert await offered({"entity_id": ANNA}) == ours
    assert not await offered({"device_id": device_of(hass, "sensor.household_status")})


async def test_every_way_to_name_a_resident(house, hass, automations):
    device, label = device_of(hass, ANNA), lr.async_get(hass).async_create("Adults").label_id
    dr.async_get(hass).async_update_device(device, labels={label})
    chosen = {"active_choice": "device", "device": device, "entity": BEN}
    ways = {
        "device": when("entered_area", {"device_id": device}, area="kitchen"),
        "entity": when("entered_area", {"entity_id": "sensor.anna_area"}, area="kitchen"),
        "label": when("entered_area", {"label_id": label}, area="kitchen"),
        "option": when("entered_area", resident=chosen, area="kitchen"),
        "twice": when("entered_area", {"device_id": device}, resident=ANNA, area="kitchen"),
    }
    await automations.load(**ways, blank=when("entered_area", {"device_id": ""}, area="kitchen"))
    await house.correct("ben", area="kitchen")
    assert automations.take() == [("blank", None)]

    await house.correct("anna", area="kitchen")
    assert automations.take() == [(name, "Anna") for name in ways]
    assert await repairs(house) == []


@pytest.mark.skipif("exclude" not in cv.TARGET_FIELDS, reason="a later Home Assistant has it")
async def test_a_target_can_exclude_a_resident(house, hass, automations):
    target = BOTH | {"exclude": {"device_id": device_of(hass, BEN)}}
    await automations.load(cook=when("entered_area", target, area="kitchen"))
    for resident in ("ben", "anna"):
        await house.correct(resident, area="kitchen")

    assert automations.fired == [("cook", "Anna")]
    assert await repairs(house) == []


async def test_an_own_activity_in_its_own_field(bare_house, hass, automations):
    house, anna = bare_house, {"entity_id": ANNA}
    await house.install(FLAT, activities={"gaming": {"name": "Gaming", "refines": "relaxing"}})
    await house.settle_in()
    await house.correct("anna", area="living_room", activity="relaxing")
    await automations.load(play=when("activity_started", anna, own_activity=["gaming"]))
    await house.correct("anna", activity="gaming")

    assert automations.fired == [("play", "Anna")]
    assert await passes(hass, "is_doing", anna, activity=["cooking"], own_activity=["gaming"])


async def test_each_the_first_or_all_of_several_residents(bare_house, hass, automations):
    house = bare_house
    await house.install(replace(FLAT, residents={**FLAT.residents, "cleo": Resident()}))
    await house.settle_in()
    for name, area in (("anna", "living_room"), ("ben", "ben_bedroom"), ("cleo", "bathroom")):
        await house.correct(name, area=area)
    await automations.load(
        **{
            behavior: when("entered_area", BOTH, area="kitchen", behavior=behavior)
            for behavior in ("each", "first", "all")
        },
        lasting=when("entered_area", BOTH, area="kitchen", behavior="first", **{"for": 5}),
    )
    await house.correct("cleo", area="kitchen")
    await house.correct("ben", area="kitchen")
    assert automations.take() == [("each", "Ben"), ("first", "Ben")]
    assert await passes(hass, "is_in_area", BOTH, area="kitchen")
    assert not await passes(hass, "is_in_area", BOTH, area="kitchen", behavior="all")

    await house.correct("anna", area="kitchen")
    assert automations.take() == [("all", "Anna"), ("each", "Anna")]
    assert await passes(hass, "is_in_area", BOTH, area="kitchen", behavior="all")

    await house.correct("ben", area="ben_bedroom")
    await house.wait(5)
    assert automations.take() == [("lasting", "Ben")]


async def test_the_first_of_everyone_needs_no_names(bare_house, hass, automations):
    house = bare_house
    await house.install(replace(FLAT, residents={"anna": Resident(), "ben": Resident()}))
    await house.settle_in()
    await automations.load(first=when("entered_area", BOTH, area="kitchen", behavior="first"))
    await house.walk("living_room", "hall", "kitchen")
    await house.stay("kitchen", "ben_bedroom", minutes=1)

    assert house.state("sensor.anna_area") == "unknown"
    assert automations.fired == [("first", None)]
    assert await passes(hass, "is_in_area", BOTH, area="kitchen")


async def test_a_renamed_entity_keeps_working_even_when_loaded_anew(house, hass, automations):
    ways = {
        "option": when("entered_area", resident=BEN, area="kitchen"),
        "target": when("entered_area", {"entity_id": BEN}, area="kitchen"),
    }
    await automations.load(**ways)
    er.async_get(hass).async_update_entity(BEN, new_entity_id="sensor.benjamin")
    await house.wait(2)
    await automations.load()
    await house.restart()
    await automations.load(**ways)
    await house.stay("living_room", "ben_bedroom", minutes=2)
    await house.call("correct", resident="sensor.benjamin", area="kitchen")
    await house.idle()

    assert automations.fired == [("option", "Ben"), ("target", "Ben")]
    assert await repairs(house) == []


async def test_a_repair_names_what_mentions_a_deleted_resident(house, hass, automations):
    both = when("entered_area", BOTH, area="kitchen")
    await automations.load(both=both, off={"triggers": [both | {"enabled": False}]})
    test = {"condition": "multiresident.is_doing", "options": {"resident": BEN, "activity": "away"}}
    script = {"alias": "Vacuum", "sequence": [{"if": [test], "then": []}]}
    assert await async_setup_component(hass, "script", {"script": {"vacuum": script}})
    assert await repairs(house) == []

    hass.config_entries.async_remove_subentry(house.entry, "ben_id")
    await house.idle()
    named = [("automation_resident", name, r"sensor.ben\_activity") for name in ("Vacuum", "both")]
    assert await repairs(house) == named

    await automations.load()
    assert await repairs(house) == named[:1]
    await automations.load(both=both)
    assert await repairs(house) == named
    await house.walk("living_room")
    await house.correct("anna", area="kitchen")
    assert automations.fired == [("both", "Anna")]


async def test_a_repair_names_an_area_that_is_not_watched(house, hass, automations):
    ar.async_get(hass).async_create("Garden shed")
    await automations.load(
        lights=when("area_occupied", area=["garden_shed", "kitchen"]),
        out=when("entered_area", area="away"),
    )
    assert await repairs(house) == [("automation_area", "lights", "Garden shed")]
    await house.correct("anna", area="kitchen")
    assert automations.fired == [("lights", None)]

    await automations.load(lights=when("area_occupied", area="kitchen"))
    assert await repairs(house) == []


async def test_a_repair_names_what_mentions_a_removed_activity(bare_house, hass, automations):
    house = bare_house
    await house.install(FLAT, removed_activities=["gaming"])
    await automations.load(
        play=when("activity_started", activity="relaxing", own_activity="gaming")
    )

    assert await repairs(house) == [("automation_activity", "play", "gaming")]
    assert len(house.issues()) == 1
