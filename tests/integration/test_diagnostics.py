"""Diagnostics."""

import json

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
