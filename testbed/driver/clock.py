"""A clock that skips idle time, so that a real Home Assistant lives through days in minutes."""

import asyncio
import time
from collections.abc import Callable
from typing import Any

import time_machine
from homeassistant.core import HomeAssistant

# Seconds skipped at once. A timer that falls within a skip fires at its end.
STRIDE = 5


class Clock:
    """Moves the wall clock and the event loop's together. There is no way back."""

    def __init__(self, hass: HomeAssistant) -> None:
        self._wall = time_machine.travel(time.time()).start()
        self._skipped = 0.0
        self._jobs: set[asyncio.Future[Any]] = set()
        run_in_executor = hass.loop.run_in_executor

        def tracked(executor: Any, job: Callable[..., Any], *args: Any) -> asyncio.Future[Any]:
            future = run_in_executor(executor, job, *args)
            self._jobs.add(future)
            future.add_done_callback(self._jobs.discard)
            return future

        vars(hass.loop).update(
            time=lambda: time.monotonic() + self._skipped, run_in_executor=tracked
        )

    async def skip_to(self, when: float) -> None:
        """Return at a POSIX time. While an executor works, time passes at its true rate."""
        while (ahead := when - time.time()) > 0:
            if self._jobs:
                await asyncio.wait(self._jobs, timeout=ahead)
            else:
                self._wall.shift(stride := min(ahead, STRIDE))
                self._skipped += stride
                await settle()

    async def idle(self) -> None:
        """Return once no executor works."""
        while self._jobs:
            await asyncio.wait(self._jobs)


async def settle() -> None:
    """Let what was just set off run: a timer or a listener, and what that schedules."""
    for _ in range(3):
        await asyncio.sleep(0)
