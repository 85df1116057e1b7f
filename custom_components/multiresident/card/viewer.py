"""A user who is looking at the card, and which of the home's parts they may see."""

from homeassistant.auth.models import User
from homeassistant.auth.permissions.const import POLICY_CONTROL
from homeassistant.const import Platform

from ..coordinator import Coordinator
from ..engine.corrections.records import Record
from ..residents.permissions import Permissions, own_entity


class Viewer:
    """One user's permissions, applied to the running home."""

    def __init__(self, coordinator: Coordinator, user: User) -> None:
        self.coordinator = coordinator
        self._permissions = Permissions(coordinator.hass, user.id, user)
        self.residents = [
            *filter(self._permissions.show_resident, coordinator.config.home.residents)
        ]

    def may_correct(self, resident: str) -> bool:
        """Return whether the user may correct a resident."""
        return self._permissions.allow_resident(resident, POLICY_CONTROL)

    def may_read(self, key: str, platform: Platform = Platform.SENSOR) -> bool:
        """Return whether the user may read one of the household's entities."""
        entity = own_entity(self.coordinator.hass, platform, self.coordinator.entry.entry_id, key)
        return self._permissions.allow(entity.entity_id if entity else None)

    def corrections(self) -> list[Record]:
        """Return the corrections that name only residents whom the user may see."""
        return [
            record
            for record in self.coordinator.engine.corrections
            if all(key in self.residents for key in record.residents)
        ]
