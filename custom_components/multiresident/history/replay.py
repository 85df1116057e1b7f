"""Learning from the recorder's history, in a second engine and off the event loop."""

from collections.abc import Callable, Sequence
from threading import Event

from homeassistant.core import HomeAssistant

from ..const import now
from ..engine.activity.model import Model
from ..engine.engine import Engine
from ..engine.home import DAY, Change
from ..engine.recording.playback import play
from ..settings.config import HomeConfig
from .recorder import PlainHistory, async_recorded_since

HISTORY_DAYS = 30
"""Older habits may be out of date, and a month takes a Raspberry Pi only minutes."""
PROGRESS_STEP = 10
"""Percent. Each step is a row in the recorder."""
PAUSE, STEPS_BETWEEN_PAUSES = 0.0001, 10
"""Seconds. numpy drops the interpreter lock so briefly and so often that a waiting event loop
neither gets it nor gets to insist, so the replay has to stand back now and then."""


async def async_learn_from_history(
    hass: HomeAssistant, config: HomeConfig, model: Model, report: Callable[[int], None]
) -> Engine | None:
    """Return an engine that has watched the recorded past, or None if there is none."""
    if (first := await async_recorded_since(hass, config, HISTORY_DAYS)) is None:
        return None
    history = PlainHistory(hass, config)
    engine: Engine | None = None
    cancelled = Event()
    start, caught_up = first, False
    try:
        while not caught_up:
            # The present moves on meanwhile, and what is handed over replaces what was seen of it.
            present = now()
            start = max(start, present - (HISTORY_DAYS + 1) * DAY)  # The clock may have been set.
            end = min(start + DAY, present)
            caught_up = end == present
            changes = await history.async_read(start, end, levels=engine is None)
            # Days of which the recorder has only the phones would pass for days watched.
            if engine is None and any(change.entity in config.home.sensors for change in changes):
                engine = await hass.async_add_executor_job(
                    Engine, config.home, model, changes[0].time
                )
            if engine:
                await hass.async_add_executor_job(_watch, engine, changes, end, cancelled)
            if not caught_up:
                report(100 * (end - first) // (present - first) // PROGRESS_STEP * PROGRESS_STEP)
            start = end
    finally:
        cancelled.set()
    return engine


def _watch(engine: Engine, changes: Sequence[Change], until: int, cancelled: Event) -> None:
    steps = play(engine, (c for c in changes if c.entity in engine.home.entities), until)
    for count, _ in enumerate(steps):
        engine.take_transitions()
        if count % STEPS_BETWEEN_PAUSES == 0 and cancelled.wait(PAUSE):
            return
