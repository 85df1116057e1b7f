"""What the testbed can ask of the stage. A change is [milliseconds since 1970, entity, state]."""

import asyncio
import time
from types import MappingProxyType
from typing import Any

from homeassistant.config_entries import SOURCE_USER, ConfigEntry
from homeassistant.core import ServiceCall
from homeassistant.helpers.recorder import get_instance
from homeassistant.util.json import load_json_array

# Changes between waits for the recorder, which stops recording when its queue grows long.
BATCH = 2000


async def remember(scenery: dict[str, Any], call: ServiceCall) -> None:
    """Put past changes in the recorder, as if they had been seen at their times."""
    for count, (when, entity_id, state) in enumerate(await _changes(call), 1):
        attributes = scenery["entities"][entity_id]["attributes"]
        call.hass.states.async_set(entity_id, state, attributes, timestamp=when / 1000)
        if count % BATCH == 0:
            await get_instance(call.hass).async_block_till_done()
    await get_instance(call.hass).async_block_till_done()


async def play(scenery: dict[str, Any], call: ServiceCall) -> None:
    """Make each change when its time comes, in the background."""
    changes = await _changes(call)

    async def perform() -> None:
        for when, entity_id, state in changes:
            await asyncio.sleep(when / 1000 - time.time())
            attributes = scenery["entities"][entity_id]["attributes"]
            call.hass.states.async_set(entity_id, state, attributes)

    call.hass.async_create_background_task(perform(), "stage play")


async def install(scenery: dict[str, Any], call: ServiceCall) -> None:
    """Add Multi-Resident as if someone who knows the home had gone through its set-up."""
    await call.hass.config_entries.async_add(
        ConfigEntry(
            data={},
            discovery_keys=MappingProxyType({}),
            domain="multiresident",
            minor_version=1,
            options=scenery["options"],
            source=SOURCE_USER,
            subentries_data=scenery["residents"],
            title="Multi-Resident",
            unique_id=None,
            version=1,
        )
    )


async def _changes(call: ServiceCall) -> list[Any]:
    # In a file, because the recorder keeps each action's data.
    return await call.hass.async_add_executor_job(load_json_array, call.data["file"])
