"""Which roles an entity can take, by the table of the kinds of evidence."""

from homeassistant.const import PERCENTAGE, Platform
from homeassistant.core import HomeAssistant, split_entity_id
from homeassistant.helpers import selector

from ..discovery.description import device_class_of
from ..engine.evidence.kinds import BY_ROLE
from ..engine.evidence.signals import NO_STATE
from ..engine.home import Role
from ..states.units import unit_of
from .fields import entities
from .levels import HUMIDITY

DOMAINS = sorted({Platform.SENSOR.value}.union(*(kind.domains for kind in BY_ROLE.values())))
INVERTIBLE = ("binary_sensor", "input_boolean", "switch")
"""The domains whose only states are on and off."""

_METERS = ("current", "power", "volume_flow_rate")
_COUNTING = tuple(role for role, kind in BY_ROLE.items() if kind.counts)
# With a level, a reading is as good as a binary sensor.
_LEVELLED = tuple(role for role, kind in BY_ROLE.items() if Platform.BINARY_SENSOR in kind.domains)
_METERED = tuple(
    role for role in _LEVELLED if not ((kind := BY_ROLE[role]).sees or kind.barrier or kind.outside)
)


def roles_of(hass: HomeAssistant, entity_id: str) -> tuple[Role, ...]:
    """Return the roles that can work for an entity."""
    domain = split_entity_id(entity_id)[0]
    if domain != Platform.SENSOR:
        return tuple(role for role, kind in BY_ROLE.items() if domain in kind.domains)
    if (device_class := device_class_of(hass, entity_id)) == HUMIDITY:
        return (Role.SHOWER,)
    if device_class:
        return _METERED if device_class in _METERS else ()
    if not _may_be_a_number(hass, entity_id):
        return ()
    return _LEVELLED if unit_of(hass, entity_id) == PERCENTAGE else (*_COUNTING, *_LEVELLED)


def needs_level(entity_id: str, role: str) -> bool:
    """Return whether an entity's readings must be turned into on and off for a role."""
    return split_entity_id(entity_id)[0] == Platform.SENSOR and role not in _COUNTING


def sensor_picker(hass: HomeAssistant) -> selector.EntitySelector:
    """Return a picker of the entities that can take a role."""
    unusable = (e for e in hass.states.async_entity_ids(Platform.SENSOR) if not roles_of(hass, e))
    return entities(hass, *DOMAINS, multiple=True, without=unusable)


def _may_be_a_number(hass: HomeAssistant, entity_id: str) -> bool:
    if (state := hass.states.get(entity_id)) and state.state not in NO_STATE:
        try:
            float(state.state)
        except ValueError:
            return False
    return True
