"""What the registries say of areas and entities, in the terms of the engine's guesses."""

from collections.abc import Iterable

from homeassistant.const import ATTR_DEVICE_CLASS
from homeassistant.core import HomeAssistant
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import entity_registry as er
from homeassistant.util import slugify

from ..engine import guesses
from ..engine.home import Kind
from ..settings.keys import area_of


def guess_kind(area: ar.AreaEntry) -> Kind:
    """Return what an area is probably for, from its name, its aliases and then its icon."""
    return guesses.kind_of(map(slugify, (area.name, *sorted(area.aliases), area.icon or "")))


def describe(hass: HomeAssistant, entries: Iterable[er.RegistryEntry]) -> dict[str, guesses.Entity]:
    """Return what is known of some entities, by their ids."""
    devices: dict[str, guesses.Device] = {}
    described = {}
    for entry in entries:
        if (key := entry.device_id or entry.id) not in devices:
            devices[key] = _device(hass, entry, key)
        described[entry.entity_id] = _entity(hass, entry, devices[key])
    return described


def device_of(hass: HomeAssistant, entry: er.RegistryEntry) -> dr.DeviceEntry | None:
    """Return an entity's device, or the one that its device is a part of."""
    devices = dr.async_get(hass)
    device = devices.async_get(entry.device_id) if entry.device_id else None
    if isinstance(device, dr.ChildDeviceEntry):
        device = devices.async_get(device.parent_device_id)
    return device if isinstance(device, dr.DeviceEntry) else None


def device_class_of(hass: HomeAssistant, entity_id: str) -> str | None:
    """Return the device class that the user sees, also while the entity has no state."""
    state, entry = hass.states.get(entity_id), er.async_get(hass).async_get(entity_id)
    shown: str | None = state.attributes.get(ATTR_DEVICE_CLASS) if state else None
    return (entry.device_class or shown or entry.original_device_class) if entry else shown


def _entity(hass: HomeAssistant, entry: er.RegistryEntry, device: guesses.Device) -> guesses.Entity:
    name = er.async_get_full_entity_name(hass, entry) or entry.entity_id.partition(".")[2]
    text, device_class = (
        slugify(f"{name} {entry.icon or ''}"),
        device_class_of(hass, entry.entity_id),
    )
    area = area_of(hass, entry.id)
    kind = guess_kind(area) if area else Kind.OTHER
    return guesses.Entity(
        domain=entry.domain,
        device_class=device_class,
        text=guesses.without_area(text, device_class, slugify(area.name), kind) if area else text,
        device=device,
        own_name=_own_names([entry]),
        unique_id=entry.unique_id,
        area=area.id if area else "",
        kind=kind,
    )


def _device(hass: HomeAssistant, entry: er.RegistryEntry, key: str) -> guesses.Device:
    registry, device = er.async_get(hass), device_of(hass, entry)
    entries = er.async_entries_for_device(registry, key, include_disabled_entities=True) or [entry]
    main = [each for each in entries if not each.entity_category]
    classes = (
        word for each in main for word in (each.domain, device_class_of(hass, each.entity_id))
    )
    return guesses.Device(
        key=key,
        platform=entry.platform,
        model=_slug(device.model, device.model_id) if device else "",
        names=_own_names(entries),
        classes=frozenset(filter(None, classes)),
    )


def _own_names(entries: Iterable[er.RegistryEntry]) -> str:
    return _slug(*(name for each in entries for name in (each.original_name, each.translation_key)))


def _slug(*texts: str | None) -> str:
    return slugify(" ".join(filter(None, texts)))
