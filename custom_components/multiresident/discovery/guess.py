"""Guesses for the user to confirm: which entities to use, and what areas and sensors are for."""

from collections.abc import Mapping, Sequence

from homeassistant.const import ATTR_DEVICE_CLASS, ATTR_ENTITY_ID, STATE_UNKNOWN
from homeassistant.core import HomeAssistant
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import entity_registry as er
from homeassistant.util import slugify

from ..const import DOMAIN
from ..engine import guesses
from ..engine.home import Change, Kind, Role
from ..registry import area_of

# What these report is worked out from other entities, which are better listened to directly.
_AGGREGATORS = frozenset(
    {DOMAIN, "area_occupancy", "auto_areas", "bayesian", "group", "magic_areas", "template"}
    | {"min_max", "threshold", "tod", "trend", "switch_as_x", "universal", "wasp_in_a_box"}
)
# These follow a phone, a browser or a tag, and not a room.
_PERSONAL = frozenset({"bermuda", "browser_mod", "mobile_app", "ping"})


def guess_kind(area: ar.AreaEntry) -> Kind:
    """Return what an area is probably for, from its name, its aliases and then its icon."""
    return guesses.kind_of(map(slugify, (area.name, *sorted(area.aliases), area.icon or "")))


def guess_role(hass: HomeAssistant, entry: er.RegistryEntry, past: Sequence[Change] = ()) -> Role:
    """Return what an entity probably tells of. `past` is its recent history, if there is any."""
    return guesses.role_of(_describe(hass, entry), past)


def propose_sensors(hass: HomeAssistant) -> list[str]:
    """Return the entities that probably tell of people indoors, area by area."""
    found = []
    for entry in er.async_get(hass).entities.values():
        area = area_of(hass, entry.id)
        if (
            area
            and not guesses.is_outdoors(slugify(area.name), guess_kind(area))
            and _is_own_source(hass, entry)
            and _tells(hass, entry, area)
        ):
            found.append((area.name, entry.entity_id))
    return [entity_id for _, entity_id in sorted(found)]


def propose_people(hass: HomeAssistant) -> list[str]:
    """Return the `person` entities, without those that are only a login, if any are tracked."""
    people = hass.states.async_all("person")
    tracked = [state for state in people if state.state != STATE_UNKNOWN]
    return sorted(state.entity_id for state in tracked or people)


def guess_belongings(hass: HomeAssistant, resident: str, names: Mapping[str, str]) -> list[str]:
    """Return the keys of the areas and sensors that are named after a resident.

    That is "Anna's office" or "Anna bed", but not also every sensor in that office.
    """
    own = slugify(resident)
    named = [key for key, name in names.items() if guesses.named_after(own, slugify(name))]
    return [key for key in named if not ((area := area_of(hass, key)) and area.id in named)]


def device_class_of(hass: HomeAssistant, entry: er.RegistryEntry) -> str | None:
    """Return the device class that the user sees."""
    state = hass.states.get(entry.entity_id)
    shown = state.attributes.get(ATTR_DEVICE_CLASS) if state else None
    return entry.device_class or shown or entry.original_device_class


def members_of(hass: HomeAssistant, entity_id: str) -> Sequence[str]:
    """Return the entities of a group, and none for anything else."""
    state = hass.states.get(entity_id)
    members = state.attributes.get(ATTR_ENTITY_ID) if state else None
    return members if isinstance(members, list | tuple) else ()


def _is_own_source(hass: HomeAssistant, entry: er.RegistryEntry) -> bool:
    return not (
        entry.disabled
        or entry.entity_category
        or entry.platform in _AGGREGATORS | _PERSONAL
        or members_of(hass, entry.entity_id)
    )


def _tells(hass: HomeAssistant, entry: er.RegistryEntry, area: ar.AreaEntry) -> bool:
    device = er.async_entries_for_device(er.async_get(hass), entry.device_id or "")
    siblings = (_describe(hass, other) for other in device if other is not entry)
    return guesses.tells_of_people(_describe(hass, entry), guess_kind(area), siblings)


def _describe(hass: HomeAssistant, entry: er.RegistryEntry) -> guesses.Entity:
    name = er.async_get_full_entity_name(hass, entry) or entry.entity_id.partition(".")[2]
    text, device_class = slugify(f"{name} {entry.icon or ''}"), device_class_of(hass, entry)
    if area := area_of(hass, entry.id):
        text = guesses.without_area(text, device_class, slugify(area.name), guess_kind(area))
    return guesses.Entity(
        domain=entry.domain,
        device_class=device_class,
        text=text,
        own_name=slugify(entry.original_name),
        model=_model(hass, entry),
    )


def _model(hass: HomeAssistant, entry: er.RegistryEntry) -> str:
    devices = dr.async_get(hass)
    device = devices.async_get(entry.device_id) if entry.device_id else None
    if isinstance(device, dr.ChildDeviceEntry):
        device = devices.async_get(device.parent_device_id)
    if not isinstance(device, dr.DeviceEntry):
        return ""
    return slugify(f"{device.model or ''} {device.model_id or ''}")
