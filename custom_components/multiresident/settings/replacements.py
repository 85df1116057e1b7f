"""The entities that the settings name: what each was last called, and what has replaced it."""

from collections.abc import Iterator, Mapping
from typing import Any

from homeassistant.config_entries import ConfigEntry
from homeassistant.const import CONF_ENTITY_ID
from homeassistant.core import HomeAssistant
from homeassistant.helpers import entity_registry as er

from ..const import (
    CONF_ROLE,
    CONF_SENSORS,
    CONF_SIGN,
    CONF_SIGNS,
    CONF_VACUUMS,
    DATA_ENTITY_IDS,
    DOMAIN,
    ENTITY_CLUES,
)
from ..flows.roles import roles_of
from .activities import own_settings


def last_entity_id(entry: ConfigEntry, key: str) -> str:
    """Return what an entity was last called, also once it has been deleted."""
    chosen = entry.options[CONF_SENSORS].get(key, {})
    name: str = entry.data.get(DATA_ENTITY_IDS, {}).get(key) or chosen.get(CONF_ENTITY_ID, key)
    return name


def async_replace_entities(hass: HomeAssistant, entry: ConfigEntry) -> None:
    """Let an entity take over from a deleted one whose id it has, and note everyone's id."""
    _note_entity_ids(hass, entry)
    if replacements := dict(_replacements(hass, entry)):
        options = dict(entry.options)
        # One that the user has already chosen keeps the settings that they gave it.
        options[CONF_SENSORS] = {
            key: settings
            for key, settings in options[CONF_SENSORS].items()
            if replacements.get(key) not in options[CONF_SENSORS]
        }
        hass.config_entries.async_update_entry(entry, options=_replaced(options, replacements))
        for resident in list(entry.subentries.values()):
            data = _replaced(resident.data, replacements)
            hass.config_entries.async_update_subentry(entry, resident, data=data)
        _note_entity_ids(hass, entry)


def _note_entity_ids(hass: HomeAssistant, entry: ConfigEntry) -> None:
    registry = er.async_get(hass)
    # The registry remembers deleted entities, but not for ever.
    deleted = {each.id: each.entity_id for each in registry.deleted_entities.values()}
    names = {
        key: er.async_resolve_entity_id(registry, key)
        or deleted.get(key, last_entity_id(entry, key))
        for key in _keys(entry)
    }
    hass.config_entries.async_update_entry(entry, data={**entry.data, DATA_ENTITY_IDS: names})


def _keys(entry: ConfigEntry) -> Iterator[str]:
    yield from entry.options[CONF_SENSORS]
    yield from entry.options.get(CONF_VACUUMS, ())
    for own in own_settings(entry.options).values():
        if sign := own.get(CONF_SIGN):
            yield sign[CONF_ENTITY_ID]
    for resident in entry.subentries.values():
        yield from filter(None, map(resident.data.get, ENTITY_CLUES))
        yield from (sign[CONF_ENTITY_ID] for sign in resident.data.get(CONF_SIGNS, ()))


def _replacements(hass: HomeAssistant, entry: ConfigEntry) -> Iterator[tuple[str, str]]:
    """Yield the key of each deleted entity whose id another now has, and that other's key."""
    registry, chosen = er.async_get(hass), entry.options[CONF_SENSORS]
    residents = [resident.data for resident in entry.subentries.values()]
    # Two residents cannot have one phone.
    taken = {clues.get(field) for clues in residents for field in ENTITY_CLUES}
    for key in _keys(entry):
        if er.async_resolve_entity_id(registry, key):
            continue
        replacement = registry.async_get(last_entity_id(entry, key))
        if not replacement or replacement.platform == DOMAIN or {key, replacement.id} <= taken:
            continue
        if key not in chosen or chosen[key][CONF_ROLE] in roles_of(hass, replacement.entity_id):
            yield key, replacement.id


def _replaced(settings: Any, replacements: Mapping[str, str]) -> Any:
    """Return settings with some registry ids replaced. No other text can look like one."""
    if isinstance(settings, Mapping):
        return {
            replacements.get(key, key): _replaced(value, replacements)
            for key, value in settings.items()
        }
    if isinstance(settings, list | tuple):
        items = [_replaced(item, replacements) for item in settings]
        return [item for position, item in enumerate(items) if item not in items[:position]]
    return replacements.get(settings, settings)
