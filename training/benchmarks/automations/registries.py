"""The home in Home Assistant's registries."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any

from homeassistant.config_entries import SOURCE_USER, ConfigEntry
from homeassistant.core import HomeAssistant
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import entity_registry as er

DOMAIN = "driver"
PRODUCT = "multiresident"


def register(hass: HomeAssistant, description: Mapping[str, Any]) -> None:
    """Register the areas and entities of a home's description."""
    areas, entities = ar.async_get(hass), er.async_get(hass)
    for name in description["areas"]:
        areas.async_get_or_create(name)
    for entity_id, entity in description["entities"].items():
        domain, object_id = entity_id.split(".")
        entities.async_get_or_create(
            domain,
            DOMAIN,
            entity_id,
            suggested_object_id=object_id,
            original_name=entity["attributes"]["friendly_name"],
            original_device_class=entity["attributes"].get("device_class"),
        )
        entities.async_update_entity(entity_id, area_id=entity["area"])


def entry_for(hass: HomeAssistant, description: Mapping[str, Any]) -> ConfigEntry:
    """Return the entry that Multi-Resident's set-up would make for a registered home."""
    return ConfigEntry(
        data={},
        discovery_keys=MappingProxyType({}),
        domain=PRODUCT,
        minor_version=1,
        options=keyed(hass, description["options"]),
        source=SOURCE_USER,
        subentries_data=keyed(hass, description["residents"]),
        title="Multi-Resident",
        unique_id=None,
        version=1,
    )


def keyed(hass: HomeAssistant, settings: Any) -> Any:
    """Return settings that name each registered entity by its registry id, as set-up does."""
    if isinstance(settings, list):
        return [keyed(hass, item) for item in settings]
    if isinstance(settings, dict):
        # A sensor's own settings, which have a role, keep its entity id to name it by.
        if "role" in settings:
            return settings
        return {keyed(hass, key): keyed(hass, value) for key, value in settings.items()}
    entry = er.async_get(hass).async_get(settings) if isinstance(settings, str) else None
    return entry.id if entry else settings
