"""What an area or a sensor is probably for, by its name. Set-up and `draft` both guess so.

The words that give it away are slugs, in which a star stands for any letters. They are English,
German, Dutch, French and Spanish, and the names of Material Design icons.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from .home import MINUTE, Change, Kind, Role

# The first that matches wins: a "Bedroom hallway" is a hall, a "Master bath" a bathroom.
KINDS = {
    Kind.BATHROOM: "bath* *bathroom shower* toilet* wc loo ensuite en_suite restroom washroom "
    "lavatory powder_room cloakroom bad *bad badezimmer dusche badkamer salle_de_bain* salle_d_eau "
    "sdb bano aseo",
    Kind.HALL: "hall* corridor landing entry* entrance foyer lobby stair* passage* mudroom "
    "*flur diele eingang treppe* gang hal overloop couloir entree palier escalier pasillo entrada "
    "recibidor",
    Kind.KITCHEN: "kitchen* stove fridge countertop *kuche kueche keuken cuisine cocina",
    Kind.DINING: "dining* breakfast* silverware table_chair esszimmer eetkamer salle_a_manger "
    "comedor",
    Kind.OFFICE: "*office study desk *buro buero arbeitszimmer kantoor werkkamer studeerkamer "
    "bureau despacho oficina",
    Kind.LIVING: "living* lounge sitting_room family_room front_room tv_room media_room playroom "
    "garden_room conservatory den snug sofa television wohn* woonkamer huiskamer salon sejour sala",
    Kind.BEDROOM: "bed bedroom* nursery master guest_room spare_room kids_room *_s_room "
    "*schlafzimmer kinderzimmer gastezimmer slaapkamer chambre dormitorio habitacion",
}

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
}

OUTDOORS = (
    "garden *yard patio terrace balcony deck porch drive driveway carport outdoor* outside "
    "exterior street pool lawn garten terrasse balkon einfahrt aussen* draussen *tuin buiten oprit "
    "terras jardin balcon exterieur terraza"
)
NOT_PEOPLE = "doorbell mailbox letterbox vehicle car animal pet cat dog package"
NOT_DOORS = (
    "window* skylight velux mailbox letterbox gate flap *fenster briefkasten *raam fenetre ventana"
)

PIR = "pir"
MOTION = "motion pir movement bewegung* beweging* mouvement movimiento"
RADAR = "presence mmwave mm_wave radar zone target still ld24* fp1* fp2 prasenz* presencia"
FACETS = "moving still either both"
"""Of entities that say again, in part or in sum, what another of their device says."""

PIR_MODELS = (
    "rtcgq0* rtcgq11lm rtcgq13lm rtcgq14lm rtcgq15lm sensor_motion* snzb_03* ms01 sml00* e1525 "
    "e1745 e2134 motion_sensor ts0202 ih012* zg_204zl"
)
RADAR_MODELS = (
    "rtczcgq* motion_ac01 sensor_occupy fp1* fp2 fp300 ps_s02* snzb_06* zy_m100* ts0225 mtg* "
    "zg_204zm zg_205* ld24* msr mtr r_pro presence mmwave radar"
)
OUTDOOR_MODELS = "outdoor sml002 sml004 *doorbell"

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

SWITCHING = ("binary_sensor", "cover", "input_boolean", "media_player", "switch")
"""The domains of which any entity can serve as a sensor."""
SEES = frozenset({"motion", "occupancy", "presence"})
_OPENS = frozenset({"door", "opening"})
_WORKS = frozenset({"power", "running"})
_APPLIANCES = (Role.STOVE, Role.SHOWER, Role.TOILET, Role.TAP, Role.TV)
_FURNITURE = (Role.BED, Role.SEAT)


@dataclass(frozen=True, kw_only=True)
class Entity:
    """What is known of an entity. Its texts are slugs, and blank where they are not known."""

    domain: str
    device_class: str | None
    text: str
    """Its full name and its icon, after `without_area`."""
    own_name: str = ""
    """What its device calls it."""
    model: str = ""


def kind_of(slugs: Iterable[str]) -> Kind:
    """Return what an area is probably for, by the first of its names that tells."""
    return next(filter(None, (_first(KINDS, KINDS, slug) for slug in slugs)), Kind.OTHER)


def is_outdoors(area: str, kind: Kind) -> bool:
    """Return whether an area of this name and kind is outside the home."""
    return kind is Kind.OTHER and has(OUTDOORS, area)


def without_area(text: str, device_class: str | None, area: str, kind: Kind) -> str:
    """Return an entity's name without that of its area.

    Otherwise everything in the "TV room" would be a TV. A door that is named after an "Entrance"
    or a "Garage" does lead outside.
    """
    if device_class in _OPENS and kind in (Kind.HALL, Kind.OTHER):
        return text
    return f"_{text}_".replace(f"_{area}_", "_", 1).strip("_")


def role_of(entity: Entity, past: Sequence[Change] = ()) -> Role:
    """Return what an entity probably tells of. `past` is its recent history, if there is any."""
    text, device_class = entity.text, entity.device_class
    if entity.domain == "media_player" or device_class == "tv":
        return Role.TV
    if device_class == "humidity":
        return Role.SHOWER
    if entity.domain == "cover":
        return Role.CONTROL
    if device_class in SEES:
        return _seeing_role(entity, past)
    if device_class in _OPENS or device_class == "garage_door":
        return _first(ROLES, (Role.STORAGE, Role.EXIT), text) or (
            Role.EXIT if device_class == "garage_door" else Role.DOOR
        )
    if role := _first(ROLES, (*_APPLIANCES, *_FURNITURE, Role.STORAGE), text):
        return role
    if entity.domain == "binary_sensor" and device_class not in _WORKS:
        return _seeing_role(entity, past)
    return Role.CONTROL


def tells_of_people(entity: Entity, kind: Kind, siblings: Iterable[Entity]) -> bool:
    """Return whether an entity is worth proposing, given its area's kind and its siblings."""
    text, device_class, role = entity.text, entity.device_class, role_of(entity)
    match entity.domain:
        case "binary_sensor" if device_class in SEES:
            return not (
                has(OUTDOORS, text)
                or has(NOT_PEOPLE, text)
                or has(OUTDOOR_MODELS, entity.model)
                or _repeats_a_sibling(entity, role, siblings)
            )
        case "binary_sensor" if device_class in _OPENS:
            return not has(NOT_DOORS, text)
        case "binary_sensor":
            return device_class in (None, "vibration") and role in _FURNITURE
        case "media_player":
            return device_class == "tv"
        case "sensor" if device_class == "power":
            return role is Role.STOVE
        case "sensor" if device_class == "humidity":
            return kind is Kind.BATHROOM
    return False


