"""Reading past states from the recorder, if there is one."""

from collections.abc import Iterator, Mapping
from typing import Any, cast

from homeassistant.components.recorder import history
from homeassistant.const import (
    COMPRESSED_STATE_LAST_UPDATED,
    COMPRESSED_STATE_STATE,
    STATE_UNAVAILABLE,
)
from homeassistant.core import HomeAssistant
from homeassistant.helpers.recorder import DATA_INSTANCE

from .const import now, to_datetime, to_time
from .engine.home import DAY, HOUR, Change

SLICE = 3 * HOUR
"""Read at once. While the database hands over rows, the event loop hardly gets a turn."""


def recorded_since(hass: HomeAssistant, days: int) -> int | None:
    """Return where the recorder's last `days` begin, or None if it holds nothing."""
    recorder = hass.data.get(DATA_INSTANCE)
    if recorder is None or (oldest := recorder.states_manager.oldest_ts) is None:
        return None
    return max(to_time(oldest), now() - days * DAY)


def day_by_day(start: int, end: int) -> Iterator[tuple[int, int]]:
    """Cut a stretch of time at each midnight, UTC."""
    for midnight in range(start - start % DAY, end, DAY):
        yield max(start, midnight), min(end, midnight + DAY)


async def async_read_history(
    hass: HomeAssistant, keys: Mapping[str, str], start: int, end: int, *, levels: bool = False
) -> list[Change]:
    """Return the changes from `start` up to `end` of some entity ids, under their `keys`.

    With `levels`, they begin with the state that each entity already had.
    """
    recorder = hass.data.get(DATA_INSTANCE)
    if recorder is None or not keys or not await recorder.async_db_ready:
        return []
    if commit := recorder.async_get_commit_future():
        await commit
    changes: list[Change] = []
    for first in range(start, end, SLICE):
        changes += await recorder.async_add_executor_job(
            _read, hass, keys, first, min(first + SLICE, end), levels and first == start
        )
    return changes


def _read(
    hass: HomeAssistant, keys: Mapping[str, str], start: int, end: int, levels: bool
) -> list[Change]:
    # The recorder leaves out both ends, and a time is rounded to the millisecond after it.
    rows = history.get_significant_states(
        hass,
        to_datetime(start - 1),
        to_datetime(end),
        list(keys),
        include_start_time_state=levels,
        minimal_response=True,
        no_attributes=True,
        compressed_state_format=True,
    )
    changes = []
    for entity_id, states in cast(dict[str, list[dict[str, Any]]], rows).items():
        for row in states:
            time = to_time(row[COMPRESSED_STATE_LAST_UPDATED])
            if time < end and (levels or time >= start):
                # An entity's removal is a row with no state.
                state = row[COMPRESSED_STATE_STATE] or STATE_UNAVAILABLE
                changes.append(Change(max(time, start), keys[entity_id], state))
    return sorted(changes, key=lambda change: change.time)
