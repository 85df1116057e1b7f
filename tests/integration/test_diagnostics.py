"""Diagnostics."""

import json

import pytest
from homeassistant.helpers import area_registry as ar
from homeassistant.setup import async_setup_component

from custom_components.multiresident.diagnostics import async_get_config_entry_diagnostics

from .house import FLAT


async def test_diagnostics_hold_no_names_and_no_movement(house, hass):
    await house.set("binary_sensor.front_door", "unavailable")
    await house.wait(minutes=3)
    before = await async_get_config_entry_diagnostics(hass, house.entry)
    await house.walk("living_room", "hall", "kitchen")

    assert await async_get_config_entry_diagnostics(hass, house.entry) == before
    assert before["status"] == "degraded"
    assert [sensor["fault"] for sensor in before["sensors"]] == [None] * 6 + ["down"]
    text = json.dumps(before).lower()
    for private in ("anna", "ben", "living_room", "berlin", *FLAT.sensors):
        assert private not in text


@pytest.mark.parametrize("lost", ["residents", "areas"])
async def test_they_can_be_downloaded_while_nothing_is_running(house, hass, log_in, lost):
    assert await async_setup_component(hass, "diagnostics", {})
    if lost == "residents":
        for key in list(house.entry.subentries):
            hass.config_entries.async_remove_subentry(house.entry, key)
    else:
        for area in FLAT.areas:
            ar.async_get(hass).async_delete(area)
    await house.wait(2)

    response = await (await log_in()).get(f"/api/diagnostics/config_entry/{house.entry.entry_id}")

    data = (await response.json())["data"]
    assert (data["status"], data["sensors"]) == ("not_running", len(FLAT.sensors))
