"""Guesses for the user to confirm: which entities to use, and what areas and sensors are for."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise

from homeassistant.const import (
    ATTR_DEVICE_CLASS,
    ATTR_ENTITY_ID,
    STATE_OFF,
    STATE_ON,
    STATE_UNKNOWN,
)
from homeassistant.core import HomeAssistant
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import entity_registry as er
from homeassistant.util import slugify

from . import words
from .const import DOMAIN
from .engine.home import MINUTE, Change, Kind, Role
from .registry import area_of

LONG_SPELL = 40 * MINUTE
"""People seldom keep a PIR on for this long, and any sleeper or sitter keeps a radar on for it."""
SHORT_SPELL = 10 * MINUTE
"""A radar in use sees someone stay longer than this."""
TELLING_SPELLS = 30
"""With fewer spells than this, having no long one may be chance."""

# What these report is worked out from other entities, which are better listened to directly.
_AGGREGATORS = frozenset(
    {DOMAIN, "area_occupancy", "auto_areas", "bayesian", "group", "magic_areas", "template"}
    | {"min_max", "threshold", "tod", "trend", "switch_as_x", "universal", "wasp_in_a_box"}
)
# These follow a phone, a browser or a tag, and not a room.
_PERSONAL = frozenset({"bermuda", "browser_mod", "mobile_app", "ping"})

_SEES = frozenset({"motion", "occupancy", "presence"})
_OPENS = frozenset({"door", "opening"})
_WORKS = frozenset({"power", "running"})
_APPLIANCES = (Role.STOVE, Role.SHOWER, Role.TOILET, Role.TAP, Role.TV)
_FURNITURE = (Role.BED, Role.SEAT)


def guess_kind(area: ar.AreaEntry) -> Kind:
    """Return what an area is probably for, from its name, its aliases and then its icon."""
    for text in (area.name, *sorted(area.aliases), area.icon or ""):
        if kind := _first(words.KINDS, words.KINDS, slugify(text)):
            return kind
    return Kind.OTHER


def guess_role(hass: HomeAssistant, entry: er.RegistryEntry, past: Sequence[Change] = ()) -> Role:
    """Return what an entity probably tells of. `past` is its recent history, if there is any."""
    text, device_class = _description(hass, entry), device_class_of(hass, entry)
    if entry.domain == "media_player" or device_class == "tv":
        return Role.TV
    if device_class == "humidity":
        return Role.SHOWER
    if entry.domain == "cover":
        return Role.CONTROL
    if device_class in _SEES:
        return _seeing_role(hass, entry, text, past)
    if device_class in _OPENS or device_class == "garage_door":
        return _first(words.ROLES, (Role.STORAGE, Role.EXIT), text) or (
            Role.EXIT if device_class == "garage_door" else Role.DOOR
        )
    if role := _first(words.ROLES, (*_APPLIANCES, *_FURNITURE, Role.STORAGE), text):
        return role
    if entry.domain == "binary_sensor" and device_class not in _WORKS:
        return _seeing_role(hass, entry, text, past)
    return Role.CONTROL


def propose_sensors(hass: HomeAssistant) -> list[str]:
    """Return the entities that probably tell of people indoors, area by area."""
    found = []
    for entry in er.async_get(hass).entities.values():
        area = area_of(hass, entry.id)
        if (
            area
            and not _outdoors(area)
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
    first = slugify(resident).partition("_")[0]
    named = [key for key, name in names.items() if _has(f"{first} {first}s", slugify(name))]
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


def _outdoors(area: ar.AreaEntry) -> bool:
    return guess_kind(area) is Kind.OTHER and _has(words.OUTDOORS, slugify(area.name))


def _tells(hass: HomeAssistant, entry: er.RegistryEntry, area: ar.AreaEntry) -> bool:
    text, device_class = _description(hass, entry), device_class_of(hass, entry)
    role = guess_role(hass, entry)
    match entry.domain:
        case "binary_sensor" if device_class in _SEES:
            return not (
                _has(words.OUTDOORS, text)
                or _has(words.NOT_PEOPLE, text)
                or _has(words.OUTDOOR_MODELS, _model(hass, entry))
                or _repeats_a_sibling(hass, entry, role)
            )
        case "binary_sensor" if device_class in _OPENS:
            return not _has(words.NOT_DOORS, text)
        case "binary_sensor":
            return device_class in (None, "vibration") and role in _FURNITURE
        case "media_player":
            return device_class == "tv"
        case "sensor" if device_class == "power":
            return role is Role.STOVE
        case "sensor" if device_class == "humidity":
            return guess_kind(area) is Kind.BATHROOM
    return False


def _repeats_a_sibling(hass: HomeAssistant, entry: er.RegistryEntry, role: Role) -> bool:
    """Return whether another entity of the same device says the same thing better."""
    siblings = er.async_entries_for_device(er.async_get(hass), entry.device_id or "")
    whole = {
        device_class_of(hass, other)
        for other in siblings
        if other is not entry and not _has(words.FACETS, _description(hass, other))
    }
    if _has(words.FACETS, _description(hass, entry)):
        return not whole.isdisjoint(_SEES)
    return role is Role.MOTION and device_class_of(hass, entry) != "motion" and "motion" in whole


def _seeing_role(
    hass: HomeAssistant, entry: er.RegistryEntry, text: str, past: Sequence[Change]
) -> Role:
    """Tell a PIR from a radar or a pressure mat, which may all have the class `occupancy`."""
    own_name, model = slugify(entry.original_name), _model(hass, entry)
    if _has(words.PIR, own_name) or _has(words.PIR_MODELS, model):
        return Role.MOTION
    if not _has(words.MOTION, text) and (role := _first(words.ROLES, _FURNITURE, text)):
        return role
    if _has(words.RADAR_MODELS, model):
        return Role.MOTION if own_name == "motion" else Role.PRESENCE
    spells = [
        after.time - before.time
        for before, after in pairwise(past)
        if (before.state, after.state) == (STATE_ON, STATE_OFF)
    ]
    if sum(spell >= LONG_SPELL for spell in spells) > 1:
        return Role.PRESENCE
    if len(spells) >= TELLING_SPELLS and max(spells) < SHORT_SPELL:
        return Role.MOTION
    is_radar = _has(words.RADAR, text) or device_class_of(hass, entry) == "presence"
    return Role.PRESENCE if is_radar else Role.MOTION


def _description(hass: HomeAssistant, entry: er.RegistryEntry) -> str:
    """Return an entity's name and icon as a slug, without the name of its area.

    Otherwise everything in the "TV room" would be a TV. A door that is named after an "Entrance"
    or a "Garage" does lead outside.
    """
    name = er.async_get_full_entity_name(hass, entry) or entry.entity_id.partition(".")[2]
    text = slugify(f"{name} {entry.icon or ''}")
    if (area := area_of(hass, entry.id)) is None or (
        device_class_of(hass, entry) in _OPENS and guess_kind(area) in (Kind.HALL, Kind.OTHER)
    ):
        return text
    return f"_{text}_".replace(f"_{slugify(area.name)}_", "_", 1).strip("_")


def _model(hass: HomeAssistant, entry: er.RegistryEntry) -> str:
    devices = dr.async_get(hass)
    device = devices.async_get(entry.device_id) if entry.device_id else None
    if isinstance(device, dr.ChildDeviceEntry):
        device = devices.async_get(device.parent_device_id)
    if not isinstance(device, dr.DeviceEntry):
        return ""
    return slugify(f"{device.model or ''} {device.model_id or ''}")


def _first[T](table: Mapping[T, str], among: Iterable[T], slug: str) -> T | None:
    return next((key for key in among if _has(table[key], slug)), None)


def _has(pattern: str, slug: str) -> bool:
    """Return whether a slug holds one of a pattern's words, whole or before a number."""
    alternatives = "|".join(pattern.replace("*", "[a-z0-9]*").split())
    return re.search(rf"(?:^|_)(?:{alternatives})\d*(?:_|$)", slug) is not None
