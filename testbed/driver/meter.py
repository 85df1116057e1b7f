"""Measurements that can only be made from inside Home Assistant."""

import asyncio
import gc
import time
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import numpy  # noqa: F401  (Home Assistant loads it for other integrations, so it is not our cost)
import psutil
from homeassistant.const import EVENT_STATE_CHANGED
from homeassistant.core import Event, EventStateChangedData, HomeAssistant, callback
from homeassistant.helpers import entity_registry as er

# Seconds between the beats that a held loop misses.
BEAT = 0.002
OLDEST = 2  # of the garbage collector's generations

ECHO = "sensor.echo"
"""Stands in for Multi-Resident's entities where it is not installed."""


def stopwatch() -> tuple[float, float]:
    """Return the time, and the time for which this thread has worked."""
    return time.perf_counter(), time.thread_time()


def memory() -> int:
    """Return the bytes that the process has resident."""
    gc.collect()
    return int(psutil.Process().memory_info().rss)


class _FullCollections:
    """Follows full garbage collections. One in another thread lets the loop run part of the way."""

    def __init__(self) -> None:
        self.begun = self.ended = 0

    def __call__(self, phase: str, info: dict[str, int]) -> None:
        if info["generation"] == OLDEST:
            self.begun += phase == "start"
            self.ended += phase == "stop"


@asynccontextmanager
async def heartbeat() -> AsyncIterator[dict[str, float]]:
    """Time a block, and the longest that the event loop kept a timer waiting during it.

    `hold` has waits for the interpreter lock and the operating system in it. `hold_cpu` has only
    the work of the loop's own thread, so a busy machine hardly changes it. Waits with a full
    garbage collection in them are apart, in `collection`, and counted in `collections`.
    """
    figures = {"hold": 0.0, "hold_cpu": 0.0, "collection": 0.0, "collections": 0}
    full = _FullCollections()

    async def beat() -> None:
        while True:
            (wall, cpu), ended = stopwatch(), full.ended
            await asyncio.sleep(BEAT)
            late = time.perf_counter() - wall - BEAT
            if full.begun > ended:
                figures["collections"] = full.begun
                figures["collection"] = max(figures["collection"], late)
            else:
                figures["hold"] = max(figures["hold"], late)
                figures["hold_cpu"] = max(figures["hold_cpu"], time.thread_time() - cpu)

    wall, cpu = time.perf_counter(), time.process_time()
    gc.callbacks.append(full)
    beating = asyncio.create_task(beat())
    try:
        # A hold at either end of the block counts only if a beat is waiting during it.
        await asyncio.sleep(0)
        yield figures
        figures.update(seconds=time.perf_counter() - wall, cpu=time.process_time() - cpu)
        await asyncio.sleep(2 * BEAT)
    finally:
        beating.cancel()
        gc.callbacks.remove(full)


class Writes:
    """Counts the states that Multi-Resident's entities write, each of which is a recorder row."""

    def __init__(self, hass: HomeAssistant) -> None:
        self.counts = Counter[str]()
        self.last = stopwatch()
        """When the last was written."""
        entities = er.async_get(hass).entities.values()
        self._ours = {entity.entity_id for entity in entities if entity.platform == "multiresident"}
        self._ours.add(ECHO)
        hass.bus.async_listen(EVENT_STATE_CHANGED, self._note)

    @callback
    def _note(self, event: Event[EventStateChangedData]) -> None:
        if event.data["entity_id"] in self._ours:
            self.counts[event.data["entity_id"]] += 1
            self.last = stopwatch()
