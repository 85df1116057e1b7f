"""The background task that learns from the recorder, and how far it has got."""

import asyncio
from collections.abc import Awaitable, Callable

from homeassistant.config_entries import ConfigEntry
from homeassistant.core import CALLBACK_TYPE, HomeAssistant, callback
from homeassistant.helpers.start import async_at_started

from ..runtime.supervisor import Supervisor


class HistoryTask:
    """Runs once Home Assistant has started, and again at each start until it has succeeded."""

    def __init__(
        self,
        hass: HomeAssistant,
        entry: ConfigEntry,
        supervisor: Supervisor,
        *,
        done: bool,
        learn: Callable[[Callable[[int], None]], Awaitable[None]],
        on_progress: Callable[[], None],
        on_end: Callable[[], Awaitable[None]],
    ) -> None:
        self._hass, self._entry, self._supervisor = hass, entry, supervisor
        self._learn, self._on_progress, self._on_end = learn, on_progress, on_end
        self.done, self.failed = done, False
        self.progress: int | None = None
        """The percentage read of the recorder's history, while it is being read."""
        self._waiting: CALLBACK_TYPE | None = None
        self._task: asyncio.Task[None] | None = None

    def start(self) -> None:
        """Learn, unless that is done."""
        if not self.done:
            self.progress = 0
            self._waiting = async_at_started(self._hass, self._create_task)

    def cancel(self) -> None:
        """Stop learning, or waiting to."""
        if self._waiting:
            self._waiting()
        if self._task:
            self._task.cancel()
        self._waiting = self._task = None

    def reset(self, *, done: bool) -> None:
        """Give up what was begun for an engine that has been replaced."""
        self.cancel()
        self.done, self.failed, self.progress = done, False, None

    @callback
    def _create_task(self, hass: HomeAssistant) -> None:
        self._task = self._entry.async_create_background_task(
            hass, self._async_run(), "history", eager_start=False
        )

    async def _async_run(self) -> None:
        try:
            await self._learn(self._report)
        except Exception:
            self.failed = True
            self._supervisor.log_once(
                "Cannot learn from the recorder; the next start will try again"
            )
        self._task, self.progress, self.done = None, None, not self.failed
        await self._on_end()

    def _report(self, progress: int) -> None:
        self.progress = progress
        self._on_progress()
