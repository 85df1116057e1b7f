"""Guesses for the user to confirm: which entities to use, and what areas and sensors are for."""

import asyncio
from collections.abc import Mapping, Sequence
from itertools import batched

from homeassistant.const import ATTR_ENTITY_ID, STATE_UNKNOWN
from homeassistant.core import HomeAssistant
from homeassistant.helpers import entity_registry as er
from homeassistant.util import slugify

from ..const import DOMAIN
from ..engine import guesses
from ..engine.evidence.kinds import KINDS
from ..engine.home import Change, Role
from ..settings.keys import area_of
from .description import describe, device_of
from .description import guess_kind as guess_kind

_AT_ONCE = 50  # entities, which hold the event loop for a few milliseconds
_DOMAINS = frozenset({"sensor"}).union(*(kind.domains for kind in KINDS))
# What these report is worked out from other entities, which are better listened to directly.
_AGGREGATORS = frozenset(
    {DOMAIN, "area_occupancy", "auto_areas", "bayesian", "group", "magic_areas", "template"}
    | {"min_max", "threshold", "tod", "trend", "switch_as_x", "universal", "wasp_in_a_box"}
)
# These follow a phone, a browser or a tag, and not a room.
_PERSONAL = frozenset({"bermuda", "browser_mod", "mobile_app", "ping"})


def guess_role(hass: HomeAssistant, entry: er.RegistryEntry, past: Sequence[Change] = ()) -> Role:
    """Return what an entity probably tells of. `past` is its recent history, if there is any."""
    return guesses.role_of(describe(hass, [entry])[entry.entity_id], past)


async def async_propose_sensors(hass: HomeAssistant) -> list[str]:
    """Return the entities that probably tell of people indoors, area by area."""
    described: dict[str, guesses.Entity] = {}
    areas = {}
    for batch in batched(list(er.async_get(hass).entities.values()), _AT_ONCE, strict=False):
        entries = []
        for entry in batch:
            if (
                entry.domain in _DOMAINS
                and (area := area_of(hass, entry.id))
                and not guesses.is_outdoors(slugify(area.name), guess_kind(area))
                and _is_own_source(hass, entry)
            ):
                entries.append(entry)
                areas[entry.entity_id] = area.name
        described |= describe(hass, entries)
        await asyncio.sleep(0)
    proposed = await hass.async_add_executor_job(guesses.propose, described)
    remaining = filter(er.async_get(hass).async_is_registered, proposed)
    return sorted(remaining, key=lambda entity_id: (areas[entity_id], entity_id))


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
        or _is_hue_group(hass, entry)
    )


def _is_hue_group(hass: HomeAssistant, entry: er.RegistryEntry) -> bool:
    """Return whether an entity sums up a Hue room's sensors, which it does not list.

    A room's MotionAware zone is on the same device, but is a source, and has a name of its own.
    """
    device = device_of(hass, entry) if entry.platform == "hue" else None
    return bool(device and device.entry_type and entry.has_entity_name)
