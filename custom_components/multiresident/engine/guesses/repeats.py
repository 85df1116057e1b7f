"""Leaving out what another entity says better: the tracker would count it twice."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from ..home import Role
from . import devices
from .entity import Entity
from .roles import PERSON, PIR, role_of, sees
from .words import has

FACETS = "moving still either both"
"""Of entities that say again, in part or in sum, what another of their device says."""
_ZONES = "zone region"
_ONE_EACH = (Role.MOTION, Role.PRESENCE, Role.COUNT, Role.BUTTON, Role.LOCK)
"""A device may well have two doors, or two sides of a bed, but needs only one of these."""

type Entities = Mapping[str, Entity]


def without_repeats(entities: Entities) -> list[str]:
    """Return the keys of the entities that no other makes needless."""
    by_device: defaultdict[str, dict[str, Entity]] = defaultdict(dict)
    screens: defaultdict[str, dict[str, Entity]] = defaultdict(dict)
    for key, entity in entities.items():
        if entity.domain == "media_player":
            screens[entity.area][key] = entity
        else:
            by_device[entity.device.key][key] = entity
    kept = {key for own in by_device.values() for key in _of_one_device(own)}
    # One set is found by several integrations, and has a box or a stick plugged into it.
    for players in screens.values():
        kept.add(min((each.device_class != "tv", key) for key, each in players.items())[1])
    return [key for key in entities if key in kept]


def _of_one_device(entities: Entities) -> Iterator[str]:
    by_role: defaultdict[Role, dict[str, Entity]] = defaultdict(dict)
    for key, entity in entities.items():
        if not any(_is_part_of(entity, other) for other in entities.values()):
            by_role[role_of(entity)][key] = entity
    for role, alike in by_role.items():
        # Zones that the user has put in areas of their own are each a sensor.
        is_spread = len({entity.area for entity in alike.values()}) > 1
        if role not in _ONE_EACH or is_spread:
            yield from alike
            continue
        best = min(map(_rank, alike.values()))
        tied = [key for key, entity in alike.items() if _rank(entity) == best]
        if role is Role.MOTION or all(has(_ZONES, alike[key].own_name) for key in tied):
            yield from tied
        else:
            yield min(tied, key=lambda key: _order(alike[key]))


def _is_part_of(entity: Entity, whole: Entity) -> bool:
    """Return whether an entity says no more than another of its device does."""
    if whole is entity or has(FACETS, whole.text):
        return False
    if has(FACETS, entity.text):
        return sees(whole) or role_of(whole) is role_of(entity)
    if entity.device_class == whole.device_class == "power":
        return has("instantaneous_demand", entity.own_name) and entity.text != whole.text
    if not sees(whole):
        return False
    if role_of(entity) is Role.COUNT:
        # Those outside the zone would be counted as absent from the area.
        is_zone = has(_ZONES, entity.own_name) and not has(_ZONES, whole.own_name)
        return is_zone and entity.area == whole.area
    if "camera" in entity.device.classes:
        return has(PERSON, whole.own_name) and not has(PERSON, entity.own_name)
    is_radars = devices.is_radar(entity.device) and not has(PIR, entity.own_name)
    return is_radars and entity.device_class == "motion" and whole.device_class == "occupancy"


def _rank(entity: Entity) -> tuple[bool, ...]:
    """Return what sorts the most telling of a device's entities of one role first."""
    preferred = "occupancy" if devices.has_silent_motion(entity.device) else "motion"
    return (
        has(_ZONES, entity.own_name),
        not has(f"{PIR} {PERSON} mmwave", entity.own_name),
        (entity.device_class == preferred) != (role_of(entity) is Role.MOTION),
    )


def _order(entity: Entity) -> tuple[str, int, str]:
    """Return what sorts first the top button, or the sensor for all of a radar's nameless zones."""
    return entity.own_name, len(entity.unique_id), entity.unique_id
