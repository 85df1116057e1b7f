"""What the testbed can ask of the driver. A change is [milliseconds since 1970, entity, state]."""

import asyncio
import time
from typing import Any

from homeassistant.core import (
    Event,
    EventStateChangedData,
    HomeAssistant,
    ServiceCall,
    ServiceResponse,
    callback,
)
from homeassistant.helpers.event import async_track_state_change_event
from homeassistant.helpers.recorder import get_instance
from homeassistant.util.json import load_json_array

from multiresident_training.benchmarks.automations.registries import PRODUCT, entry_for, register

from .clock import Clock, settle
from .meter import ECHO, Writes, heartbeat, memory, stopwatch

# Changes between waits for the recorder, which stops recording when its queue grows long.
BATCH = 2000
KEEP_ALL = {"keep_days": 3650}


class Actions:
    """Each public method is an action. Changes come in a file, as the recorder keeps the data."""

    def __init__(self, hass: HomeAssistant, description: dict[str, Any]) -> None:
        self._hass = hass
        self._description = description

    async def register(self, call: ServiceCall) -> None:
        """Add `areas` and `entities` to the home, in the form that its description has them."""
        register(self._hass, call.data)

    async def backfill(self, call: ServiceCall) -> None:
        """Put past changes in the recorder, as if they had been seen at their times."""
        recorder = get_instance(self._hass)
        for count, (when, entity_id, state) in enumerate(await self._changes(call), 1):
            self._set(entity_id, state, when / 1000)
            if count % BATCH == 0:
                await recorder.async_block_till_done()
        await recorder.async_block_till_done()
        # It deletes nothing, but after a purge the recorder looks up its oldest state again.
        await self._hass.services.async_call("recorder", "purge", KEEP_ALL, blocking=True)
        await recorder.async_block_till_done()

    async def play(self, call: ServiceCall) -> None:
        """Make each change when its time comes, in the background."""

        async def perform(changes: list[Any]) -> None:
            for when, entity_id, state in changes:
                await asyncio.sleep(when / 1000 - time.time())
                self._set(entity_id, state)

        self._hass.async_create_background_task(perform(await self._changes(call)), "driver play")

    async def fast_forward(self, call: ServiceCall) -> ServiceResponse:
        """Make each change at its time, skipping idle time up to `until`, and say what it cost."""
        changes, clock, writes = await self._changes(call), Clock(self._hass), Writes(self._hass)
        recorder = get_instance(self._hass)
        latencies: list[Any] = []
        async with heartbeat() as figures:
            for when, entity_id, state in changes:
                await clock.skip_to(when / 1000)
                # Or the recorder's commit, every five seconds, would meet every change head-on.
                await recorder.async_block_till_done()
                start = stopwatch()
                self._set(entity_id, state)
                await settle()
                if writes.last > start:
                    latencies.append([a - b for a, b in zip(writes.last, start, strict=True)])
            await clock.skip_to(call.data.get("until", 0) / 1000)
        return {**figures, "latencies": latencies, "writes": dict(writes.counts)}

    async def install(self, call: ServiceCall) -> ServiceResponse:
        """Add Multi-Resident as its set-up would, and wait until it has read the recorder."""
        entry = entry_for(self._hass, self._description)
        async with heartbeat() as set_up:
            await self._hass.config_entries.async_add(entry)
        async with heartbeat() as learning:
            while entry.runtime_data.progress is not None:  # noqa: ASYNC110  (it has no event)
                await asyncio.sleep(0.05)
        return {"set_up": {**set_up}, "learning": {**learning}}

    async def interrupt(self, call: ServiceCall) -> ServiceResponse:
        """Unload Multi-Resident while it learns anew, and time that until its threads are idle."""
        (entry,) = self._hass.config_entries.async_loaded_entries(PRODUCT)
        clock = Clock(self._hass)
        await entry.runtime_data.async_reset(relearn=True)
        await asyncio.sleep(call.data["after"])
        began = time.perf_counter()
        await self._hass.config_entries.async_unload(entry.entry_id)
        await clock.idle()
        return {"seconds": time.perf_counter() - began}

    async def echo(self, call: ServiceCall) -> None:
        """Answer each change with one state: the least that any integration could do."""

        @callback
        def answer(event: Event[EventStateChangedData]) -> None:
            self._hass.states.async_set(ECHO, event.context.id)

        async_track_state_change_event(self._hass, list(self._description["entities"]), answer)

    async def memory(self, call: ServiceCall) -> ServiceResponse:
        """Say how much memory the process holds."""
        return {"bytes": memory()}

    async def dump(self, call: ServiceCall) -> ServiceResponse:
        """Say all that the running engine knows."""
        (entry,) = self._hass.config_entries.async_loaded_entries(PRODUCT)
        return {str(part): data for part, data in entry.runtime_data.engine.dump().items()}

    async def _changes(self, call: ServiceCall) -> list[Any]:
        return await self._hass.async_add_executor_job(load_json_array, call.data["file"])

    def _set(self, entity_id: str, state: str, when: float | None = None) -> None:
        attributes = self._description["entities"][entity_id]["attributes"]
        self._hass.states.async_set(entity_id, state, attributes, timestamp=when)
