"""A home of real devices, from the files in `devices/`.

An entity is `domain/name/device class/translation key/unique id`. It stands under `proposed`,
with its role, or under `others`, `config`, `diagnostic` or `disabled`.
"""

from pathlib import Path

import yaml
from homeassistant.const import EntityCategory
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import entity_registry as er
from pytest_homeassistant_custom_component.common import MockConfigEntry

DEVICES = [
    device
    for path in sorted(Path(__file__).with_name("devices").glob("*.yaml"))
    for device in yaml.safe_load(path.read_text(encoding="utf-8"))
]
SECTIONS = {
    "proposed": {},
    "others": {},
    "config": {"entity_category": EntityCategory.CONFIG},
    "diagnostic": {"entity_category": EntityCategory.DIAGNOSTIC},
    "disabled": {"disabled_by": er.RegistryEntryDisabler.INTEGRATION},
}


def install(hass, *devices):
    """Register devices, and return the role of each entity that should be proposed."""
    return {entity: role for device in devices for entity, role in _install(hass, device) if role}


def _install(hass, device):
    entry = MockConfigEntry(domain=device["platform"])
    entry.add_to_hass(hass)
    registered = dr.async_get(hass).async_get_or_create(
        config_entry_id=entry.entry_id,
        identifiers={(entry.domain, entry.entry_id)},
        entry_type=dr.DeviceEntryType.SERVICE if device.get("service") else None,
        **{key: device.get(key) for key in ("name", "manufacturer", "model", "model_id")},
    )
    area = ar.async_get(hass).async_get_or_create(device["area"])
    dr.async_get(hass).async_update_device(registered.id, area_id=area.id)
    lines = [(line, section) for section in SECTIONS for line in device.get(section, ())]
    # In the order of their names, so that being listed as proposed does not put one first.
    for number, (line, section) in enumerate(sorted(lines, key=lambda pair: pair[0])):
        domain, name, device_class, key, unique = (
            part or None for part in f"{line}////".split("/")[:5]
        )
        entity = er.async_get(hass).async_get_or_create(
            domain,
            entry.domain,
            f"{entry.entry_id}-{unique or number}",
            config_entry=entry,
            device_id=registered.id,
            has_entity_name=True,
            original_device_class=device_class,
            original_name=name,
            suggested_object_id=f"{device['name']} {name or ''}",
            translation_key=key,
            **SECTIONS[section],
        )
        yield entity.entity_id, device["proposed"][line] if section == "proposed" else None