def named_after(resident: str, slug: str) -> bool:
    """Return whether something bears a resident's first name, as "Anna's office" does."""
    first = resident.partition("_")[0]
    return has(f"{first} {first}s", slug)


def has(pattern: str, slug: str) -> bool:
    """Return whether a slug holds one of a pattern's words, whole or before a number."""
    alternatives = "|".join(pattern.replace("*", "[a-z0-9]*").split())
    return re.search(rf"(?:^|_)(?:{alternatives})\d*(?:_|$)", slug) is not None


def _repeats_a_sibling(entity: Entity, role: Role, siblings: Iterable[Entity]) -> bool:
    """Return whether another entity of the same device says the same thing better."""
    whole = {other.device_class for other in siblings if not has(FACETS, other.text)}
    if has(FACETS, entity.text):
        return not whole.isdisjoint(SEES)
    return role is Role.MOTION and entity.device_class != "motion" and "motion" in whole


def _seeing_role(entity: Entity, past: Sequence[Change]) -> Role:
    """Tell a PIR from a radar or a pressure mat, which may all have the class `occupancy`."""
    text, own_name, model = entity.text, entity.own_name, entity.model
    if has(PIR, own_name) or has(PIR_MODELS, model):
        return Role.MOTION
    if not has(MOTION, text) and (role := _first(ROLES, _FURNITURE, text)):
        return role
    if has(RADAR_MODELS, model):
        return Role.MOTION if own_name == "motion" else Role.PRESENCE
    spells = [
        after.time - before.time
        for before, after in pairwise(past)
        if (before.state, after.state) == ("on", "off")
    ]
    if sum(spell >= LONG_SPELL for spell in spells) > 1:
        return Role.PRESENCE
    if len(spells) >= TELLING_SPELLS and max(spells) < SHORT_SPELL:
        return Role.MOTION
    is_radar = has(RADAR, text) or entity.device_class == "presence"
    return Role.PRESENCE if is_radar else Role.MOTION


def _first[T](table: Mapping[T, str], among: Iterable[T], slug: str) -> T | None:
    return next((key for key in among if has(table[key], slug)), None)
