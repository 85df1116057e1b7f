"""Which entities are worth proposing."""

from collections.abc import Mapping

from ..home import Kind, Role
from . import devices
from .areas import OUTDOORS
from .entity import OPENS, SEES, Entity
from .repeats import without_repeats
from .roles import FURNITURE, ROLES, role_of, sees
from .words import has

NOT_PEOPLE = (
    "doorbell mailbox letterbox vehicle car animal pet cat dog package feeder litter* printer "
    "*klingel deurbel sonnette timbre katze* hund* kattenluik chatiere"
)
NOT_DOORS = (
    "window* skylight velux mailbox letterbox gate flap *fenster briefkasten *raam fenetre ventana"
)
_NOT_DOOR_LOCKS = "child* kinder* keypad opener intercom safe padlock bike cable shed locker"
_NOT_ANYONE = "face all_occupancy crossline intrusion linger"
"""A camera's entities for anything at all, or for some people only."""
_IN_USE = "active in_use occupied pressure vibration running power on awake"
_BUTTONS = (
    "button* switch remote dimmer knob dial cube scene rocker shortcut controller transmitter "
    "hue_tap"
)
_SCREENS = (
    f"{ROLES[Role.TV]} *tv projector beamer chromecast shield roku kodi bravia* viera vizio "
    "enigma* dunehd horizon ziggo* mediaroom sky_q"
)
_NOT_SCREENS = "homepod airport* audio soundbar speaker* plex jellyfin emby spotify"


def propose(entities: Mapping[str, Entity]) -> list[str]:
    """Return the keys of the entities that tell of people, and do not repeat another."""
    return without_repeats({key: each for key, each in entities.items() if _tells(each)})


def _tells(entity: Entity) -> bool:
    role = role_of(entity)
    if devices.is_unrelated(entity.device) or has(NOT_PEOPLE, entity.text):
        return False
    if sees(entity) or role is Role.COUNT:
        return _sees_people(entity)
    match entity.domain, entity.device_class:
        case "binary_sensor", device_class if device_class in OPENS:
            return not (devices.has_no_door(entity.device) or has(NOT_DOORS, entity.text))
        case "binary_sensor", None | "vibration" | "running" | "power" if role is Role.DESK:
            return not entity.own_name or has(f"{_IN_USE} {ROLES[role]}", entity.own_name)
        case "binary_sensor", None | "vibration":
            return role in FURNITURE
        case "sensor", "power":
            return role in (Role.STOVE, Role.DESK)
        case "sensor", "humidity":
            return entity.kind is Kind.BATHROOM
        case "media_player", _:
            return _is_screen(entity)
        case "lock", _:
            return _locks_the_home(entity)
        case "event", _:
            return _is_indoor_button(entity)
    return False


def _sees_people(entity: Entity) -> bool:
    device = entity.device
    return (
        not device.classes.isdisjoint({*SEES, "camera"})
        and devices.watches_a_room(device)
        and not has(OUTDOORS, entity.text)
        and not has(NOT_PEOPLE, entity.own_name)
        and not has(_NOT_ANYONE, entity.own_name)
    )


def _is_screen(entity: Entity) -> bool:
    if entity.device_class not in (None, "receiver"):
        return entity.device_class in ("tv", "projector")
    words = f"{entity.text}_{entity.device.model}_{entity.device.platform}"
    return has(_SCREENS, words) and not has(_NOT_SCREENS, words)


def _locks_the_home(entity: Entity) -> bool:
    """Most locks are on outside doors, but not those of rooms that seldom have one."""
    others = f"{_NOT_DOOR_LOCKS} {NOT_DOORS} {ROLES[Role.STORAGE]}"
    if has(others, entity.text) or has("opener padlock", entity.device.model):
        return False
    if devices.is_appliance(entity.device) or "climate" in entity.device.classes:
        return False
    is_private = entity.kind in (Kind.BEDROOM, Kind.BATHROOM, Kind.OFFICE)
    return has(ROLES[Role.EXIT], entity.text) or not is_private


def _is_indoor_button(entity: Entity) -> bool:
    """Zigbee2MQTT's events have no device class, and its sensors and locks have them too."""
    device = entity.device
    if has(f"{OUTDOORS} gate bell chime", entity.text) or "doorbell" in device.classes:
        return False
    if entity.device_class:
        return entity.device_class == "button"
    return "lock" not in device.classes and has(_BUTTONS, f"{entity.text}_{device.model}")
