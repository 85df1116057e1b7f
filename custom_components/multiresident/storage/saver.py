"""Decides when to save, and which parts."""

from collections.abc import Callable
from datetime import datetime, timedelta

from homeassistant.core import CALLBACK_TYPE, HomeAssistant
from homeassistant.helpers.event import async_track_time_interval

from ..automations.durations import Durations
from ..automations.timers import dump_timers
from ..engine.schema import Section
from ..engine.storage.parts import Part
from ..history.capture import Capture
from ..issues.running import async_review_saving
from ..runtime.supervisor import Supervisor
from .files import Storage, encode

SAVE_INTERVAL = timedelta(minutes=15)
"""As often as Home Assistant saves its states: a power cut loses little, and an SD card lasts."""
SAVE_RETRY = timedelta(minutes=1)
RECORDS = (Part.CORRECTIONS, Part.TIMELINE)
"""The parts that cannot be learned again, and that neither a reset nor a restart gives up."""


class Saver:
    """Writes the engine's state, the timers and the capture."""

    def __init__(
        self,
        hass: HomeAssistant,
        storage: Storage,
        capture: Capture,
        supervisor: Supervisor,
        *,
        durations: Callable[[], Durations],
        dump: Callable[[Part], Section],
        on_written: Callable[[], None],
    ) -> None:
        self._hass, self._storage, self._capture = hass, storage, capture
        self._durations, self._supervisor = durations, supervisor
        self._dump, self._on_written = dump, on_written
        self._intervals: list[CALLBACK_TYPE] = []

    def start(self) -> None:
        """Save at intervals."""
        self._intervals += (
            async_track_time_interval(self._hass, self.async_save, SAVE_INTERVAL),
            async_track_time_interval(self._hass, self._async_retry, SAVE_RETRY),
        )

    async def async_stop(self) -> None:
        """Save for the last time, all at once."""
        while self._intervals:
            self._intervals.pop()()
        await self.async_write(*(RECORDS if self._supervisor.failing else Part))
        await self.async_write_capture()

    async def async_save(self, _: datetime | None = None) -> None:
        """Write the engine's state and the capture, letting the event loop run between the parts.

        A failing engine spoils no last good state.
        """
        await self.async_write(*RECORDS)
        for part in (Part.LEARNED, Part.PRESENT):
            # After the last save, the folder may be gone or a reloaded entry's.
            if self._intervals and not self._supervisor.failing:
                await self.async_write(part)
        if self._intervals:
            await self.async_write_capture()

    async def async_write(self, *parts: Part) -> None:
        """Write some parts of the engine's state, and whatever is still waiting for room."""
        timers = dump_timers(self._hass, self._durations(), stopped=not self._intervals)
        files = {}
        for part in parts:
            # A thread would hold the interpreter just as long to encode it. Meanwhile its lists
            # would grow old, and so bring on a full garbage collection, which is far longer.
            with self._supervisor.guard():
                files[part] = encode(part, self._dump(part), timers)
        await self._storage.async_save(files)
        async_review_saving(self._hass, self._storage.folder, self._storage.error)
        self._on_written()

    async def async_write_capture(self) -> None:
        """Write the changes that have been captured, and delete those that are too old."""
        try:
            await self._hass.async_add_executor_job(self._capture.write)
        except OSError:
            self._supervisor.log_once("Cannot write the captured history, and will keep trying")

    async def _async_retry(self, _: datetime) -> None:
        if self._storage.error:
            await self.async_write()
