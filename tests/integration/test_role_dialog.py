"""Choosing a sensor's role, its level, and whether it is inverted."""

from math import isfinite

import pytest
from homeassistant.config_entries import ConfigEntryState
from homeassistant.helpers import entity_registry as er
from pytest_homeassistant_custom_component.components.recorder.common import (
    async_wait_recording_done,
)

from custom_components.multiresident.engine.home import Role

from .dialogs import Dialog
from .house import FLAT

WATTS = {"device_class": "power", "unit_of_measurement": "W"}
HUMID = {"device_class": "humidity", "unit_of_measurement": "%"}
THING = "thing (Kitchen)"


@pytest.fixture
async def house(bare_house):
    await bare_house.install(FLAT)
    return bare_house


def add(hass, domain, state, attributes=None, name="thing"):
    registry = er.async_get(hass)
    entity_id = registry.async_get_or_create(domain, "t", name, suggested_object_id=name).entity_id
    registry.async_update_entity(entity_id, area_id="kitchen")
    hass.states.async_set(entity_id, state, attributes)
    return entity_id


async def at_roles(house, *more):
    dialog = await Dialog.options(house, "sensors")
    await dialog.submit(sensors=[*dialog.form["sensors"], *more])
    return dialog


async def give_role(dialog, role):
    await dialog.submit(roles=dialog.form["roles"] | {THING: role})


def stored(house, entity_id):
    settings = dict(house.entry.options["sensors"][house.key(entity_id)])
    assert settings.pop("entity_id") == entity_id
    return settings


@pytest.mark.parametrize(
    ("domain", "state", "attributes", "role", "level", "impossible"),
    [
        ("binary_sensor", "off", {}, "desk", {}, "count"),
        ("sensor", "3", WATTS, "desk", {"above": 30, "unit": "W"}, "count"),
        ("sensor", "3", WATTS, "stove", {"above": 30, "unit": "W"}, "exit"),
        ("sensor", "55", HUMID, "shower", {"rise": 5}, "bed"),
        ("sensor", "2", {"unit_of_measurement": "objects"}, "count", {}, "light"),
        ("lock", "locked", {}, "lock", {}, "exit"),
        ("event", "unknown", {}, "button", {}, "motion"),
        ("light", "off", {}, "light", {}, "control"),
    ],
)
async def test_an_entity_takes_only_a_role_that_can_work(
    house, hass, domain, state, attributes, role, level, impossible
):
    entity_id = add(hass, domain, state, attributes)
    picker = (await Dialog.options(house, "sensors")).config("sensors")
    assert domain in picker["filter"][0]["domain"]
    assert entity_id not in picker["exclude_entities"]
    dialog = await at_roles(house, entity_id)
    offered = dialog.config(THING, "roles")["options"]
    assert (role in offered, impossible in offered) == (True, False)

    await give_role(dialog, impossible)
    assert (dialog.error, dialog.placeholders["names"]) == ("wrong_role", THING)
    await give_role(dialog, role)

    assert stored(house, entity_id) == {"role": role, **level}
    assert house.coordinator.config.home.sensors[house.key(entity_id)].role is Role(role)


@pytest.mark.parametrize(
    ("domain", "state", "attributes"),
    [("sensor", "21", {"device_class": "temperature"}), ("sensor", "Sunny", {}), ("fan", "on", {})],
)
async def test_an_entity_that_can_take_no_role_is_refused(house, hass, domain, state, attributes):
    dialog = await at_roles(house, entity_id := add(hass, domain, state, attributes))

    assert (dialog.error, dialog.placeholders["names"]) == ("no_role", "thing")
    picker = dialog.config("sensors")
    assert entity_id in picker["exclude_entities"] or domain not in picker["filter"][0]["domain"]


async def test_a_count_that_becomes_something_else_is_asked_for_a_level(house, hass):
    mat = add(hass, "sensor", "2")
    await give_role(await at_roles(house, mat), "count")
    dialog = await at_roles(house)
    assert "thresholds" not in dialog.form

    await give_role(dialog, "bed")
    assert dialog.error == "level_needed"
    await dialog.submit(thresholds={THING: 40})

    assert stored(house, mat) == {"role": "bed", "above": 40}


async def test_a_binary_sensor_is_inverted_and_put_back(house, hass):
    mat = add(hass, "binary_sensor", "on")
    dialog = await at_roles(house, mat, add(hass, "light", "on", name="lamp"))
    assert "lamp (Kitchen)" not in dialog.labels("inverted")
    await dialog.submit(inverted=[house.key(mat)])
    assert house.coordinator.config.home.sensors[house.key(mat)].inverted

    dialog = await at_roles(house)
    assert dialog.form["inverted"] == [house.key(mat)]
    await dialog.submit(inverted=None)

    assert "inverted" not in stored(house, mat)


async def test_a_level_is_shown_in_the_entitys_present_unit(house, hass):
    meter = add(hass, "sensor", "3", WATTS)
    await give_role(await at_roles(house, meter), "stove")
    hass.states.async_set(meter, "0.003", WATTS | {"unit_of_measurement": "kW"})

    dialog = await at_roles(house)
    assert dialog.form["thresholds"] == {THING: 0.03}
    assert dialog.config(THING, "thresholds")["unit_of_measurement"] == "kW"
    await dialog.submit()
    assert stored(house, meter) == {"role": "stove", "above": 30, "unit": "W"}

    await (await at_roles(house)).submit(thresholds={THING: 0.5})
    assert stored(house, meter) == {"role": "stove", "above": 0.5, "unit": "kW"}


async def test_a_role_and_a_level_that_were_saved_without_a_unit_are_kept(house, hass):
    entity_id = add(hass, "sensor", "500", {"device_class": "weight", "unit_of_measurement": "kg"})
    settings = {house.key(entity_id): {"entity_id": entity_id, "role": "bed", "above": 20}}
    options = house.entry.options | {"sensors": house.entry.options["sensors"] | settings}
    hass.config_entries.async_update_entry(house.entry, options=options)
    await (await at_roles(house)).submit()

    assert stored(house, entity_id) == {"role": "bed", "above": 20, "unit": "kg"}


@pytest.mark.parametrize(("attributes", "highest"), [(WATTS, 1e308), (HUMID, 100)])
async def test_a_level_that_cannot_work_is_refused(house, hass, attributes, highest):
    dialog = await at_roles(house, add(hass, "sensor", "3", attributes))
    for level in (highest, -1, "nan", "inf"):
        await dialog.submit(thresholds={THING: level})
        assert dialog.result["errors"] == {"thresholds": "wrong_level"}
        assert isfinite(dialog.form["thresholds"][THING])


async def test_extreme_readings_do_not_break_set_up(recorder, bare_house, hass, caplog):
    bare_house.furnish(FLAT)
    meters = [add(hass, "sensor", "1", a, f"m{n}") for n, a in enumerate((WATTS, HUMID, {}))]
    for reading in ("1e308", "-1e308", "nan", "inf", "1e308"):
        await bare_house.wait(60)
        for meter in meters:
            await bare_house.set(meter, reading)
    await async_wait_recording_done(hass)

    dialog = await Dialog.set_up(hass)
    await dialog.submit(sensors=[*FLAT.sensors, *meters])
    await dialog.submit(roles=dialog.form["roles"] | {"m2 (Kitchen)": "count"})
    await dialog.submit(names=["Anna"])

    assert dialog.result["result"].state is ConfigEntryState.LOADED
    assert "ERROR" not in caplog.text
