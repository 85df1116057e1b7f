"""Which residents a trigger, a condition or an action names."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from homeassistant.const import ATTR_DEVICE_ID, ATTR_ENTITY_ID, CONF_EXCLUDE
from homeassistant.core import Event, HomeAssistant, callback
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.target import TargetSelection, async_extract_referenced_entity_ids

from ..const import DOMAIN

ACTIVE_CHOICE = "active_choice"
"""In what the editor writes for a field that takes a device or an entity: which of the two."""
FORMER_IDS = "former_entity_ids"
"""In the registry's options of a resident's entity."""

type Ids = list[tuple[str, str]]
"""Each with its kind, such as `device_id`."""


class Target(NamedTuple):
    """Who is meant. With nothing included it stands for anyone."""

    included: Ids
    excluded: Ids


class Selected(NamedTuple):
    """What a target comes to at present."""

    residents: list[str]
    lost: list[str]
    """The ids in it that stand for no resident."""


def read_target(target: Mapping[str, Any] | None, resident: object) -> Target:
    """Return a `target` and the `resident` option as one."""
    given = dict(target or {})
    excluded = given.pop(CONF_EXCLUDE, None)
    included = _ids(given)
    if isinstance(resident, Mapping):
        resident = resident.get(str(resident.get(ACTIVE_CHOICE)))
    if isinstance(resident, str):
        included += _ids({ATTR_ENTITY_ID if "." in resident else ATTR_DEVICE_ID: resident})
    return Target(included, _ids(excluded) if isinstance(excluded, Mapping) else [])


def select(hass: HomeAssistant, target: Target) -> Selected:
    """Return the residents whose device or entities a target takes in."""
    residents, lost = set[str](), []
    for kind, reference in target.included:
        found = _residents_of(hass, kind, reference)
        residents |= found
        if not found:
            lost.append(reference)
    for kind, reference in target.excluded:
        residents -= _residents_of(hass, kind, reference)
    return Selected(sorted(residents), lost)


@callback
def async_note_renames(hass: HomeAssistant) -> None:
    """Keep the old ids of the residents' entities from now on."""

    @callback
    def changed(event: Event[er.EventEntityRegistryUpdatedData]) -> None:
        if event.data["action"] == "update" and (old := event.data.get("old_entity_id")):
            _note_rename(hass, old, event.data["entity_id"])

    hass.bus.async_listen(er.EVENT_ENTITY_REGISTRY_UPDATED, changed)


def _note_rename(hass: HomeAssistant, old_entity_id: str, entity_id: str) -> None:
    """Keep the old id of a resident's entity, since nothing rewrites the automations."""
    registry = er.async_get(hass)
    if (entity := registry.async_get(entity_id)) and find_resident(hass, entity_id):
        former = sorted({*_former_ids(entity), old_entity_id})
        registry.async_update_entity_options(entity_id, DOMAIN, {FORMER_IDS: former})


def _ids(target: Mapping[str, Any]) -> Ids:
    # A blueprint's input that was left blank arrives as None or an empty string.
    return [(kind, str(i)) for kind in sorted(target) for i in cv.ensure_list(target[kind]) if i]


def _residents_of(hass: HomeAssistant, kind: str, reference: str) -> set[str]:
    if kind in (ATTR_DEVICE_ID, ATTR_ENTITY_ID) and (resident := find_resident(hass, reference)):
        return {resident}
    found = async_extract_referenced_entity_ids(hass, TargetSelection({kind: reference}))
    entities = found.referenced | found.indirectly_referenced
    entities.update(
        entity.entity_id
        for entry in hass.config_entries.async_entries(DOMAIN)
        for entity in er.async_entries_for_config_entry(er.async_get(hass), entry.entry_id)
        if reference in _former_ids(entity)
    )
    return {resident for each in entities if (resident := find_resident(hass, each))}


def _former_ids(entity: er.RegistryEntry) -> list[str]:
    return list(entity.options[DOMAIN].get(FORMER_IDS, ())) if DOMAIN in entity.options else []


def find_resident(hass: HomeAssistant, reference: str) -> str | None:
    """Return the key of a resident, given their device's id or one of their entities."""
    found = dr.async_get(hass).async_get(reference) or er.async_get(hass).async_get(reference)
    key = found.config_subentry_id if found else None
    ours = any(key in entry.subentries for entry in hass.config_entries.async_entries(DOMAIN))
    return key if ours else None
