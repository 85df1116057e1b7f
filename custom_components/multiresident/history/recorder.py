"""Reading past states from the recorder, if there is one."""

from collections.abc import Collection, Iterator, Mapping
from operator import attrgetter
from typing import Any, cast

from homeassistant.components.recorder import history
from homeassistant.components.recorder.core import Recorder
from homeassistant.const import (
    COMPRESSED_STATE_ATTRIBUTES,
    COMPRESSED_STATE_LAST_UPDATED,
    COMPRESSED_STATE_STATE,
    STATE_UNAVAILABLE,
)
from homeassistant.core import HomeAssistant
from homeassistant.helpers.recorder import DATA_INSTANCE

from ..const import now, to_datetime, to_time
from ..engine.home import DAY, HOUR, Change
from ..settings.config import HomeConfig
from ..states.plain import PlainStates, Report

SLICE = 3 * HOUR
"""Read at once. While the database hands over rows, the event loop hardly gets a turn."""


async def async_recorded_since(hass: HomeAssistant, config: HomeConfig, days: int) -> int | None:
    """Return the first change of a home's entities in the recorder's last `days`, if any."""
    if (recorder := await _async_recorder(hass)) is None:
        return None
    start = to_datetime(now() - days * DAY)

    def first_change() -> int | None:
        times = (
            to_time(state.last_updated_timestamp)
            for entity_id in config.keys
            for states in history.state_changes_during_period(
                hass,
                start,
                entity_id=entity_id,
                no_attributes=True,
                limit=1,
                include_start_time_state=False,
            ).values()
            for state in states
        )
        return min((time for time in times if time <= now()), default=None)

    return await recorder.async_add_executor_job(first_change)


def day_by_day(start: int, end: int) -> Iterator[tuple[int, int]]:
    """Cut a stretch of time at each midnight, UTC."""
    for midnight in range(start - start % DAY, end, DAY):
        yield max(start, midnight), min(end, midnight + DAY)


class PlainHistory:
    """The recorded past of a home's entities, in plain states, one stretch after another."""

    def __init__(self, hass: HomeAssistant, config: HomeConfig) -> None:
        self._hass, self._config = hass, config
        self._states = PlainStates(config)

    async def async_read(self, start: int, end: int, *, levels: bool) -> list[Change]:
        """Return the changes from `start` up to `end`.

        With `levels` it starts afresh, from the state that each entity already had.
        """
        states = self._states = PlainStates(self._config) if levels else self._states
        reports = await _async_reports(
            self._hass, self._config.keys, states.need_attributes, start, end, levels=levels
        )
        return await self._hass.async_add_executor_job(list, states.read_all(reports, end))


async def async_read_history(
    hass: HomeAssistant, keys: Mapping[str, str], start: int, end: int
) -> list[Change]:
    """Return the bare states that some entity ids took from `start` up to `end`, by `keys`."""
    reports = await _async_reports(hass, keys, frozenset(), start, end, levels=False)
    return [Change(report.time, keys[report.entity_id], report.state) for report in reports]


async def _async_recorder(hass: HomeAssistant) -> Recorder | None:
    """Return the recorder once its database has all that has happened, if it works."""
    recorder = hass.data.get(DATA_INSTANCE)
    if recorder is None or not await recorder.async_db_ready:
        return None
    if commit := recorder.async_get_commit_future():
        await commit
    return recorder


async def _async_reports(
    hass: HomeAssistant,
    entity_ids: Collection[str],
    detailed: frozenset[str],
    start: int,
    end: int,
    *,
    levels: bool,
) -> list[Report]:
    """Return what some entities said. Only the `detailed` get attributes, which are slow."""
    if not entity_ids or (recorder := await _async_recorder(hass)) is None:
        return []
    bare = [entity_id for entity_id in entity_ids if entity_id not in detailed]

    def read(start: int, end: int, levels: bool) -> list[Report]:
        reports = _read(hass, bare, start, end, levels=levels, attributes=False)
        reports += _read(hass, sorted(detailed), start, end, levels=levels, attributes=True)
        return sorted(reports, key=attrgetter("time"))

    reports: list[Report] = []
    for first in range(start, end, SLICE):
        reports += await recorder.async_add_executor_job(
            read, first, min(first + SLICE, end), levels and first == start
        )
    return reports


def _read(
    hass: HomeAssistant, ids: list[str], start: int, end: int, *, levels: bool, attributes: bool
) -> list[Report]:
    if not ids:
        return []
    # The recorder leaves out both ends, and a time is rounded to the millisecond after it.
    rows = history.get_significant_states(
        hass,
        to_datetime(start - 1),
        to_datetime(end),
        ids,
        include_start_time_state=levels,
        significant_changes_only=not attributes,
        minimal_response=not attributes,
        no_attributes=not attributes,
        compressed_state_format=True,
    )
    reports = []
    for entity_id, states in cast(dict[str, list[dict[str, Any]]], rows).items():
        for row in states:
            time = to_time(row[COMPRESSED_STATE_LAST_UPDATED])
            if time < end and (levels or time >= start):
                # An entity's removal is a row with no state.
                state = row[COMPRESSED_STATE_STATE] or STATE_UNAVAILABLE
                said = row.get(COMPRESSED_STATE_ATTRIBUTES, {})
                reports.append(Report(max(time, start), entity_id, state, said))
    return reports
