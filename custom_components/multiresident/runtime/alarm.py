"""Wakes the coordinator when time alone changes something."""

from collections.abc import Callable
from datetime import datetime

from homeassistant.core import CALLBACK_TYPE, HomeAssistant, callback
from homeassistant.helpers.event import async_call_later

from ..const import now
from ..engine.home import MINUTE, SECOND


class Alarm:
    """One timer, which is left running for as long as it is set to the same time."""

    def __init__(self, hass: HomeAssistant, wake: Callable[[], None]) -> None:
        self._hass, self._wake = hass, wake
        self._pending: tuple[int, CALLBACK_TYPE] | None = None

    def set(self, time: int) -> None:
        """Wake at a time, or in a minute if that is sooner."""
        if self._pending and self._pending[0] == time:
            return
        self.cancel()
        # A delay and not a date, so that a clock which steps back stops nothing.
        delay = min(time - now(), MINUTE) / SECOND
        self._pending = time, async_call_later(self._hass, delay, self._ring)

    def cancel(self) -> None:
        """Do not wake."""
        if self._pending:
            self._pending[1]()
        self._pending = None

    @callback
    def _ring(self, _: datetime) -> None:
        self._pending = None
        self._wake()
