"""What an entity probably tells of."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from ..evidence.kinds import BY_ROLE
from ..home import MINUTE, Change, Role
from . import devices
from .entity import OPENS, SEES, Entity
from .words import first, has

ROLES = {
    Role.STORAGE: "fridge refrigerator freezer cupboard cabinet wardrobe closet drawer pantry "
    "dishwasher microwave oven washer washing_machine dryer bin *schrank schublade koelkast *kast "
    "frigo placard armoire tiroir nevera armario cajon",
    Role.EXIT: "front* back* main_door side_door entry* entrance exterior external outside patio "
    "garden terrace balcony deck porch garage haustur* haustuer* wohnungstur* eingang* terrass* "
    "balkon* voordeur achterdeur tuindeur entree balcon entrada principal terraza",
    Role.STOVE: "stove* hob cooktop cooker oven range kettle microwave toaster air_fryer herd "
    "kochfeld backofen wasserkocher mikrowelle fornuis kookplaat waterkoker four plaque "
    "bouilloire horno vitroceramica",
    Role.SHOWER: "shower bathtub dusche badewanne douche ducha",
    Role.TOILET: "toilet* flush wc inodoro",
    Role.TAP: "tap faucet sink wasserhahn kraan robinet grifo",
    Role.TV: "tv television fernseher televisie tele",
    Role.BED: "bed mattress bett matratze matras lit cama",
    Role.SEAT: "sofa couch *chair seat *stuhl sessel stoel bank canape chaise fauteuil silla",
    Role.DESK: "desk desktop* computer pc imac mac macbook laptop workstation schreibtisch rechner "
    "ordinateur escritorio ordenador",
}

ACCESSORIES = (
    "lamp* *lampe light* *licht led* fan heater charger extender hood speaker* printer luz"
)
"""Of what is only named after something, as a desk lamp and a range hood are."""

PIR = "pir"
PERSON = "person persons people human"
MOTION = "motion pir movement bewegung* beweging* mouvement movimiento"
RADAR = "presence mmwave mm_wave radar zone target still ld24* fp1* fp2 prasenz* presencia"
COUNTS = (
    "target_count targets person_count people_count human_count occupant_count occupancy_count "
    "people persons occupants number_of_people detected_objects personen personnes personas"
)

LONG_SPELL = 40 * MINUTE
"""People seldom keep a PIR on for this long, and any sleeper or sitter keeps a radar on for it."""
SHORT_SPELL = 10 * MINUTE
"""A radar in use sees someone stay longer than this."""
TELLING_SPELLS = 30
"""With fewer spells than this, having no long one may be chance."""
DEFAULT_WATTS = 30
"""Above the standby draw of a hob or a TV, and below what either takes in use."""
DEFAULT_RISE = 5
"""Percentage points of humidity: more than weather brings in minutes, less than a shower does."""

_WORKS = frozenset({"power", "running"})
_APPLIANCES = (Role.STOVE, Role.SHOWER, Role.TOILET, Role.TAP, Role.TV)
FURNITURE = (Role.BED, Role.SEAT)

_TAKERS = Counter(domain for kind in BY_ROLE.values() for domain in kind.domains)
_BY_DOMAIN = {
    domain: role
    for role, kind in BY_ROLE.items()
    for domain in kind.domains
    if _TAKERS[domain] == 1
} | {"media_player": Role.TV, "cover": Role.CONTROL}
"""The domains that only one kind of evidence takes, and two that nearly always mean one thing."""


def role_of(entity: Entity, past: Sequence[Change] = ()) -> Role:
    """Return what an entity probably tells of. `past` is its recent history, if there is any."""
    text, device_class = entity.text, entity.device_class
    if entity.domain in _BY_DOMAIN:
        return _BY_DOMAIN[entity.domain]
    if device_class == "humidity":
        return Role.SHOWER
    if entity.domain == "sensor" and not device_class and has(COUNTS, entity.own_name or text):
        return Role.COUNT
    if sees(entity):
        return _seeing_role(entity, past)
    if device_class in OPENS or device_class == "garage_door":
        return _door_role(entity)
    named = first(ROLES, (*_APPLIANCES, *FURNITURE, Role.STORAGE, Role.DESK), text)
    if named and not has(ACCESSORIES, text):
        return named
    if entity.domain == "binary_sensor" and device_class not in _WORKS:
        return _seeing_role(entity, past)
    return Role.CONTROL


def sees(entity: Entity) -> bool:
    """Return whether an entity is a PIR's, a radar's or a camera's. Some have no device class."""
    if entity.domain != "binary_sensor" or entity.device_class:
        return entity.device_class in SEES
    is_on_a_sensor = not entity.device.classes.isdisjoint(SEES)
    return is_on_a_sensor and has(f"{PIR} {PERSON}", entity.own_name)


def _door_role(entity: Entity) -> Role:
    if devices.is_appliance(entity.device):
        return Role.STORAGE
    is_outside = entity.device_class == "garage_door" or "lock" in entity.device.classes
    named = first(ROLES, (Role.STORAGE, Role.EXIT), entity.text)
    return named or (Role.EXIT if is_outside else Role.DOOR)


def _seeing_role(entity: Entity, past: Sequence[Change]) -> Role:
    """Tell a PIR from a radar or a pressure mat, which may all have the class `occupancy`."""
    text, device = entity.text, entity.device
    if has(PIR, entity.own_name) or devices.is_pir(device):
        return Role.MOTION
    if "camera" in device.classes:
        return Role.PRESENCE if entity.device_class == "occupancy" else Role.MOTION
    named = None if has(MOTION, text) else first(ROLES, FURNITURE, text)
    if role := named or first(ROLES, FURNITURE, device.model):
        return role
    if devices.is_radar(device):
        is_part = entity.device_class == "motion" and "occupancy" in device.classes
        return Role.MOTION if is_part or entity.own_name == "motion" else Role.PRESENCE
    is_radar = has(RADAR, text) or entity.device_class == "presence" or devices.ranges(device)
    return _role_by_spells(past) or (Role.PRESENCE if is_radar else Role.MOTION)


def _role_by_spells(past: Sequence[Change]) -> Role | None:
    spells = [
        after.time - before.time
        for before, after in pairwise(past)
        if (before.state, after.state) == ("on", "off")
    ]
    if sum(spell >= LONG_SPELL for spell in spells) > 1:
        return Role.PRESENCE
    if len(spells) >= TELLING_SPELLS and max(spells) < SHORT_SPELL:
        return Role.MOTION
    return None
