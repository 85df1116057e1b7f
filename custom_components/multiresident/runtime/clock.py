"""Tells the clock being set ahead from time passing, which an engine cannot."""

from homeassistant.core import HomeAssistant

from ..const import now, to_time
from ..engine.engine import STALE_AFTER


class ClockWatch:
    """Compares the wall clock with the event loop's, which nobody sets.

    A computer with no clock of its own starts after a power cut at the time when it stopped. The
    hours that it then skips were not watched, and neither were those for which it was suspended.
    """

    def __init__(self, hass: HomeAssistant) -> None:
        self._loop = hass.loop
        self._lead = now() - to_time(self._loop.time())

    def skipped(self) -> int:
        """Return how much the clock has skipped since the last call, if more than is bridged."""
        before, self._lead = self._lead, now() - to_time(self._loop.time())
        return step if (step := self._lead - before) > STALE_AFTER else 0
