"""What a user may read and control. Each fact needs the right to the entity that shows it."""

from dataclasses import dataclass
from typing import Self

from homeassistant.auth.models import User
from homeassistant.auth.permissions.const import POLICY_READ
from homeassistant.const import Platform
from homeassistant.core import HomeAssistant
from homeassistant.helpers import entity_registry as er

from ..const import ATTR_ACTIVITY, ATTR_AREA, DOMAIN

RESIDENT_SENSORS = (ATTR_AREA, ATTR_ACTIVITY)
"""The keys of the two sensors whose rights are the rights to a resident."""


def own_entity(hass: HomeAssistant, platform: str, *parts: str) -> er.RegistryEntry | None:
    """Return one of the integration's entities, given the parts of its unique id."""
    registry = er.async_get(hass)
    entity_id = registry.async_get_entity_id(platform, DOMAIN, "_".join(parts))
    return registry.async_get(entity_id) if entity_id else None


def resident_sensors(hass: HomeAssistant, resident: str) -> list[er.RegistryEntry | None]:
    """Return a resident's area and activity sensors, with None for one that has been deleted."""
    return [own_entity(hass, Platform.SENSOR, resident, key) for key in RESIDENT_SENSORS]


def is_hidden(hass: HomeAssistant, resident: str) -> bool:
    """Return whether nobody may read a resident, since both sensors are disabled or deleted."""
    return all(sensor is None or sensor.disabled for sensor in resident_sensors(hass, resident))


@dataclass(frozen=True)
class Permissions:
    """Those of a user or, with no `user_id`, of an automation, which may do anything."""

    hass: HomeAssistant
    user_id: str | None = None
    user: User | None = None
    """None beside a `user_id` is a user who has been deleted."""

    @classmethod
    async def async_of(cls, hass: HomeAssistant, user_id: str | None) -> Self:
        """Return those of whoever a context names."""
        return cls(hass, user_id, await hass.auth.async_get_user(user_id) if user_id else None)

    def allow(self, entity_id: str | None, policy: str = POLICY_READ) -> bool:
        """Return whether they cover an entity. For None, a deleted one, they must cover all."""
        if not self.user_id:
            return True
        if self.user is None or not self.user.is_active:
            return False
        if entity_id is None:
            return self.user.permissions.access_all_entities(policy)
        return self.user.permissions.check_entity(entity_id, policy)

    def allow_resident(self, resident: str, policy: str) -> bool:
        """Return whether they cover both of a resident's sensors."""
        sensors = resident_sensors(self.hass, resident)
        return all(self.allow(sensor.entity_id if sensor else None, policy) for sensor in sensors)

    def show_resident(self, resident: str) -> bool:
        """Return whether a resident's estimates, past and corrections may be shown."""
        return self.allow_resident(resident, POLICY_READ) and not is_hidden(self.hass, resident)
