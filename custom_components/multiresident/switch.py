"""The guest mode switch."""

from typing import Any, override

from homeassistant.components.switch import SwitchEntity, SwitchEntityDescription
from homeassistant.core import HomeAssistant
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback

from .coordinator import MultiResidentConfigEntry
from .entity import MultiResidentEntity

PARALLEL_UPDATES = 0

GUEST_MODE = SwitchEntityDescription(key="guest_mode", translation_key="guest_mode")


async def async_setup_entry(
    hass: HomeAssistant,
    entry: MultiResidentConfigEntry,
    async_add_entities: AddConfigEntryEntitiesCallback,
) -> None:
    """Add the switch."""
    async_add_entities([GuestModeSwitch(entry.runtime_data, GUEST_MODE)])


class GuestModeSwitch(MultiResidentEntity, SwitchEntity):
    """Pauses learning and allows for extra people."""

    @property
    @override
    def is_on(self) -> bool:
        """Whether there are guests."""
        return self.coordinator.engine.guest_mode

    @override
    async def async_turn_on(self, **kwargs: Any) -> None:
        """Expect guests."""
        await self.coordinator.async_set_guest_mode(True)

    @override
    async def async_turn_off(self, **kwargs: Any) -> None:
        """Expect only the residents."""
        await self.coordinator.async_set_guest_mode(False)

    @override
    def _showing(self) -> object:
        return self.is_on
