"""Follows a home's entities as they change, and hands on their plain states."""

from collections.abc import Callable

from homeassistant.config_entries import ConfigEntry
from homeassistant.const import ATTR_UNIT_OF_MEASUREMENT, EVENT_CALL_SERVICE, STATE_UNAVAILABLE
from homeassistant.core import (
    CALLBACK_TYPE,
    Event,
    EventStateChangedData,
    HomeAssistant,
    State,
    callback,
)
from homeassistant.helpers.event import async_track_state_change_event

from ..const import to_time
from ..engine.home import Change
from ..settings.config import HomeConfig
from .causes import Causes
from .plain import PlainStates, Report
from .units import async_record_units

type Receiver = Callable[[list[Change], EventStateChangedData | None], None]
"""Takes some changes, and the change of an entity's own state that made them, if one did."""


class Listener:
    """What is heard live."""

    def __init__(
        self, hass: HomeAssistant, entry: ConfigEntry, config: HomeConfig, receive: Receiver
    ) -> None:
        self._hass, self._entry, self._config, self._receive = hass, entry, config, receive
        self._states = PlainStates(config)
        self._causes = Causes(hass, self._states.switchable)
        self._without_unit = _without_unit(config)
        self._subscriptions: list[CALLBACK_TYPE] = []

    @property
    def due(self) -> int | None:
        """When `expire` next has something to say."""
        return self._states.due

    def expire(self, time: int) -> list[Change]:
        """Return the changes that the passing of time has made."""
        return self._states.expire(time)

    @callback
    def start(self) -> CALLBACK_TYPE:
        """Listen, and return what stops it."""
        async_record_units(self._hass, self._entry)
        self._listen()
        return self._stop

    def present(self, time: int) -> list[Change]:
        """Return every present state, for an engine that has heard none."""
        self._states = PlainStates(self._config)
        return self._read_all(time)

    def rename(self, config: HomeConfig, time: int) -> list[Change]:
        """Listen under new names, and return the changes that were missed under the old."""
        switchable = self._states.switchable
        self._config, self._without_unit = config, _without_unit(config)
        self._states.use(config)
        if self._states.switchable != switchable:
            self._causes = Causes(self._hass, self._states.switchable)
        self._stop()
        self._listen()
        return self._read_all(time, automated=True)

    def _listen(self) -> None:
        self._subscriptions += (
            async_track_state_change_event(self._hass, self._config.keys, self._state_changed),
            self._hass.bus.async_listen(EVENT_CALL_SERVICE, self._causes.action_called),
        )

    def _stop(self) -> None:
        while self._subscriptions:
            self._subscriptions.pop()()

    def _read_all(self, time: int, *, automated: bool = False) -> list[Change]:
        states = {entity_id: self._hass.states.get(entity_id) for entity_id in self._config.keys}
        return [
            change
            for entity_id, state in states.items()
            for change in self._states.read(_report(time, entity_id, state, automated))
        ]

    @callback
    def _state_changed(self, event: Event[EventStateChangedData]) -> None:
        entity_id = event.data["entity_id"]
        old, new = event.data["old_state"], event.data["new_state"]
        moved = not (old and new and old.state == new.state)
        if new and entity_id in self._without_unit and ATTR_UNIT_OF_MEASUREMENT in new.attributes:
            self._without_unit.remove(entity_id)
            async_record_units(self._hass, self._entry)
        automated = False
        if new and moved and entity_id in self._states.switchable:
            automated = self._causes.automated(new)
        time = to_time(event.time_fired_timestamp)
        changes = self._states.read(_report(time, entity_id, new, automated))
        if changes or moved:
            self._receive(changes, event.data if moved else None)


def _without_unit(config: HomeConfig) -> set[str]:
    return {
        config.entity_ids[key]
        for key, sensor in config.home.sensors.items()
        if sensor.above is not None and key not in config.units
    }


def _report(time: int, entity_id: str, state: State | None, automated: bool) -> Report:
    if state is None:
        return Report(time, entity_id, STATE_UNAVAILABLE, {}, automated)
    return Report(time, entity_id, state.state, state.attributes, automated)
