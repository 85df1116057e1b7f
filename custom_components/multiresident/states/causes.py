"""Telling what Home Assistant switched from what a person did.

A change's own context cannot: a wall switch and a timed automation both leave it without a parent,
and a device that answers after five seconds has lost it. So the calls of actions are watched.
"""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from homeassistant.components.homeassistant import SERVICE_UPDATE_ENTITY
from homeassistant.const import (
    ATTR_DOMAIN,
    ATTR_ENTITY_ID,
    ATTR_GROUP_ENTITIES,
    ATTR_SERVICE,
    ATTR_SERVICE_DATA,
    ENTITY_MATCH_ALL,
    SERVICE_TURN_OFF,
    SERVICE_TURN_ON,
    Platform,
)
from homeassistant.core import Event, HomeAssistant, State, callback
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.target import TargetSelection, async_extract_referenced_entity_ids

from ..engine.evidence.kind import ON_STATES

SLOW = 60
"""Seconds in which a device may do as it was asked. One that is polled through a cloud needs it."""
BOUNCE = 10
"""Seconds in which it may also do the opposite, as when a stale poll undoes an optimistic state."""
LONGEST_TRANSITION = 6553
"""Seconds. Home Assistant holds a light's transition to this."""
_DIMMERS = ("brightness", "brightness_pct", "brightness_step", "brightness_step_pct")


@dataclass(frozen=True, slots=True)
class _Call:
    time: float
    context: str
    entity_ids: set[str]
    """Those watched that it may switch, and that no person has switched since."""
    on: bool | None
    """What it asks for, if that is plain."""
    until: float

    def explains(self, state: State) -> bool:
        time = state.last_updated_timestamp
        asked = self.on in (None, state.state in ON_STATES)
        named = state.entity_id in self.entity_ids or state.context.id == self.context
        return named and self.time <= time <= (self.until if asked else self.time + BOUNCE)


class Causes:
    """The recent actions, and which of some entities each may have switched."""

    def __init__(self, hass: HomeAssistant, entity_ids: Iterable[str]) -> None:
        self._hass = hass
        self._watched = frozenset(entity_ids)
        self._calls: list[_Call] = []

    @callback
    def action_called(self, event: Event) -> None:
        """Take in a `call_service` event."""
        if not self._watched or event.data.get(ATTR_SERVICE) == SERVICE_UPDATE_ENTITY:
            return
        time, data = event.time_fired_timestamp, event.data.get(ATTR_SERVICE_DATA) or {}
        self._calls = [call for call in self._calls if call.until >= time]
        domain = event.data.get(ATTR_DOMAIN, "")
        reached, on = self._reached(domain, data), _asks_for(event.data.get(ATTR_SERVICE, ""), data)
        if domain == Platform.SCENE:  # Turning a scene on may turn a light off.
            on = None
        fade = min(max(0.0, _number(data.get("transition"))), LONGEST_TRANSITION)
        self._calls.append(_Call(time, event.context.id, reached, on, time + fade + SLOW))

    def automated(self, state: State) -> bool:
        """Return whether an action brought a new state about."""
        if any(call.explains(state) for call in self._calls):
            return True
        # Someone has taken over, so switching it back is their doing too.
        for call in self._calls:
            if call.time <= state.last_updated_timestamp:
                call.entity_ids.discard(state.entity_id)
        return False

    def _reached(self, domain: str, data: Mapping[str, Any]) -> set[str]:
        target = {str(key): _ids(data.get(str(key))) for key in cv.TARGET_FIELDS}
        target[ATTR_ENTITY_ID] = [entity_id.lower() for entity_id in target[ATTR_ENTITY_ID]]
        selected = async_extract_referenced_entity_ids(self._hass, TargetSelection(target))
        implied = selected.indirectly_referenced
        if ENTITY_MATCH_ALL in target[ATTR_ENTITY_ID]:
            implied = set(self._hass.states.async_entity_ids(domain))
        named = selected.referenced | {each for each in implied if self._serves(domain, each)}
        if not named:
            return set()
        # A scene that is kept in a hub does not say what it switches.
        if any(e.startswith(f"{Platform.SCENE}.") and not self._members(e) for e in named):
            return set(self._watched)
        # A group changes with its members, and they with it.
        named = self._with_members(named)
        return {each for each in self._watched if not named.isdisjoint(self._with_members([each]))}

    def _serves(self, domain: str, entity_id: str) -> bool:
        """Return whether a domain's actions apply to an entity in the area or device they name."""
        entry = er.async_get(self._hass).async_get(entity_id)
        return entity_id.startswith(f"{domain}.") or bool(entry and entry.platform == domain)

    def _with_members(self, entity_ids: Iterable[str]) -> set[str]:
        found: set[str] = set()
        waiting = list(entity_ids)
        while waiting:
            if (entity_id := waiting.pop()) not in found:
                found.add(entity_id)
                waiting += self._members(entity_id)
        return found

    def _members(self, entity_id: str) -> list[str]:
        """Return the members of a group or a scene, or the switch that a light stands for."""
        state = self._hass.states.get(entity_id)
        entry = er.async_get(self._hass).async_get(entity_id)
        attributes: Mapping[str, Any] = state.attributes if state else {}
        wrapped: Mapping[str, Any] = entry.options.get("switch_as_x", {}) if entry else {}
        return [
            *_ids(attributes.get(ATTR_ENTITY_ID)),
            *_ids(attributes.get(ATTR_GROUP_ENTITIES)),
            *_ids(wrapped.get(ATTR_ENTITY_ID)),
        ]


def _ids(value: object) -> list[str]:
    """Return the ids in a field, which an event holds as it was typed and not as validated."""
    if isinstance(value, str):
        return [part.strip() for part in value.split(",")]
    if isinstance(value, list | tuple | set | frozenset):
        return [each for each in value if isinstance(each, str)]
    return []


def _asks_for(action: str, data: Mapping[str, Any]) -> bool | None:
    if action == SERVICE_TURN_OFF:
        return False
    dims = any(_number(data[key]) <= 0 for key in _DIMMERS if key in data)
    return True if action == SERVICE_TURN_ON and not dims else None


def _number(value: Any) -> float:
    with suppress(TypeError, ValueError, OverflowError):
        return float(value)
    return 0.0
