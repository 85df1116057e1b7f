"""Looking up entities by keys that a rename leaves alone."""

from homeassistant.const import STATE_UNKNOWN
from homeassistant.core import HomeAssistant
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import entity_registry as er


def key_of(hass: HomeAssistant, entity_id: str) -> str:
    """Return an entity's key: its registry id, or its entity id if it is not registered."""
    entry = er.async_get(hass).async_get(entity_id)
    return entry.id if entry else entity_id


def entity_id_of(hass: HomeAssistant, key: str) -> str | None:
    """Return the entity id behind a key, or None if the entity is deleted or disabled."""
    if entry := er.async_get(hass).async_get(key):
        return None if entry.disabled else entry.entity_id
    return er.async_resolve_entity_id(er.async_get(hass), key)


def area_of(hass: HomeAssistant, key: str) -> ar.AreaEntry | None:
    """Return the area of an entity or, failing that, of its device."""
    entry = er.async_get(hass).async_get(key)
    area_id = er.async_get_effective_area_id(hass, entry) if entry else None
    return ar.async_get(hass).async_get_area(area_id) if area_id else None


def is_untracked(hass: HomeAssistant, key: str) -> bool:
    """Return whether an entity is a `person` that no device follows."""
    state = hass.states.get(entity_id_of(hass, key) or key)
    if state is None or state.domain != "person":
        return False
    return not state.attributes.get("device_trackers", state.state != STATE_UNKNOWN)
