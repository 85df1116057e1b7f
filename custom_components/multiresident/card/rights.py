"""What one user may see and do. Each fact needs the right to read the entity that shows it."""

from homeassistant.auth.models import User
from homeassistant.auth.permissions.const import POLICY_CONTROL, POLICY_READ
from homeassistant.const import Platform
from homeassistant.helpers import entity_registry as er

from ..const import DOMAIN
from ..coordinator import Coordinator
from ..engine.corrections import Record


class Rights:
    """One user's rights to the home's entities."""

    def __init__(self, coordinator: Coordinator, user: User) -> None:
        self.coordinator = coordinator
        self._entities = er.async_get(coordinator.hass)
        self._user = user
        self.residents = {
            key: activity
            for key in coordinator.config.home.residents
            if (activity := self._entity(f"{key}_activity"))
            and (area := self._entity(f"{key}_area"))
            and not (activity.disabled and area.disabled)
        }
        """The activity sensor of each resident whom the user may see, as the actions judge it."""

    def may_correct(self, resident: str) -> bool:
        """Return whether the user may control a resident's two sensors."""
        return all(
            self._entity(f"{resident}_{name}", policy=POLICY_CONTROL)
            for name in ("activity", "area")
        )

    def may_read(self, key: str, platform: Platform = Platform.SENSOR) -> bool:
        """Return whether the user may read one of the household's entities."""
        return bool(self._entity(f"{self.coordinator.entry.entry_id}_{key}", platform))

    def corrections(self) -> list[Record]:
        """Return the corrections that name only residents whom the user may see."""
        return [
            record
            for record in self.coordinator.engine.corrections
            if all(key in self.residents for key in record.residents)
        ]

    def _entity(
        self, unique_id: str, platform: Platform = Platform.SENSOR, policy: str = POLICY_READ
    ) -> er.RegistryEntry | None:
        entity_id = self._entities.async_get_entity_id(platform, DOMAIN, unique_id)
        if entity_id and self._user.permissions.check_entity(entity_id, policy):
            return self._entities.async_get(entity_id)
        return None
