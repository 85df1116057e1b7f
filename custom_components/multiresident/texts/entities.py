"""What the user calls an entity."""

from homeassistant.core import HomeAssistant

from ..settings.keys import area_of, entity_id_of


def name_of(hass: HomeAssistant, entity_id: str) -> str:
    """Return what the user calls an entity."""
    state = hass.states.get(entity_id)
    return state.name if state else entity_id


def sensor_name(hass: HomeAssistant, key: str) -> str:
    """Return a sensor's name, with its area unless the name says where it is."""
    name, area = name_of(hass, entity_id_of(hass, key) or key), area_of(hass, key)
    return f"{name} ({area.name})" if area and area.name.casefold() not in name.casefold() else name
